#pragma once

#include <optional>
#include <vector>

#include "engine/symbol_table.h"
#include "solver/condition_stack.h"
#include "solver/solver.h"

namespace shapeproof::core {

/// What an analysis takes for granted: the user's facts, those of the inputs' declarations and those of the rules.
/// It keeps them among the facts that simplify dims.
class Assumptions {
public:
    explicit Assumptions(Facts& facts) : facts_(facts) {}

    void add(Assumption assumption);
    /// Unless one of the same text is there.
    void add_once(const Assumption& assumption);

    /// A fact that holds until `close_scope`, in any order. It counts only while the scopes are applied.
    std::size_t open_scope(Assumption assumption, bool may_be_dead = false);
    void close_scope(std::size_t id);
    [[nodiscard]] std::size_t scope_depth() const { return scopes_.size(); }
    /// The scopes' facts come after all others, so they are lifted before anything lasting is learnt.
    void lift_scopes();
    void apply_scopes();

    /// Throws `Error` if they contradict each other even without the scopes that may be dead.
    void check(Solver& solver);
    /// After `check`: those scopes make a contradiction.
    [[nodiscard]] bool is_dead() const { return is_dead_; }

    [[nodiscard]] const std::vector<Assumption>& all() const { return assumptions_; }
    /// On the input sizes.
    [[nodiscard]] Conds conditions() const;
    /// The same as `conditions`, but with each simplified by those before it.
    [[nodiscard]] ConditionStack& simplified() { return simplified_; }
    [[nodiscard]] bool has_any_on_data() const { return on_data_count_ > 0; }
    /// On sizes that depend on tensor contents.
    [[nodiscard]] Conds on_data() const;
    /// The top of an input symbol's range, as the rules that have run so far narrowed it.
    [[nodiscard]] Int greatest_of(const Atom& symbol) const;
    /// How many there are outside the scopes.
    [[nodiscard]] std::size_t lasting_count() const {
        return assumptions_.size() - (before_scopes_ ? scopes_.size() : 0);
    }
    /// Tells the open scopes from any others of the same depth; 0 if there are none.
    [[nodiscard]] std::size_t scope_serial() const { return scope_serials_.empty() ? 0 : scope_serials_.back(); }

private:
    struct Scope {
        std::size_t id;
        Assumption assumption;
        bool may_be_dead;
    };

    void learn(const Assumption& assumption);
    /// Whether it is shown, from the conditions around the new ones, that there is no error. It sets `is_dead_`.
    bool passes_quickly(Solver& solver);

    Facts& facts_;
    std::vector<Assumption> assumptions_;
    std::vector<Scope> scopes_;
    /// Where the scopes are applied: the facts without them.
    std::optional<Facts::Mark> before_scopes_;
    ConditionStack simplified_;
    /// The last epoch of the facts in which they came from these conditions alone, with the scopes and without.
    std::uint64_t own_epoch_ = facts_.epoch();
    std::uint64_t own_epoch_before_scopes_ = 0;
    std::size_t on_data_count_ = 0;
    std::size_t scopes_opened_ = 0;
    /// By depth.
    std::vector<std::size_t> scope_serials_;
    std::size_t checked_ = 0;
    bool is_dead_ = false;
};

}  // namespace shapeproof::core

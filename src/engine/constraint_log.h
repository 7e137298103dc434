#pragma once

#include <map>
#include <string>

#include "engine/effect.h"
#include "engine/value_table.h"

namespace shapeproof::core {

/// Something that a node said, and that the nodes before it didn't settle. All is well where `condition` holds.
struct Constraint {
    enum class Kind : std::uint8_t {
        required,
        contents,          // elsewhere, the node needs something of its inputs' contents
        exact,             // elsewhere, the analysis is not exact; `text` says why
        accident_warning,  // see Op::warn_if_accidental
        warning,           // see Op::warn_unless
        on_loading,        // see Op::require_on_loading
        skipped,           // elsewhere, the subgraph `block` is entered
    };

    Kind kind = Kind::required;
    Cond condition;
    NodeId node = absent;
    /// The place among the top-level nodes of this node or the one that holds it.
    std::size_t position = 0;
    /// With a `{}` for each of `shown`.
    std::string text;
    Shape shown;
    std::vector<const ValueInfo*> inputs;
    BlockId block = 0;

    /// It decides for which input sizes the graph runs.
    [[nodiscard]] bool is_on_sizes() const { return kind == Kind::required && summary_of(condition).inputs_only(); }
    /// Only `most_repeats` of those with one text are kept.
    [[nodiscard]] bool counts_as_repeat() const {
        return condition.formula() == nullptr && kind != Kind::required && kind != Kind::skipped;
    }
};

/// Of nodes that give the same unconditional reason or data condition, so many are listed.
inline constexpr int most_repeats = 20;

/// Thrown when a node must fail in the case at hand. The requirement is already in the log.
struct Failed {};

/// What a requirement or a dim is simplified by.
enum class Simplification : std::uint8_t {
    by_earlier_requirements,
    none,  // so that each requirement can be dropped on its own
};

/// The constraint store: keeps the constraints in graph order, and the facts that follow from them. Within a scope,
/// all that is said holds only under the scope's guard.
///
/// Invariant: a constraint is simplified only by those before it, so no proof is circular.
/// Example: after `h % 16 == 0`, the constraint `h % 8 == 0` is true and is not kept.
class ConstraintLog {
public:
    explicit ConstraintLog(Simplification simplification, std::uint64_t first_epoch = 1)
        : learns_facts_(simplification == Simplification::by_earlier_requirements),
          facts_(Facts::Use::final, first_epoch),
          start_{facts_.mark()} {}

    [[nodiscard]] Simplification simplification() const {
        return learns_facts_ ? Simplification::by_earlier_requirements : Simplification::none;
    }

    [[nodiscard]] Facts& facts() { return facts_; }
    [[nodiscard]] const std::vector<Constraint>& constraints() const { return constraints_; }
    /// Those that decide for which input sizes the graph runs.
    [[nodiscard]] std::vector<const Constraint*> on_sizes() const;
    [[nodiscard]] bool has_unknown() const { return has_unknown_; }
    [[nodiscard]] const ContentLimits& content_limits() const { return content_limits_; }

    /// A fact that a rule takes for granted.
    void grant(Cond fact, std::size_t position = 0);

    /// False where `add` would drop it, which is nearly always.
    [[nodiscard]] bool would_record(Constraint::Kind kind, Cond condition);
    /// Throws `Failed` for a requirement that can't hold.
    void add(Constraint constraint);

    /// False, with no scope opened, if the guard can't hold.
    bool open(Cond guard);
    /// Returns what was said in the innermost scope, with the guard put before each condition.
    std::vector<Constraint> close();
    [[nodiscard]] std::size_t depth() const { return scopes_.size(); }

    /// Its own, and those that the engine records, in order.
    [[nodiscard]] const std::vector<Effect>& effects() const { return effects_; }
    void record(Effect effect);
    // These four are for use outside all scopes. See `PassState` for the first two.
    void follow(const ConstraintLog& other);
    void rewind(std::size_t count);
    void set_position(std::size_t effect, std::size_t position);
    /// For an effect on which the two logs agree: a constraint gets the other one's node, text and inputs.
    void take_words_from(const ConstraintLog& other, std::size_t effect);

private:
    struct Scope {
        Cond guard;
        Facts::Mark mark;
        std::vector<Constraint> constraints;
    };

    Cond as_kept(Cond condition);
    void keep(Constraint constraint);

    bool learns_facts_;
    bool has_grants_ = false;
    bool has_unknown_ = false;
    Facts facts_;
    ContentLimits content_limits_;
    std::vector<Constraint> constraints_;
    std::vector<Scope> scopes_;
    std::vector<Effect> effects_;
    Effect::Mark start_;
    /// By formula: a bit for each kind of top-level constraint that it has been.
    std::vector<std::uint8_t> seen_;
    std::map<std::string, int> repeats_;
};

Conds conditions_of(const std::vector<const Constraint*>& constraints);

/// What a constraint within a loop comes to, when it must hold for `0 <= trip < trips`. Exact where the result
/// doesn't mention the trip.
std::vector<Constraint> on_every_trip(Constraint constraint, const Atom& trip, Dim trips);

}  // namespace shapeproof::core

#pragma once

#include <map>
#include <string>

#include "engine/value_table.h"

namespace shapeproof::core {

/// Something that a node said, and that the nodes before it didn't settle. All is well where `condition` holds.
struct Obligation {
    enum class Kind : std::uint8_t {
        required,
        contents,  // elsewhere, the node needs something of its inputs' contents
        exact,     // elsewhere, the analysis is not exact; `text` says why
        intended,  // see Op::intend
        advised,   // see Op::advise
        skipped,   // elsewhere, the subgraph `block` is entered
    };

    Kind kind = Kind::required;
    Cond condition;
    NodeId node = absent;
    /// The place among the top-level nodes of this node or the one that holds it.
    std::size_t position = 0;
    /// With a `{}` for each of `shown`.
    std::string text;
    Shape shown;
    std::vector<const Known*> inputs;
    BlockId block = 0;

    /// It decides for which input sizes the graph runs.
    [[nodiscard]] bool is_on_sizes() const { return kind == Kind::required && contents_of(condition).inputs_only(); }
};

/// Of nodes that give the same unconditional reason or data condition, so many are listed.
inline constexpr int most_repeats = 20;

/// Thrown when a node must fail in the case at hand. The requirement is already in the ledger.
struct Failed {};

/// Keeps the obligations in graph order, and the facts that follow from them. Within a scope, all that is said holds
/// only under the scope's guard.
class Ledger {
public:
    /// Without `learning`, a requirement doesn't simplify later ones, so each can be dropped on its own.
    explicit Ledger(bool learning) : learning_(learning) {}

    [[nodiscard]] Facts& facts() { return facts_; }
    [[nodiscard]] const std::vector<Obligation>& obligations() const { return obligations_; }
    /// Those that decide for which input sizes the graph runs.
    [[nodiscard]] std::vector<const Obligation*> on_sizes() const;
    [[nodiscard]] bool has_unknown() const { return has_unknown_; }

    /// A fact that a rule takes for granted.
    void grant(Cond fact);

    /// False where `add` would drop it, which is nearly always.
    [[nodiscard]] bool is_news(Obligation::Kind kind, Cond condition);
    /// Throws `Failed` for a requirement that can't hold.
    void add(Obligation obligation);

    /// False, with no scope opened, if the guard can't hold.
    bool open(Cond guard);
    /// Returns what was said in the innermost scope, with the guard put before each condition.
    std::vector<Obligation> close();
    [[nodiscard]] std::size_t depth() const { return scopes_.size(); }

private:
    struct Scope {
        Cond guard;
        Facts::Mark mark;
        std::vector<Obligation> obligations;
    };

    Cond as_kept(Cond condition);
    void keep(Obligation obligation);

    bool learning_;
    bool has_grants_ = false;
    bool has_unknown_ = false;
    Facts facts_;
    std::vector<Obligation> obligations_;
    std::vector<Scope> scopes_;
    /// By formula: a bit for each kind of top-level obligation that it has been.
    std::vector<std::uint8_t> seen_;
    std::map<std::string, int> repeats_;
};

Conds conditions_of(const std::vector<const Obligation*>& obligations);

/// What an obligation within a loop comes to, when it must hold for `0 <= trip < trips`. Exact where the result
/// doesn't mention the trip.
std::vector<Obligation> on_every_trip(Obligation obligation, const Atom& trip, Dim trips);

}  // namespace shapeproof::core

#pragma once

#include <functional>
#include <unordered_map>

#include "engine/constraint_log.h"
#include "engine/symbol_table.h"
#include "op/op.h"
#include "solver/budget.h"

namespace shapeproof::core {

using AnyRule = std::function<void(Op&)>;

struct EngineSettings {
    /// Gives an empty function for an op without a rule.
    std::function<AnyRule(const Operator&)> find_rule;
    bool portable = false;
    /// For the mutation test: a requirement for which this is true is left out.
    std::function<bool(const Phrase&)> drops;
    /// If set, it may replace what a rule gave for a result, and a node that fails only leaves its results unknown.
    std::function<std::optional<Tensor>(ValueId, const Tensor&)> revises;
};

/// Runs the rules over a graph, in order, and keeps what they say.
class Engine {
public:
    Engine(const Graph& graph, SymbolTable& symbols, const EngineSettings& settings, const Budget& budget,
           bool learning);

    /// For a graph other than the one that the symbol table read. It comes before all else.
    void bind_inputs(const List<Tensor>& tensors);
    /// Analyses what the graph has gained since the last call. If the budget interrupts it, it throws `Undecided`,
    /// and the next call goes on from there.
    void advance();
    [[nodiscard]] bool is_current() const;

    /// Simplified by all that is known by now. A value in a subgraph is as its last run left it.
    const Known& value(ValueId id) { return *store_.simplified(stored(id), ledger_.facts()); }
    /// As its node gave it.
    const Known& stored(ValueId id);
    [[nodiscard]] bool is_unreached(const Known& value) const { return &value == store_.unreached(); }

    [[nodiscard]] Ledger& ledger() { return ledger_; }
    [[nodiscard]] Facts& facts() { return ledger_.facts(); }
    /// The ranges that rules narrowed, and what else they took for granted.
    [[nodiscard]] const std::vector<Assumption>& granted() const { return granted_; }

    struct SymbolOrigin {
        NodeId node = absent;
        std::size_t position = 0;
        /// Why an unknown number is unknown.
        std::string reason;
    };
    [[nodiscard]] SymbolOrigin origin_of(const Atom& symbol) const;

private:
    friend class NodeRun;  // NOLINT(cppcoreguidelines-virtual-class-destructor): it is final

    /// Throws `Failed` only if `strict`; otherwise what depends on a failing node is unreached, and the rest goes on.
    void run_block(BlockId block, bool strict);
    void run_node(NodeId id, bool strict);
    /// False if the node must fail.
    bool apply_rule(NodeId id, bool strict);
    void run_call(const Node& node, bool strict);
    void revise_results(const Node& node);
    void set_results(const Node& node, const Known* value);
    void report_unknown(NodeId id, std::string reason);
    const AnyRule& rule_for(std::uint32_t op);
    Dim fresh(SymbolKind kind, Dim lo, Dim hi, NodeId node, std::string_view reason = {});
    void grant(Assumption assumption);

    const Graph& graph_;
    SymbolTable& symbols_;
    const EngineSettings& settings_;
    const Budget& budget_;
    Store store_;
    Ledger ledger_;

    std::vector<const Known*> values_;
    std::vector<std::optional<AnyRule>> rules_;
    std::unordered_map<const Literal*, const Known*> literals_;
    std::unordered_map<std::string, Dim> unknown_numbers_;
    std::unordered_map<const Atom*, SymbolOrigin> origins_;
    std::vector<Assumption> granted_;
    std::size_t inputs_read_ = 0;
    /// The top-level node at hand.
    std::size_t position_ = 0;
    /// Of nodes in subgraphs, which cases and loops run more than once.
    std::size_t visits_ = 0;
};

}  // namespace shapeproof::core

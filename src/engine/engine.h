#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "engine/node_memo.h"
#include "engine/pass_state.h"
#include "engine/subgraph_values.h"
#include "op/op.h"
#include "solver/budget.h"

namespace shapeproof::core {

using AnyRule = std::function<void(Op&)>;

/// What a node that must fail does to the rest of its block.
enum class OnFailure : std::uint8_t {
    skip_dependants,  // its results are unreached, and so are those of their users
    end_case,         // it throws `Failed`, as the case that entered the block fails too
    forget_results,   // its results are unknown, even in a subgraph
};

/// The rule of the op's dialect, or an empty function.
AnyRule builtin_rule(const Operator& op);

struct EngineSettings {
    /// Gives an empty function for an op without a rule.
    std::function<AnyRule(const Operator&)> find_rule = builtin_rule;
    bool portable = false;
    /// At the top level.
    OnFailure on_failure = OnFailure::skip_dependants;
    /// If set, it may replace what a rule gave for a result, or for a subgraph's input.
    std::function<std::optional<Tensor>(ValueId, const Tensor&)> filter;
};

/// Abstract interpretation in one forward pass: runs each node's rule in order, and keeps what it says.
///
/// Invariant: what is kept of a value holds in every run that meets the constraints of the nodes before it.
/// Example: a Concat of [n, 2] and [m, 3] on axis 1 logs `n == m`, and its result is [n, 5].
class Engine {
public:
    Engine(const Graph& graph, SymbolTable& symbols, const EngineSettings& settings, const Budget& budget,
           Simplification simplification);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    [[nodiscard]] const Graph& graph() const { return graph_; }
    [[nodiscard]] SymbolTable& symbols() const { return symbols_; }
    [[nodiscard]] const EngineSettings& settings() const { return settings_; }
    [[nodiscard]] const Budget& budget() const { return budget_; }

    /// For a graph other than the one that the symbol table read. It comes before all else.
    void bind_inputs(const List<Tensor>& tensors);
    /// Analyses what the graph has gained since the last call. If the budget interrupts it, it throws `Undecided`,
    /// and the next call goes on from there.
    void advance();
    [[nodiscard]] bool is_current() const;
    /// False if the graph has had edits that `advance` can't take in, because they do more than add to its end.
    /// A `Replay` takes those.
    bool takes_as_growth();
    /// Notes a fact that has just been put among `facts()` from outside, so that a replay has it too.
    void note_assumption(Cond fact);
    /// Grows by more than the number of constraints that a replay takes back.
    [[nodiscard]] std::size_t retractions() const { return retractions_; }
    [[nodiscard]] bool has_made(const Atom& symbol) const { return origins_.contains(&symbol); }

    /// Simplified by all that is known by now. A value in a subgraph is as its last run left it.
    const ValueInfo& value(ValueId id) { return *table_.simplified(stored(id), facts()); }
    /// As its node gave it.
    const ValueInfo& stored(ValueId id);
    [[nodiscard]] const SubgraphValues& subgraph_values() const { return subgraph_values_; }
    [[nodiscard]] bool is_unreached(const ValueInfo& value) const { return &value == table_.unreached(); }

    [[nodiscard]] ConstraintLog& log() { return state_->log; }
    [[nodiscard]] Facts& facts() { return state_->log.facts(); }
    /// The ranges that rules narrowed, and what else they took for granted.
    [[nodiscard]] const std::vector<Assumption>& granted() const { return own_.granted; }

    using Departure = core::Departure;
    [[nodiscard]] Departure departure_of(std::uint32_t op) const {
        return op < own_.departures.size() ? own_.departures[op] : Departure::none;
    }

    struct SymbolOrigin {
        NodeId node = absent;
        std::size_t position = 0;
        /// Why an unknown number is unknown.
        std::string reason;
    };
    [[nodiscard]] SymbolOrigin origin_of(const Atom& symbol) const;

    // For the parts of a node's run.

    [[nodiscard]] ValueTable& table() { return table_; }
    /// Of the top-level node at hand.
    [[nodiscard]] std::size_t position() const { return position_; }
    void set_value(ValueId id, const ValueInfo* value) { values_[id] = value; }
    void set_results(const Node& node, const ValueInfo* value);
    /// Counts a visit to a subgraph. False past the limit on repeated analysis.
    [[nodiscard]] bool may_visit(BlockId block);
    /// Throws `Failed` if one of its nodes must fail, unless failures are forgotten.
    void run_subgraph(BlockId block, bool is_trial);
    /// For a rule that looks beyond its own node, so that any edit may change what it says.
    const Graph& whole_graph();
    /// For a rule that sees more of its node than the op, attributes and operands, so that it must run on a like one
    /// too.
    void forbid_sharing_run() { is_run_shareable_ = false; }
    /// Whether the rule that ran last got to its end, and neither failed nor gave up.
    [[nodiscard]] bool has_rule_finished() const { return has_rule_finished_; }
    void note_end_of_rule(bool finished) { has_rule_finished_ = finished; }
    /// They last as long as the run of the top-level node.
    LoopNotes& notes_on(BlockId body) { return loop_notes_[body]; }
    void note_departure(NodeId node, Cond agreement);
    Dim fresh(SymbolKind kind, Dim lo, Dim hi, NodeId node, std::string_view reason = {});
    /// The unknown numbers that rules gave a key.
    [[nodiscard]] const std::unordered_map<std::string, Dim>& unknown_numbers() const {
        return state_->unknown_numbers;
    }
    void give_key(Dim number, std::string key);
    /// Sets an operand anew, with symbols for its elements.
    void name_elements(ValueId id, const ValueInfo* value);
    void grant(Assumption assumption);

private:
    friend class Replay;

    void make_room();
    void record(Effect effect);
    [[nodiscard]] std::size_t most_visits() const;
    void run_in_second_state(std::size_t position);
    void set_position_of(std::size_t effect, std::size_t position);
    const Atom& symbol_for_replay(SymbolKind kind, Dim lo, Dim hi);
    void run_block(BlockId block, OnFailure on_failure);
    void run_top_level_node();
    void run_node(NodeId id, OnFailure on_failure);
    /// False if the node must fail.
    bool apply_rule(NodeId id, OnFailure on_failure);
    bool apply_unless_remembered(NodeId id, const AnyRule& rule);
    std::optional<NodeMemo::Key> key_of(const Node& node);
    void run_call(const Node& node, OnFailure on_failure);
    void filter(std::span<const ValueId> values);
    void record_forms(std::span<const ValueId> values);
    void report_unknown(NodeId id, std::string reason);
    const AnyRule& rule_for(std::uint32_t op);

    const Graph& graph_;
    SymbolTable& symbols_;
    const EngineSettings& settings_;
    const Budget& budget_;
    ValueTable table_;
    PassState own_;
    /// For replays. It has had a prefix of the same effects.
    std::unique_ptr<PassState> second_;
    /// The one of those two that rules see.
    PassState* state_ = &own_;

    std::vector<const ValueInfo*> values_;
    SubgraphValues subgraph_values_;
    std::vector<std::optional<AnyRule>> rules_;
    boost::unordered_flat_map<const Literal*, const ValueInfo*> literals_;
    std::unordered_map<const Atom*, SymbolOrigin> origins_;
    std::unordered_set<ValueId> named_elements_;
    /// Only within `advance`, since taking an effect back outdates it.
    NodeMemo* memo_ = nullptr;
    bool is_run_shareable_ = false;
    bool has_rule_finished_ = false;
    std::map<BlockId, LoopNotes> loop_notes_;

    /// How much of the editor's journal it has taken in.
    std::size_t revision_ = 0;
    std::size_t retractions_ = 0;
    bool has_shown_graph_ = false;
    std::size_t inputs_read_ = 0;
    /// The top-level node at hand.
    std::size_t position_ = 0;
    /// Of nodes in subgraphs, which cases and loops run more than once.
    std::size_t visits_ = 0;
};

}  // namespace shapeproof::core

#include "dialects/onnx/schema/structure.h"

#include <fmt/core.h>

#include <boost/unordered/unordered_flat_set.hpp>

#include "dialects/onnx/schema/typed_node.h"
#include "graph/build.h"
#include "graph/nesting.h"
#include "support/text.h"
#include "support/text_hash.h"

namespace shapeproof::core::onnx::schema {
namespace {

/// The hash and the equality of nodes by their names.
struct ByNodeName {
    using is_avalanching = void;
    const Graph* graph;

    std::size_t operator()(NodeId node) const { return support::TextHash()(graph->nodes[node].name); }
    bool operator()(NodeId a, NodeId b) const { return graph->nodes[a].name == graph->nodes[b].name; }
};

class StructureCheck {
public:
    StructureCheck(const Graph& graph, const FileForm& form, LoadReport& report)
        : graph_(graph), form_(form), report_(report), holders_(graph.blocks.size(), absent) {}

    void run() {
        for (const Block& block : graph_.blocks) check_node_names(block);
        if (graph_.blocks.size() == 1 && !form_.lists_all_constants()) return;
        find_holders();
        if (form_.lists_all_constants()) check_unlisted_constants();
        for (BlockId block = 1; block < graph_.blocks.size(); ++block) {
            if (holders_[block] == absent || !form_.is_subgraph(block)) continue;
            check_returned(block);
            if (is_op(holders_[block], "Loop")) check_loop_counters(block);
        }
        for (const Shadow& shadow : form_.shadows) check_shadow(shadow);
    }

private:
    [[nodiscard]] bool is_op(NodeId node, std::string_view type) const {
        const Operator& op = graph_.operators[graph_.nodes[node].op];
        return op.type == type && op.version != function_call;
    }

    [[nodiscard]] std::string name_of(ValueId value) const { return support::in_quotes(graph_.values[value].name); }

    void find_holders() {
        homes_.resize(graph_.nodes.size());
        for (BlockId block = 0; block < graph_.blocks.size(); ++block) {
            for (const NodeId node : graph_.blocks[block].nodes) {
                homes_[node] = block;
                for (const BlockId inner : blocks_of(graph_.nodes[node])) holders_[inner] = node;
            }
        }
    }

    /// A Constant is no node to the runtime.
    void check_node_names(const Block& block) {
        boost::unordered_flat_set<NodeId, ByNodeName, ByNodeName> named(0, ByNodeName{&graph_}, ByNodeName{&graph_});
        for (const NodeId id : block.nodes) {
            const std::string_view name = graph_.nodes[id].name;
            if (name.empty() || (graph_.nodes[id].inputs.empty() && is_op(id, "Constant"))) continue;
            if (named.empty()) named.reserve(block.nodes.size());
            if (named.insert(id).second) continue;
            report_.refusals.push_back({RefusalKind::name, id,
                                        "an earlier node is named " + support::in_quotes(name) + " too",
                                        "give each node a name of its own, or none", remedy::RenameNode{}});
        }
    }

    /// At the top level the runtime lets such an initializer pass, as long as a node there uses it.
    void check_unlisted_constants() {
        std::vector<bool> is_used(graph_.values.size());
        for (const NodeId node : graph_.blocks[0].nodes) {
            for (const ValueId input : graph_.nodes[node].inputs) {
                if (input != absent) is_used[input] = true;
            }
        }
        for (ValueId id = 0; id < graph_.values.size(); ++id) {
            const Value& value = graph_.values[id];
            if (value.constant == nullptr || form_.is_listed(id) || (value.block == 0 && is_used[id])) continue;
            const std::string message = "the initializer " + name_of(id) + " is not an input, which needs IR version 4";
            if (value.block == 0) return report_.doubts.push_back(doubt_about(absent, message));
            return report_.refusals.push_back(
                {RefusalKind::ir_version, holders_[value.block], message, "set ir_version to 4 or more"});
        }
    }

    void check_returned(BlockId block) {
        const std::vector<ValueId>& outputs = graph_.blocks[block].outputs;
        boost::unordered_flat_set<ValueId> returned;
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            if (outputs[i] == absent) continue;
            if (graph_.values[outputs[i]].block != block) {
                report_.refusals.push_back({RefusalKind::structure, holders_[block],
                                            "its subgraph returns " + name_of(outputs[i]) + ", a value from outside it",
                                            "pass the value through an Identity node in the subgraph",
                                            remedy::CopyOutput{block, i}});
            } else if (!returned.insert(outputs[i]).second && is_op(holders_[block], "If")) {
                report_.doubts.push_back({.node = holders_[block],
                                          .message = "a branch returns " + name_of(outputs[i]) +
                                                     " twice, and ONNX Runtime leaves the second output unset"});
            }
        }
    }

    /// The runtime passes the trip and the condition in the ranks that it has for them. It finds that it has none only
    /// when the loop starts, which one in a subgraph may never do.
    void check_loop_counters(BlockId body) {
        const NodeId loop = holders_[body];
        const std::span<const ValueId> given = graph_.nodes[loop].inputs;
        const std::vector<ValueId>& taken = graph_.blocks[body].inputs;
        const std::size_t counters = given.size() > 1 && given[1] != absent ? 1 : 2;
        for (std::size_t i = 0; i < std::min(counters, taken.size()); ++i) {
            const DeclaredType* declared = graph_.values[taken[i]].declared;
            if (declared != nullptr && declared->ranked) continue;
            const std::string message =
                "the body's input " + name_of(taken[i]) + " has no declared shape, so the loop can't start";
            if (homes_[loop] != 0) {
                report_.doubts.push_back({.node = loop, .message = message});
            } else {
                report_.refusals.push_back({RefusalKind::structure, loop, message, "declare it as a scalar"});
            }
        }
    }

    /// Whether `user`, or a node within it, needs a result of `producer`. They are in one block.
    [[nodiscard]] bool depends_on(NodeId user, NodeId producer) const {
        boost::unordered_flat_set<NodeId> seen{user};
        for (std::vector<NodeId> pending{user}; !pending.empty() && !seen.contains(producer);) {
            const Node& node = graph_.nodes[pending.back()];
            pending.pop_back();
            const auto visit = [&](NodeId next) {
                if (next != absent && seen.insert(next).second) pending.push_back(next);
            };
            for (const ValueId input : node.inputs) visit(input != absent ? graph_.values[input].producer : absent);
            for (const BlockId block : blocks_of(node)) std::ranges::for_each(graph_.blocks[block].nodes, visit);
        }
        return seen.contains(producer);
    }

    /// A subgraph's node may not take a name that is defined by the time the runtime comes to the subgraph's holder.
    void check_shadow(const Shadow& shadow) {
        const Value& hidden = graph_.values[shadow.hidden];
        NodeId holder = shadow.node;
        while (homes_[holder] != hidden.block && homes_[holder] != 0) holder = holders_[homes_[holder]];
        if (holder == hidden.producer) return;
        const std::string message =
            "its result " + name_of(shadow.hidden) + " has the name of a value outside its subgraph";
        const bool is_source = hidden.producer == absent || is_op(hidden.producer, "Constant");
        constexpr int most_searches = 100;
        const bool may_search = !is_source && ++searches_ <= most_searches;
        if (is_source || (hidden.block != 0 && hidden.producer < holder) ||
            (may_search && depends_on(holder, hidden.producer))) {
            report_.refusals.push_back({RefusalKind::name, shadow.node, message, "rename one of the two"});
        } else if (!may_search || !depends_on(hidden.producer, holder)) {
            report_.doubts.push_back(doubt_about(shadow.node, message));
        }
    }

    const Graph& graph_;
    const FileForm& form_;
    LoadReport& report_;
    /// The node that holds each block, and the block of each node.
    std::vector<NodeId> holders_;
    std::vector<BlockId> homes_;
    int searches_ = 0;
};

}  // namespace

void check_structure(const Graph& graph, const FileForm& form, LoadReport& report) {
    if (!form.opsets.empty() && graph.blocks[0].outputs.empty())
        report.refusals.push_back(
            {RefusalKind::structure, absent, "the graph has no output, so it can't be run", "add one"});
    const bool has_resize = std::ranges::count(graph.operators, "Resize", &Operator::type) > 0;
    if (has_resize && form.is_overridable(form.shapeless_constant)) {
        const std::string name = support::in_quotes(graph.values[form.shapeless_constant].name);
        report.doubts.push_back(
            doubt_about(absent, "the input " + name + " hides its initializer's shape, which a Resize may need"));
    }
    StructureCheck(graph, form, report).run();
}

}  // namespace shapeproof::core::onnx::schema

#include "api/untaken_branches.h"

#include <algorithm>

#include "api/analysis_state.h"
#include "api/model_state.h"
#include "graph/build.h"
#include "graph/name_map.h"
#include "graph/nesting.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

/// Calls `visit` with each node of the node's own subgraphs.
template <class Visit>
void for_each_inner(const Graph& graph, NodeId holder, Visit visit) {
    for (const BlockId block : blocks_of(graph.nodes[holder])) {
        for (const NodeId inner : graph.blocks[block].nodes) visit(inner);
    }
}

void add_inner_nodes(const Graph& graph, NodeId holder, std::vector<NodeId>& nodes) {
    for_each_inner(graph, holder, [&](NodeId inner) {
        add_inner_nodes(graph, inner, nodes);
        nodes.push_back(inner);
    });
}

/// What a runtime can tell from the type: the numbers, and not the expressions.
const DeclaredType* static_type(Graph& graph, const Inference::Type& type) {
    std::vector<DeclaredDim> dims;
    for (const std::string& dim : type.shape.value_or(std::vector<std::string>()))
        dims.push_back({std::max<Int>(support::integer_in(dim).value_or(-1), -1)});
    return keep_one(graph, DeclaredType{.type = element_type_named(type.element).value_or(ElementType::unknown),
                                        .ranked = type.shape.has_value(),
                                        .dims = keep_all(graph, dims)});
}

/// The nodes of all subgraphs as one graph with no branching, whose inputs are the top-level values that they use.
/// It keeps the ids of `graph`, and points into it.
Model unconditional_subgraphs(const Graph& graph, const Inference& inference) {
    Model model;
    Graph& flat = Access::state(model).graph;
    flat.operators = graph.operators;
    flat.nodes = graph.nodes;
    flat.values = graph.values;
    flat.blocks = graph.blocks;
    Block& top = flat.blocks[0] = {};
    for (const NodeId id : graph.blocks[0].nodes) {
        add_inner_nodes(graph, id, top.nodes);
        if (graph.nodes[id].inputs.empty()) top.nodes.push_back(id);
    }

    NameMap<std::size_t> unused_types;
    for (const Inference::Value& value : inference.values) unused_types[value.name] = value.type;
    for (const NodeId user : top.nodes) {
        for (const ValueId id : graph.nodes[user].inputs) {
            if (id == absent || graph.values[id].block != 0 || graph.values[id].constant != nullptr) continue;
            const auto type = unused_types.find(graph.values[id].name);
            if (type == unused_types.end()) continue;
            flat.values[id].declared = static_type(flat, inference.types.at(type->second));
            top.inputs.push_back(id);
            unused_types.erase(type);
        }
    }
    return model;
}

std::vector<NodeId> nodes_that_would_fail(const Graph& graph, const Inference& inference) {
    Analysis analysis(unconditional_subgraphs(graph, inference));
    std::vector<NodeId> nodes;
    // In the raw pass, what one branch requires is not held against another.
    for (const Obligation& obligation : Access::state(analysis).session.raw_engine().ledger().obligations()) {
        if (obligation.kind == Obligation::Kind::required && obligation.condition.is_false())
            nodes.push_back(obligation.node);
    }
    return nodes;
}

/// By name: the top-level results that those nodes depend on.
NameMap<bool> results_before(const Graph& graph, std::vector<NodeId> pending) {
    NameMap<bool> results;
    std::vector<bool> seen(graph.nodes.size());
    const auto depend_on = [&](ValueId id) {
        if (id == absent || graph.values[id].producer == absent) return;
        if (graph.values[id].block == 0) results[graph.values[id].name] = true;
        pending.push_back(graph.values[id].producer);
    };
    while (!pending.empty()) {
        const NodeId id = pending.back();
        pending.pop_back();
        if (seen[id]) continue;
        seen[id] = true;
        for (const ValueId input : graph.nodes[id].inputs) depend_on(input);
        for_each_inner(graph, id, [&](NodeId inner) { pending.push_back(inner); });
    }
    return results;
}

}  // namespace

Inference without_shapes_that_break_branches(const Graph& graph, Inference inference) {
    const auto has_subgraph = [&](const Node& node) {
        return graph.operators[node.op].version != function_call && !blocks_of(node).empty();
    };
    if (std::none_of(graph.nodes.begin(), graph.nodes.end(), has_subgraph)) return inference;
    const NameMap<bool> withheld =
        results_before(graph, guarded([&] { return nodes_that_would_fail(graph, inference); }));
    for (Inference::Value& value : inference.values) {
        if (!withheld.contains(value.name)) continue;
        inference.types.push_back({inference.types.at(value.type).element});
        value.type = inference.types.size() - 1;
    }
    return inference;
}

}  // namespace shapeproof::core

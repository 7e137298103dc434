#include "graph/dependencies.h"

#include <algorithm>

#include "graph/nesting.h"

namespace shapeproof::core {
namespace {

/// By value: the node that makes it, or whose subgraph takes it as an argument.
std::vector<NodeId> sources_of_values(const Graph& graph) {
    std::vector<NodeId> sources;
    for (const Value& value : graph.values) sources.push_back(value.producer);
    for (NodeId holder = 0; holder < graph.nodes.size(); ++holder) {
        for (const BlockId block : blocks_of(graph.nodes[holder])) {
            for (const ValueId argument : graph.blocks[block].inputs) sources[argument] = holder;
        }
    }
    return sources;
}

}  // namespace

std::vector<ValueId> values_before(const Graph& graph, std::vector<NodeId> nodes) {
    const std::vector<NodeId> sources = sources_of_values(graph);
    std::vector<bool> seen_nodes(graph.nodes.size());
    std::vector<bool> seen_values(graph.values.size());
    std::vector<ValueId> values;
    const auto depend_on = [&](ValueId id) {
        if (id == absent || seen_values[id]) return;
        seen_values[id] = true;
        values.push_back(id);
        if (sources[id] != absent) nodes.push_back(sources[id]);
    };
    while (!nodes.empty()) {
        const NodeId id = nodes.back();
        nodes.pop_back();
        if (seen_nodes[id]) continue;
        seen_nodes[id] = true;
        std::ranges::for_each(graph.nodes[id].inputs, depend_on);
        for (const BlockId block : blocks_of(graph.nodes[id]))
            std::ranges::for_each(graph.blocks[block].outputs, depend_on);
    }
    return values;
}

}  // namespace shapeproof::core

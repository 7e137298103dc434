#include "graph/nesting.h"

namespace shapeproof::core {

std::vector<BlockId> blocks_of(const Node& node) {
    std::vector<BlockId> blocks;
    for (const Attribute& attribute : node.attributes) {
        if (attribute.kind == Attribute::Kind::block) blocks.push_back(attribute.as<BlockId>()[0]);
    }
    return blocks;
}

bool is_branch(const Node& node) {
    return !node.inputs.empty() && node.inputs[0] != absent && blocks_of(node).size() == 2;
}

std::vector<std::size_t> positions_of_nodes(const Graph& graph) {
    std::vector<std::size_t> positions(graph.nodes.size());
    const std::vector<NodeId>& top = graph.blocks[0].nodes;
    std::vector<NodeId> pending;
    for (std::size_t position = 0; position < top.size(); ++position) {
        for (pending.push_back(top[position]); !pending.empty();) {
            const NodeId node = pending.back();
            pending.pop_back();
            positions[node] = position;
            for (const BlockId block : blocks_of(graph.nodes[node]))
                pending.insert(pending.end(), graph.blocks[block].nodes.begin(), graph.blocks[block].nodes.end());
        }
    }
    return positions;
}

}  // namespace shapeproof::core

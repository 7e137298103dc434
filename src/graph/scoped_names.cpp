#include "graph/scoped_names.h"

#include "graph/build.h"

namespace shapeproof::core {

ScopedNames::ScopedNames(const Graph& graph)
    : graph_(graph), scopes_(graph.blocks.size()), blocks_of_nodes_(graph.nodes.size(), absent) {
    for (std::vector<BlockId> pending{0}; !pending.empty();) {
        const BlockId block = pending.back();
        pending.pop_back();
        for (const NodeId id : graph.blocks[block].nodes) {
            blocks_of_nodes_[id] = block;
            const bool is_call = graph.operators[graph.nodes[id].op].version == function_call;
            for (const Attribute& attribute : graph.nodes[id].attributes) {
                if (attribute.kind != Attribute::Kind::block) continue;
                pending.push_back(attribute.as<BlockId>()[0]);
                scopes_[pending.back()] = {id, is_call ? std::string_view() : attribute.name};
            }
        }
    }
}

std::string ScopedNames::prefix_of(BlockId block) const {
    std::string prefix;
    for (; holder_of(block) != absent; block = block_of(holder_of(block))) {
        if (!scopes_[block].attribute.empty()) prefix.insert(0, std::string(scopes_[block].attribute) + "::");
        prefix.insert(0, graph_.label(holder_of(block)) + "::");
    }
    return prefix;
}

std::string ScopedNames::of_value(ValueId id) const {
    return prefix_of(graph_.values[id].block).append(graph_.values[id].name);
}

std::string ScopedNames::of_node(NodeId id) const { return prefix_of(block_of(id)) + graph_.label(id); }

}  // namespace shapeproof::core

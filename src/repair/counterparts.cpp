#include "repair/counterparts.h"

#include "dim/undecided.h"
#include "graph/nesting.h"

namespace shapeproof::core::repair {

Counterparts::Counterparts(const Graph& written, const Graph& edited)
    : nodes(written.nodes.size(), absent),
      values(written.values.size(), absent),
      blocks(written.blocks.size(), absent) {
    pair_blocks(written, edited, 0, 0);
}

void Counterparts::pair_blocks(const Graph& written, const Graph& edited, BlockId from, BlockId to) {
    const Block& source = written.blocks[from];
    const Block& target = edited.blocks[to];
    if (source.nodes.size() != target.nodes.size()) throw_undecided("the model reads back with other nodes");
    blocks[from] = to;
    pair_values(source.inputs, target.inputs);
    for (std::size_t i = 0; i < source.nodes.size(); ++i) {
        const Node& node = written.nodes[source.nodes[i]];
        const Node& other = edited.nodes[nodes[source.nodes[i]] = target.nodes[i]];
        pair_values(node.inputs, other.inputs);
        pair_values(node.outputs, other.outputs);
        const std::vector<BlockId> inner = blocks_of(node);
        const std::vector<BlockId> other_inner = inner.empty() ? inner : blocks_of(other);
        for (std::size_t k = 0; k < std::min(inner.size(), other_inner.size()); ++k)
            pair_blocks(written, edited, inner[k], other_inner[k]);
    }
    pair_values(source.outputs, target.outputs);
}

void Counterparts::pair_values(std::span<const ValueId> from, std::span<const ValueId> to) {
    for (std::size_t i = 0; i < std::min(from.size(), to.size()); ++i) {
        if (from[i] != absent) values[from[i]] = to[i];
    }
}

}  // namespace shapeproof::core::repair

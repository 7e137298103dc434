#pragma once

#include "graph/graph.h"

namespace shapeproof::core::repair {

/// For each node, value and block of a graph that was read back as written, the one of the edited graph that it came
/// from.
struct Counterparts {
    Counterparts(const Graph& written, const Graph& edited);

    /// `absent` where there is none.
    std::vector<NodeId> nodes;
    std::vector<ValueId> values;
    std::vector<BlockId> blocks;

private:
    void pair_blocks(const Graph& written, const Graph& edited, BlockId from, BlockId to);
    void pair_values(std::span<const ValueId> from, std::span<const ValueId> to);
};

}  // namespace shapeproof::core::repair

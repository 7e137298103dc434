#pragma once

#include "graph/graph.h"

namespace shapeproof::core {

/// The subgraphs among the node's attributes, in their order.
std::vector<BlockId> blocks_of(const Node& node);

/// Whether its first operand chooses between two subgraphs.
bool is_branch(const Node& node);

/// The place among the top-level nodes of each node, or of the one that holds it.
std::vector<std::size_t> positions_of_nodes(const Graph& graph);

}  // namespace shapeproof::core

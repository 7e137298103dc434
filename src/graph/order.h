#pragma once

#include "graph/graph.h"

namespace shapeproof::core {

/// Moves each node of a block ahead of the first one that needs it. Throws `Error` on a cycle.
/// The block's nodes must have consecutive ids, in order.
void order_nodes(Graph& graph, BlockId block);

}  // namespace shapeproof::core

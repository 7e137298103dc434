#pragma once

#include "graph/graph.h"

namespace shapeproof::core {

/// Whether the two are copies of one model, in all that was read of them.
bool are_same_model(const Graph& a, const Graph& b);

/// Whether a constant's contents were not read.
bool has_unread_weights(const Graph& graph);
/// Whether a node may give other results on each call, for all that its traits say.
bool has_impure_node(const Graph& graph);

}  // namespace shapeproof::core

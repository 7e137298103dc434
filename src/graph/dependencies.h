#pragma once

#include "graph/graph.h"

namespace shapeproof::core {

/// The values that the nodes' results depend on, at any distance. Subgraphs are followed both in and out.
std::vector<ValueId> values_before(const Graph& graph, std::vector<NodeId> nodes);

}  // namespace shapeproof::core

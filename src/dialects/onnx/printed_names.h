#pragma once

#include <string_view>
#include <vector>

#include "graph/graph.h"

namespace shapeproof::core::onnx {

/// The nodes that ONNX Runtime may mean by a name or an error message. Its optimiser renames those that it fuses or
/// inlines.
std::vector<NodeId> nodes_printed_as(const Graph& graph, std::string_view text);

}  // namespace shapeproof::core::onnx

#pragma once

#include <string_view>

#include "graph/graph.h"

namespace shapeproof::core::onnx_format {

/// Decodes a TypeProto. An empty one is a tensor of unknown type and rank.
const DeclaredType* read_type(Graph& graph, std::string_view bytes);

}  // namespace shapeproof::core::onnx_format

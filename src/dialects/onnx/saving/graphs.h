#pragma once

#include "dialects/onnx/saving/opsets.h"
#include "dialects/onnx/saving/pieces.h"

namespace shapeproof::core::onnx::saving {

/// The GraphProto of the top level. `stored` is the one in the source file, and is empty for a graph that was built.
Pieces encoded_graph(const Graph& graph, const Changes& changes, WrittenOpsets& opsets, std::string_view stored);

}  // namespace shapeproof::core::onnx::saving

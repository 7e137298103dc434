#pragma once

#include <string_view>

#include "graph/graph.h"

namespace shapeproof::core::onnx_format {

/// What PyTorch's exporter tells of the inputs' sizes, for a graph that has been read: the ranges in the metadata, and
/// that a dim named like `4*k` is that expression. Metadata in another form is left alone.
void read_exported_sizes(std::string_view model, std::string_view top_graph, Graph& graph);

}  // namespace shapeproof::core::onnx_format

#pragma once

#include <string_view>

#include "graph/graph.h"

namespace shapeproof::core::onnx_format {

/// What PyTorch's exporter tells of the inputs' sizes, for a graph that has been read: the ranges in the metadata, and
/// that a dim named like `4*k` is that expression. Metadata in another form is left alone.
void read_exported_sizes(std::string_view model, const std::vector<std::string_view>& metadata, Graph& graph);

}  // namespace shapeproof::core::onnx_format

#pragma once

#include <string>

#include "graph/graph.h"
#include "support/model_file.h"

// Writes a graph as ONNX by copying its source file, field by field, and encoding only what the edits touched.
//
// Invariant: reading the result gives the graph again, but for its ids. No weight is parsed or held in memory.
// Example: after one operand is rewired, the file is the old bytes around one new NodeProto.
namespace shapeproof::core::onnx::saving {

/// `source` is the file that the graph was read from, or an empty one. Every failure throws `Error`.
void write_model(const Graph& graph, const ModelFile& source, const std::string& path);
/// The same bytes, but with zeros for the weights, which take no memory.
ModelBytes model_in_memory(const Graph& graph, const ModelFile& source);

}  // namespace shapeproof::core::onnx::saving

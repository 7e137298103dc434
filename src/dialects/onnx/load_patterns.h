#pragma once

#include <vector>

#include "graph/graph.h"

// Arrangements of nodes on which ONNX Runtime's inference may go wrong when it loads a model.
namespace shapeproof::core::onnx {

/// Whether the node calls for the pass of rules/onnx/loading.h.
bool may_stop_loading(const Graph& graph, const Node& node);
/// The shapes from whose entries alone a TopK's `k` is computed, if any. Where all are static, the runtime takes that
/// list for a scalar.
std::vector<ValueId> shapes_behind_k(const Graph& graph, const Node& node);

/// Whether a Resize's `sizes` has a part that is sliced at computed bounds. The runtime folds no constants before it
/// infers, so it can't tell that part's length.
bool has_sizes_of_computed_length(const Graph& graph, const Node& node);

}  // namespace shapeproof::core::onnx

#pragma once

#include <string>

#include "graph/graph.h"
#include "shapeproof/results.h"

namespace shapeproof::core::onnx {

/// Static shapes can keep ONNX Runtime from loading a model that runs. This leaves out those on which the nodes that
/// it would refuse depend, so that the file's own declarations stay there. It may throw `Undecided`.
Inference without_shapes_that_stop_loading(const Graph& graph, Inference inference);

}  // namespace shapeproof::core::onnx

#pragma once

#include "graph/graph.h"
#include "shapeproof/results.h"

namespace shapeproof::core {

/// On loading a model, ONNX Runtime checks every subgraph against the static shapes, even a branch that no run takes.
/// This leaves out the shapes from which it could learn that such a branch would fail: those of the node results
/// that the failing node depends on.
Inference without_shapes_that_break_branches(const Graph& graph, Inference inference);

}  // namespace shapeproof::core

#pragma once

#include <vector>

#include "graph/graph.h"
#include "shapeproof/results.h"

namespace shapeproof::core::onnx {

struct LoadableShapes {
    /// Where it has no shape, the file's own declaration stays.
    Inference inference;
    /// The values whose own declared shape must go, as it may be false.
    std::vector<ValueId> cleared;
};

/// Even true static shapes can keep ONNX Runtime from loading a model that runs, or mislead its inference. This leaves
/// out those on which the nodes at risk depend. It may throw `Undecided`.
LoadableShapes without_shapes_that_stop_loading(const Graph& graph, Inference inference);

}  // namespace shapeproof::core::onnx

#pragma once

#include <deque>
#include <vector>

#include "graph/graph.h"
#include "shapeproof/results.h"
#include "solver/budget.h"

namespace shapeproof::core::onnx {

struct LoadableShapes {
    /// By value: its type, in the inference or in `changed_types`, or null. Where it has no shape, the file's own
    /// declaration stays.
    std::vector<const Inference::Type*> types;
    std::deque<Inference::Type> changed_types;
    /// The values whose own declared shape must go, as it may be false.
    std::vector<ValueId> cleared;
};

/// Even true static shapes can keep ONNX Runtime from loading a model that runs, or mislead its inference. This leaves
/// out those on which the nodes at risk depend. It may throw `Undecided`.
LoadableShapes without_shapes_that_stop_loading(const Graph& graph, const Inference& inference, const Budget& budget);

}  // namespace shapeproof::core::onnx

#pragma once

#include "dialects/onnx/annotations/beliefs.h"

namespace shapeproof::core::onnx {

/// A value is written into the buffer that was allocated for an earlier one, and the run fails if that is too small.
struct BufferReuse {
    ValueId taker = absent;
    ValueId owner = absent;
};

/// What ONNX Runtime's memory planner decides with the optimiser off: it gives a result the buffer that was freed last
/// among those whose shape and element size it believes to be the same.
///
/// Invariant: each entry is in the runtime's plan. The list ends where the plan can't be followed further, and is empty
/// for a graph that the runtime rewrites before it plans.
std::vector<BufferReuse> planned_reuses(const Structure& structure, Beliefs& loaded, Engine& analysed);

}  // namespace shapeproof::core::onnx

#pragma once

#include "engine/load_check.h"

namespace shapeproof::core::onnx {

/// What follows from the shapes that ONNX Runtime infers on loading, and from those that the file declares. Only a
/// graph that is at risk costs more than one look at each declaration. It may throw `Undecided`.
LoadReport check_inferred_shapes(Engine& analysed, LoadScope scope, const Proves& proves);

}  // namespace shapeproof::core::onnx

#pragma once

#include "op/op.h"

// Ops that repeat elements, with the contents.
namespace shapeproof::core {

/// Requires one count an axis, none negative.
Tensor tiled(Op& op, const Tensor& x, const Shape& repeats);

}  // namespace shapeproof::core

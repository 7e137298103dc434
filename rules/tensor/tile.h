#pragma once

#include "op/op.h"

// Ops that repeat elements, with the contents.
namespace shapeproof::core {

/// `x` broadcast to `shape`. Requires nothing: get the shape from `broadcast`, or call `require_broadcasts_to`.
Tensor expanded(const Tensor& x, Shape shape);
/// Requires one count an axis, none negative.
Tensor tiled(Op& op, const Tensor& x, const Shape& repeats);

}  // namespace shapeproof::core

#pragma once

#include "graph/op.h"

// Checks and result types that several families share.
namespace shapeproof::core::paddle {

/// Requires `actual` to be `expected`. The phrase gets the axis, the expected dim and the actual one.
void require_shape(Op& op, const Shape& actual, const Shape& expected, Phrase phrase);
/// Like `op.axis`, but a scalar has the axes 0 and -1.
Int axis_or_scalar(Op& op, Int axis, Int rank, Phrase at = "axis {} is out of range for rank {}");

/// Statistics of half-precision tensors are kept in float32.
ElementType statistics_type(ElementType type);
/// A result that only the backward pass reads, and whose shape is up to the device.
Tensor scratch_tensor();

}  // namespace shapeproof::core::paddle

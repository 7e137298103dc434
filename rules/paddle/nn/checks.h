#pragma once

#include "graph/op.h"

// Checks and result types that several families share.
namespace shapeproof::core::paddle {

/// Requires `actual` to be `expected`. The phrase gets the axis, the expected dim and the actual one.
void require_shape(Op& op, const Shape& actual, const Shape& expected, Phrase phrase);

/// Statistics of half-precision tensors are kept in float32.
ElementType statistics_type(ElementType type);
/// A result that only the backward pass reads, and whose shape is up to the device.
Tensor scratch_tensor();

}  // namespace shapeproof::core::paddle

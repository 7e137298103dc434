#pragma once

#include "op/op.h"

namespace shapeproof::core {

/// The shape with `before` and `after` (one entry an axis; a negative one crops) added.
/// Requires that no dim ends up negative. What each mode needs is the dialect's to state.
Shape padded_shape(Op& op, const Shape& shape, const Shape& before, const Shape& after);
/// The same with the contents, where the new elements are the one element of `value`.
Tensor padded(Op& op, const Tensor& x, const Shape& before, const Shape& after, const Tensor& value);

}  // namespace shapeproof::core

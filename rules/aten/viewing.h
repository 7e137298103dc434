#pragma once

#include "rules/aten/layout.h"

// The same elements under another shape of equal element count.
namespace shapeproof::core::aten {

/// Of `x.view(dims)`. Requires that the strides allow it.
Layout viewed_layout(Op& op, const Tensor& x, const Shape& dims);
/// Of `x.reshape(dims)`, which is a view where the strides allow it, and otherwise a row-major copy.
Layout reshaped_layout(Op& op, const Tensor& x, const Shape& dims);

}  // namespace shapeproof::core::aten

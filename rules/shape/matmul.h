#pragma once

#include "op/op.h"

namespace shapeproof::core {

/// NumPy's matmul: a vector is a row on the left and a column on the right, and the leading axes broadcast.
/// States its requirements and returns the result's shape.
Shape matmul_shape(Op& op, const Shape& a, const Shape& b);

/// With the last two axes swapped if `transpose`. A vector is left alone.
Shape transposed_matrix(Shape shape, bool transpose = true);

}  // namespace shapeproof::core

#pragma once

#include "op/op.h"

// Tensors made from a few numbers.
namespace shapeproof::core {

/// A scalar of any type, as an operand for `binary` or `filled`. An integer type truncates.
Tensor scalar_tensor(ElementType type, double value);
/// `shape` filled with the one element of `value`, in its type. Requires that no dim is negative.
Tensor filled(Op& op, const Shape& shape, const Tensor& value);
/// `start`, `start + step`... short of `limit`, from tensors of one element each. Requires a nonzero step.
/// The result has the type of `start`.
Tensor range(Op& op, const Tensor& start, const Tensor& limit, const Tensor& step);

}  // namespace shapeproof::core

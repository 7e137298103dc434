#pragma once

#include <optional>

#include "rules/values/elementwise.h"

// Symbolic bounds on the exact results of elementwise ops on integers.
namespace shapeproof::core {

std::optional<ElementBounds> unary_bounds(Op& op, Unary kind, const Tensor& x);
/// `shape` is the broadcast of the operands' shapes.
std::optional<ElementBounds> binary_bounds(Op& op, Binary kind, const Tensor& a, const Tensor& b, const Shape& shape);

}  // namespace shapeproof::core

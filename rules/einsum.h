#pragma once

#include <string_view>

#include "graph/op.h"

namespace shapeproof::core {

/// NumPy's einsum: an axis of 1 broadcasts between operands, but not along a diagonal within one.
/// States its requirements and returns the result's shape.
Shape einsum_shape(Op& op, std::string_view equation, const List<Shape>& operands);

}  // namespace shapeproof::core

#pragma once

#include <string_view>

#include "op/op.h"

namespace shapeproof::core {

/// Where runtimes are stricter than NumPy.
struct EinsumDialect {
    /// Every ellipsis stands for the same number of axes. Otherwise they align from the right.
    bool equal_ellipses = false;
    /// An explicit output must keep the axes of the ellipsis. Otherwise they are summed.
    bool keeps_ellipsis = false;
};

/// NumPy's einsum: an axis of 1 broadcasts between operands, but not along a diagonal within one.
/// States its requirements and returns the result's shape.
Shape einsum_shape(Op& op, std::string_view equation, const List<Shape>& operands, EinsumDialect dialect = {});

}  // namespace shapeproof::core

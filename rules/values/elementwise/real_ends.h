#pragma once

#include "rules/values/elementwise.h"

// Follows the least and the greatest element of a large float tensor through the ops that keep or reverse order.
// Rounding keeps order too, so each end is computed just as the runtime computes that element.
//
// Example: `floor(Range(0, n) * (16 / n))` ends at `floor((n - 1) * (16 / n))`, so it stays inside 16 rows.
namespace shapeproof::core {

/// Both are elements, unless the tensor is empty.
struct RealEnds {
    Real least;
    Real greatest;
};

// Each gives the ends of a float result, where they are known.
std::optional<RealEnds> unary_ends(Unary kind, const Tensor& x);
std::optional<RealEnds> binary_ends(Op& op, Binary kind, const Tensor& a, const Tensor& b);
std::optional<RealEnds> cast_ends(const Tensor& x, ElementType type);

/// The bounds of a float tensor once it is cast to integers.
std::optional<ElementBounds> truncated_bounds(Op& op, const Tensor& x);

}  // namespace shapeproof::core

#pragma once

#include <optional>

#include "rules/values/elementwise.h"
#include "rules/values/elementwise/real_ends.h"

// Path-sensitive interval analysis of tensors too large to track. The bounds pass through floats, may be one-sided, and
// remember the last few elementwise steps, so that each branch of a Where is bounded under its condition. Position
// buckets need all three.
//
// Invariant: every element lies within the bounds, but no element need reach them.
// Example: where no element of p is negative, `Where(p < 8, p, 8)` lies in 0..8, however large p may be.
namespace shapeproof::core {

/// Integer bounds, where they are tight enough to be of use.
struct Limits {
    std::optional<Int> least;
    std::optional<Int> greatest;
};

Limits limits_of(const Tensor& x);
/// The tensor's bounds, or else those that its limits give.
std::optional<ElementBounds> bounds_of(const Tensor& x);

// Each records the step on `result`, and gives it bounds or tightens those that it has.
void derive_unary(Tensor& result, Unary kind, const Tensor& x);
void derive_binary(Tensor& result, Binary kind, const Tensor& a, const Tensor& b);
void derive_where(Tensor& result, const Tensor& condition, const Tensor& then, const Tensor& otherwise);
void derive_cast(Tensor& result, const Tensor& x);

/// Adds its ends to the step that was just recorded on a float tensor.
void derive_ends(Tensor& result, std::optional<RealEnds> ends);
/// Those ends, or null.
const RealEnds* derived_ends(const Tensor& x);

/// Records that row `i` of a matrix holds positions on axis `i` of a tensor of this shape, as NonZero's result does.
void derive_coordinates(Tensor& result, const Shape& shape);
/// That shape, or an empty one.
Shape coordinate_space(const Tensor& x);

}  // namespace shapeproof::core

#pragma once

#include "op/op.h"

// Ops that keep every element. Contents are carried along. Axes may be negative; their range is required here.
namespace shapeproof::core {

/// The same elements in the same order under a shape of equal element count. Requires nothing.
Tensor reshaped(const Tensor& x, Shape shape);

enum class ZeroInTarget : std::uint8_t { copies_axis, is_zero };
/// The result of a Reshape, with its requirements. An entry of `target` may be -1 or 0, written or computed.
/// A -1 beside entries whose product is 0 fails.
Shape reshape_target(Op& op, const Shape& input, const Shape& target, ZeroInTarget zero);

/// Merges the axes from `first` up to but not including `last` (both counted from the front) into one.
Tensor flattened(const Tensor& x, Int first, Int last);
/// Drops the axes, which may repeat. Requires that each is 1.
Tensor squeezed(Op& op, const Tensor& x, const Ints& axes);
/// Drops those of the axes that are 1, splitting into cases where that hangs on a size.
Tensor squeezed_where_one(Op& op, const Tensor& x, const Ints& axes);
/// Inserts 1s; the axes are those of the result. Requires that they differ.
Tensor unsqueezed(Op& op, const Tensor& x, const Ints& axes);
/// Requires a permutation of the axes.
Tensor transposed(Op& op, const Tensor& x, const Ints& permutation);

}  // namespace shapeproof::core

#pragma once

#include <optional>

#include "op/op.h"

// Symbolic constant propagation: what the shared rules use to carry a tensor's contents from operands to results. A
// small tensor carries each element, and a large one carries bounds, with an affine formula if it has one.
//
// Invariant: what is carried holds in every run that reaches the value. What can't be followed is dropped.
// Example: `Range(0, n, 1)` carries the bounds 0 and n - 1, so looking it up in 512 rows requires `n <= 512`.
namespace shapeproof::core {

/// The element count, if the shape is constant and small enough for elements of that type to be tracked.
std::optional<Int> tracked_count(const Shape& shape, ElementType type);
inline bool is_tracked(const Tensor& x) { return x.elements || x.reals; }
/// Row-major.
Shape strides_of(const Shape& shape);
/// `first + sum(steps[axis] * index[axis])` at each index of a small constant shape, in row-major order.
Shape affine_values(const Shape& shape, Dim first, const Shape& steps);
/// For each element of `to`, the position of the element of `from` that broadcasts to it. Both are small and constant.
Shape broadcast_positions(const Shape& from, const Shape& to);
/// The tracked elements of `x` at these row-major positions become those of `result`. False if that can't be done.
bool pick_elements(const Tensor& x, const Shape& positions, Tensor& result);

ElementBounds affine_bounds(const Shape& shape, Dim first, Shape steps);
ElementBounds uniform_bounds(Int rank, Dim value);
/// The one value of all the elements, where the bounds show it.
std::optional<Dim> uniform_value(const std::optional<ElementBounds>& bounds);
/// Bounds on elements that were all moved elsewhere.
inline ElementBounds shuffled(const ElementBounds& bounds) { return {bounds.least, bounds.greatest, bounds.attained}; }
/// Bounds on some of the elements.
inline ElementBounds subset(const ElementBounds& bounds) {
    return {bounds.least, bounds.greatest, bounds.least.is(bounds.greatest)};
}
/// Bounds on some of the elements of two tensors.
ElementBounds hull(const ElementBounds& a, const ElementBounds& b);
/// The bounds of a tensor of shape `from` once it is broadcast to `to`.
ElementBounds broadcast_bounds(ElementBounds bounds, const Shape& from, const Shape& to);
/// `result`, which holds some of the elements of `x`, with bounds on them.
Tensor with_some_of(const Tensor& x, Tensor result);
/// Sets the bounds, or the elements if the bounds determine them and they are few.
void set_bounds(Tensor& tensor, ElementBounds bounds);

/// `x` broadcast to `shape`. Requires nothing: get the shape from `broadcast`, or call `require_broadcasts_to`.
Tensor expanded(const Tensor& x, Shape shape);
/// The shape of `x`, if that is known, with another type and nothing known of the contents.
Tensor retyped(const Tensor& x, ElementType type);
/// The count of nonzero elements, if `Op::name_nonzeros` has named it for this tensor or for one that it copies.
inline std::optional<Dim> named_nonzeros(const Tensor& x) {
    return x.derivation ? x.derivation->nonzeros : std::nullopt;
}
/// Does nothing without a count.
void set_nonzeros(Tensor& tensor, std::optional<Dim> count);
/// How many of the first `limit` elements are not 0.
Dim nonzero_count(Op& op, const Tensor& x, Dim limit);

}  // namespace shapeproof::core

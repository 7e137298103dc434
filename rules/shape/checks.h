#pragma once

#include <initializer_list>
#include <string_view>

#include "op/op.h"

// What rules of every dialect ask of shapes, axes and attributes.
namespace shapeproof::core {

/// Some dim is 0. Many kernels return before their checks then.
Cond is_empty(const Shape& shape);
/// Every dim is positive.
Cond has_elements(const Shape& shape);

/// Requires that `actual` is `expected`. The phrase gets the axis, the expected dim and the actual one.
void require_dims(Op& op, const Shape& actual, const Shape& expected, Phrase phrase);
/// Requires that none is negative, and returns them.
Shape require_sizes(Op& op, Shape dims, Phrase at = "a size must not be negative, but axis {} is {}");

/// 0, 1, ... `rank - 1`.
Ints all_axes(Int rank);
/// The axes counted from the front. Requires that they are in range and differ.
Ints distinct_axes(Op& op, const Ints& axes, Int rank);

inline Shape as_dims(const Ints& numbers) { return {numbers.begin(), numbers.end()}; }
/// A text attribute, which is required to be one of `choices`. The first is the default.
std::string_view choice(Op& op, std::string_view name, std::initializer_list<std::string_view> choices, Phrase phrase);

}  // namespace shapeproof::core

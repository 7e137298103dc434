#pragma once

#include "op/op.h"

// NumPy's broadcasting. These functions state the requirements, and the intent that no symbolic dim broadcasts.
namespace shapeproof::core {

/// `axis` is for the message alone.
Dim broadcast(Op& op, Dim a, Dim b, Int axis);
Shape broadcast(Op& op, const Shape& a, const Shape& b);
/// One-way broadcasting: `from` has no greater rank, and each of its dims is 1 or that of `to`.
void require_broadcasts_to(Op& op, const Shape& from, const Shape& to);
/// The shape with leading 1s added to reach `rank`.
Shape with_leading_ones(const Shape& shape, Int rank);

}  // namespace shapeproof::core

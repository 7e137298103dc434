#pragma once

#include "op/op.h"

// Bounds on the columns of a table, which are the positions on a short last axis, where only some columns have any.
//
// Invariant: every element of a column lies within that column's bounds.
// Example: detectors put an image's number before each box, and read it back after they have picked some rows.
namespace shapeproof::core {

/// For `result`, which joins the parts along `axis` and has no bounds as a whole.
void join_columns(Tensor& result, const List<const Tensor*>& parts, Int axis);
/// For `result`, whose last axis is that of `x`, and whose rows are all rows of `x`.
void keep_columns(Tensor& result, const Tensor& x);
/// For `result`, whose elements all come from those columns of `x`. Negative positions count from the end.
void bound_by_columns(Tensor& result, const Tensor& x, const Shape& positions);

}  // namespace shapeproof::core

#pragma once

#include "op/op.h"

// Reading and writing by index. These require that the indices are in range, and carry the contents.
// Axes may be negative; their range is required here.
namespace shapeproof::core {

enum class NegativeIndices : std::uint8_t { count_from_end, fail };

/// Where `applies`, every index is inside an axis of that length.
void require_indices(Op& op, const Tensor& indices, Dim length, NegativeIndices negative, Cond applies = true);
/// The same for tuples along the last axis of `indices`, which has as many entries as `lengths`.
void require_index_tuples(Op& op, const Tensor& indices, const Shape& lengths, NegativeIndices negative,
                          Cond applies = true);

/// NumPy's `take`: the axis gives way to the shape of the indices. They are checked only where `checked` holds.
Tensor gathered(Op& op, const Tensor& x, const Tensor& indices, Int axis, NegativeIndices negative,
                Cond checked = true);
/// NumPy's `take_along_axis`, with no broadcasting: equal ranks, and indices no larger than `x` outside the axis.
Tensor gathered_elements(Op& op, const Tensor& x, const Tensor& indices, Int axis, NegativeIndices negative);
/// The last axis of `indices` holds tuples that index the axes of `x` after the first `batch_rank`.
/// The caller states what the batch dims must be.
Tensor gathered_nd(Op& op, const Tensor& x, const Tensor& indices, Int batch_rank, NegativeIndices negative,
                   Cond checked = true);

/// The shape that updates have when `indices` holds tuples into `x`. Requires that the tuples aren't too long.
Shape scatter_nd_updates(Op& op, const Shape& x, const Shape& indices);
/// `x` with some elements replaced by ones of `updates`: only bounds are left of the contents.
Tensor overwritten(const Tensor& x, const Tensor& updates);

}  // namespace shapeproof::core

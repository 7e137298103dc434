#pragma once

#include "op/op.h"

// Joining and splitting, with the contents. Axes may be negative; their range is required here.
namespace shapeproof::core {

/// Whether a kernel compares the other axes of an operand that has no elements.
enum class EmptyOperands : std::uint8_t { checked, unchecked };

using Operands = List<const Tensor*>;
/// All of the op's inputs.
Operands inputs_of(Op& op);
/// The items of a list, which must outlive the result.
Operands operands_of(const List<Tensor>& tensors);

/// Requires one operand at least, equal ranks, and equal dims outside the axis.
Tensor concatenated(Op& op, const Operands& parts, Int axis, EmptyOperands empty = EmptyOperands::checked);
/// Joins along a new axis. Requires equal shapes.
Tensor stacked(Op& op, const Operands& parts, Int axis, EmptyOperands empty = EmptyOperands::checked);
/// Requires sizes that aren't negative and add up to the axis.
List<Tensor> split(Op& op, const Tensor& x, Int axis, const Shape& sizes);
/// Requires that `parts` is positive and divides the axis. The caller bounds `parts`.
List<Tensor> split_evenly(Op& op, const Tensor& x, Int axis, Int parts);

}  // namespace shapeproof::core

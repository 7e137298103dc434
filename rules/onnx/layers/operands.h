#pragma once

#include <initializer_list>

#include "graph/op.h"

// Checks for ops with many operands of fixed shapes. Each `require_` function passes over an absent operand, and
// `name` is what the message calls it, such as "the bias".
namespace shapeproof::core::onnx {

using Dims = std::initializer_list<Dim>;

void require_shape(Op& op, Int index, Dims expected, Phrase name);
/// A scalar, or a list of one.
void require_single(Op& op, Int index, Phrase name);
/// The same, or a list of `count`.
void require_single_or_list(Op& op, Int index, Dim count, Phrase name);
/// Requires that the inputs from 0 up to but not including `count` are there.
void require_inputs(Op& op, Int count);

Cond has_dims(const Shape& shape, Dims expected);
Cond is_single(const Shape& shape);
Cond all_positive(Dims dims);

/// An integer attribute that is required to be there and to be positive.
Int positive_attribute(Op& op, Phrase name);
/// The width of one head. Requires that `heads` divides `hidden`.
Dim head_size(Op& op, Dim hidden, Dim heads, Phrase at = "a hidden size of {} does not split into {} heads");

/// A finding where the node uses a feature that the CPU runtime lacks. The rule then follows the spec.
void advise_of_missing_kernel(Op& op, bool missing, Phrase feature);

}  // namespace shapeproof::core::onnx

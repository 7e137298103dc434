#pragma once

#include <initializer_list>

#include "op/op.h"

// The forms that ONNX's operands take. Each `require_` function passes over an absent operand, and `name` is what the
// message calls it, such as "the bias".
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

/// An integer attribute that is required to be there and to be positive.
Int positive_attribute(Op& op, Phrase name);
/// A flag that the kernel takes to be set only if it is 1. For `Op::flag`, any number but 0 will do.
inline bool is_one(Op& op, std::string_view name, bool fallback = false) {
    return op.integer(name, fallback ? 1 : 0) == 1;
}
/// The width of one head. Requires that `heads` divides `hidden`.
Dim head_size(Op& op, Dim hidden, Dim heads, Phrase at = "a hidden size of {} does not split into {} heads");

/// A finding where the node uses a feature that the CPU runtime lacks. The rule then follows the spec.
void warn_of_missing_kernel(Op& op, bool missing, Phrase feature);

/// The elements of an input that must have rank 1.
Shape list_input(Op& op, Int index);
/// The same for the shape that Expand or ConstantOfShape is given.
Shape shape_input(Op& op, Int index);
/// Every element is a constant, whether written in the file or computed.
bool is_fixed(const Tensor& x);
/// An input that must be a scalar or a list of one, as a scalar.
Tensor single_input(Op& op, Int index);
/// The dims of input 0 from the attribute `start` up to `end`, as Shape gives them.
Shape listed_dims(Op& op);
/// The element type that an attribute names.
ElementType type_attribute(Op& op, std::string_view name, ElementType fallback);

}  // namespace shapeproof::core::onnx

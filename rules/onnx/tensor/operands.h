#pragma once

#include "graph/op.h"

// The forms that ONNX's small operands take.
namespace shapeproof::core::onnx {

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

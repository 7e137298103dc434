#pragma once

#include "graph/op.h"

// The forms that ONNX's small operands take.
namespace shapeproof::core::onnx {

/// The elements of an input that must have rank 1.
Shape list_input(Op& op, Int index);
/// An input that must be a scalar or a list of one, as a scalar.
Tensor single_input(Op& op, Int index);
/// The element type that an attribute names.
ElementType type_attribute(Op& op, std::string_view name, ElementType fallback);

}  // namespace shapeproof::core::onnx

#pragma once

#include "dialects/onnx/schema/typed_node.h"

namespace shapeproof::core::onnx::schema {

/// For the ops whose schemas leave the type of a result to an attribute, or to code of their own. It fills in the
/// results that are not known yet. False for any other op.
bool infer_result_types(TypedNode& node);

/// Of the value that a Constant node gives. Not known if it has no value.
ValueType type_of_constant(const Node& node);

}  // namespace shapeproof::core::onnx::schema

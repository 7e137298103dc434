#pragma once

#include "dialects/onnx/schema/typed_node.h"

namespace shapeproof::core::onnx::schema {

/// What a schema allows and the runtime refuses when it infers the node's types or makes its kernel. No registry lists
/// these. They hang only on the attributes, the operands' types and which operands there are.
void check_kernel_limits(const TypedNode& node);
/// The further ones for a node of a model-local function.
void check_limits_in_function(const TypedNode& node);

}  // namespace shapeproof::core::onnx::schema

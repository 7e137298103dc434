#pragma once

#include "dialects/onnx/schema/typed_node.h"

namespace shapeproof::core::onnx::schema {

/// The kernel limits of the classical ML ops, which keep their whole model in attributes. It checks that the lists are
/// there and match in length, and not what their entries point to.
void check_ml_limits(const TypedNode& node);

}  // namespace shapeproof::core::onnx::schema

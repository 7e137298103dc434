#pragma once

#include "graph/registry.h"

namespace shapeproof::core {

/// Every built-in rule. Immutable, so threads may share it.
const Registry& builtin_rules();

void register_onnx_tensor_ops(Registry& registry);
void register_onnx_nn_ops(Registry& registry);
void register_onnx_flow_ops(Registry& registry);
void register_onnx_layer_ops(Registry& registry);
void register_onnx_contrib_ops(Registry& registry);
void register_paddle_ops(Registry& registry);

}  // namespace shapeproof::core

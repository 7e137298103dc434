#pragma once

#include "graph/registry.h"

namespace shapeproof::core::onnx {

void register_subgraph_ops(Registry& registry);
void register_scan_ops(Registry& registry);
void register_sequence_ops(Registry& registry);
void register_optional_ops(Registry& registry);
void register_string_ops(Registry& registry);
void register_ml_feature_ops(Registry& registry);
void register_ml_predictor_ops(Registry& registry);

}  // namespace shapeproof::core::onnx

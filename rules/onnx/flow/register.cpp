#include "rules/builtin.h"
#include "rules/onnx/flow/families.h"

namespace shapeproof::core {

void register_onnx_flow_ops(Registry& registry) {
    onnx::register_subgraph_ops(registry);
    onnx::register_scan_ops(registry);
    onnx::register_sequence_ops(registry);
    onnx::register_optional_ops(registry);
    onnx::register_string_ops(registry);
    onnx::register_ml_feature_ops(registry);
    onnx::register_ml_predictor_ops(registry);
    registry.set_newest_version("ai.onnx.ml", 5);
}

}  // namespace shapeproof::core

#include "rules/builtin.h"
#include "rules/onnx/contrib/families.h"

namespace shapeproof::core {

void register_onnx_contrib_ops(Registry& registry) {
    onnx::register_fused_attention(registry);
    onnx::register_group_query_attention(registry);
    onnx::register_fused_norms(registry);
    onnx::register_fused_layers(registry);
    onnx::register_block_quantized(registry);
    onnx::register_qlinear(registry);
    onnx::register_experts(registry);
    registry.set_newest_version(onnx::microsoft, 1);
}

}  // namespace shapeproof::core

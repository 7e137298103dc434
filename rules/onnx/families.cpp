#include "rules/onnx/families.h"

namespace shapeproof::core::onnx {
namespace {

Registry all_rules() {
    Registry registry;
    register_elementwise_ops(registry);
    register_source_ops(registry);
    register_layout_ops(registry);
    register_slicing_ops(registry);
    register_padding_ops(registry);
    register_indexing_ops(registry);
    register_filtering_ops(registry);

    register_convolutions(registry);
    register_pools(registry);
    register_resizing(registry);
    register_sampling(registry);
    register_normalizations(registry);
    register_reductions(registry);
    register_linear_algebra(registry);
    register_losses(registry);
    register_signal_ops(registry);

    register_subgraph_ops(registry);
    register_scan_ops(registry);
    register_sequence_ops(registry);
    register_optional_ops(registry);

    register_recurrent_layers(registry);
    register_attention_layers(registry);
    register_rotary_embeddings(registry);
    register_stateful_layers(registry);
    register_quantization(registry);
    register_quantized_layers(registry);
    register_packing(registry);

    register_fused_attention(registry);
    register_group_query_attention(registry);
    register_packed_attention(registry);
    register_searches(registry);
    register_blocked_channels(registry);
    register_fused_norms(registry);
    register_fused_layers(registry);
    register_block_quantized(registry);
    register_qlinear(registry);
    register_experts(registry);

    register_string_ops(registry);
    register_ml_feature_ops(registry);
    register_ml_predictor_ops(registry);

    registry.set_newest_version("ai.onnx", 29);
    registry.set_newest_version("ai.onnx.ml", 5);
    registry.set_newest_version("ai.onnx.preview", 1);
    registry.set_newest_version(microsoft, 1);
    return registry;
}

}  // namespace

const Registry& rules() {
    static const Registry registry = all_rules();
    return registry;
}

}  // namespace shapeproof::core::onnx

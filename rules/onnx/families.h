#pragma once

#include "op/registry.h"

namespace shapeproof::core::onnx {

inline constexpr std::string_view microsoft = "com.microsoft";

/// Every built-in rule of the dialect. Immutable, so threads may share it.
const Registry& rules();

// tensor/
void register_elementwise_ops(Registry& registry);
void register_source_ops(Registry& registry);
void register_layout_ops(Registry& registry);
void register_slicing_ops(Registry& registry);
void register_padding_ops(Registry& registry);
void register_indexing_ops(Registry& registry);
void register_filtering_ops(Registry& registry);

// nn/
void register_convolutions(Registry& registry);
void register_pools(Registry& registry);
void register_resizing(Registry& registry);
void register_sampling(Registry& registry);
void register_normalizations(Registry& registry);
void register_reductions(Registry& registry);
void register_linear_algebra(Registry& registry);
void register_losses(Registry& registry);
void register_signal_ops(Registry& registry);

// flow/
void register_subgraph_ops(Registry& registry);
void register_scan_ops(Registry& registry);
void register_sequence_ops(Registry& registry);
void register_optional_ops(Registry& registry);

// layers/
void register_recurrent_layers(Registry& registry);
void register_attention_layers(Registry& registry);
void register_rotary_embeddings(Registry& registry);
void register_stateful_layers(Registry& registry);
void register_quantization(Registry& registry);
void register_quantized_layers(Registry& registry);
void register_packing(Registry& registry);

// contrib/: ONNX Runtime's own domain. Those with a standard counterpart are beside it, in layers/
void register_fused_attention(Registry& registry);
void register_group_query_attention(Registry& registry);
void register_packed_attention(Registry& registry);
void register_searches(Registry& registry);
void register_blocked_channels(Registry& registry);
void register_fused_norms(Registry& registry);
void register_fused_layers(Registry& registry);
void register_block_quantized(Registry& registry);
void register_qlinear(Registry& registry);
void register_experts(Registry& registry);

// ml/
void register_string_ops(Registry& registry);
void register_ml_feature_ops(Registry& registry);
void register_ml_predictor_ops(Registry& registry);

}  // namespace shapeproof::core::onnx

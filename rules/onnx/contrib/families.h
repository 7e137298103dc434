#pragma once

#include "graph/registry.h"

// The operators of ONNX Runtime's own domain. Those with a standard counterpart are beside it, in ../layers.
namespace shapeproof::core::onnx {

inline constexpr std::string_view microsoft = "com.microsoft";

void register_fused_attention(Registry& registry);
void register_group_query_attention(Registry& registry);
void register_fused_norms(Registry& registry);
void register_fused_layers(Registry& registry);
void register_block_quantized(Registry& registry);
void register_qlinear(Registry& registry);
void register_experts(Registry& registry);

}  // namespace shapeproof::core::onnx

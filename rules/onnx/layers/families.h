#pragma once

#include "graph/registry.h"

namespace shapeproof::core::onnx {

void register_recurrent_layers(Registry& registry);
void register_attention_layers(Registry& registry);
void register_rotary_embeddings(Registry& registry);
void register_stateful_layers(Registry& registry);
void register_quantization(Registry& registry);
void register_quantized_layers(Registry& registry);
void register_packing(Registry& registry);

}  // namespace shapeproof::core::onnx

#include "rules/builtin.h"
#include "rules/onnx/layers/families.h"

namespace shapeproof::core {

void register_onnx_layer_ops(Registry& registry) {
    onnx::register_recurrent_layers(registry);
    onnx::register_attention_layers(registry);
    onnx::register_rotary_embeddings(registry);
    onnx::register_stateful_layers(registry);
    onnx::register_quantization(registry);
    onnx::register_quantized_layers(registry);
    onnx::register_packing(registry);
}

}  // namespace shapeproof::core

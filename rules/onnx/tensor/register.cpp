#include "rules/builtin.h"
#include "rules/onnx/tensor/families.h"

namespace shapeproof::core {

void register_onnx_tensor_ops(Registry& registry) {
    registry.set_newest_version("ai.onnx", 29);
    onnx::register_elementwise_ops(registry);
    onnx::register_source_ops(registry);
    onnx::register_layout_ops(registry);
    onnx::register_slicing_ops(registry);
    onnx::register_padding_ops(registry);
    onnx::register_indexing_ops(registry);
    onnx::register_filtering_ops(registry);
}

}  // namespace shapeproof::core

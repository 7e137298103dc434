#include "rules/builtin.h"
#include "rules/onnx/nn/families.h"

namespace shapeproof::core {

void register_onnx_nn_ops(Registry& registry) {
    onnx::register_convolutions(registry);
    onnx::register_pools(registry);
    onnx::register_resizing(registry);
    onnx::register_sampling(registry);
    onnx::register_normalizations(registry);
    onnx::register_reductions(registry);
    onnx::register_linear_algebra(registry);
    onnx::register_losses(registry);
    onnx::register_signal_ops(registry);
}

}  // namespace shapeproof::core

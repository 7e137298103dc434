#include "rules/builtin.h"

namespace shapeproof::core {

const Registry& builtin_rules() {
    static const Registry registry = [] {
        Registry rules;
        register_onnx_tensor_ops(rules);
        register_onnx_nn_ops(rules);
        register_onnx_flow_ops(rules);
        register_onnx_layer_ops(rules);
        register_onnx_contrib_ops(rules);
        register_paddle_ops(rules);
        return rules;
    }();
    return registry;
}

}  // namespace shapeproof::core

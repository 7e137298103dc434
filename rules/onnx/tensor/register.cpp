#include "rules/builtin.h"

namespace shapeproof::core {

void register_onnx_tensor_ops(Registry& /*registry*/) {}

}  // namespace shapeproof::core

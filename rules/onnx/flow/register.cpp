#include "rules/builtin.h"

namespace shapeproof::core {

void register_onnx_flow_ops(Registry& /*registry*/) {}

}  // namespace shapeproof::core

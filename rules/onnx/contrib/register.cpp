#include "rules/builtin.h"

namespace shapeproof::core {

void register_onnx_contrib_ops(Registry& /*registry*/) {}

}  // namespace shapeproof::core

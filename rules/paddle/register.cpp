#include "rules/builtin.h"

namespace shapeproof::core {

void register_paddle_ops(Registry& /*registry*/) {}

}  // namespace shapeproof::core

#pragma once

#include "op/registry.h"

namespace shapeproof::core {

/// Every built-in rule. Immutable, so threads may share it.
const Registry& builtin_rules();

}  // namespace shapeproof::core

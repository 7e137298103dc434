#pragma once

#include "op/traits.h"

namespace shapeproof::core {

/// Nothing is known of an op without a built-in rule.
Computation computation_of(const Operator& op, const Node& node);

}  // namespace shapeproof::core

#pragma once

#include "op/op.h"

namespace shapeproof::core {

/// An integer after a kernel has passed it through a double, which holds integers exactly only up to 2^53. That may
/// narrow a symbol's range. Beyond, the result is an unknown number.
Dim through_double(Op& op, Dim integer);

}  // namespace shapeproof::core

#pragma once

#include "op/dialect.h"

namespace shapeproof::core::paddle {

extern const Dialect dialect;

}  // namespace shapeproof::core::paddle

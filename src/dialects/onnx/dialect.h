#pragma once

#include "op/dialect.h"

namespace shapeproof::core::onnx {

extern const Dialect dialect;

}  // namespace shapeproof::core::onnx

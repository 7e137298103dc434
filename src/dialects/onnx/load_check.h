#pragma once

#include "engine/load_check.h"

namespace shapeproof::core::onnx {

/// What ONNX Runtime does when it loads a model.
const LoadCheck& load_check();

}  // namespace shapeproof::core::onnx

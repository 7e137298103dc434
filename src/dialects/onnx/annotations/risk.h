#pragma once

#include "engine/engine.h"

namespace shapeproof::core::onnx {

/// Whether ONNX Runtime's inference may fail, or differ from the kernels, although every declared shape is true. It
/// looks only at the nodes of a few ops, as most graphs need no more than this.
bool may_mislead_inference(Engine& analysed);

}  // namespace shapeproof::core::onnx

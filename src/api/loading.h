#pragma once

#include "analysis/session.h"
#include "shapeproof/results.h"

namespace shapeproof::core {

/// The nodes at which ONNX Runtime may refuse to load the model. rules/onnx/loading.h says why it might.
std::vector<Unknown> doubts_on_loading(Session& session);

}  // namespace shapeproof::core

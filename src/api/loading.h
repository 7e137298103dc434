#pragma once

#include "analysis/session.h"
#include "shapeproof/results.h"

namespace shapeproof::core {

/// The nodes at which ONNX Runtime may refuse to load the model. rules/onnx/loading.h says why it might.
/// `analysed` has run over the whole graph, with the session's settings.
std::vector<Unknown> doubts_on_loading(Session& session, const Graph& graph, Engine& analysed);

}  // namespace shapeproof::core

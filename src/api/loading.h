#pragma once

#include "query/session.h"
#include "shapeproof/results.h"

namespace shapeproof::core {

/// Where ONNX Runtime may refuse to load a model. rules/onnx/loading.h says why it might.
struct LoadingFault {
    NodeId node = absent;
    /// The place among the top-level nodes of this node or the one that holds it.
    std::size_t position = 0;
    std::string message;
};

/// Goes over the graph as the runtime does on loading it. It may throw `Undecided`.
std::vector<LoadingFault> faults_on_loading(const Graph& graph, EngineSettings settings, const Budget& budget);

/// The same for a verdict, if the graph is at risk. `analysed` has run over all of it, with the session's settings.
std::vector<Unknown> doubts_on_loading(Session& session, const Graph& graph, Engine& analysed);

}  // namespace shapeproof::core

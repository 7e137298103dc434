#pragma once

#include "engine/load_check.h"

namespace shapeproof::core::onnx {

/// Goes over the graph as ONNX Runtime does on loading it (rules/onnx/loading.h). It may throw `Undecided`.
std::vector<LoadFault> faults_on_loading(const Graph& graph, EngineSettings settings, const Budget& budget);

/// Makes that pass for the graphs that are at risk.
LoadReport check_inferred_shapes(Engine& analysed);

}  // namespace shapeproof::core::onnx

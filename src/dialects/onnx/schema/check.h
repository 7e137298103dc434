#pragma once

#include "engine/load_check.h"

namespace shapeproof::core::onnx::schema {

/// What ONNX Runtime checks on loading beside the shapes.
LoadReport check_form(const Graph& graph, const EngineSettings& settings);

}  // namespace shapeproof::core::onnx::schema

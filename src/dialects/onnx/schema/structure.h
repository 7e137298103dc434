#pragma once

#include "engine/load_check.h"

namespace shapeproof::core::onnx::schema {

void check_node_names(const Graph& graph, LoadReport& report);

}  // namespace shapeproof::core::onnx::schema

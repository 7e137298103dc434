#pragma once

#include <string>

#include "dialects/onnx/loadable_shapes.h"
#include "graph/graph.h"
#include "shapeproof/results.h"
#include "support/model_file.h"

namespace shapeproof::core {

/// Copies the model that `graph` was read from to `path`, changing only the types of its top-level values.
void write_onnx(const ModelFile& source, const Graph& graph, const onnx::LoadableShapes& shapes,
                const std::string& path, const Budget& budget);

}  // namespace shapeproof::core

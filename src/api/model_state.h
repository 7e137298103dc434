#pragma once

#include <optional>
#include <string>

#include "dialects/onnx/reader.h"
#include "graph/graph.h"
#include "graph/scope.h"
#include "shapeproof/model.h"

namespace shapeproof {

struct Model::State {
    core::Graph graph;
    /// The opsets are also those of the ops that are added.
    core::OnnxFacts onnx;
    /// The ONNX file that holds exactly this graph; absent for any other model.
    std::optional<core::ModelBytes> onnx_contents;
    /// Empty unless the model was read from a file.
    std::string path;
    /// Made when the first value is added.
    std::optional<core::Scope> names;
};

}  // namespace shapeproof

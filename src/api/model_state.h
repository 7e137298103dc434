#pragma once

#include <string>

#include "graph/graph.h"
#include "op/dialect.h"
#include "shapeproof/model.h"

namespace shapeproof {

struct Model::State {
    core::Graph graph;
};

/// `Model::load` for any list of dialects.
Model load_model(const std::string& path, core::Dialects dialects);

}  // namespace shapeproof

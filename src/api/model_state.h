#pragma once

#include <optional>
#include <string>

#include "graph/graph.h"
#include "graph/scope.h"
#include "op/dialect.h"
#include "shapeproof/model.h"

namespace shapeproof {

struct Model::State {
    core::Graph graph;
    /// Then the graph's source no longer holds it.
    bool has_grown = false;
    /// Made when the first value is added.
    std::optional<core::Scope> names;
};

/// `Model::load` for any list of dialects.
Model load_model(const std::string& path, core::Dialects dialects);

}  // namespace shapeproof

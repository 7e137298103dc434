#pragma once

#include "dialects/aten/archive.h"
#include "graph/graph.h"

namespace shapeproof::core::aten {

/// Fills an empty graph from the program that `torch.export.load` would give. Throws `Error` with the cause alone.
void read_program(Archive& archive, Graph& graph);

}  // namespace shapeproof::core::aten

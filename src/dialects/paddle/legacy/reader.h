#pragma once

#include <string_view>

#include "graph/graph.h"

namespace shapeproof::core::paddle::legacy {

/// Whether a file starts like a .pdmodel file.
bool is_program(std::string_view opening);

/// Fills an empty graph from a .pdmodel file. Throws `Error` with the place and the cause, but not the file.
void read_program(std::string_view bytes, Graph& graph);

}  // namespace shapeproof::core::paddle::legacy

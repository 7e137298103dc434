#pragma once

#include <string_view>

#include "graph/graph.h"

namespace shapeproof::core {

/// Fills an empty graph from a Paddle 3 JSON program. Throws `Error` with the place and the cause, but not the file.
void read_paddle(std::string_view text, Graph& graph);

}  // namespace shapeproof::core

#pragma once

#include "graph/graph.h"

namespace shapeproof::core {

/// An in-place op overwrites its operand, and a Paddle program may go on reading that under its old id. This makes
/// such reads use the op's result. What a loop or a branch overwrites becomes one more result of it.
void follow_overwritten_values(Graph& graph);

}  // namespace shapeproof::core

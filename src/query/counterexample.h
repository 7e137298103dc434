#pragma once

#include "solver/solver.h"

namespace shapeproof::core {

/// Sizes near the witness that meet the assumptions and break a requirement.
Solution failing_sizes(const Conds& assumptions, const Conds& requirements, const Point& witness, Solver& solver);

}  // namespace shapeproof::core

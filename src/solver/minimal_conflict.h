#pragma once

#include "solver/minimal.h"
#include "solver/solver.h"

namespace shapeproof::core {

/// Of conditions that can't hold together, the places of some that can't and of which any fewer can.
Subset minimal_conflict(const Conds& conditions, Solver& solver);

}  // namespace shapeproof::core

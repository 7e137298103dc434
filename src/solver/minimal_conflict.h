#pragma once

#include "solver/minimal.h"
#include "solver/solver.h"

// Extraction of a minimal unsatisfiable subset (MUS). Where the native search can't show the conflict, it starts from
// Z3's unsat core. Model rotation then marks members that are plainly needed, and QuickXplain settles the rest.
//
// Invariant: the result is unsatisfiable. It is minimal unless the solver left a test undecided.
// Example: of `n >= 4`, `m == 2` and `n <= 3`, it keeps the first and the last.
namespace shapeproof::core {

/// Of conditions that can't hold together, the places of some that can't and of which any fewer can.
Subset minimal_conflict(const Conds& conditions, Solver& solver);

}  // namespace shapeproof::core

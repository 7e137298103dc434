#pragma once

#include "dim/evaluate.h"
#include "solver/facts/facts.h"
#include "solver/status.h"

// Case splitting with backjumping, over variable elimination. It proves most of what compilers ask about minima,
// maxima and divisions in far less time than Z3 takes to start, and also divisibility by a symbol, which Z3 leaves
// open. A disjunction is split only once an assignment breaks it, so those that don't matter cost little.
//
// Invariant: "unsatisfiable" means that every case ended in a conflict. A solution is only a candidate.
// Example: for `n % t == 0 and n * d % t != 0`, n becomes `t * q`, and the remainder a multiple of t between 0 and t.

namespace shapeproof::core {

struct ByCases {
    Status status = Status::unknown;
    std::vector<std::pair<const Atom*, Int>> values;
};

/// The facts must follow from the conditions. The last condition is split first.
ByCases decide_by_cases(const Conds& conditions, Facts& facts, Effort effort);

}  // namespace shapeproof::core

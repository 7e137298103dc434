#pragma once

#include "dim/syntax/term.h"
#include "solver/solver.h"

// Formula simplification by guessing and proving. It solves the conditions on one symbol as periodic sets, guesses such
// sets for the symbols of other conditions, and drops each clause that the rest imply.
//
// Invariant: a clause is added or dropped only with a proof, so a limit makes the summary longer and never wrong.
// Example: the requirements `x % 4 == 0` and `x % 6 == 0` become the one clause `x % 12 == 0`.
namespace shapeproof::core {

struct SummaryClause {
    Cond condition;
    /// How a person would write it; null where printing the condition does as well.
    TermPtr term;
    /// The places in `requirements` that call for it.
    std::vector<std::size_t> sources;
};

/// Short clauses, none redundant, whose conjunction equals that of `requirements` wherever `assumptions` hold.
/// `witness` satisfies both.
std::vector<SummaryClause> summarise(const Conds& assumptions, const Conds& requirements, const Point& witness,
                                     Solver& solver);

}  // namespace shapeproof::core

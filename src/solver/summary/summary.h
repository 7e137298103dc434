#pragma once

#include "dim/syntax/term.h"
#include "solver/solver.h"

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

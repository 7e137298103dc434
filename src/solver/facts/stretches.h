#pragma once

#include "solver/facts/periodic.h"

// Without divisions and products, a dim of one symbol is a chain of straight lines, and a condition is true or false on
// whole stretches of values. One evaluation for each stretch solves it, however long the stretches are.
//
// Invariant: a set that is returned is exact on the whole domain.
// Example: `min(x, 5000) - min(x, 4996) == 1` takes a few evaluations, and not 5,000.
namespace shapeproof::core {

/// Nothing where the condition has another form or many stretches, or where the set would list more than `most_points`.
std::optional<PeriodicSet> solve_by_stretches(Cond condition, Interval domain, Int most_points);

}  // namespace shapeproof::core

#pragma once

#include <vector>

#include "dim/nodes.h"

// Presburger arithmetic in one variable, solved by enumeration. A condition on one symbol that is built from sums,
// quotients by constants, minima, maxima and conditionals is ultimately periodic: it repeats from some value on.
// Evaluating it up to there and for one period more therefore solves it.
//
// Invariant: a set that is returned is exact on the whole domain, and not only where it was evaluated.
// Example: `x % 2 == 0 and x >= 5` has the members 6, 8, 10 and so on.
namespace shapeproof::core {

/// The values of `domain` at which a condition holds.
struct PeriodicSet {
    Interval domain;
    /// From `domain.lo` on. The last `period` of them repeat to the end of the domain; 0 if they reach it.
    std::vector<char> members;
    Int period = 0;

    [[nodiscard]] bool contains(Int value) const;
    /// From the least member to the greatest; empty if there is none.
    [[nodiscard]] Interval span() const;
    /// The strongest congruence of all members.
    [[nodiscard]] Congruence congruence() const;
    /// Whether `span` and `congruence` say all that there is.
    [[nodiscard]] bool is_progression() const;
};

/// Nothing where the result would have to list more than `most_points` values.
std::optional<PeriodicSet> intersect(const PeriodicSet& a, const PeriodicSet& b, Int most_points);

/// Nothing where the condition has another form, or would need more than `most_points` evaluations.
std::optional<PeriodicSet> solve_for_symbol(Cond condition, Interval domain, Int most_points);

/// For a condition that repeats over all integers, negative ones too: its members from 0 on. Nothing for any other.
std::optional<PeriodicSet> solve_if_periodic(Cond condition, Int most_points);

/// A dim of one symbol as a sum of plain quotients, where it has a short period from `least` on.
std::optional<Dim> as_staircase(Dim dim, Int least);

}  // namespace shapeproof::core

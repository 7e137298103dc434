#pragma once

#include <vector>

#include "dim/nodes.h"

namespace shapeproof::core {

using Conds = std::vector<Cond>;

inline Conds joined(Conds first, const Conds& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// `lo <= dim <= hi`; `unbounded` and its negative leave a side open.
Cond within(Dim dim, Wide lo, Wide hi);
Cond within(Dim dim, Interval interval);
/// `lo <= a - b <= hi`, whatever the size of the constants.
Cond difference_within(Dim a, Dim b, Wide lo, Wide hi);
/// Unlike the operators, which take a graph's numbers to lie strictly inside int64, these are exact at its ends.
Cond at_most(Dim a, Dim b);
Cond equals(Dim a, Dim b);

/// A literal on a primitive polynomial, simplified by its range alone.
Cond plain_literal(const Poly& poly, Interval interval);
/// `left == right` for two products, as equalities of their factors, where that is exact.
std::optional<Cond> equal_by_factors(Dim left, Dim right);

Cond all_of(const Conds& conditions);
Cond any_of(const Conds& conditions);
/// The operands of a conjunction; none for `true`.
Conds conjuncts_of(Cond condition);

}  // namespace shapeproof::core

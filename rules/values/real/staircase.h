#pragma once

#include "rules/values/real/expression.h"

// Interval subdivision: the range of one integer is halved until the float that is computed from it is the same
// throughout each piece. That needs no algebra, so it serves logarithms and powers.
//
// Example: `2 ** ceil(log(n) / log(2))` is `1 if n <= 1 else 2 if n <= 2 else 4 if n <= 4 else ...`.
namespace shapeproof::core {

/// A rounding or a comparison as an integer. Empty unless it is computed from one integer and has few steps.
std::optional<Dim> staircase_of(Op& op, const Real& value);

}  // namespace shapeproof::core

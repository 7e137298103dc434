#pragma once

#include "rules/values/real/expression.h"

// Square roots of sizes, which turn a sequence of patches back into a grid.
namespace shapeproof::core {

/// Up to this, a float's square root is too accurate to be rounded across an integer.
inline constexpr Int greatest_radicand = Int{1} << 24;

/// What the value is the square root of, in a type that has at least the precision of float32. Null for other values.
const Real* radicand_of(const Real& value);

/// The greatest integer whose square is at most `radicand`, which lies in 0..`greatest`, at most `greatest_radicand`.
Dim integer_root(Dim radicand, Int greatest);

}  // namespace shapeproof::core

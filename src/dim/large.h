#pragma once

#include <optional>

#include "dim/evaluate.h"

// Numbers beyond int64. A dim's coefficients are int64, so a part that would make one overflow is *held*: it becomes
// an atom, and is not multiplied out. A large constant is a multiple of the held 2^62, plus a rest.
//
// Invariant: holding changes no value, and a comparison without symbols is always decided.
// Example: `x * y <= 2**63 - 1` is the literal `x * y - 2 * held(2^62) <= -1`.

namespace shapeproof::core {

/// No number is worked out that has more bits than this.
inline constexpr unsigned most_bits = 4096;

/// The same value as one atom. Throws `Undecided` if it may pass `most_bits`.
Dim held(Context& context, Dim dim);

/// The constant, with a held part if it is near an end of int64 or beyond it. Its size must be below 2^124.
Dim large_constant(Context& context, Wide value);

/// `lo <= dim <= hi`, where the ranges of the symbols alone decide it. Every symbol is taken to fit int64.
std::optional<bool> within_by_large_range(Dim dim, Wide lo, Wide hi);

/// For a condition that overflows the evaluator. Nothing where a number passes `most_bits`.
std::optional<bool> large_truth(const Formula& formula, const Evaluator& at);

}  // namespace shapeproof::core

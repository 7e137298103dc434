#pragma once

#include "dim/evaluate.h"

// A dim that minima, maxima and conditionals make is, at each point, one of a few plain *pieces*. Where it has no
// jumps, it is also some minimum of maxima of those pieces, which is often shorter than the way that it was built.
//
// Example: `min(x + 63, y) - min(x, y - 3)` has the pieces 3, `y - x` and 63, and is `max(min(y - x, 63), 3)`.

namespace shapeproof::core {

/// Each once.
Shape pieces_at(Dim dim, std::vector<Evaluator>& points);

/// No more are fitted.
inline constexpr std::size_t most_fitted_pieces = 5;

/// The minima and maxima of the fewest pieces, each used once, that equal the dim at all the points. These are guesses.
Shape fitting_pieces(Dim dim, std::vector<Evaluator>& points);

}  // namespace shapeproof::core

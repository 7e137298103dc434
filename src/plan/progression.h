#pragma once

#include <optional>

#include "solver/solver.h"

namespace shapeproof::core::planning {

/// The sizes within `bounds` that leave `remainder` when divided by `step`.
struct Progression {
    Int step = 1;
    Int remainder = 0;
    /// Lacks an end that the symbol's range implies.
    Interval bounds;

    [[nodiscard]] Cond holds_for(Dim size) const;
};

/// A progression on which a condition of one symbol is proved to hold, and that has as many of the sizes in `range` as
/// possible. Multiples count double, as they are the easiest to pad to.
std::optional<Progression> widest_progression(Cond condition, const Atom& symbol, Interval range, Solver& solver);

}  // namespace shapeproof::core::planning

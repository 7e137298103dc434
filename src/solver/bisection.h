#pragma once

#include <algorithm>

#include "dim/arithmetic.h"
#include "solver/status.h"

namespace shapeproof::core {

/// `floor` is proved to be at most the least value, and `best` is a value that is reached.
struct Bracket {
    Wide floor = 0;
    Wide best = 0;

    [[nodiscard]] bool is_closed() const { return floor >= best; }
};

/// Whether some value up to a limit is reached, and if so, which.
struct Reached {
    Status status = Status::unknown;
    Wide value = 0;
};

/// Exponential search and then bisection, since the least value is usually near the floor. `reach(floor, limit)` looks
/// for a value in that range. Where it can't tell, the bracket stays open.
template <class Reach>
Bracket close_in(Bracket bracket, Reach reach) {
    for (Wide stride = 1; !bracket.is_closed(); stride = std::min(stride * 4, unbounded)) {
        const Wide limit = bracket.floor + std::min(stride - 1, (bracket.best - bracket.floor - 1) / 2);
        const Reached lower = reach(bracket.floor, limit);
        // A value that overflowed in evaluation would widen the bracket again and again.
        if (lower.status == Status::unknown || (lower.status == Status::satisfiable && lower.value > limit)) break;
        if (lower.status == Status::satisfiable) {
            bracket.best = lower.value;
        } else {
            bracket.floor = limit + 1;
        }
    }
    return bracket;
}

}  // namespace shapeproof::core

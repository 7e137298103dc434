#pragma once

#include <vector>

#include "solver/budget.h"
#include "solver/facts/facts.h"

namespace shapeproof::core::planning {

/// A running total of dims, which is read at each of some steps.
struct Series {
    struct Change {
        std::uint32_t amount = 0;  // in `amounts`
        bool is_added = true;
    };
    struct Step {
        /// So many changes come before it.
        std::size_t changes = 0;
        /// Otherwise the total is only an upper bound of what it stands for.
        bool is_exact = true;
    };

    /// Each is the product of its dims.
    std::vector<const Shape*> amounts;
    std::vector<Change> changes;
    std::vector<Step> steps;
};

struct Summit {
    Dim total;
    /// The first at which it is reached.
    std::size_t step = 0;
    bool is_exact = true;
};

/// A few totals whose maximum is that of all steps, wherever the facts hold. The greatest at large sizes is first.
///
/// Each round takes the open step that is greatest at one large point, and closes in one sweep all steps that have no
/// greater coefficient. No total is built as a dim until it is known to be needed. Past a limit on the rounds, the open
/// steps become one upper bound.
///
/// Example: of `4 * n`, `2 * n` and `n * n + 1`, the first and the last remain.
std::vector<Summit> upper_envelope(const Series& series, Facts& facts, const Budget& budget);

}  // namespace shapeproof::core::planning

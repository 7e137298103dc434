#pragma once

#include <map>

#include "plan/progression.h"

namespace shapeproof::core::planning {

/// A condition that is easy to meet by padding and cutting, and that implies what a graph needs.
///
/// Invariant: each part is proved to be enough, and some sizes meet them all.
/// Example: for `(h + 3) % 32 <= 3 and n <= m`, it has the progression of the multiples of 32 and the relation `n <=
/// m`.
struct Policy {
    std::map<const Atom*, Progression, decltype(&by_id)> progressions{&by_id};
    /// What can't be said of one symbol at a time.
    Conds relations;

    [[nodiscard]] Conds conditions() const;
};

/// Some sizes must meet both lists. Throws `Undecided` if no policy is found.
Policy find_policy(const Symbols& inputs, const Conds& assumed, const Conds& needed, Solver& solver);

}  // namespace shapeproof::core::planning

#pragma once

#include "op/tensor.h"
#include "plan/region.h"

namespace shapeproof::core::planning {

/// Three points of a region, each at most the next in every symbol.
struct Corners {
    Point least;
    Point usual;
    Point greatest;
    /// The symbols without a limit of a useful size, whose greatest value is only a suggestion.
    Symbols suggested;
};

/// `usual` may have a wish for some symbols. Throws `Undecided` if the region is not known to have a point.
Corners find_corners(Region& region, const List<Tensor>& inputs, const std::map<const Atom*, Int>& usual);

struct FailureInBox {
    /// Unsatisfiable if every size in the box runs.
    Solution sizes;
    /// The place of a condition that is false there.
    std::size_t need = 0;
};

/// Sizes between two corners that meet the assumptions, but not all that is needed.
FailureInBox find_failure_between(const Corners& corners, const Symbols& inputs, const Conds& assumed,
                                  const Conds& needed, Solver& solver);

}  // namespace shapeproof::core::planning

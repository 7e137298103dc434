#pragma once

#include <optional>
#include <vector>

#include "engine/constraint_log.h"
#include "solver/solver.h"

// What a graph needs besides its requirements on the input sizes.
namespace shapeproof::core {

class Oracle;

/// A constraint that keeps the requirements on sizes from being the whole truth.
struct Gap {
    const Constraint* constraint = nullptr;
    /// The size that a requirement is about and that isn't known. Null where a rule said that it is not exact.
    const Atom* symbol = nullptr;
};

/// A requirement that some tensor contents may break.
struct OpenDataCondition {
    const Constraint* constraint = nullptr;
    /// Sizes and counts that break it, where it is about a count.
    std::optional<Point> broken_at;
};

std::vector<Gap> find_gaps(Oracle& oracle);
std::vector<OpenDataCondition> find_data_conditions(Oracle& oracle);

}  // namespace shapeproof::core

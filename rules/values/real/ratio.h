#pragma once

#include "rules/values/real/expression.h"

namespace shapeproof::core {

/// The floor of `x * scale`, where the scale is the least or the greatest of ratios such as `800 / min(h, w)`: how
/// image pipelines resize. The number is unknown, but whether it is 0 is exact, and that decides whether they run.
/// Empty for any other expression.
std::optional<Dim> floor_of_chosen_ratio(Op& op, const Real& product);

}  // namespace shapeproof::core

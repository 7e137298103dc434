#pragma once

#include "query/oracle.h"

namespace shapeproof::core {

enum class Direction : std::uint8_t { below, above, either };

/// Sizes that meet the known requirements, at the least sum of differences from `given` that the solver finds.
std::optional<Point> nearest_valid(Oracle& oracle, const Point& given, Direction direction);

}  // namespace shapeproof::core

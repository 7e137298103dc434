#pragma once

#include "query/session.h"

namespace shapeproof::core {

enum class Direction : std::uint8_t { below, above, either };

/// Sizes that meet the known requirements, at the least sum of differences from `given` that the solver finds.
std::optional<Point> nearest_valid(Session& session, const Point& given, Direction direction);

}  // namespace shapeproof::core

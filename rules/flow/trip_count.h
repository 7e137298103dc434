#pragma once

#include <optional>

#include "dim/dim.h"

namespace shapeproof::core {

/// How long a loop lasts that goes on after trip `trip` (counted from 0) while `goes_on` holds: 1 at least, and `most`
/// at most. Empty unless the condition is made of comparisons that are linear in the trip.
std::optional<Dim> trips_while(Cond goes_on, Dim trip, Dim most);

}  // namespace shapeproof::core

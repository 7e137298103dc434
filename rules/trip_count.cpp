#include "rules/trip_count.h"

namespace shapeproof::core {

std::optional<Dim> trips_while(Cond goes_on, Dim trip, Dim most) {
    if (!substitute(goes_on, trip, 0).is(goes_on)) return std::nullopt;
    return select(goes_on, most, 1);
}

}  // namespace shapeproof::core

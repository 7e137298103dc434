#pragma once

#include "plan/liveness.h"
#include "plan/region.h"

// How far sizes can go before something no longer fits.
namespace shapeproof::core::planning {

/// The greatest value of the symbol that the region has, and at which none of its points has the excess. Nothing if
/// there is none. Throws `Undecided` at a limit.
std::optional<Int> largest_without(const Excess& excess, const Atom& symbol, Region& region);

/// Whether some value has more than `limit` elements.
struct Overflow {
    /// Satisfiable if one has, unsatisfiable if none has.
    Status status = Status::unknown;
    /// The value. For unknown, one that may have so many, if that is the reason.
    std::optional<Liveness::Use> culprit;
    Point sizes;
    bool is_least = false;
    /// It is proved that none has within the box that was asked about.
    bool spares_box = false;
};

Overflow find_overflow(Int limit, const Liveness& liveness, const Footprints& footprints, Region& region,
                       const Box& box, Facts& facts, const Budget& budget);

}  // namespace shapeproof::core::planning

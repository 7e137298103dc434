#include "rules/flow/trip_count.h"

#include "dim/polynomial.h"
#include "dim/rewrite.h"

namespace shapeproof::core {
namespace {

struct Lasting {
    Dim trips;
    /// Once the condition fails, it fails on all later trips.
    bool stays_false = true;
};

/// For a comparison of `slope * trip + start`, which doesn't fall, with the numbers from `lo` to `hi`.
Lasting rising(Dim slope, Dim start, Interval interval, bool inside, Dim most) {
    const auto [lo, hi] = interval;
    if (!inside) {
        const Dim entry = max(ceil_div(lo - start, slope), 0);
        const Dim value = start + slope * entry;
        return {select(lo <= value && value <= hi, min(entry + 1, most), most), false};
    }
    Dim trips = most;
    if (interval.has_hi()) {
        const Dim if_rising = clamp(floor_div(hi - start, slope) + 2, 1, most);
        trips = select(slope > 0, if_rising, select(start <= hi, most, 1));
    }
    return {interval.has_lo() ? select(start >= lo, trips, 1) : trips, !interval.has_lo()};
}

std::optional<Lasting> of_comparison(const Formula& literal, const Atom& trip, Dim most) {
    const auto [slope, start] = split_by(literal.dim(), trip);
    if (mentions(slope, trip) || mentions(start, trip)) return std::nullopt;
    const bool inside = literal.kind == Formula::Kind::within;
    if ((slope >= 0).is_true()) return rising(slope, start, literal.interval, inside, most);
    if ((slope <= 0).is_true()) return rising(-slope, -start, literal.interval * Interval::point(-1), inside, most);
    return std::nullopt;
}

std::optional<Lasting> lasting(Cond condition, const Atom& trip, Dim most) {
    if (!mentions(condition, trip)) return Lasting{select(condition, most, 1)};
    const Formula& formula = *condition.formula();
    if (formula.is_literal()) return of_comparison(formula, trip, most);
    const bool needs_all = formula.kind == Formula::Kind::all;
    Lasting whole{needs_all ? most : 1};
    for (const Formula* operand : formula.operands) {
        const std::optional<Lasting> part = lasting(Cond(operand), trip, most);
        if (!part || (!needs_all && !part->stays_false)) return std::nullopt;
        whole.trips = needs_all ? min(whole.trips, part->trips) : max(whole.trips, part->trips);
        whole.stays_false = whole.stays_false && part->stays_false;
    }
    return whole;
}

}  // namespace

std::optional<Dim> trips_while(Cond goes_on, Dim trip, Dim most) {
    const std::optional<Lasting> found = lasting(goes_on, *atom_of(trip), most);
    return found ? std::optional(found->trips) : std::nullopt;
}

}  // namespace shapeproof::core

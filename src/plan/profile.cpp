#include "plan/profile.h"

#include <algorithm>

#include "dim/arithmetic.h"
#include "engine/symbol_table.h"

namespace shapeproof::core::planning {
namespace {

constexpr Int suggested_batch = 8;
constexpr Int suggested_length = 1024;
constexpr Int greatest_useful_limit = 32'768;

/// A point of the box at which no symbol can be raised alone. Those that compete are first raised in proportion.
Point top_of(Region& region, Box box, Point known) {
    constexpr Int parts = 1 << 20;
    const Symbols& inputs = region.inputs();
    for (const Atom* symbol : inputs) {
        if (region.is_coupled(*symbol)) box[symbol->index].hi = region.raised(box, *symbol, known)[symbol->index];
    }
    Box above = box;
    for (Int reached = 0, missed = parts + 1, share = parts; missed - reached > 1; share = (reached + missed) / 2) {
        Box trial = box;
        for (const Atom* symbol : inputs) {
            Interval& values = trial[symbol->index];
            // Rounding down would leave a short range, such as the batch's, at 1 while the long ones take all room.
            if (region.is_coupled(*symbol))
                values.lo += static_cast<Int>(ceil_quotient((Wide{values.hi} - values.lo) * share, Wide{parts}));
        }
        Solution point = region.find(trial);
        (point.found() ? reached : missed) = share;
        if (!point.found()) continue;
        known = std::move(point.point);
        above = std::move(trial);
    }
    for (const Atom* symbol : inputs) {
        Interval& values = above[symbol->index];
        if (region.is_coupled(*symbol)) {
            known = region.raised(above, *symbol, known);
        } else {
            known[symbol->index] = region.tightened(*symbol, values).hi;
        }
        values.lo = known[symbol->index];
    }
    return known;
}

bool has_useful_limit(Region& region, const Atom& symbol) {
    if (values_of(symbol).hi != default_range.hi || region.hull()[symbol.index].hi <= greatest_useful_limit)
        return true;
    if (!region.is_coupled(symbol)) return false;
    Box beyond = region.hull();
    beyond[symbol.index].lo = greatest_useful_limit + 1;
    return region.find(beyond).impossible();
}

}  // namespace

Corners find_corners(Region& region, const List<Tensor>& inputs, const std::map<const Atom*, Int>& usual) {
    const Solution least = region.least(region.hull()).solution;
    if (!least.found()) throw_undecided(least.limit);
    std::vector<bool> leads(region.hull().size());
    for (const Tensor& input : inputs) {
        const Atom* first = input.dims.count() > 1 ? atom_of(input.dims[0]) : nullptr;
        if (first != nullptr && first->is_symbol()) leads[first->index] = true;
    }

    Corners corners{least.point};
    Box box = region.hull();
    for (const Atom* symbol : region.inputs()) {
        Interval& values = box[symbol->index];
        values.lo = least.point[symbol->index];
        if (has_useful_limit(region, *symbol)) continue;
        const Int wish = usual.contains(symbol) ? usual.at(symbol) : 0;
        values.hi = std::min(
            values.hi, std::max({leads[symbol->index] ? suggested_batch : suggested_length, 4 * values.lo, wish}));
        corners.suggested.push_back(symbol);
    }
    corners.greatest = top_of(region, box, least.point);
    for (const Atom* symbol : region.inputs()) {
        const Int greatest = corners.greatest[symbol->index];
        const Int wish = usual.contains(symbol) ? usual.at(symbol) : greatest / 2;
        box[symbol->index].hi = std::clamp(wish, box[symbol->index].lo, greatest);
    }
    corners.usual = top_of(region, box, least.point);
    return corners;
}

FailureInBox find_failure_between(const Corners& corners, const Symbols& inputs, const Conds& assumed,
                                  const Conds& needed, Solver& solver) {
    Conds given = assumed;
    for (const Atom* symbol : inputs)
        given.push_back(within(symbol->self, corners.least[symbol->index], corners.greatest[symbol->index]));
    Facts facts(Facts::Use::intermediate);
    facts.assume(given);
    FailureInBox result{{Status::unsatisfiable}};
    for (std::size_t i = 0; i < needed.size() && !result.sizes.found(); ++i) {
        if (facts.simplify(needed[i]).is_true()) continue;
        Solution failing = solver.any_with(given, !needed[i], Effort::full, corners.least);
        if (!failing.impossible()) result = {std::move(failing), i};
    }
    return result;
}

}  // namespace shapeproof::core::planning

#include "plan/progression.h"

#include <algorithm>

#include "dim/arithmetic.h"
#include "plan/region.h"

namespace shapeproof::core::planning {
namespace {

constexpr Int longest_guessed_step = 256;
constexpr Int sampled_sizes = 4096;

Wide merit_of(const Progression& run) {
    const Wide count = ((Wide{run.bounds.hi} - run.bounds.lo) / run.step) + 1;
    return run.remainder == 0 ? 2 * count : count;
}

/// Keeps the best of `best` and the runs of each remainder. `seen` has all members, or ends with two periods of them.
void offer_runs(const PeriodicSet& set, Interval seen, Int step, std::optional<Progression>& best) {
    const Int end = set.span().hi;
    for (Int start = seen.lo; start <= seen.hi && start - seen.lo < step; ++start) {
        Int first = start;
        for (Int size = start; size <= seen.hi; size += step) {
            if (!set.contains(size)) {
                first = size + step;
                continue;
            }
            const bool goes_on = seen.hi < end && seen.hi - size < step && size - first + step >= set.period;
            const Progression run{step, residue_of(size, step), {first, goes_on ? end - ((end - size) % step) : size}};
            // Of two equal runs, the one of greater sizes is more likely what the model was made for.
            if (!best || merit_of(run) > merit_of(*best) - (step == best->step ? 1 : 0)) best = run;
        }
    }
}

std::optional<Progression> widest_in(const PeriodicSet& set) {
    const Interval span = set.span();
    if (span.empty()) return std::nullopt;
    if (span.is_point() || set.is_progression()) {
        const Congruence pattern = span.is_point() ? Congruence{} : set.congruence();
        return Progression{pattern.modulus, pattern.residue, span};
    }
    const Interval seen{span.lo, std::min(span.hi, set.domain.lo + std::ssize(set.members) + set.period)};
    const bool repeats = seen.hi < span.hi;
    std::optional<Progression> best;
    for (Int step = 1; step <= (repeats ? set.period : std::min(longest_guessed_step, span.hi - span.lo)); ++step) {
        if (!repeats || set.period % step == 0) offer_runs(set, seen, step, best);
    }
    return best;
}

/// For a condition that doesn't repeat. A run among the first sizes is extended to the end only with a proof.
std::optional<Progression> widest_among_samples(Cond condition, const Atom& symbol, Interval range, Solver& solver) {
    const Int count = static_cast<Int>(std::min<Wide>(sampled_sizes, Wide{range.hi} - range.lo + 1));
    const Interval sampled{range.lo, range.lo + count - 1};
    std::optional<Progression> run = widest_in({sampled, tabulate(condition, range.lo, count)});
    if (!run || sampled.hi - run->bounds.hi >= run->step) return run;
    const Progression endless{run->step, run->remainder, {run->bounds.lo, range.hi}};
    return solver.any({endless.holds_for(symbol.self), !condition}).impossible() ? endless : run;
}

}  // namespace

Cond Progression::holds_for(Dim size) const { return within(size, bounds) && floor_mod(size, step) == remainder; }

std::optional<Progression> widest_progression(Cond condition, const Atom& symbol, Interval range, Solver& solver) {
    const std::optional<PeriodicSet> set = solve_for_symbol(condition, range, most_tabulated_sizes);
    std::optional<Progression> run = set ? widest_in(*set) : widest_among_samples(condition, symbol, range, solver);
    if (!run) return run;
    if (run->bounds.is_point()) return Progression{.bounds = run->bounds};
    if (Wide{run->bounds.lo} - run->step < range.lo) run->bounds.lo = int_min;
    if (Wide{run->bounds.hi} + run->step > range.hi) run->bounds.hi = int_max;
    return run;
}

}  // namespace shapeproof::core::planning

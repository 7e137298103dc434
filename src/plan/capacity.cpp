#include "plan/capacity.h"

#include <algorithm>

#include "dim/arithmetic.h"

namespace shapeproof::core::planning {
namespace {

using Uses = std::vector<const Liveness::Use*>;

/// Branch and bound over one symbol, from the top down. A range is ruled out by one choice of the other symbols that
/// runs, and is too much, all along it.
class LargestSearch {
public:
    LargestSearch(const Excess& excess, const Atom& symbol, Region& region)
        : excess_(excess), symbol_(symbol), region_(region) {}

    std::optional<Int> within(Interval values) {
        values = region_.tightened(symbol_, values);
        if (values.empty() || !decided(values, nullptr).found()) return std::nullopt;
        const Solution at_least = decided({values.lo, values.lo}, &excess_);
        if (values.lo == values.hi) return at_least.found() ? std::nullopt : std::optional(values.lo);
        if (rules_out(at_least, values) || rules_out(decided({values.hi, values.hi}, &excess_), values))
            return std::nullopt;
        const auto middle = static_cast<Int>(floor_quotient<Wide>(Wide{values.lo} + values.hi, 2));
        const std::optional<Int> upper = within({middle + 1, values.hi});
        return upper ? upper : within({values.lo, middle});
    }

private:
    Solution decided(Interval values, const Excess* excess) {
        Box box = region_.hull();
        box[symbol_.index] = values;
        Solution solution = region_.find(std::move(box), excess);
        if (solution.status == Status::unknown) throw_undecided(solution.limit);
        return solution;
    }

    bool rules_out(const Solution& others, Interval values) {
        if (!others.found()) return false;
        Box line = region_.box_at(others.point);
        line[symbol_.index] = values;
        return region_.exceeds_throughout(line, excess_);
    }

    const Excess& excess_;
    const Atom& symbol_;
    Region& region_;
};

class OverflowSearch {
public:
    OverflowSearch(Int limit, const Footprints& footprints, Region& region, Facts& facts, const Budget& budget)
        : limit_(limit), footprints_(footprints), region_(region), facts_(facts), budget_(budget) {}

    Overflow among(const Uses& uses, const Box& box) {
        const Excess excess{greatest_counts(uses), limit_};
        const auto [solution, is_least] = region_.least(region_.hull(), &excess);
        Overflow result{solution.status, {}, solution.point, is_least};
        if (!solution.found()) return result;
        result.spares_box = region_.find(box, &excess).impossible();
        Evaluator at(solution.point);
        const auto is_too_large = [&](const Liveness::Use* use) {
            return at.value(product(factors_of(*use))).value_or(unbounded) > limit_;
        };
        const auto first = std::ranges::find_if(uses, is_too_large);
        if (first == uses.end()) return {};
        result.culprit = **first;
        return result;
    }

private:
    [[nodiscard]] const Shape& factors_of(const Liveness::Use& use) const {
        return footprints_.all()[use.footprint].factors;
    }

    /// Where any count is too great, so is one of these.
    std::vector<Shape> greatest_counts(const Uses& uses) {
        Series counts;
        for (const Liveness::Use* use : uses) {
            const auto place = static_cast<std::uint32_t>(counts.amounts.size());
            counts.amounts.push_back(&factors_of(*use));
            counts.changes.push_back({place, true});
            counts.steps.push_back({counts.changes.size()});
            counts.changes.push_back({place, false});
        }
        const std::vector<Summit> summits = upper_envelope(counts, facts_, budget_);
        std::vector<Shape> products;
        if (std::ranges::all_of(summits, &Summit::is_exact)) {
            for (const Summit& summit : summits) products.push_back(factors_of(*uses[summit.step]));
        } else {
            for (const Liveness::Use* use : uses) products.push_back(factors_of(*use));
        }
        return products;
    }

    Int limit_;
    const Footprints& footprints_;
    Region& region_;
    Facts& facts_;
    const Budget& budget_;
};

}  // namespace

std::optional<Int> largest_without(const Excess& excess, const Atom& symbol, Region& region) {
    return LargestSearch(excess, symbol, region).within(region.hull()[symbol.index]);
}

Overflow find_overflow(Int limit, const Liveness& liveness, const Footprints& footprints, Region& region,
                       const Box& box, Facts& facts, const Budget& budget) {
    Uses bounded;
    Uses exact;
    std::optional<Liveness::Use> without_bound;
    for (const Liveness::Use& use : liveness.first_uses) {
        const Footprint::Knowledge knowledge = footprints.all()[use.footprint].of_count;
        if (knowledge == Footprint::Knowledge::exact && use.is_certain) exact.push_back(&use);
        if (is_bounded(knowledge)) bounded.push_back(&use);
        if (!is_bounded(knowledge) && !without_bound) without_bound = use;
    }
    OverflowSearch search(limit, footprints, region, facts, budget);
    Overflow possible = search.among(bounded, box);
    if (possible.status == Status::unsatisfiable && without_bound) return {.culprit = without_bound};
    if (possible.status != Status::satisfiable) return possible;
    Overflow certain = exact.size() == bounded.size() ? possible : search.among(exact, box);
    if (certain.status != Status::satisfiable) return {.culprit = possible.culprit};
    certain.is_least = possible.is_least && certain.sizes == possible.sizes && !without_bound;
    certain.spares_box = possible.spares_box && !without_bound;
    return certain;
}

}  // namespace shapeproof::core::planning

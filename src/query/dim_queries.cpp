#include "query/dim_queries.h"

#include <algorithm>
#include <map>

#include "dim/arithmetic.h"
#include "dim/identity.h"
#include "query/dim_simplifier.h"

namespace shapeproof::core {
namespace {

struct End {
    std::optional<Wide> value;
    bool reached = false;
};

/// Raises a lower bound by bisection, up to the dim's value at the first run that is known. There is none if
/// the dim may be below `lowest`.
End least_of(Oracle& oracle, Dim dim, Wide lowest) {
    const Interval native = oracle.engine().facts().range(dim);
    const auto value_in = [&](const Solution& run) {
        return run.found() ? Evaluator(run.point).value(dim).value_or(unbounded) : unbounded;
    };
    const Wide met = value_in(oracle.any_run());
    const auto below = [&](Wide limit) { return oracle.find_violation(within(dim, limit, unbounded), quotas::query); };
    if (!native.has_lo() && (met == unbounded || !below(lowest).impossible())) return {};
    const Wide floor = native.has_lo() ? native.lo : lowest;
    if (met > -Wide{int_min}) return {floor};
    const Bracket least = close_in({floor, met}, [&](Wide /*floor*/, Wide limit) {
        const Solution lower = below(limit + 1);
        return Reached{lower.status, value_in(lower)};
    });
    return {least.floor, least.is_closed()};
}

class Classes {
public:
    explicit Classes(Oracle& oracle) : oracle_(oracle), simplifier_(oracle), run_(oracle.some_run().point) {}

    void add(Dim dim, ValueAxis axis) {
        const auto [entry, is_new] = class_of_.try_emplace(dim);
        if (is_new) entry->second = place_for(dim);
        classes_[entry->second].axes.push_back(axis);
    }
    std::vector<EqualAxes> take() { return std::move(classes_); }

private:
    std::size_t place_for(Dim dim) {
        // Dims that differ in one run need no question. The cap keeps the work linear.
        constexpr std::size_t most_compared = 256;
        std::vector<std::size_t>& alike = by_value_[run_.value(dim).value_or(unbounded)];
        const Dim simplified = simplifier_.simplified(dim);
        for (const std::size_t place : alike) {
            if (equal(simplified, classes_[place].dim)) return place;
        }
        if (alike.size() < most_compared) alike.push_back(classes_.size());
        classes_.push_back({simplified});
        return classes_.size() - 1;
    }

    bool equal(Dim a, Dim b) {
        try {
            return oracle_.holds(a == b, quotas::query);
        } catch (const Undecided&) {
            return false;
        }
    }

    Oracle& oracle_;
    DimSimplifier simplifier_;
    Evaluator run_;
    std::vector<EqualAxes> classes_;
    DimMap<std::size_t> class_of_;
    std::map<Wide, std::vector<std::size_t>> by_value_;
};

}  // namespace

Bounds bounds_of(Oracle& oracle, Dim dim) {
    if (oracle.some_run().impossible()) return {};
    dim = oracle.engine().facts().simplify(dim);
    Bounds bounds{dim.offset(), dim.offset(), true};
    if (!dim.is_constant()) {
        const End least = least_of(oracle, dim, int_min);
        const End opposite = least_of(oracle, -dim, -int_max);
        bounds = {.tight = least.reached && opposite.reached};
        if (least.value) bounds.least = checked(*least.value);
        if (opposite.value) bounds.greatest = checked(-*opposite.value);
    }
    bounds.tight = bounds.tight && summary_of(dim).inputs_only() && oracle.some_run().found() &&
                   oracle.gaps().empty() && !oracle.on_data().has_several_switches();
    return bounds;
}

std::vector<EqualAxes> equal_axes(Oracle& oracle) {
    const Graph& graph = oracle.graph();
    Engine& engine = oracle.engine();
    if (oracle.some_run().impossible()) return {};
    Classes classes(oracle);
    for (ValueId id = 0; id < graph.values.size(); ++id) {
        if (graph.values[id].block != 0) continue;
        const Tensor& tensor = engine.value(id).tensor;
        for (Int axis = 0; axis < tensor.dims.count(); ++axis) classes.add(tensor.dims[axis], {id, axis});
    }
    return classes.take();
}

}  // namespace shapeproof::core

#include "query/dim_queries.h"

#include <algorithm>
#include <map>

#include "query/inference.h"
#include "dim/arithmetic.h"
#include "dim/identity.h"

namespace shapeproof::core {
namespace {

struct End {
    std::optional<Int> value;
    bool reached = false;
};

/// Raises a lower bound by bisection, up to the dim's value at the first run that is known.
End least_of(Prover& prover, Dim dim) {
    const Interval native = prover.session().engine().facts().range(dim);
    const auto value_in = [&](const Solution& run) {
        return run.found() ? Evaluator(run.point).value(dim).value_or(unbounded) : unbounded;
    };
    Wide met = value_in(prover.some_run());
    const auto below = [&](Wide limit) { return prover.breach(within(dim, limit, unbounded), Effort::quick); };
    if (!native.has_lo() && (met == unbounded || !below(-int_max + 1).impossible())) return {};
    Wide proved = native.has_lo() ? native.lo : -int_max + 1;
    // The native bound is usually reached, so it is tried first.
    for (bool first = true; proved < met && met < int_max; first = false) {
        const Wide limit = first ? proved + 1 : proved + ((met - proved + 1) / 2);
        const Solution lower = below(limit);
        if (lower.impossible()) {
            proved = limit;
        } else {
            met = value_in(lower);
        }
    }
    return {static_cast<Int>(proved), met == proved};
}

class Classes {
public:
    explicit Classes(Prover& prover) : prover_(prover), polisher_(prover.session()), run_(prover.some_run().point) {}

    void add(Dim dim, Axis axis) {
        const auto [entry, is_new] = class_of_.try_emplace(dim);
        if (is_new) entry->second = place_for(dim);
        classes_[entry->second].axes.push_back(std::move(axis));
    }
    std::vector<EqualAxes> take() { return std::move(classes_); }

private:
    std::size_t place_for(Dim dim) {
        // Dims that differ in one run need no question. The cap keeps the work linear.
        constexpr std::size_t most_compared = 256;
        std::vector<std::size_t>& alike = by_value_[run_.value(dim).value_or(unbounded)];
        const Dim polished = polisher_.polished(dim);
        for (const std::size_t place : alike) {
            if (equal(polished, classes_[place].dim)) return place;
        }
        if (alike.size() < most_compared) alike.push_back(classes_.size());
        classes_.push_back({polished});
        return classes_.size() - 1;
    }

    bool equal(Dim a, Dim b) {
        try {
            return prover_.breach(a == b, Effort::quick).impossible();
        } catch (const Undecided&) {
            return false;
        }
    }

    Prover& prover_;
    Polisher polisher_;
    Evaluator run_;
    std::vector<EqualAxes> classes_;
    DimMap<std::size_t> class_of_;
    std::map<Wide, std::vector<std::size_t>> by_value_;
};

}  // namespace

Bounds bounds_of(Prover& prover, Dim dim) {
    if (prover.some_run().impossible()) return {};
    dim = prover.session().engine().facts().simplify(dim);
    const End least = dim.is_constant() ? End{dim.offset(), true} : least_of(prover, dim);
    Bounds bounds{least.value, least.value, least.reached};
    if (!dim.is_constant()) {
        const End opposite = least_of(prover, -dim);
        bounds.greatest = opposite.value ? std::optional(-*opposite.value) : std::nullopt;
        bounds.tight = least.reached && opposite.reached;
    }
    bounds.tight = bounds.tight && contents_of(dim).inputs_only() && prover.some_run().found() &&
                   prover.unknowns().empty() && !prover.has_several_switches();
    return bounds;
}

std::vector<EqualAxes> equal_axes(Prover& prover) {
    const Graph& graph = prover.session().graph();
    Engine& engine = prover.session().engine();
    if (prover.some_run().impossible()) return {};
    Classes classes(prover);
    for (ValueId id = 0; id < graph.values.size(); ++id) {
        if (graph.values[id].block != 0) continue;
        const Tensor& tensor = engine.value(id).tensor;
        for (Int axis = 0; axis < tensor.dims.count(); ++axis)
            classes.add(tensor.dims[axis], {std::string(graph.values[id].name), axis});
    }
    return classes.take();
}

}  // namespace shapeproof::core

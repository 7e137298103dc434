#include "query/nearest.h"

namespace shapeproof::core {
namespace {

std::optional<Point> nearest_in(const Group& group, const Evaluator& given, Direction direction, Solver& solver) {
    Conds conditions = group.conditions;
    Dim distance = 0;
    for (const Atom* symbol : group.symbols) {
        const Dim rise = symbol->self - given.get(*symbol);
        const Dim step = direction == Direction::either ? abs(rise) : (direction == Direction::above ? rise : -rise);
        conditions.push_back(step >= 0);
        distance += step;
    }
    const auto box = [&](Wide limit) {
        Conds near;
        for (const Atom* symbol : group.symbols)
            near.push_back(within(symbol->self, given.get(*symbol) - limit, given.get(*symbol) + limit));
        return near;
    };
    const Solution nearest = solver.minimise(conditions, distance, Effort::full, box).solution;
    return nearest.found() ? std::optional(nearest.point) : std::nullopt;
}

}  // namespace

std::optional<Point> nearest_valid(Oracle& oracle, const Point& given, Direction direction) {
    Evaluator at_given(given);
    Evaluator result(given);
    for (const Group& group : independent_groups(oracle.size_conditions())) {
        if (at_given.holds(group.conditions)) continue;
        const std::optional<Point> part = nearest_in(group, at_given, direction, oracle.solver());
        if (!part) return std::nullopt;
        const Evaluator at_part(*part);
        for (const Atom* symbol : group.symbols) result.set(*symbol, at_part.get(*symbol));
    }
    return result.point();
}

}  // namespace shapeproof::core

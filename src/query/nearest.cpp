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
    const auto within_distance = [&](Int limit) {
        Conds near = conditions;
        near.push_back(distance <= limit);
        for (const Atom* symbol : group.symbols)
            near.push_back(within(symbol->self, Wide{given.get(*symbol)} - limit, Wide{given.get(*symbol)} + limit));
        return solver.any(near);
    };
    const auto distance_of = [&](const Solution& solution) {
        return static_cast<Int>(Evaluator(solution.point).value(distance).value_or(0));
    };
    Solution best = solver.any(conditions);
    if (!best.found()) return std::nullopt;
    // Gallops out, as the answer is usually near, and then halves.
    for (Int ruled_out = 0; ruled_out + 1 < distance_of(best);) {
        const Int limit = ruled_out + std::min(ruled_out + 1, (distance_of(best) - ruled_out) / 2);
        const Solution nearer = within_distance(limit);
        if (nearer.status == Status::unknown) break;
        if (nearer.found()) best = nearer;
        if (nearer.impossible()) ruled_out = limit;
    }
    return best.point;
}

}  // namespace

std::optional<Point> nearest_valid(Session& session, const Point& given, Direction direction) {
    Evaluator at_given(given);
    Evaluator result(given);
    for (const Group& group : independent_groups(session.size_conditions())) {
        if (at_given.holds(group.conditions)) continue;
        const std::optional<Point> part = nearest_in(group, at_given, direction, session.solver());
        if (!part) return std::nullopt;
        const Evaluator at_part(*part);
        for (const Atom* symbol : group.symbols) result.set(*symbol, at_part.get(*symbol));
    }
    return result.point();
}

}  // namespace shapeproof::core

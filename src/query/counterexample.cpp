#include "query/counterexample.h"

#include <algorithm>

#include "dim/arithmetic.h"

namespace shapeproof::core {
namespace {

/// Moves one symbol at a time away from the witness.
class Neighbours {
public:
    Neighbours(const Conds& assumptions, const Conds& requirements, const Point& witness)
        : assumptions_(assumptions),
          requirements_(requirements),
          symbols_(symbols_in(requirements)),
          evaluator_(witness) {
        constexpr std::size_t most_moved = 64;
        if (symbols_.size() > most_moved) symbols_.resize(most_moved);
    }

    std::optional<Point> nearest() {
        constexpr Int every_step_up_to = 64;
        constexpr std::size_t most_evaluations = 200'000;
        const auto is_thorough = [&](Int distance) {
            return distance < every_step_up_to && evaluations_ < most_evaluations;
        };
        Int previous = 0;
        for (Int distance = 1; distance < int_max / 4; distance += is_thorough(distance) ? 1 : distance) {
            std::optional<Point> best;
            Int least = distance + 1;
            for (const Atom* symbol : symbols_) {
                for (const Int direction : {-1, 1}) {
                    // At an end of its range, the symbol has nothing new to show.
                    if (moved_value(*symbol, direction * distance) == moved_value(*symbol, direction * previous) ||
                        !fails(*symbol, direction * distance))
                        continue;
                    const Int found = shortest(*symbol, direction, previous, distance);
                    if (found >= least) continue;
                    least = found;
                    Evaluator moved(evaluator_.point());
                    moved.set(*symbol, moved_value(*symbol, direction * found));
                    best = moved.point();
                    if (least == previous + 1) return best;
                }
            }
            if (best) return best;
            previous = distance;
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] Int moved_value(const Atom& symbol, Int shift) const {
        return static_cast<Int>(
            std::clamp<Wide>(Wide{evaluator_.get(symbol)} + shift, symbol.range.lo, symbol.range.hi));
    }

    bool fails(const Atom& symbol, Int shift) {
        const Int home = evaluator_.get(symbol);
        const Int value = moved_value(symbol, shift);
        if (value == home) return false;
        evaluations_ += requirements_.size();
        evaluator_.set(symbol, value);
        const auto broken = [&](Cond requirement) { return evaluator_.truth(requirement) == false; };
        const bool result =
            evaluator_.holds(assumptions_) && std::any_of(requirements_.begin(), requirements_.end(), broken);
        evaluator_.set(symbol, home);
        return result;
    }

    /// Closes the gap between a distance that doesn't fail and one that does.
    Int shortest(const Atom& symbol, Int direction, Int passing, Int failing) {
        const auto reach = [&](Wide /*floor*/, Wide limit) {
            return Reached{
                fails(symbol, direction * static_cast<Int>(limit)) ? Status::satisfiable : Status::unsatisfiable,
                limit};
        };
        return static_cast<Int>(close_in({passing + 1, failing}, reach).best);
    }

    const Conds& assumptions_;
    const Conds& requirements_;
    Symbols symbols_;
    Evaluator evaluator_;
    std::size_t evaluations_ = 0;
};

}  // namespace

Solution failing_sizes(const Conds& assumptions, const Conds& requirements, const Point& witness, Solver& solver) {
    if (requirements.empty()) return {Status::unsatisfiable};
    if (std::optional<Point> near = Neighbours(assumptions, requirements, witness).nearest())
        return {Status::satisfiable, *near};
    Solution none{Status::unsatisfiable};
    Conds given = assumptions;
    for (const Cond requirement : requirements) {
        const Solution solution = solver.any_with(given, !requirement, Effort::full, witness);
        if (solution.found()) {
            given.push_back(!requirement);
            const Solution least = solver.least(given);
            return least.found() ? least : solution;
        }
        if (!solution.impossible()) none = {.limit = solution.limit};
        if (solver.budget().spent()) return {};
    }
    return none;
}

}  // namespace shapeproof::core

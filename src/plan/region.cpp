#include "plan/region.h"

#include <algorithm>
#include <cmath>

#include "dim/arithmetic.h"

namespace shapeproof::core::planning {
namespace {

constexpr std::size_t work_of_a_search = 400'000;
constexpr std::size_t work_of_a_region = 20'000'000;
constexpr std::size_t most_solver_questions = 16;

double spread_of(Interval values) {
    return (static_cast<double>(values.hi) - static_cast<double>(values.lo)) /
           (std::abs(static_cast<double>(values.lo)) + 1);
}

/// The end of the lower half. Sizes spread over many orders of magnitude, so a wide range is split by its logarithm.
Int middle_of(Interval values) {
    constexpr double wide = 8;
    if (values.lo >= 0 && spread_of(values) > wide)
        return static_cast<Int>(std::sqrt((static_cast<double>(values.lo) + 1) * static_cast<double>(values.hi)));
    return static_cast<Int>(floor_quotient<Wide>(Wide{values.lo} + values.hi, 2));
}

std::optional<bool> is_above(Evaluator& at, const Shape& factors, Int limit) {
    Wide total = 1;
    for (const Dim factor : factors) {
        const std::optional<Wide> value = at.value(factor);
        if (!value) return std::nullopt;
        total = std::min<Wide>(total * std::clamp<Wide>(*value, 0, Wide{int_max} + 1), Wide{int_max} + 1);
    }
    return total > limit;
}

}  // namespace

std::vector<Conds> conditions_by_symbol(const Symbols& inputs, const Conds& conditions) {
    std::vector<Conds> own(inputs.empty() ? 0 : inputs.back()->index + 1);
    for (const Cond condition : conditions) {
        for (const Cond part : conjuncts_of(condition)) {
            if (const Atom* symbol = summary_of(part).sole_symbol) own[symbol->index].push_back(part);
        }
    }
    return own;
}

Region::Region(const Symbols& inputs, const Conds& conditions, Solver& solver)
    : inputs_(inputs), conditions_(conditions), solver_(solver) {
    const std::vector<Conds> own = conditions_by_symbol(inputs, conditions);
    hull_.resize(own.size());
    own_values_.resize(own.size());
    is_coupled_.resize(own.size());
    for (const Atom* symbol : inputs) {
        std::optional<PeriodicSet>& values = own_values_[symbol->index];
        if (!own[symbol->index].empty())
            values = solve_for_symbol(all_of(own[symbol->index]), values_of(*symbol), most_tabulated_sizes);
        hull_[symbol->index] = values ? values->span() : values_of(*symbol);
    }
    for (const Cond condition : conditions) {
        for (const Cond part : conjuncts_of(condition)) {
            const Atom* sole = summary_of(part).sole_symbol;
            if (part.formula() == nullptr || (sole != nullptr && own_values_[sole->index])) continue;
            couplings_.push_back(part.formula());
            for (const Atom* symbol : symbols_in({part})) is_coupled_[symbol->index] = true;
        }
    }
}

Interval Region::tightened(const Atom& symbol, Interval values) const {
    values = intersect(values, hull_[symbol.index]);
    if (const std::optional<PeriodicSet>& own = own_values_[symbol.index]) {
        while (!values.empty() && !own->contains(values.lo)) ++values.lo;
        while (!values.empty() && !own->contains(values.hi)) --values.hi;
    }
    return values;
}

Box Region::box_at(const Point& point) const {
    const Evaluator at(point);
    Box box = hull_;
    for (const Atom* symbol : inputs_) box[symbol->index] = {at.get(*symbol), at.get(*symbol)};
    return box;
}

Solution Region::find(Box box, const Excess* excess) {
    if (solver_.budget().spent()) throw_undecided(solver_.budget().limit());
    if (std::ranges::any_of(conditions_, &Cond::is_false)) return {Status::unsatisfiable};
    for (const Atom* symbol : inputs_) {
        box[symbol->index] = tightened(*symbol, box[symbol->index]);
        if (box[symbol->index].empty()) return {Status::unsatisfiable};
    }
    Open open{couplings_};
    if (excess != nullptr) {
        for (const Shape& factors : excess->products) open.products.push_back(&factors);
    }
    work_limit_ = std::min(work() + work_of_a_search, work_of_a_region);
    const Status status = search(box, std::move(open), excess);
    if (status == Status::unknown) return ask_solver(box, excess);
    return {status, status == Status::satisfiable ? corner_.point() : Point{}};
}

bool Region::settle(const Box& box, Open& open, const Excess* excess) {
    ranges_.move_to(box);
    bool fails = false;
    std::erase_if(open.conditions, [&](const Formula* condition) {
        const std::optional<bool> holds = ranges_.truth(*condition);
        fails = fails || holds == false;
        return holds.has_value();
    });
    if (fails || excess == nullptr) return !fails;
    std::erase_if(open.products, [&](const Shape* factors) {
        const Interval values = ranges_.range_of_product(*factors);
        return values.has_hi() && values.hi <= excess->limit;
    });
    return !open.products.empty();
}

std::optional<bool> Region::holds_at_corner(const Box& box, Int Interval::* end, const Open& open,
                                            const Excess* excess) {
    own_work_ += inputs_.size() + 1;
    for (const Atom* symbol : inputs_) corner_.set(*symbol, box[symbol->index].*end);
    for (const Formula* condition : open.conditions) {
        if (const std::optional<bool> holds = corner_.truth(Cond(condition)); holds != true) return holds;
    }
    if (excess == nullptr) return true;
    std::optional<bool> exceeds = false;
    for (const Shape* factors : open.products) {
        const std::optional<bool> above = is_above(corner_, *factors, excess->limit);
        if (above == true) return true;
        if (!above) exceeds.reset();
    }
    return exceeds;
}

const Atom* Region::symbol_to_split(const Box& box, const Open& open) {
    const Atom* widest = nullptr;
    const auto consider = [&](Cond condition, Dim dim) {
        const auto [entry, is_new] =
            symbols_of_.try_emplace(dim.is_constant() ? static_cast<const void*>(condition.formula()) : dim.poly());
        if (is_new) entry->second = symbols_in({condition}, false, {dim});
        for (const Atom* symbol : entry->second) {
            if (spread_of(box[symbol->index]) > (widest != nullptr ? spread_of(box[widest->index]) : 0))
                widest = symbol;
        }
    };
    for (const Formula* condition : open.conditions) consider(Cond(condition), 0);
    for (const Shape* factors : open.products) {
        for (const Dim factor : *factors) consider(true, factor);
    }
    return widest;
}

Status Region::search(Box& box, Open open, const Excess* excess) {
    if (work() > work_limit_) return Status::unknown;
    if (!settle(box, open, excess)) return Status::unsatisfiable;
    const std::optional<bool> at_top = holds_at_corner(box, &Interval::hi, open, excess);
    if (at_top == true || holds_at_corner(box, &Interval::lo, open, excess) == true) return Status::satisfiable;
    const Atom* symbol = symbol_to_split(box, open);
    if (symbol == nullptr) return at_top ? Status::unsatisfiable : Status::unknown;

    const Interval whole = box[symbol->index];
    const Int middle = middle_of(whole);
    Status status = Status::unsatisfiable;
    for (const Interval half : {Interval{middle + 1, whole.hi}, Interval{whole.lo, middle}}) {
        box[symbol->index] = tightened(*symbol, half);
        status = search(box, open, excess);
        if (status != Status::unsatisfiable) break;
    }
    box[symbol->index] = whole;
    return status;
}

Solution Region::ask_solver(const Box& box, const Excess* excess) {
    if (++solver_questions_ > most_solver_questions) return {};
    Conds conditions = conditions_;
    for (const Atom* symbol : inputs_) conditions.push_back(within(symbol->self, box[symbol->index]));
    if (excess != nullptr) {
        Conds ways;
        for (const Shape& factors : excess->products)
            ways.push_back(within(product(factors), Wide{excess->limit} + 1, unbounded));
        conditions.push_back(any_of(ways));
    }
    Solution solution = solver_.any(conditions, Effort::quick);
    // It leaves out the symbols that no condition mentions.
    Evaluator whole(solution.point);
    for (const Atom* symbol : inputs_) whole.set(*symbol, whole.get(*symbol));
    solution.point = whole.point();
    return solution;
}

Region::Least Region::least(Box box, const Excess* excess) {
    Least result{find(box, excess)};
    if (!result.solution.found()) return result;
    for (const Atom* symbol : inputs_) box[symbol->index] = tightened(*symbol, box[symbol->index]);
    const auto improves = [&](const Box& smaller) {
        Solution lower = find(smaller, excess);
        const Status status = lower.status;
        if (lower.found()) result.solution = std::move(lower);
        return status;
    };
    // Most symbols can stay at their least value, so that is tried for ever more of them at once.
    for (std::size_t next = 0, stride = 1; next < inputs_.size();) {
        stride = std::min(stride, inputs_.size() - next);
        Box lowered = box;
        for (const Atom* symbol : std::span(inputs_).subspan(next, stride))
            lowered[symbol->index].hi = lowered[symbol->index].lo;
        if (improves(lowered) == Status::satisfiable) {
            box = std::move(lowered);
            next += stride;
            stride *= 2;
        } else if (stride > 1) {
            stride /= 2;
        } else {
            const std::size_t index = inputs_[next++]->index;
            const Bracket values = close_in({box[index].lo, result.solution.point[index]}, [&](Wide floor, Wide limit) {
                box[index] = {static_cast<Int>(floor), static_cast<Int>(limit)};
                const Status status = improves(box);
                return Reached{status, result.solution.point[index]};
            });
            result.is_proved_least = result.is_proved_least && values.is_closed();
            box[index] = {result.solution.point[index], result.solution.point[index]};
        }
    }
    return result;
}

Point Region::raised(Box box, const Atom& symbol, Point known) {
    const Int top = tightened(symbol, box[symbol.index]).hi;
    if (!is_coupled(symbol)) known[symbol.index] = top;
    close_in({-Wide{top}, -Wide{known[symbol.index]}}, [&](Wide floor, Wide limit) {
        box[symbol.index] = {static_cast<Int>(-limit), static_cast<Int>(-floor)};
        const Solution higher = find(box);
        if (higher.found()) known = higher.point;
        return Reached{higher.status, -Wide{known[symbol.index]}};
    });
    return known;
}

bool Region::exceeds_throughout(const Box& box, const Excess& excess) {
    ranges_.move_to(box);
    const auto holds = [&](const Formula* condition) { return ranges_.truth(*condition) == true; };
    const auto exceeds = [&](const Shape& factors) { return ranges_.range_of_product(factors).lo > excess.limit; };
    return std::ranges::all_of(couplings_, holds) && std::ranges::any_of(excess.products, exceeds);
}

}  // namespace shapeproof::core::planning

#include "solver/solver.h"

#include <algorithm>
#include <random>

#include "dim/arithmetic.h"
#include "solver/elimination/cases.h"

namespace shapeproof::core {
namespace {

/// The search recurses once a symbol.
constexpr std::size_t most_searched_symbols = 3000;
/// Where Z3 keeps giving up on the questions that only simplify, the rest are likely as hard.
constexpr std::size_t most_quick_failures = 3;
constexpr Int long_search = 20'000;
/// One step of a search can be costly where the conditions are deep.
constexpr std::size_t most_quick_work = 100'000;

Int short_search(const Group& group) { return 48 + (4 * static_cast<Int>(group.symbols.size())); }

Status refuted_natively(const Group& group) {
    if (AuditLog* audit_log = audit_log_of(group.conditions))
        audit_log->add({.kind = Step::Kind::conjunction, .tests = group.conditions, .cond = false});
    return Status::unsatisfiable;
}

void set_all(Evaluator& evaluator, const Symbols& symbols, const Ints& values) {
    for (Int i = 0; i < values.count(); ++i) evaluator.set(*symbols[static_cast<std::size_t>(i)], values[i]);
}

}  // namespace

Solution Solver::solve(const Conds& conditions, Effort effort, bool want_least) {
    if (std::any_of(conditions.begin(), conditions.end(), [](Cond c) { return c.is_false(); }))
        return {Status::unsatisfiable};
    Evaluator result;
    Solution solution{Status::satisfiable};
    for (const Group& group : independent_groups(conditions)) {
        if (group.symbols.empty()) continue;
        const GroupSolution& part = solve_group(group, effort, want_least);
        if (part.status == Status::unsatisfiable) return {Status::unsatisfiable};
        if (part.status == Status::unknown) solution = {.limit = budget_.limit(part.limit)};
        set_all(result, group.symbols, part.values);
    }
    solution.point = result.point();
    return solution;
}

Status Solver::move_to_meet(const Conds& conditions, Evaluator& point, Effort effort) {
    if (std::ranges::any_of(conditions, &Cond::is_false)) return Status::unsatisfiable;
    Status status = Status::satisfiable;
    Symbols symbols;
    Ints values;
    for (const Group& group : independent_groups(conditions)) {
        if (group.symbols.empty()) continue;
        const GroupSolution& part = solve_group(group, effort, false);
        if (part.status == Status::unsatisfiable) return part.status;
        if (part.status == Status::unknown) status = part.status;
        symbols.insert(symbols.end(), group.symbols.begin(), group.symbols.end());
        values.append(part.values);
    }
    if (status == Status::satisfiable) set_all(point, symbols, values);
    return status;
}

Minimum Solver::minimise(const Conds& conditions, Dim objective, Effort effort,
                         const std::function<Conds(Wide limit)>& implied) {
    const auto value_in = [&](const Solution& solution) {
        return Evaluator(solution.point).value(objective).value_or(unbounded);
    };
    Minimum minimum{any(conditions, effort)};
    if (!minimum.solution.found()) return minimum;
    Wide floor = 0;
    {
        const Facts::Scope scope(facts_);
        facts_.assume(conditions);
        floor = low_end(facts_.range(objective));
    }
    minimum.objective = close_in({floor, value_in(minimum.solution)}, [&](Wide /*floor*/, Wide limit) {
        Conds narrowed = implied ? joined(conditions, implied(limit)) : conditions;
        narrowed.push_back(within(objective, -unbounded, limit));
        const Solution lower = any(narrowed, effort);
        if (lower.found()) minimum.solution = lower;
        return Reached{lower.status, value_in(minimum.solution)};
    });
    return minimum;
}

std::optional<Subset> Solver::hard_core(const Conds& conditions) {
    if (std::ranges::any_of(conditions, &Cond::is_false)) return std::nullopt;
    const Group all{{}, conditions, symbols_in(conditions, true)};
    if (all.symbols.empty() || search(all, short_search(all), Effort::full).status != Status::unknown)
        return std::nullopt;
    ++z3_calls_;
    try {
        Z3Answer answer = z3_.solve_with_core(all.conditions, all.symbols, budget_);
        if (answer.status == Status::unsatisfiable && !answer.core.empty()) return std::move(answer.core);
    } catch (const Undecided&) {
        return std::nullopt;
    }
    return std::nullopt;
}

Solution Solver::any_with(const Conds& given, Cond extra, Effort effort, const Point& elsewhere) {
    if (extra.formula() == nullptr) return {extra.is_true() ? Status::satisfiable : Status::unsatisfiable, elsewhere};
    Group group = std::move(independent_groups(joined(Conds{extra}, given))[0]);
    std::rotate(group.conditions.begin(), group.conditions.begin() + 1, group.conditions.end());
    const GroupSolution& part = solve_group(group, effort, false);
    Evaluator result(elsewhere);
    set_all(result, group.symbols, part.values);
    return {part.status, result.point(), part.status == Status::unknown ? budget_.limit(part.limit) : Limit::none};
}

const Solver::GroupSolution& Solver::solve_group(const Group& group, Effort effort, bool want_least) {
    std::vector<std::uint32_t> key;
    for (const Cond condition : group.conditions) key.push_back(condition.formula()->id);
    std::sort(key.begin(), key.end());
    const auto [entry, is_new] = solved_.try_emplace(std::move(key));
    GroupSolution& solution = entry->second;

    if (solution.status == Status::unknown && (is_new || solution.effort < effort)) {
        solution = search(group, short_search(group), effort);
        if (solution.status == Status::unknown) solution = ask_z3(group, effort);
        if (solution.status == Status::unknown && effort == Effort::full) {
            const Limit of_z3 = solution.limit;
            solution = search(group, long_search, std::nullopt);
            solution.limit = of_z3;
        }
        // Running out of time says nothing about the next try.
        solution.effort = budget_.spent() ? Effort::quick : effort;
    }
    if (want_least && solution.status == Status::satisfiable && !solution.is_least) lower_by_bisection(group, solution);
    return solution;
}

std::optional<bool> Solver::satisfied(const Group& group) {
    for (const Atom* symbol : group.symbols) {
        const Int value = evaluator_.get(*symbol);
        if (!values_of(*symbol).contains(value)) return false;
        if (symbol->summary.depth == 0) continue;
        const std::optional<Wide> lo = evaluator_.value(symbol->a);
        const std::optional<Wide> hi = evaluator_.value(symbol->b);
        if (!lo || !hi) return std::nullopt;
        if (*lo <= *hi && (value < *lo || value > *hi)) return false;
    }
    for (const Cond condition : group.conditions) {
        if (const std::optional<bool> truth = evaluator_.truth(condition); truth != true) return truth;
    }
    return true;
}

/// Fixes the symbols in order, each from its default value outwards, so the first solution is the least.
Solver::GroupSolution Solver::search(const Group& group, Int steps, std::optional<Effort> cases) {
    if (z3_alone_) return {};
    const auto satisfied_at = [&](auto value_of) {
        for (const Atom* symbol : group.symbols) evaluator_.set(*symbol, value_of(*symbol));
        return satisfied(group) == true;
    };
    Status status = Status::satisfiable;
    skipped_values_ = false;
    work_limit_ = cases == Effort::quick ? work() + most_quick_work : SIZE_MAX;
    if (!satisfied_at(default_value)) {
        const Facts::Scope scope(facts_);
        if (!facts_.assume(group.conditions)) return {refuted_natively(group)};
        const auto nearest = [&](const Atom& symbol) {
            const Interval open = facts_.range(symbol.self);
            return std::max(open.lo, std::min(default_value(symbol), open.hi));
        };
        if (!satisfied_at(nearest) && !meets_by_last_symbol(group)) {
            if (group.symbols.size() > most_searched_symbols) return {};
            const AuditPause pause(context_of(group.symbols[0]->self));
            const ByCases found =
                cases && !budget_.spent() ? decide_by_cases(group.conditions, facts_, *cases) : ByCases{};
            try {
                status = found.status == Status::unsatisfiable ? found.status : search_from(group, 0, steps);
            } catch (const Undecided&) {
                status = Status::unknown;
            }
            if (status == Status::unknown && cases) {
                for (const auto& [symbol, value] : found.values) evaluator_.set(*symbol, value);
                const bool is_met = found.status == Status::satisfiable && satisfied(group) == true;
                if (is_met || meets_by_chance(group)) status = Status::satisfiable;
                skipped_values_ = true;
            }
        }
    }
    if (status == Status::unsatisfiable) return {refuted_natively(group)};
    GroupSolution solution{.status = status, .is_least = !skipped_values_};
    if (status != Status::satisfiable) return solution;
    for (const Atom* symbol : group.symbols) solution.values.push_back(evaluator_.get(*symbol));
    return solution;
}

/// With all symbols at their least, raising the last one gives the least solution if it gives any. Among many symbols
/// that is far quicker than the search, which would simplify the conditions again for each one that it fixes.
bool Solver::meets_by_last_symbol(const Group& group) {
    constexpr std::size_t many_symbols = 16;
    constexpr Int most_steps = 64;
    if (group.symbols.size() < many_symbols) return false;
    const Atom& last = *group.symbols.back();
    const Int start = evaluator_.get(last);
    for (Int step = 1; step <= most_steps && start >= 0 && start < int_max / 2; ++step) {
        evaluator_.set(last, start + step);
        const std::optional<bool> truth = satisfied(group);
        if (truth != false) return truth.has_value();
    }
    return false;
}

/// The search in order may spend all its steps on the first value of a symbol, so this moves all of them at once:
/// a little at first, and in the last tries far enough to make products overflow.
bool Solver::meets_by_chance(const Group& group) {
    constexpr Int near_tries = 96;
    constexpr Int tries = 128;
    std::minstd_rand random(1);  // NOLINT(*-msc32-c,*-msc51-cpp,bugprone-random-generator-seed): answers must repeat
    for (Int i = 0; i < tries; ++i) {
        for (const Atom* symbol : group.symbols) {
            const Interval open = intersect(facts_.range(symbol->self), values_of(*symbol));
            const Wide start = std::max(open.lo, std::min(default_value(*symbol), open.hi));
            const Wide step = i < near_tries ? random() % (2 + (i / 8)) : Wide{1} << (8 * (random() % 9));
            const Wide value = start > open.lo && random() % 2 == 0 ? start - step : start + step;
            evaluator_.set(*symbol, static_cast<Int>(std::max<Wide>(open.lo, std::min<Wide>(value, open.hi))));
        }
        if (satisfied(group) == true) return true;
    }
    return false;
}

Status Solver::search_from(const Group& group, std::size_t next, Int& steps) {
    if (next == group.symbols.size()) {
        const std::optional<bool> truth = satisfied(group);
        if (!truth) return Status::unknown;
        return *truth ? Status::satisfiable : Status::unsatisfiable;
    }
    const Atom& symbol = *group.symbols[next];
    if (default_value(symbol) == values_of(symbol).lo) return search_along(group, next, 1, steps);
    // A search upwards that doesn't end must leave steps for the negative values.
    const Int kept = steps / 2;
    steps -= kept;
    const Status above = search_along(group, next, 1, steps);
    steps += kept;
    if (above == Status::satisfiable) return above;
    const Status below = search_along(group, next, -1, steps);
    skipped_values_ = skipped_values_ || above == Status::unknown;
    return below == Status::unsatisfiable ? above : below;
}

Status Solver::search_along(const Group& group, std::size_t next, Int direction, Int& steps) {
    const Atom& symbol = *group.symbols[next];
    const Facts::Scope tried(facts_);
    const auto from = [&](Wide value) {
        return direction > 0 ? within(symbol.self, value, unbounded) : within(symbol.self, -unbounded, value);
    };
    for (Wide value = Wide{default_value(symbol)} - (direction > 0 ? 0 : 1);; value += direction) {
        if (!facts_.assume(from(value))) return Status::unsatisfiable;
        const Interval open = intersect(facts_.range(symbol.self), symbol.range);
        value = direction > 0 ? std::max(value, low_end(open)) : std::min(value, high_end(open));
        if (value < low_end(open) || value > high_end(open)) return Status::unsatisfiable;
        if (magnitude(value) > int_max / 2 || --steps < 0 || work() > work_limit_ || budget_.spent())
            return Status::unknown;
        const Facts::Scope fixed(facts_);
        evaluator_.set(symbol, static_cast<Int>(value));
        if (!facts_.assume(within(symbol.self, value, value))) continue;
        if (const Status status = search_from(group, next + 1, steps); status != Status::unsatisfiable) return status;
    }
}

Solver::GroupSolution Solver::ask_z3(const Group& group, Effort effort) {
    if (effort == Effort::quick && quick_failures_ >= most_quick_failures) return {};
    ++z3_calls_;
    Z3Answer answer;
    try {
        answer = z3_.solve(group.conditions, group.symbols, effort, budget_);
    } catch (const Undecided& stop) {
        return {.limit = stop.limit};
    }
    if (answer.status == Status::unknown && effort == Effort::quick) ++quick_failures_;
    if (answer.status != Status::satisfiable) return {.status = answer.status, .limit = answer.limit};
    set_all(evaluator_, group.symbols, answer.values);
    const std::optional<bool> checked = satisfied(group);
    if (checked == true) return {Status::satisfiable, std::move(answer.values)};
    return {.limit = checked ? Limit::solver_error : Limit::solver_resources};
}

void Solver::lower_by_bisection(const Group& group, GroupSolution& solution) {
    Group narrowed = group;
    bool interrupted = false;
    for (Int i = 0; i < solution.values.count() && !solution.is_least; ++i) {
        const Atom& symbol = *group.symbols[static_cast<std::size_t>(i)];
        const Wide start = default_value(symbol);
        const Wide sign = solution.values[i] < start ? -1 : 1;
        close_in({0, sign * (solution.values[i] - start)}, [&](Wide floor, Wide limit) -> Reached {
            if (solution.is_least) return {};
            const auto [lo, hi] = std::minmax({start + (sign * floor), start + (sign * limit)});
            narrowed.conditions.push_back(within(symbol.self, lo, hi));
            GroupSolution lower = search(narrowed, short_search(group), Effort::moderate);
            if (lower.status == Status::unknown) lower = ask_z3(narrowed, Effort::moderate);
            narrowed.conditions.pop_back();
            interrupted = interrupted || (lower.status == Status::unknown && budget_.interrupted());
            if (lower.status != Status::satisfiable) return {lower.status};
            solution.values = lower.values;
            solution.is_least = lower.is_least;
            return {Status::satisfiable, sign * (solution.values[i] - start)};
        });
        narrowed.conditions.push_back(equals(symbol.self, solution.values[i]));
    }
    solution.is_least = !interrupted;
}

}  // namespace shapeproof::core

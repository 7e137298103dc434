#include "solver/minimal_conflict.h"

#include <algorithm>

namespace shapeproof::core {
namespace {

/// A value for the symbol that meets the condition, with the others where they are.
std::optional<Int> repair(Cond condition, const Atom& symbol, const Symbols& symbols, const Evaluator& at) {
    constexpr Int most_points = 256;
    try {
        Substitution others;
        for (const Atom* other : symbols) {
            if (other != &symbol) others.set(*other, at.get(*other));
        }
        const std::optional<PeriodicSet> values = solve_for_symbol(others(condition), symbol.range, most_points);
        return values && !values->span().empty() ? std::optional(values->span().lo) : std::nullopt;
    } catch (const Undecided&) {
        return std::nullopt;
    }
}

/// Model rotation: a point that breaks one condition alone shows that it is needed, and mending that one often gives
/// such a point for the next. A chain of a thousand equalities thus takes one solver call and not two thousand.
std::vector<char> plainly_needed(const Conds& conditions, Solver& solver) {
    std::vector<char> needed(conditions.size());
    const Solution start = solver.any({conditions.begin(), conditions.end() - 1}, Effort::quick);
    if (!start.found()) return needed;
    needed.back() = 1;
    std::vector<std::pair<std::size_t, Point>> open{{conditions.size() - 1, start.point}};
    while (!open.empty() && !solver.budget().spent()) {
        const auto [broken, point] = std::move(open.back());
        open.pop_back();
        const Symbols symbols = symbols_in({conditions[broken]});
        for (const Atom* symbol : symbols) {
            Evaluator at(point);
            const std::optional<Int> value = repair(conditions[broken], *symbol, symbols, at);
            if (!value) continue;
            at.set(*symbol, *value);
            const auto fails = [&](Cond condition) { return !at.holds(condition); };
            const auto next = std::find_if(conditions.begin(), conditions.end(), fails);
            if (next == conditions.end() || std::any_of(next + 1, conditions.end(), fails)) continue;
            const auto index = static_cast<std::size_t>(next - conditions.begin());
            if (needed[index] == 0) open.emplace_back(index, at.point());
            needed[index] = 1;
        }
    }
    return needed;
}

Subset minimised(const Conds& conditions, Solver& solver) {
    constexpr std::size_t few = 16;
    const std::vector<char> needed =
        conditions.size() > few ? plainly_needed(conditions, solver) : std::vector<char>(conditions.size());
    Subset kept;
    Subset doubtful;
    for (std::size_t i = 0; i < conditions.size(); ++i) (needed[i] != 0 ? kept : doubtful).push_back(i);
    const auto with_kept = [&](const Subset& some) {
        Subset all(kept.size() + some.size());
        std::merge(kept.begin(), kept.end(), some.begin(), some.end(), all.begin());
        return all;
    };
    return with_kept(minimal_subset(doubtful, [&](const Subset& some) {
        Conds chosen;
        for (const std::size_t i : with_kept(some)) chosen.push_back(conditions[i]);
        return solver.any(chosen).impossible();
    }));
}

}  // namespace

Subset minimal_conflict(const Conds& conditions, Solver& solver) {
    // Where each test would go to Z3, its core saves most of them.
    const std::optional<Subset> core = solver.hard_core(conditions);
    if (!core) return minimised(conditions, solver);
    Conds members;
    for (const std::size_t place : *core) members.push_back(conditions[place]);
    Subset least = minimised(members, solver);
    for (std::size_t& place : least) place = (*core)[place];
    return least;
}

}  // namespace shapeproof::core

#include "query/branch_limits.h"

#include <algorithm>
#include <numeric>

#include "engine/elimination.h"
#include "graph/nesting.h"
#include "query/counterexample.h"
#include "query/oracle.h"

namespace shapeproof::core {
namespace {

constexpr std::size_t most_chosen_branches = 32;

/// The truth of a branch's condition, where no rule could say more of it.
bool is_opaque_choice(Engine& engine, const Atom& symbol) {
    const NodeId node = engine.origin_of(symbol).node;
    return symbol.symbol_kind == SymbolKind::data && symbol.range == Interval{0, 1} && node != absent &&
           is_branch(engine.graph().nodes[node]);
}

/// For each branch, the part of its guard that is on choices alone. Outer branches come first.
Conds choices_of_branches(Engine& engine) {
    const auto is_choice = [&](const Atom* symbol) {
        return engine.symbols().choosing_input(*symbol) || is_opaque_choice(engine, *symbol);
    };
    Conds choices;
    for (const Constraint& entry : engine.log().constraints()) {
        if (entry.kind != Constraint::Kind::skipped || !summary_of(entry.condition).has(SymbolKind::data)) continue;
        Conds parts = conjuncts_of(!entry.condition);
        std::erase_if(parts, [&](Cond part) { return !std::ranges::all_of(symbols_in({part}), is_choice); });
        const Cond when = all_of(parts);
        if (parts.empty() || std::ranges::any_of(choices, [&](Cond known) { return known.is(when); })) continue;
        choices.push_back(when);
        if (choices.size() == most_chosen_branches) break;
    }
    return choices;
}

bool share_a_symbol(Cond a, Cond b) {
    return std::ranges::any_of(symbols_in({a}), [&](const Atom* symbol) { return mentions(b, *symbol); });
}

void gather_needs(Engine& engine, OpenBranchLimit& limit) {
    for (const Constraint& said : engine.log().constraints()) {
        const ExpressionSummary summary = summary_of(said.condition);
        if (said.kind != Constraint::Kind::required || summary.inputs_only() || !is_on_sizes_and_data(summary))
            continue;
        if (!share_a_symbol(limit.when, said.condition)) continue;
        if (engine.budget().spent()) return limit.conditions.clear();
        const Cond need = for_some_contents(limit.when && said.condition, engine.facts()).condition;
        if (need.is_true()) continue;
        limit.requirements.push_back(&said);
        limit.conditions.push_back(need);
    }
}

/// False if all sizes that meet `given` meet the limit.
bool shorten(OpenBranchLimit& limit, const Conds& given, Solver& solver) {
    const Solution inside = solver.least(joined(given, limit.conditions));
    if (inside.impossible()) {
        Subset all(limit.conditions.size());
        std::iota(all.begin(), all.end(), 0);
        limit.clauses = {{false, nullptr, all}};
        return solver.any(given).found();
    }
    if (!inside.found()) {
        for (std::size_t i = 0; i < limit.conditions.size(); ++i)
            limit.clauses.push_back({limit.conditions[i], nullptr, {i}});
        return true;
    }
    const Solution outside = failing_sizes(given, limit.conditions, inside.point, solver);
    if (outside.impossible()) return false;
    if (outside.found()) limit.broken_at = outside.point;
    limit.clauses = summarise(given, limit.conditions, inside.point, solver);
    return !limit.clauses.empty();
}

const Constraint* last_on_data(Engine& engine) {
    const std::vector<Constraint>& all = engine.log().constraints();
    const auto last = std::find_if(all.rbegin(), all.rend(), [](const Constraint& said) {
        return said.kind == Constraint::Kind::required && !said.is_on_sizes();
    });
    return last != all.rend() ? &*last : nullptr;
}

/// Sizes at which no contents meet the assumptions are outside the question.
bool may_meet_assumptions(Oracle& oracle, const Point& sizes) {
    Conds conditions = oracle.assumptions().on_data();
    if (conditions.empty()) return true;
    const Evaluator at(sizes);
    for (const Atom* symbol : oracle.inputs()) conditions.push_back(symbol->self == at.get(*symbol));
    return !oracle.solver().any(conditions, Effort::quick).impossible();
}

std::optional<ContentsDoubt> find_tied_limits(Oracle& oracle, const std::vector<OpenBranchLimit>& limits) {
    const auto is_opaque = [&](const OpenBranchLimit& limit) {
        return std::ranges::any_of(symbols_in({limit.when}),
                                   [&](const Atom* symbol) { return is_opaque_choice(oracle.engine(), *symbol); });
    };
    for (auto second = limits.begin(); second != limits.end(); ++second) {
        for (auto first = limits.begin(); first != second; ++first) {
            if (share_a_symbol(first->when, second->when) || (!is_opaque(*first) && !is_opaque(*second))) continue;
            const Conds broken{!all_of(first->conditions), !all_of(second->conditions)};
            const Solution both = oracle.solver().least(joined(oracle.size_conditions(), broken));
            if (both.found())
                return ContentsDoubt{ContentsDoubt::Kind::tied_branches, second->requirements[0], both.point};
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<OpenBranchLimit> find_branch_limits(Oracle& oracle) {
    std::vector<OpenBranchLimit> limits;
    if (oracle.on_data().conditions().empty()) return limits;
    for (const Cond when : choices_of_branches(oracle.engine())) {
        OpenBranchLimit limit{when};
        gather_needs(oracle.engine(), limit);
        if (limit.conditions.empty()) continue;
        // What an enclosing branch needs is said there.
        Conds given = oracle.size_conditions();
        for (const OpenBranchLimit& outer : limits) {
            if (implies(when, outer.when).is_true() || (when && outer.when).is(when))
                given = joined(given, outer.conditions);
        }
        if (shorten(limit, given, oracle.solver())) limits.push_back(std::move(limit));
    }
    return limits;
}

std::optional<ContentsDoubt> find_contents_doubt(Oracle& oracle, const std::vector<OpenBranchLimit>& limits) {
    const Constraint* last = oracle.on_data().conditions().empty() ? nullptr : last_on_data(oracle.engine());
    if (last == nullptr) return std::nullopt;
    std::vector<Point> tried{oracle.witness().point};
    if (!oracle.engine().log().content_limits().are_exact()) {
        const std::vector<Point>& samples = oracle.pool().samples();
        tried.assign(samples.begin(), samples.end());
    }
    for (const Point& sizes : tried) {
        if (oracle.on_data().met_at(sizes, Effort::quick).impossible() && may_meet_assumptions(oracle, sizes))
            return ContentsDoubt{ContentsDoubt::Kind::none_run, last, sizes};
    }
    return find_tied_limits(oracle, limits);
}

}  // namespace shapeproof::core

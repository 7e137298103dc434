#include "query/data_requirements.h"

#include "dim/rewrite.h"

namespace shapeproof::core {

DataRequirements::DataRequirements(Engine& engine, Solver& solver, Conds assumed)
    : engine_(engine), solver_(solver), conditions_(std::move(assumed)) {
    for (const Constraint& constraint : engine.log().constraints()) {
        if (constraint.kind == Constraint::Kind::required && !constraint.is_on_sizes())
            conditions_.push_back(constraint.condition);
    }
    has_several_switches_ = switches_in(conditions_).size() > 1;
}

Solution DataRequirements::met_at(const Point& sizes, Effort effort) const {
    if (conditions_.empty()) return {Status::satisfiable, sizes};
    Evaluator point(sizes);
    const Symbols symbols = symbols_in(conditions_, true);
    Conds pinned;
    for (const Atom* symbol : symbols) {
        if (symbol->symbol_kind == SymbolKind::input) pinned.push_back(equals(symbol->self, point.get(*symbol)));
    }
    const Solution solution = solver_.any(joined(pinned, conditions_), effort);
    if (!solution.found()) return {solution.status};
    const Evaluator numbers(solution.point);
    for (const Atom* symbol : symbols) point.set(*symbol, numbers.get(*symbol));
    return {Status::satisfiable, point.point()};
}

Symbols DataRequirements::switches_in(const Conds& conditions) const {
    Symbols symbols = symbols_in(conditions);
    // Whether an optional input is given is up to the caller alone.
    std::erase_if(symbols, [&](const Atom* symbol) {
        return symbol->symbol_kind != SymbolKind::data || symbol->range != Interval{0, 1} ||
               engine_.origin_of(*symbol).node == absent;
    });
    return symbols;
}

bool DataRequirements::may_be_tied_at(const Point& sizes) const {
    if (!has_several_switches()) return false;
    const Evaluator point(sizes);
    Substitution fixed;
    for (const Atom* symbol : symbols_in(conditions_)) {
        if (symbol->symbol_kind == SymbolKind::input) fixed.set(*symbol, point.get(*symbol));
    }
    Conds left;
    for (const Cond condition : conditions_) left.push_back(fixed(condition));
    return switches_in(left).size() > 1;
}

Solution DataRequirements::untied(Solution run, const Conds& wanted) const {
    if (!run.found() || !may_be_tied_at(run.point)) return run;
    // Each switch of a requirement may double its size.
    constexpr std::size_t most_switches = 8;
    Conds all = wanted;
    for (Cond condition : conditions_) {
        const Symbols switches = switches_in({condition});
        if (switches.size() > most_switches) return {};
        for (const Atom* symbol : switches)
            condition = substitute(condition, symbol->self, 0) && substitute(condition, symbol->self, 1);
        all.push_back(condition);
    }
    Solution least = solver_.least(all);
    return least.found() ? least : Solution{};
}

}  // namespace shapeproof::core

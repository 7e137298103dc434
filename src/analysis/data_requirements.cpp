#include "analysis/data_requirements.h"

namespace shapeproof::core {

DataRequirements::DataRequirements(Session& session, Engine& engine) : session_(session) {
    for (const Obligation& obligation : engine.ledger().obligations()) {
        if (obligation.kind == Obligation::Kind::required && !obligation.is_on_sizes())
            conditions_.push_back(obligation.condition);
    }
}

Solution DataRequirements::met_at(const Point& sizes, Effort effort) const {
    if (conditions_.empty()) return {Status::satisfiable, sizes};
    Evaluator point(sizes);
    const Symbols symbols = symbols_in(conditions_, true);
    Conds pinned;
    for (const Atom* symbol : symbols) {
        if (symbol->symbol_kind == SymbolKind::input) pinned.push_back(symbol->self == point.get(*symbol));
    }
    const Solution solution = session_.solver().any(joined(pinned, conditions_), effort);
    if (!solution.found()) return {solution.status};
    const Evaluator numbers(solution.point);
    for (const Atom* symbol : symbols) point.set(*symbol, numbers.get(*symbol));
    return {Status::satisfiable, point.point()};
}

}  // namespace shapeproof::core

#include "query/gaps.h"

#include <algorithm>

#include "query/oracle.h"

namespace shapeproof::core {
namespace {

using Kind = Constraint::Kind;

/// So many open requirements get the solver's time, and so many are listed.
constexpr std::size_t most_tried = 200;
constexpr std::size_t most_listed = 100;

/// The symbol, if any, that keeps a requirement from being one on sizes or on data.
const Atom* unknown_symbol(const Constraint& constraint) {
    if (summary_of(constraint.condition).inputs_only()) return nullptr;
    const Symbols own = symbols_in({constraint.condition});
    const Symbols linked = symbols_in({constraint.condition}, true);
    const auto of_kind = [](const Symbols& symbols, SymbolKind kind) {
        const auto found = std::find_if(symbols.begin(), symbols.end(),
                                        [&](const Atom* symbol) { return symbol->symbol_kind == kind; });
        return found != symbols.end() ? *found : nullptr;
    };
    if (const Atom* unknown = of_kind(own, SymbolKind::unknown)) return unknown;
    return of_kind(linked, SymbolKind::data) != nullptr ? nullptr : of_kind(own, SymbolKind::trip);
}

/// Where the constraint is not met although the requirements on sizes are.
Solution violation_of(Oracle& oracle, const Constraint& constraint, Effort effort) {
    const Point& witness = oracle.witness().point;
    const Conds given = joined(oracle.size_conditions(), oracle.assumptions().on_data());
    return oracle.solver().any_with(given, !constraint.condition, effort, witness);
}

}  // namespace

std::vector<OpenDataCondition> find_data_conditions(Oracle& oracle) {
    std::vector<OpenDataCondition> result;
    std::size_t tried = 0;
    for (const Constraint& constraint : oracle.engine().log().constraints()) {
        const bool on_count =
            constraint.kind == Kind::required && !constraint.is_on_sizes() && unknown_symbol(constraint) == nullptr;
        if ((!on_count && constraint.kind != Kind::contents) || result.size() >= most_listed) continue;
        const Solution violation = ++tried <= most_tried ? violation_of(oracle, constraint, Effort::quick) : Solution{};
        if (violation.impossible()) continue;
        result.push_back({&constraint, on_count && violation.found() ? std::optional(violation.point) : std::nullopt});
    }
    return result;
}

std::vector<Gap> find_gaps(Oracle& oracle) {
    std::vector<Gap> result;
    std::size_t tried = 0;
    for (const Constraint& constraint : oracle.engine().log().constraints()) {
        const Atom* symbol = constraint.kind == Kind::required ? unknown_symbol(constraint) : nullptr;
        if (symbol == nullptr && constraint.kind != Kind::exact) continue;
        if (result.size() >= most_listed) break;
        // Once the verdict is unknown, more effort would only shorten the list.
        const Effort effort = result.empty() ? Effort::full : Effort::quick;
        if ((result.empty() || ++tried <= most_tried) && violation_of(oracle, constraint, effort).impossible())
            continue;
        result.push_back({&constraint, symbol});
    }
    return result;
}

}  // namespace shapeproof::core

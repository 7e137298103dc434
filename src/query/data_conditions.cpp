#include "query/data_conditions.h"

#include <algorithm>

namespace shapeproof::core {
namespace {

using Kind = Obligation::Kind;

/// So many open requirements get the solver's time, and so many are listed.
constexpr std::size_t most_tried = 200;
constexpr std::size_t most_listed = 100;

/// The symbol, if any, that keeps a requirement from being one on sizes or on data.
const Atom* unknown_symbol(const Obligation& obligation) {
    if (contents_of(obligation.condition).inputs_only()) return nullptr;
    const Symbols own = symbols_in({obligation.condition});
    const Symbols linked = symbols_in({obligation.condition}, true);
    const auto of_kind = [](const Symbols& symbols, SymbolKind kind) {
        const auto found = std::find_if(symbols.begin(), symbols.end(),
                                        [&](const Atom* symbol) { return symbol->symbol_kind == kind; });
        return found != symbols.end() ? *found : nullptr;
    };
    if (const Atom* unknown = of_kind(own, SymbolKind::unknown)) return unknown;
    return of_kind(linked, SymbolKind::data) != nullptr ? nullptr : of_kind(own, SymbolKind::trip);
}

/// Where the obligation is not met although the requirements on sizes are.
Solution breach_of(Session& session, const Obligation& obligation, Effort effort) {
    const Point& witness = session.witness().point;
    return session.solver().any_with(session.size_conditions(), !obligation.condition, effort, witness);
}

}  // namespace

std::vector<DataCondition> data_conditions_of(Session& session, Printer& printer) {
    std::vector<DataCondition> result;
    std::size_t tried = 0;
    for (const Obligation& obligation : session.engine().ledger().obligations()) {
        const bool on_data =
            obligation.kind == Kind::required && !obligation.is_on_sizes() && unknown_symbol(obligation) == nullptr;
        if ((!on_data && obligation.kind != Kind::contents) || result.size() >= most_listed) continue;
        const Solution breach = ++tried <= most_tried ? breach_of(session, obligation, Effort::quick) : Solution{};
        if (breach.impossible()) continue;
        DataCondition& condition = result.emplace_back(DataCondition{in_words(session.graph(), obligation, printer)});
        if (!on_data) condition.requirement.condition.clear();
        if (on_data && breach.found())
            condition.broken_at = sizes_at(symbols_in({obligation.condition}, true), breach.point);
    }
    return result;
}

std::vector<Unknown> unknowns_of(Session& session) {
    std::vector<Unknown> result;
    std::size_t tried = 0;
    Engine& engine = session.engine();
    Printer printer;
    for (const Obligation& obligation : engine.ledger().obligations()) {
        const Atom* symbol = obligation.kind == Kind::required ? unknown_symbol(obligation) : nullptr;
        if (symbol == nullptr && obligation.kind != Kind::exact) continue;
        if (result.size() >= most_listed) break;
        // Once the verdict is unknown, more effort would only shorten the list.
        const Effort effort = result.empty() ? Effort::full : Effort::quick;
        if ((result.empty() || ++tried <= most_tried) && breach_of(session, obligation, effort).impossible()) continue;
        std::string reason = obligation.text;
        if (symbol != nullptr) {
            const Engine::SymbolOrigin origin = engine.origin_of(*symbol);
            reason = "it is not known whether " + in_words(session.graph(), obligation, printer).message + "; " +
                     std::string(symbol->name);
            if (origin.node != absent) reason += " comes from " + session.graph().label(origin.node);
            reason += ": " + origin.reason;
        }
        result.push_back({place_of(session.graph(), obligation), std::move(reason)});
    }
    return result;
}

}  // namespace shapeproof::core

#include "analysis/verdict.h"

#include <algorithm>

#include "analysis/conflict.h"
#include "analysis/counterexample.h"
#include "analysis/prover.h"
#include "solver/summary.h"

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

void state_condition(Session& session, const std::vector<const Obligation*>& on_sizes, const Conds& requirements,
                     Printer& printer, CheckResult& result) {
    std::vector<SummaryClause> clauses;
    if (session.witness().found()) {
        clauses = summarise(session.assumed(), requirements, session.witness().point, session.solver());
    } else {
        for (std::size_t i = 0; i < requirements.size(); ++i) clauses.push_back({requirements[i], nullptr, {i}});
    }
    for (const SummaryClause& clause : clauses) {
        const TermPtr term = clause.term ? clause.term : printer.term(clause.condition);
        Clause& told = result.clauses.emplace_back(Clause{to_text(*term)});
        for (const std::size_t source : clause.sources) {
            Place place = place_of(session.graph(), *on_sizes[source]);
            if (told.needed_by.empty() || told.needed_by.back().node != place.node)
                told.needed_by.push_back(std::move(place));
        }
        const bool bracketed =
            clauses.size() > 1 && term->kind == Term::Kind::any && told.condition.find(" or ") != std::string::npos;
        result.valid_when +=
            (result.valid_when.empty() ? "" : " and ") + (bracketed ? "(" + told.condition + ")" : told.condition);
    }
    if (clauses.empty()) result.valid_when = "True";
}

/// The least sizes at which some contents get through, where those are found.
Point running_sizes(Session& session, const Point& witness) {
    const Conds on_data = requirements_on_data(session.engine());
    if (!with_data(on_data, witness, session, Effort::quick).impossible()) return witness;
    Conds all = session.size_conditions();
    all.insert(all.end(), on_data.begin(), on_data.end());
    const Solution run = session.solver().least(all);
    return run.found() ? run.point : witness;
}

}  // namespace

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

CheckResult check(Session& session) {
    CheckResult result;
    result.assumptions = assumptions_of(session);
    result.symbols = ranges_of(session);
    Printer printer;
    const Solution witness = session.witness();
    if (witness.impossible()) {
        result.verdict = Verdict::never;
        result.valid_when = "False";
        result.conflicts = conflicts_of(session, printer);
        result.definitions = printer.definitions();
        return result;
    }

    std::vector<const Obligation*> on_sizes;
    Conds requirements;
    for (const Obligation& obligation : session.engine().ledger().obligations()) {
        if (!obligation.is_on_sizes()) continue;
        on_sizes.push_back(&obligation);
        requirements.push_back(obligation.condition);
    }
    result.unknown = unknowns_of(session);
    const Symbols& inputs = session.symbols().inputs();
    const Solution failing = failing_sizes(session.assumed(), requirements, witness.point, session.solver());
    Evaluator at_failing(failing.point);
    const auto broken = std::find_if(on_sizes.begin(), on_sizes.end(),
                                     [&](const Obligation* o) { return at_failing.truth(o->condition) == false; });
    if (failing.found() && broken != on_sizes.end()) {
        result.counterexample = {sizes_at(inputs, failing.point),
                                 in_words_at(session.graph(), **broken, failing.point, printer)};
    }
    if (!witness.found() || (!result.counterexample && !failing.impossible())) {
        const char* question =
            witness.found() ? " before it found whether any size fails" : " before it found whether any size runs";
        result.unknown.push_back({on_sizes.empty() ? Place{} : place_of(session.graph(), *on_sizes.back()),
                                  session.budget().reason() + std::string(question)});
    }
    state_condition(session, on_sizes, failing.impossible() ? Conds{} : requirements, printer, result);
    result.data_conditions = data_conditions_of(session, printer);
    result.definitions = printer.definitions();
    if (!result.unknown.empty()) return result;
    result.verdict = result.counterexample ? Verdict::conditional : Verdict::always;
    result.witness = sizes_at(inputs, running_sizes(session, witness.point));
    return result;
}

}  // namespace shapeproof::core

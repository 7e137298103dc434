#include "query/verdict.h"

#include <algorithm>

#include "query/data_conditions.h"
#include "query/conflict.h"
#include "query/counterexample.h"
#include "query/data_requirements.h"
#include "solver/summary/summary.h"

namespace shapeproof::core {
namespace {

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
    const DataRequirements on_data(session, session.engine());
    Solution run{Status::satisfiable, witness};
    if (on_data.met_at(witness, Effort::quick).impossible())
        run = session.solver().least(joined(session.size_conditions(), on_data.conditions()));
    if (!run.found()) return witness;
    const Solution untied = on_data.untied(run);
    return untied.found() ? untied.point : run.point;
}

}  // namespace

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

    const std::vector<const Obligation*> on_sizes = session.engine().ledger().on_sizes();
    const Conds requirements = conditions_of(on_sizes);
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

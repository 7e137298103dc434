#include <algorithm>
#include <unordered_set>

#include "query/data_requirements.h"
#include "compare/second_graph.h"

namespace shapeproof::core {
namespace {

/// The assumptions, and all that the second graph needs of the sizes.
Conds accepted_by(SecondGraph& second, Session& session) {
    Conds conditions = session.assumed();
    for (const InputCheck& check : second.input_checks()) conditions.push_back(check.condition);
    return joined(conditions, conditions_of(second.engine().ledger().on_sizes()));
}

/// For sizes that meet its requirements on sizes.
bool is_known_to_run(SecondGraph& second, const Point& point, Session& session) {
    Evaluator at(point);
    for (const Obligation& obligation : second.engine().ledger().obligations()) {
        const Contents contents = contents_of(obligation.condition);
        const bool is_on_unknown = contents.has(SymbolKind::unknown) || contents.has(SymbolKind::trip);
        if (obligation.kind == Obligation::Kind::required && is_on_unknown) return false;
        if (obligation.kind == Obligation::Kind::exact && !(contents.inputs_only() && at.holds(obligation.condition)))
            return false;
    }
    const DataRequirements on_data(session, second.engine());
    return on_data.met_at(point, Effort::full).found() && !on_data.may_be_tied_at(point);
}

}  // namespace

void find_widening(Prover& first, SecondGraph& second, Comparison& result) {
    Session& session = first.session();
    Conds given = accepted_by(second, session);
    const Solution some = session.solver().least(given);
    if (some.impossible()) result.widening = Widening::no;
    if (!some.found()) return;
    std::unordered_set<const Formula*> stated;
    for (const Cond condition : given) stated.insert(condition.formula());

    for (const Obligation& obligation : session.engine().ledger().obligations()) {
        const Cond condition = obligation.condition;
        if (!obligation.is_on_sizes() || (condition.formula() != nullptr && stated.contains(condition.formula())))
            continue;
        const Solution breach = session.solver().any_with(given, !condition, Effort::full, some.point);
        if (breach.found()) {
            given.push_back(!condition);
            const Solution least = session.solver().least(given);
            given.pop_back();
            const Point& point = least.found() ? least.point : breach.point;
            if (is_known_to_run(second, point, session)) {
                Printer printer(Printer::LongParts::repeated);
                result.widening = Widening::yes;
                result.newly_accepted = {sizes_at(session.symbols().inputs(), point),
                                         in_words_at(session.graph(), obligation, point, printer)};
                return;
            }
        }
        if (!breach.impossible()) return;
    }
    if (first.unknowns().empty()) result.widening = Widening::no;
}

}  // namespace shapeproof::core

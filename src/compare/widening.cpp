#include "compare/widening.h"

#include <algorithm>
#include <unordered_set>

namespace shapeproof::core {
namespace {

/// The assumptions, and all that the second graph needs of the sizes.
Conds accepted_by(SecondGraph& second, Oracle& first) {
    Conds conditions = first.assumptions().conditions();
    for (const InputCheck& check : second.input_checks()) conditions.push_back(check.condition);
    return joined(conditions, conditions_of(second.engine().log().on_sizes()));
}

/// For sizes that meet its requirements on sizes.
bool is_known_to_run(SecondGraph& second, const Point& point, Oracle& first) {
    Evaluator at(point);
    for (const Constraint& constraint : second.engine().log().constraints()) {
        const ExpressionSummary summary = summary_of(constraint.condition);
        const bool is_on_unknown = summary.has(SymbolKind::unknown) || summary.has(SymbolKind::trip);
        if (constraint.kind == Constraint::Kind::required && is_on_unknown) return false;
        if (constraint.kind == Constraint::Kind::exact && !(summary.inputs_only() && at.holds(constraint.condition)))
            return false;
    }
    const DataRequirements on_data(second.engine(), first.solver());
    return on_data.met_at(point, Effort::full).found() && !on_data.may_be_tied_at(point);
}

}  // namespace

WideningCheck find_widening(Oracle& first, SecondGraph& second) {
    if (second.is_same_model()) return {Widening::no};
    Conds given = accepted_by(second, first);
    const Solution some = first.solver().least(given);
    if (some.impossible()) return {Widening::no};
    if (!some.found()) return {};
    std::unordered_set<const Formula*> stated;
    for (const Cond condition : given) stated.insert(condition.formula());

    for (const Constraint& constraint : first.engine().log().constraints()) {
        const Cond condition = constraint.condition;
        if (!constraint.is_on_sizes() || (condition.formula() != nullptr && stated.contains(condition.formula())))
            continue;
        const Solution violation = first.solver().any_with(given, !condition, Effort::full, some.point);
        if (violation.found()) {
            given.push_back(!condition);
            const Solution least = first.solver().least(given);
            given.pop_back();
            const Point& point = least.found() ? least.point : violation.point;
            if (is_known_to_run(second, point, first)) return {Widening::yes, point, &constraint};
        }
        if (!violation.impossible()) return {};
    }
    return {first.gaps().empty() ? Widening::no : Widening::unknown};
}

}  // namespace shapeproof::core

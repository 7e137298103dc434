#include "query/verdict.h"

#include <algorithm>

#include "query/counterexample.h"
#include "solver/minimal_conflict.h"

namespace shapeproof::core {
namespace {

std::vector<SummaryClause> clauses_of(Oracle& oracle, const Conds& requirements, const Solution& witness) {
    if (witness.found())
        return summarise(oracle.assumptions().conditions(), requirements, witness.point, oracle.solver());
    std::vector<SummaryClause> clauses;
    for (std::size_t i = 0; i < requirements.size(); ++i) clauses.push_back({requirements[i], nullptr, {i}});
    return clauses;
}

/// The least sizes at which some contents are known to get through.
std::optional<Point> running_sizes(Oracle& oracle) {
    const DataRequirements& on_data = oracle.on_data();
    const Solution least = oracle.solver().least(joined(oracle.size_conditions(), on_data.conditions()));
    const Solution run = on_data.untied(least, oracle.size_conditions());
    return run.found() ? std::optional(run.point) : std::nullopt;
}

/// Where the rules' own requirements can be met, but not with the further ones.
Conflict conflict_among(Oracle& oracle, const std::vector<const Constraint*>& requirements) {
    Conflict all;
    for (const Assumption& assumption : oracle.assumptions().all()) all.push_back({assumption.condition, &assumption});
    for (const Constraint* requirement : requirements) all.push_back({requirement->condition, nullptr, requirement});
    Conds conditions;
    for (const ConflictMember& member : all) conditions.push_back(member.condition);
    Conflict conflict;
    for (const std::size_t i : minimal_conflict(conditions, oracle.solver())) conflict.push_back(all[i]);
    return conflict;
}

}  // namespace

SizeVerdict find_verdict(AnalysisContext& context, const std::vector<Constraint>& further) {
    Oracle& oracle = context.oracle();
    Solution witness = oracle.witness();
    if (witness.impossible()) return {.verdict = Verdict::never, .conflicts = conflicts_of(context)};

    SizeVerdict result{.requirements = oracle.engine().log().on_sizes(), .gaps = oracle.gaps()};
    for (const Constraint& requirement : further) result.requirements.push_back(&requirement);
    const Conds requirements = conditions_of(result.requirements);
    if (!further.empty()) witness = oracle.solver().least(joined(oracle.assumptions().conditions(), requirements));
    if (witness.impossible())
        return {.verdict = Verdict::never, .conflicts = {conflict_among(oracle, result.requirements)}};
    const Solution failing =
        failing_sizes(oracle.assumptions().conditions(), requirements, witness.point, oracle.solver());
    Evaluator at_failing(failing.point);
    const auto broken = std::ranges::find_if(result.requirements, [&](const Constraint* requirement) {
        return at_failing.truth(requirement->condition) == false;
    });
    if (failing.found() && broken != result.requirements.end()) result.counterexample = {failing.point, *broken};

    using Open = SizeVerdict::OpenQuestion::Kind;
    if (!witness.found()) {
        result.open_question = {Open::whether_any_runs, context.budget().limit(witness.limit)};
    } else if (!result.counterexample && !failing.impossible()) {
        result.open_question = {Open::whether_any_fails,
                                context.budget().limit(failing.found() ? Limit::solver_resources : failing.limit)};
    }
    result.clauses = clauses_of(oracle, failing.impossible() ? Conds{} : requirements, witness);
    result.data_conditions = find_data_conditions(oracle);
    if (witness.found()) result.branch_limits = find_branch_limits(oracle);
    if (!result.gaps.empty() || result.open_question) return result;
    if (!result.data_conditions.empty() && context.budget().spent()) {
        result.open_question = {Open::whether_any_fails, context.budget().limit()};
        return result;
    }
    result.contents_doubt = find_contents_doubt(oracle, result.branch_limits);
    if (result.contents_doubt) {
        if (further.empty()) result.witness = running_sizes(oracle);
        return result;
    }
    result.verdict = result.counterexample ? Verdict::conditional : Verdict::always;
    result.witness = witness.point;
    if (!oracle.assumptions().on_data().empty()) result.witness = running_sizes(oracle).value_or(witness.point);
    return result;
}

}  // namespace shapeproof::core

#include "query/oracle.h"

#include <algorithm>

namespace shapeproof::core {

struct Oracle::Memory {
    std::size_t revision = 0;
    Conds size_conditions;
    std::optional<Solution> witness;
    std::optional<DataRequirements> on_data;
    std::optional<Solution> some_run;
    std::optional<std::vector<Gap>> gaps;
    std::optional<RunPool> pool;
    /// Work that was cut short is done again.
    bool witness_is_final = false;
    bool run_is_final = false;
    bool gaps_are_final = false;
};

Oracle::Oracle(Engine& engine, Assumptions& assumptions, Solver& solver)
    : engine_(engine), assumptions_(assumptions), solver_(solver) {}
Oracle::~Oracle() = default;

std::size_t Oracle::revision() const {
    constexpr unsigned count_bits = 32;
    const std::size_t lasting =
        engine_.log().constraints().size() + engine_.retractions() + assumptions_.lasting_count() + inputs().size();
    return lasting + (assumptions_.scope_serial() << count_bits);
}

Oracle::Memory& Oracle::memory() {
    memories_.resize(assumptions_.scope_depth() + 1);
    std::unique_ptr<Memory>& memory = memories_.back();
    if (!memory || memory->revision != revision()) {
        memory = std::make_unique<Memory>(Memory{
            revision(), joined(assumptions_.simplified().conditions(), conditions_of(engine_.log().on_sizes()))});
    }
    return *memory;
}

const Conds& Oracle::size_conditions() { return memory().size_conditions; }

const Solution& Oracle::witness() {
    Memory& known = memory();
    if (known.witness_is_final) return *known.witness;
    known.witness = solver_.least(known.size_conditions);
    known.witness_is_final = known.witness->status != Status::unknown && !engine_.budget().interrupted();
    known.pool.reset();
    return *known.witness;
}

const DataRequirements& Oracle::on_data() {
    Memory& known = memory();
    return known.on_data ? *known.on_data : known.on_data.emplace(engine_, solver_, assumptions_.on_data());
}

RunPool& Oracle::pool() {
    const Point& least = witness().point;
    Memory& known = memory();
    return known.pool ? *known.pool : known.pool.emplace(engine_.facts(), inputs(), known.size_conditions, least);
}

const std::vector<Gap>& Oracle::gaps() {
    Memory& known = memory();
    if (!known.gaps_are_final) {
        known.gaps = find_gaps(*this);
        known.gaps_are_final = !engine_.budget().interrupted();
    }
    return *known.gaps;
}

const Solution& Oracle::some_run() {
    Memory& known = memory();
    if (known.run_is_final) return *known.some_run;
    Solution run = witness();
    if (run.found()) {
        run = on_data().met_at(run.point, Effort::quick);
        if (!run.found()) run = solver_.any(joined(known.size_conditions, on_data().conditions()), Effort::quick);
    }
    known.run_is_final = !engine_.budget().interrupted();
    if (run.found() && known.run_is_final) pool().add(run.point, Effort::full);
    return known.some_run.emplace(std::move(run));
}

RunPool* Oracle::pool_if_made() {
    const std::size_t depth = assumptions_.scope_depth();
    Memory* known = depth < memories_.size() ? memories_[depth].get() : nullptr;
    return known != nullptr && known->revision == revision() && known->pool ? &*known->pool : nullptr;
}

template <class Ask>
Solution Oracle::within_quota(Quota& quota, Ask ask) {
    if (quota.questions == 0 || quota.z3_calls == 0 || quota.work == 0) return {};
    --quota.questions;
    const std::size_t before = solver_.z3_calls();
    const std::size_t work_before = solver_.work();
    Solution found = ask();
    quota.work -= std::min(quota.work, solver_.work() - work_before);
    quota.z3_calls -= std::min(quota.z3_calls, solver_.z3_calls() - before);
    return found;
}

bool Oracle::has_only_assumptions() const {
    return engine_.log().constraints().empty() && !assumptions_.has_any_on_data();
}

/// The least example would then cost far more than the question.
bool Oracle::has_many_assumptions() const {
    constexpr std::size_t many = 32;
    return has_only_assumptions() && inputs().size() > many && assumptions_.all().size() > many;
}

Solution Oracle::any_run() { return has_many_assumptions() ? find_violation(false, quotas::query) : some_run(); }

// Assumptions are checked as they come, so only requirements can be what rules every run out.
bool Oracle::never_runs() { return assumptions_.is_dead() || (!has_only_assumptions() && some_run().impossible()); }

Solution Oracle::find_violation(Cond claim, const Quota& quota) {
    Quota left = quota;
    return find_violation(claim, left);
}

Solution Oracle::find_violation(Cond claim, Quota& quota) {
    claim = engine_.facts().simplify(claim);
    if (claim.is_true() || (quota.heeds_data && never_runs())) return {Status::unsatisfiable};
    // Without requirements, a proof needs no run, and so nothing of the assumptions that are far from the claim.
    const bool tries_nearby = quota.heeds_data && has_only_assumptions() && summary_of(claim).inputs_only();
    if (tries_nearby) {
        if (RunPool* runs = pool_if_made()) {
            if (std::optional<Point> run = runs->known_violation(claim, quota.effort))
                return {Status::satisfiable, std::move(*run)};
        }
        const bool any_example = quota.any_example || has_many_assumptions();
        Solution nearby = within_quota(
            quota, [&] { return assumptions_.simplified().solve_with(!claim, solver_, quota.effort, any_example); });
        if (!nearby.found() || any_example) return nearby;
    }
    if (quota.heeds_data) some_run();
    if (witness().found()) {
        if (std::optional<Point> run =
                quota.samples ? pool().sample_where(!claim) : pool().known_violation(claim, quota.effort))
            return {Status::satisfiable, std::move(*run)};
    } else if (!quota.heeds_data) {
        return {};
    }
    const auto is_deep = [&](Cond given) { return summary_of(given).depth > quota.deepest_requirement; };
    if (std::ranges::any_of(size_conditions(), is_deep)) return {};
    return within_quota(quota, [&] { return ask_solver(claim, quota); });
}

Solution Oracle::ask_solver(Cond claim, const Quota& quota) {
    if (!quota.heeds_data) return solver_.any_with(size_conditions(), !claim, quota.effort, witness().point);
    if (!summary_of(claim).inputs_only())
        return solver_.any_with(joined(size_conditions(), on_data().conditions()), !claim, quota.effort);
    Solution found = search_with_data(claim, quota.effort);
    if (found.found()) pool().add(found.point, quota.effort);
    return found;
}

Solution Oracle::search_with_data(Cond claim, Effort effort) {
    const Solution least_run = witness();
    const Solution on_sizes = solver_.any_with(size_conditions(), !claim, effort, least_run.point);
    if (!on_sizes.found()) return {.status = on_sizes.status, .limit = on_sizes.limit};
    if (!least_run.found()) return {.limit = least_run.limit};
    const Conds breaking = joined(size_conditions(), Conds{!claim});
    const Solution least = effort == Effort::full ? solver_.least(breaking) : Solution{};
    Solution run = on_data().met_at(least.found() ? least.point : on_sizes.point, effort);
    if (run.found()) return run;
    // No contents may get through at those sizes.
    const Conds all = joined(breaking, on_data().conditions());
    return effort == Effort::full ? solver_.least(all) : solver_.any(all, effort);
}

}  // namespace shapeproof::core

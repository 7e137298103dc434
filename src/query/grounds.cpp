#include "query/grounds.h"

#include <algorithm>

#include <numeric>
#include "solver/minimal.h"

namespace shapeproof::core {
namespace {

Subset requirements_of(Engine& engine) {
    Subset places;
    const std::vector<Constraint>& constraints = engine.log().constraints();
    for (std::size_t i = 0; i < constraints.size(); ++i) {
        if (constraints[i].kind == Constraint::Kind::required) places.push_back(i);
    }
    return places;
}

Subset all_assumptions(AnalysisContext& context) {
    Subset places(context.assumptions().all().size());
    std::iota(places.begin(), places.end(), 0);
    return places;
}

UsedRequirements listed(Engine& engine, const Subset& places, Subset assumptions, bool minimal) {
    UsedRequirements used{.minimal = minimal, .assumptions = std::move(assumptions)};
    for (const std::size_t place : places) used.requirements.push_back(&engine.log().constraints()[place]);
    return used;
}

/// The bounds of the other engine's symbols rely on requirements.
bool has_foreign_symbol(AnalysisContext& context, Cond condition) {
    return std::ranges::any_of(symbols_in({condition}),
                               [&](const Atom* symbol) { return context.engine().origin_of(*symbol).node != absent; });
}

/// Proves the claim again where no dim relies on a requirement: from as few requirements as it can, and then from as
/// few assumptions.
class GroundsFinder {
public:
    GroundsFinder(AnalysisContext& context, Engine& unsimplified, Cond goal)
        : solver_(context.oracle().solver()), unsimplified_(unsimplified), all_(all_assumptions(context)), goal_(goal) {
        for (const Assumption& assumption : context.assumptions().all()) {
            const Cond stated = context.stated_in(unsimplified, assumption);
            assumed_.push_back(has_foreign_symbol(context, stated) ? assumption.condition : stated);
        }
    }

    std::optional<UsedRequirements> find() {
        Subset open;
        if (!suffices(all_, {}) && !settles_natively(all_, requirements_of(unsimplified_), open) &&
            !suffices(all_, open))
            return std::nullopt;
        const Subset required = minimal_subset(open, [&](const Subset& some) { return suffices(all_, some); });
        const Subset assumed = minimal_subset(all_, [&](const Subset& some) { return suffices(some, required); });
        // Where the solver left a step open, the search can't be relied on.
        if (undecided_ && !suffices(assumed, required)) return listed(unsimplified_, open, all_, false);
        return listed(unsimplified_, required, assumed, !undecided_);
    }

private:
    [[nodiscard]] Cond condition(std::size_t place) const { return unsimplified_.log().constraints()[place].condition; }

    [[nodiscard]] Conds assumed(const Subset& assumptions) const {
        Conds conditions;
        for (const std::size_t place : assumptions) {
            if (!assumed_[place].is_true()) conditions.push_back(assumed_[place]);
        }
        return conditions;
    }

    /// `open` gets the requirements that earlier ones don't imply, up to the one that settles the goal.
    bool settles_natively(const Subset& assumptions, const Subset& places, Subset& open) {
        const Facts::Scope scope(facts_);
        facts_.assume(assumed(assumptions));
        if (facts_.simplify(goal_).is_true()) return true;
        for (const std::size_t place : places) {
            if (solver_.budget().spent()) throw_undecided(solver_.budget().limit());
            if (facts_.simplify(condition(place)).is_true()) continue;
            open.push_back(place);
            if (!facts_.assume(condition(place)) || facts_.simplify(goal_).is_true()) return true;
        }
        return false;
    }

    bool suffices(const Subset& assumptions, const Subset& places) {
        if (Subset open; settles_natively(assumptions, places, open)) return true;
        Conds given = assumed(assumptions);
        for (const std::size_t place : places) given.push_back(condition(place));
        const Solution violation = solver_.any_with(given, !goal_);
        undecided_ = undecided_ || violation.status == Status::unknown;
        return violation.impossible();
    }

    Solver& solver_;
    Engine& unsimplified_;
    Subset all_;
    Conds assumed_;
    Cond goal_;
    Facts facts_;
    bool undecided_ = false;
};

std::optional<UsedRequirements> least_grounds(AnalysisContext& context, const std::function<Cond(Engine&)>& claim_in) {
    Engine& unsimplified = context.update_unsimplified();
    Cond goal = claim_in(unsimplified);
    // Its dims are right only within the ranges that its rules narrowed, which may take a requirement to show.
    for (const Assumption& granted : unsimplified.granted()) goal = goal && granted.condition;
    if (has_foreign_symbol(context, goal)) return std::nullopt;
    return GroundsFinder(context, unsimplified, goal).find();
}

}  // namespace

UsedRequirements grounds_of(AnalysisContext& context, const std::function<Cond(Engine&)>& claim_in) {
    std::optional<UsedRequirements> least;
    try {
        least = least_grounds(context, claim_in);
    } catch (const Undecided&) {
        least.reset();
    }
    return least ? *least
                 : listed(context.engine(), requirements_of(context.engine()), all_assumptions(context), false);
}

}  // namespace shapeproof::core

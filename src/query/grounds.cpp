#include "query/grounds.h"

#include <algorithm>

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

UsedRequirements listed(Engine& engine, const Subset& places, bool minimal) {
    UsedRequirements used{.minimal = minimal};
    for (const std::size_t place : places) used.requirements.push_back(&engine.log().constraints()[place]);
    return used;
}

/// Proves the claim again where no dim relies on a requirement, from as few requirements as it can.
class GroundsFinder {
public:
    GroundsFinder(Oracle& oracle, Engine& unsimplified, Cond goal)
        : solver_(oracle.solver()),
          unsimplified_(unsimplified),
          assumed_(oracle.assumptions().conditions()),
          goal_(goal) {}

    std::optional<UsedRequirements> find() {
        if (suffices({})) return listed(unsimplified_, {}, true);
        Subset open;
        if (!settles_natively(requirements_of(unsimplified_), open) && !suffices(open)) return std::nullopt;
        const Subset least = minimal_subset(open, [this](const Subset& some) { return suffices(some); });
        // Where the solver left a step open, the search can't be relied on.
        if (undecided_ && !suffices(least)) return listed(unsimplified_, open, false);
        return listed(unsimplified_, least, !undecided_);
    }

private:
    [[nodiscard]] Cond condition(std::size_t place) const { return unsimplified_.log().constraints()[place].condition; }

    /// `open` gets the requirements that earlier ones don't imply, up to the one that settles the goal.
    bool settles_natively(const Subset& places, Subset& open) {
        const Facts::Scope scope(facts_);
        facts_.assume(assumed_);
        for (const std::size_t place : places) {
            if (solver_.budget().spent()) throw_undecided(solver_.budget().limit());
            if (facts_.simplify(condition(place)).is_true()) continue;
            open.push_back(place);
            if (!facts_.assume(condition(place)) || facts_.simplify(goal_).is_true()) return true;
        }
        return false;
    }

    bool suffices(const Subset& places) {
        if (Subset open; settles_natively(places, open)) return true;
        Conds given = assumed_;
        for (const std::size_t place : places) given.push_back(condition(place));
        const Solution violation = solver_.any_with(given, !goal_);
        undecided_ = undecided_ || violation.status == Status::unknown;
        return violation.impossible();
    }

    Solver& solver_;
    Engine& unsimplified_;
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
    // The bounds of the other engine's symbols rely on requirements.
    const auto is_foreign = [&](const Atom* symbol) { return context.engine().origin_of(*symbol).node != absent; };
    const Symbols symbols = symbols_in({goal});
    if (std::any_of(symbols.begin(), symbols.end(), is_foreign)) return std::nullopt;
    return GroundsFinder(context.oracle(), unsimplified, goal).find();
}

}  // namespace

UsedRequirements grounds_of(AnalysisContext& context, const std::function<Cond(Engine&)>& claim_in) {
    std::optional<UsedRequirements> least;
    try {
        least = least_grounds(context, claim_in);
    } catch (const Undecided&) {
        least.reset();
    }
    return least ? *least : listed(context.engine(), requirements_of(context.engine()), false);
}

}  // namespace shapeproof::core

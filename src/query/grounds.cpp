#include "query/grounds.h"

#include <algorithm>

#include "solver/minimal.h"

namespace shapeproof::core {
namespace {

Subset requirements_of(Engine& engine) {
    Subset places;
    const std::vector<Obligation>& obligations = engine.ledger().obligations();
    for (std::size_t i = 0; i < obligations.size(); ++i) {
        if (obligations[i].kind == Obligation::Kind::required) places.push_back(i);
    }
    return places;
}

Grounds told(Session& session, Engine& engine, const Subset& used, bool minimal) {
    Grounds grounds{{Outcome::proved}, {}, minimal};
    Printer printer(Printer::LongParts::repeated);
    for (const std::size_t i : used)
        grounds.requirements.push_back(in_words(session.graph(), engine.ledger().obligations()[i], printer));
    return grounds;
}

/// Proves the claim again where no dim relies on a requirement, from as few requirements as it can.
class GroundsFinder {
public:
    GroundsFinder(Session& session, Engine& raw, Cond goal)
        : session_(session), raw_(raw), assumed_(session.assumed()), goal_(goal) {}

    std::optional<Grounds> find() {
        if (suffices({})) return told(session_, raw_, {}, true);
        Subset open;
        if (!settles_natively(requirements_of(raw_), open) && !suffices(open)) return std::nullopt;
        const Subset least = minimal_subset(open, [this](const Subset& some) { return suffices(some); });
        // Where the solver left a step open, the search can't be relied on.
        if (undecided_ && !suffices(least)) return told(session_, raw_, open, false);
        return told(session_, raw_, least, !undecided_);
    }

private:
    [[nodiscard]] Cond condition(std::size_t place) const { return raw_.ledger().obligations()[place].condition; }

    /// `open` gets the requirements that earlier ones don't imply, up to the one that settles the goal.
    bool settles_natively(const Subset& places, Subset& open) {
        const Facts::Scope scope(facts_);
        facts_.assume(assumed_);
        for (const std::size_t place : places) {
            if (session_.budget().spent()) throw_undecided(session_.budget().reason());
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
        const Solution breach = session_.solver().any_with(given, !goal_);
        undecided_ = undecided_ || breach.status == Status::unknown;
        return breach.impossible();
    }

    Session& session_;
    Engine& raw_;
    Conds assumed_;
    Cond goal_;
    Facts facts_;
    bool undecided_ = false;
};

std::optional<Grounds> least_grounds(Session& session, const std::function<Cond(Engine&)>& claim_in) {
    Engine& raw = session.raw_engine();
    Cond goal = claim_in(raw);
    // Its dims are right only within the ranges that its rules narrowed, which may take a requirement to show.
    for (const Assumption& granted : raw.granted()) goal = goal && granted.condition;
    // The bounds of the other engine's symbols rely on requirements.
    const auto is_foreign = [&](const Atom* symbol) { return session.engine().origin_of(*symbol).node != absent; };
    const Symbols symbols = symbols_in({goal});
    if (std::any_of(symbols.begin(), symbols.end(), is_foreign)) return std::nullopt;
    return GroundsFinder(session, raw, goal).find();
}

}  // namespace

Grounds grounds_of(Session& session, const std::function<Cond(Engine&)>& claim_in) {
    std::optional<Grounds> least;
    try {
        least = least_grounds(session, claim_in);
    } catch (const Undecided&) {
        least.reset();
    }
    return least ? *least : told(session, session.engine(), requirements_of(session.engine()), false);
}

}  // namespace shapeproof::core

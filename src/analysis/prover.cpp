#include "analysis/prover.h"

#include "analysis/verdict.h"

namespace shapeproof::core {
namespace {

Answer unknown(std::string reason) { return {Outcome::unknown, {}, std::move(reason)}; }

std::string first_of(const std::vector<Unknown>& unknowns) {
    return unknowns[0].place.node + ": " + unknowns[0].reason;
}

Answer decide(Session& session, Cond claim) {
    claim = session.engine().facts().simplify(claim);
    if (claim.is_true()) return {Outcome::proved};
    const Solution witness = session.witness();
    Conds given = session.size_conditions();
    for (const Obligation& obligation : session.engine().ledger().obligations()) {
        if (contents_of(claim).inputs_only()) break;
        if (obligation.kind == Obligation::Kind::required && !obligation.is_on_sizes())
            given.push_back(obligation.condition);
    }
    const Solution breach = session.solver().any_with(given, !claim, Effort::full, witness.point);
    if (breach.impossible()) return {Outcome::proved};
    if (!breach.found() || !witness.found()) return unknown(session.budget().reason());
    if (!contents_of(claim).inputs_only()) {
        const bool on_data = contents_of(claim).has(SymbolKind::data);
        return unknown(on_data ? "it depends on tensor contents" : "it depends on a size that is not known");
    }
    if (const std::vector<Unknown> unknowns = unknowns_of(session); !unknowns.empty()) {
        return unknown("it fails at sizes that are not known to run, because of " + first_of(unknowns));
    }
    given = session.size_conditions();
    given.push_back(!claim);
    const Solution least = session.solver().least(given);
    return {Outcome::refuted, sizes_at(session.symbols().inputs(), least.found() ? least.point : breach.point)};
}

}  // namespace

Answer prove(Session& session, const Term& claim) {
    std::optional<Cond> lowered;
    std::string reason;
    try {
        lowered = session.lower_cond(claim, session.engine());
    } catch (const Undecided& stop) {
        reason = stop.reason;
    }
    if (session.witness().impossible()) return {Outcome::vacuous, {}, "the graph runs at no size"};
    if (!lowered) {
        const std::vector<Unknown> unknowns = unknowns_of(session);
        return unknown(unknowns.empty() ? reason : reason + "; see " + first_of(unknowns));
    }
    try {
        return decide(session, *lowered);
    } catch (const Undecided& stop) {
        return unknown(stop.reason);
    }
}

}  // namespace shapeproof::core

#include "query/prover.h"

#include <unordered_map>

#include "query/data_conditions.h"
#include "query/data_requirements.h"
#include "dim/arithmetic.h"

namespace shapeproof::core {
namespace {

constexpr std::size_t most_remembered = 200'000;
constexpr std::size_t most_pooled = 32;

Answer unknown(std::string reason) { return {Outcome::unknown, {}, std::move(reason)}; }

std::string first_of(const std::vector<Unknown>& unknowns) {
    return unknowns[0].place.node + ": " + unknowns[0].reason;
}

/// The hash and the equality of terms that are written alike.
struct BySpelling {
    std::size_t operator()(const TermPtr& term) const {
        std::size_t hash = mix(static_cast<std::size_t>(term->kind), static_cast<std::uint64_t>(term->number));
        if (!term->text.empty()) hash = mix(hash, std::hash<std::string>()(term->text));
        for (const TermPtr& operand : term->operands) hash = mix(hash, (*this)(operand));
        return hash;
    }
    bool operator()(const TermPtr& a, const TermPtr& b) const { return same_term(*a, *b); }
};

}  // namespace

struct Prover::Memory {
    std::size_t revision = 0;
    DataRequirements on_data;
    std::optional<Solution> some_run;
    std::optional<std::vector<Unknown>> unknowns;
    /// Work that was cut short is done again.
    bool run_is_final = false;
    bool unknowns_are_final = false;
    /// Points that meet every requirement. Most false claims are false at one of them.
    std::vector<Evaluator> pool;
    std::unordered_map<TermPtr, Answer, BySpelling, BySpelling> by_term;
    std::unordered_map<const Formula*, Answer> by_formula;
};

Prover::Prover(Session& session) : session_(session) {}
Prover::~Prover() = default;

Prover::Memory& Prover::memory() {
    const std::size_t revision = session_.revision();
    memories_.resize(session_.scope_depth() + 1);
    std::unique_ptr<Memory>& memory = memories_.back();
    if (!memory || memory->revision != revision)
        memory = std::make_unique<Memory>(Memory{revision, {session_, session_.engine()}});
    return *memory;
}

const Conds& Prover::on_data() { return memory().on_data.conditions(); }

bool Prover::has_several_switches() { return memory().on_data.has_several_switches(); }

const std::vector<Unknown>& Prover::unknowns() {
    Memory& known = memory();
    if (!known.unknowns || !known.unknowns_are_final) {
        known.unknowns = unknowns_of(session_);
        known.unknowns_are_final = !session_.budget().interrupted();
    }
    return *known.unknowns;
}

const Solution& Prover::some_run() {
    Memory& known = memory();
    if (known.some_run && known.run_is_final) return *known.some_run;
    Solution run = session_.witness();
    if (run.found()) {
        run = known.on_data.met_at(run.point, Effort::quick);
        if (!run.found()) run = session_.solver().any(joined(session_.size_conditions(), on_data()), Effort::quick);
    }
    known.run_is_final = !session_.budget().interrupted();
    if (run.found() && known.run_is_final) known.pool.emplace_back(run.point);
    return known.some_run.emplace(std::move(run));
}

Solution Prover::breach(Cond claim, Effort effort) {
    claim = session_.engine().facts().simplify(claim);
    if (claim.is_true() || some_run().impossible()) return {Status::unsatisfiable};
    std::vector<Evaluator>& pool = memory().pool;
    for (Evaluator& run : pool) {
        if (run.truth(claim) == false) return {Status::satisfiable, run.point()};
    }
    if (!contents_of(claim).inputs_only())
        return session_.solver().any_with(joined(session_.size_conditions(), on_data()), !claim, effort);
    Solution found = search(claim, effort);
    if (found.found() && pool.size() < most_pooled) pool.emplace_back(found.point);
    return found;
}

Solution Prover::search(Cond claim, Effort effort) {
    Solver& solver = session_.solver();
    const Solution witness = session_.witness();
    const Solution on_sizes = solver.any_with(session_.size_conditions(), !claim, effort, witness.point);
    if (!on_sizes.found()) return {on_sizes.status};
    if (!witness.found()) return {};
    const Conds breaking = joined(session_.size_conditions(), Conds{!claim});
    const Solution least = effort == Effort::full ? solver.least(breaking) : Solution{};
    Solution run = memory().on_data.met_at(least.found() ? least.point : on_sizes.point, effort);
    if (run.found()) return run;
    // No contents may get through at those sizes.
    const Conds all = joined(breaking, on_data());
    return effort == Effort::full ? solver.least(all) : solver.any(all, effort);
}

Solution Prover::counterexample(Cond claim) { return memory().on_data.untied(breach(claim, Effort::full), !claim); }

Answer Prover::answer(Cond claim) {
    const Solution found = breach(claim, Effort::full);
    if (found.impossible()) return {Outcome::proved};
    if (!found.found()) return unknown(session_.budget().reason());
    if (const Contents contents = contents_of(claim); !contents.inputs_only()) {
        return unknown(contents.has(SymbolKind::data) ? "it depends on tensor contents"
                                                      : "it depends on a size that is not known");
    }
    if (!unknowns().empty())
        return unknown("it fails at sizes that are not known to run, because of " + first_of(unknowns()));
    const Solution sure = memory().on_data.untied(found, !claim);
    if (!sure.found())
        return unknown(
            "it fails at sizes that run only if contents steer several branches, whose conditions may be tied");
    return {Outcome::refuted, sizes_at(session_.symbols().inputs(), sure.point)};
}

Answer Prover::decide(Cond claim) {
    if (some_run().impossible()) {
        return {Outcome::vacuous,
                {},
                session_.witness().impossible() ? "the graph runs at no size" : "no tensor contents let the graph run"};
    }
    claim = session_.engine().facts().simplify(claim);
    if (claim.is_true()) return {Outcome::proved};
    auto& answers = memory().by_formula;
    if (const auto known = answers.find(claim.formula()); known != answers.end()) return known->second;
    Answer result = answer(claim);
    if (answers.size() >= most_remembered) answers.clear();
    if (!session_.budget().interrupted()) answers.emplace(claim.formula(), result);
    return result;
}

Answer Prover::answer(const Term& claim) {
    Cond lowered;
    try {
        lowered = session_.lower_cond(claim, session_.engine());
    } catch (const Undecided& stop) {
        if (some_run().impossible()) return decide(true);
        return unknown(stop.reason + (unknowns().empty() ? "" : "; see " + first_of(unknowns())));
    }
    return decide(lowered);
}

Answer Prover::prove(const TermPtr& claim) {
    try {
        auto& answers = memory().by_term;
        if (const auto known = answers.find(claim); known != answers.end()) return known->second;
        Answer result = answer(*claim);
        if (answers.size() >= most_remembered) answers.clear();
        if (!session_.budget().interrupted()) answers.emplace(claim, result);
        return result;
    } catch (const Undecided& stop) {
        return unknown(stop.reason);
    }
}

}  // namespace shapeproof::core

#include "query/prover.h"

#include <unordered_map>
#include <utility>

#include "dim/arithmetic.h"

namespace shapeproof::core {
namespace {

using Why = Proof::Why;

constexpr std::size_t most_remembered = 200'000;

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
    /// An edit may change what a term says, though no requirement changes.
    std::size_t graph_revision = 0;
    std::unordered_map<TermPtr, Proof, BySpelling, BySpelling> by_term;
    std::unordered_map<const Formula*, Proof> by_formula;
};

Prover::Prover(AnalysisContext& context) : context_(context), oracle_(context.oracle()) {}
Prover::~Prover() = default;

Prover::Memory& Prover::memory() {
    const std::size_t revision = oracle_.revision();
    memories_.resize(context_.assumptions().scope_depth() + 1);
    std::unique_ptr<Memory>& memory = memories_.back();
    if (!memory || memory->revision != revision) memory = std::make_unique<Memory>(Memory{revision});
    const std::size_t graph_revision = revision_of(context_.graph());
    if (std::exchange(memory->graph_revision, graph_revision) != graph_revision) memory->by_term = {};
    return *memory;
}

Proof Prover::answer(Cond claim) {
    const Solution found = oracle_.find_violation(claim, quotas::proof);
    if (found.impossible()) return {Outcome::proved};
    if (!found.found()) {
        const Limit limit = context_.budget().limit(found.limit);
        return {.why = Why::stopped, .stop = {words_for(limit), limit}};
    }
    if (const ExpressionSummary summary = summary_of(claim); !summary.inputs_only())
        return {.why = summary.has(SymbolKind::data) ? Why::on_contents : Why::on_unknown_size};
    if (!oracle_.gaps().empty()) return {.why = Why::may_not_run, .gap = oracle_.gaps()[0]};
    const Solution sure = oracle_.on_data().untied(found, joined(oracle_.size_conditions(), Conds{!claim}));
    if (!sure.found()) return {.why = Why::tied_branches};
    return {.outcome = Outcome::refuted, .counterexample = sure.point};
}

Proof Prover::decide(Cond claim) {
    if (context_.assumptions().is_dead()) return {Outcome::vacuous, Why::dead_scope};
    if (oracle_.never_runs())
        return {Outcome::vacuous, oracle_.witness().impossible() ? Why::no_size_runs : Why::no_contents_run};
    claim = oracle_.engine().facts().simplify(claim);
    if (claim.is_true()) return {Outcome::proved};
    auto& proofs = memory().by_formula;
    if (const auto known = proofs.find(claim.formula()); known != proofs.end()) return known->second;
    Proof result = answer(claim);
    if (proofs.size() >= most_remembered) proofs.clear();
    if (!context_.budget().interrupted()) proofs.emplace(claim.formula(), result);
    return result;
}

Proof Prover::answer(const Term& claim) {
    Cond lowered;
    try {
        lowered = context_.names().lower_cond(claim, oracle_.engine());
    } catch (const Undecided& stop) {
        if (oracle_.never_runs()) return decide(true);
        Proof stopped{.why = Why::stopped, .stop = stop};
        if (!oracle_.gaps().empty()) stopped.gap = oracle_.gaps()[0];
        return stopped;
    }
    return decide(lowered);
}

Proof Prover::prove(const TermPtr& claim) {
    try {
        context_.update();
        auto& proofs = memory().by_term;
        if (const auto known = proofs.find(claim); known != proofs.end()) return known->second;
        Proof result = answer(*claim);
        if (proofs.size() >= most_remembered) proofs.clear();
        if (!context_.budget().interrupted()) proofs.emplace(claim, result);
        return result;
    } catch (const Undecided& stop) {
        return {.why = Why::stopped, .stop = stop};
    }
}

}  // namespace shapeproof::core

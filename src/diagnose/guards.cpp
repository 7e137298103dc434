#include "diagnose/guards.h"

#include <algorithm>

#include "diagnose/findings.h"
#include "op/dialect.h"

namespace shapeproof::core {

namespace {

/// Keeps a guard's conditions on sizes from the engine.
class GuardListener final : public Statements {
public:
    GuardListener(Statements& next, GuardReview::Guard& guard) : next_(next), guard_(guard) {}

    void state(Statement kind, Cond condition, Phrase phrase, std::initializer_list<Dim> shown) override {
        if (kind != Statement::required || !summary_of(condition).inputs_only())
            return next_.state(kind, condition, phrase, shown);
        guard_.conditions.push_back(condition);
    }
    void require_of_contents(const Tensor& tensor, Phrase phrase) override {
        next_.require_of_contents(tensor, phrase);
    }
    void inexact(std::string_view /*reason*/, Cond /*where*/) override { guard_.is_exact = false; }
    void take_for_granted(std::string_view what) override { next_.take_for_granted(what); }
    void narrow(Dim symbol, Int greatest, std::string_view reason) override { next_.narrow(symbol, greatest, reason); }

private:
    Statements& next_;
    GuardReview::Guard& guard_;
};

}  // namespace

bool GuardReview::applies_to(AnalysisContext& context) {
    const auto is_gate = [](const Operator& op) { return traits_of(op).gate != Gate::none; };
    const std::size_t own_assumptions = context.symbols().assumptions().size() + context.engine().granted().size();
    return !context.graph().ranges.empty() && std::ranges::any_of(context.graph().operators, is_gate) &&
           !context.symbols().has_given_any() && context.assumptions().all().size() <= own_assumptions;
}

GuardReview::GuardReview(AnalysisContext& usual)
    : graph_(usual.graph()), context_(graph_, settings_from(usual.settings()), usual.budget()) {
    context_.symbols().widen_declared_ranges();
    context_.update();
}

EngineSettings GuardReview::settings_from(EngineSettings usual) {
    usual.find_rule = [this, find_rule = usual.find_rule](const Operator& callee) -> AnyRule {
        AnyRule rule = find_rule(callee);
        if (!rule || traits_of(callee).gate == Gate::none) return rule;
        return [this, rule](Op& op) { run_gate(rule, op); };
    };
    return usual;
}

Gate GuardReview::gate_at(NodeId node) const { return traits_of(graph_.operators[graph_.nodes[node].op]).gate; }

void GuardReview::run_gate(const AnyRule& rule, Op& op) {
    const std::size_t position = engine().position();
    const NodeId node = graph_.blocks[0].nodes[position];
    // One in a subgraph or in a case holds only there, so it counts as an op.
    if (gate_at(node) == Gate::none || engine().log().depth() > 0) return rule(op);
    Guard& guard = guards_[position] = {node, position};
    GuardListener listener(*op.parts().statements, guard);
    OpParts parts = op.parts();
    parts.statements = &listener;
    Op heard = op.with(parts);
    const std::size_t said = engine().log().constraints().size();
    try {
        rule(heard);
    } catch (...) {
        guard.is_exact = false;
        throw;
    }
    guard.is_exact =
        guard.is_exact && (gate_at(node) == Gate::assertion || engine().log().constraints().size() == said);
}

Solution GuardReview::solve(const Conds& conditions) {
    if (quota_.questions == 0 || quota_.z3_calls == 0) return {};
    --quota_.questions;
    Solver& solver = context_.oracle().solver();
    const std::size_t before = solver.z3_calls();
    Solution found = solver.any(joined(context_.assumptions().conditions(), conditions), quota_.effort);
    quota_.z3_calls -= std::min(quota_.z3_calls, solver.z3_calls() - before);
    return found;
}

std::vector<GuardReview::Idle> GuardReview::idle() {
    quota_ = quotas::guards;
    Conds ranges;
    for (const auto& [position, guard] : guards_) {
        if (gate_at(guard.node) == Gate::range) ranges = joined(std::move(ranges), guard.conditions);
    }
    std::vector<Idle> found;
    for (const auto& [position, guard] : guards_) {
        if (gate_at(guard.node) != Gate::guard || !guard.is_exact || found.size() >= most_findings_of_a_kind) continue;
        const Cond holds = all_of(guard.conditions);
        // The range was then made from this guard.
        if (std::ranges::any_of(ranges, [&](Cond bound) { return bound.is(holds); })) continue;
        if (holds.is_true() || solve(joined(ranges, Conds{!holds})).impossible())
            found.push_back({&guard, !holds.is_true() && !ranges.empty() && !solve({!holds}).impossible()});
    }
    return found;
}

std::vector<GuardReview::Strict> GuardReview::strict() {
    quota_ = quotas::guards;
    std::vector<Strict> found;
    Oracle& oracle = context_.oracle();
    if (!oracle.gaps().empty() || !oracle.witness().found()) return found;
    // One that refuses only what those reported do is the same mistake again.
    Cond reported = true;
    for (const auto& [position, guard] : guards_) {
        const Cond holds = all_of(guard.conditions);
        if (holds.is_true() || !guard.is_exact || found.size() >= most_findings_of_a_kind) continue;
        Solution run = oracle.example(reported && !holds, quota_);
        if (!run.found()) continue;
        found.push_back({&guard, std::move(run.point)});
        reported = reported && holds;
    }
    return found;
}

std::vector<GuardReview::Missing> GuardReview::missing() {
    quota_ = quotas::guards;
    std::vector<Missing> found;
    Conds passed;
    for (const auto& [position, guard] : guards_) {
        if (!guard.is_exact) return found;
        passed = joined(std::move(passed), guard.conditions);
    }
    Conds usual_sizes;
    for (const DeclaredRange& range : graph_.ranges) {
        const std::optional<Dim> symbol = context_.symbols().find(std::string(range.symbol));
        if (symbol) usual_sizes.push_back(within(*symbol, range.values));
    }
    for (const Constraint* requirement : engine().log().on_sizes()) {
        if (found.size() >= most_findings_of_a_kind) break;
        const Conds failing = joined(passed, Conds{!requirement->condition});
        passed.push_back(requirement->condition);
        Solution sizes = solve(failing);
        if (!sizes.found()) continue;
        if (Solution usual = solve(joined(failing, usual_sizes)); usual.found()) sizes = std::move(usual);
        found.push_back({requirement, std::move(sizes.point)});
    }
    return found;
}

}  // namespace shapeproof::core

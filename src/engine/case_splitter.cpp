#include "engine/case_splitter.h"

#include <algorithm>

#include "engine/node_run.h"
#include "graph/limits.h"
#include "op/reasons.h"

namespace shapeproof::core {
namespace {

using Kind = Constraint::Kind;

/// The input sizes decide it, on each trip of the loops around it.
bool is_on_sizes(Cond condition) {
    const ExpressionSummary summary = summary_of(condition);
    return !summary.has(SymbolKind::data) && !summary.has(SymbolKind::unknown);
}

Cond part_on_sizes(Cond whole) {
    Conds parts = conjuncts_of(whole);
    std::erase_if(parts, [](Cond part) { return !is_on_sizes(part); });
    return all_of(parts);
}

bool follows_from(Cond premise, Cond conclusion, Facts& facts) {
    const Facts::Scope scope(facts);
    return !facts.assume(premise) || facts.simplify(conclusion).is_true();
}

}  // namespace

bool CaseSplitter::apply(const AnyRule& rule) {
    const bool runs = attempt(rule);
    if (path_.decisions.empty()) return runs;
    std::vector<Outcome> outcomes;
    outcomes.push_back(close_path(!runs));
    while (!pending_.empty()) {
        path_ = std::move(pending_.back());
        pending_.pop_back();
        symbols_used_ = 0;
        const bool feasible =
            std::all_of(path_.decisions.begin(), path_.decisions.end(), [&](Cond c) { return log_.open(c); });
        if (feasible) outcomes.push_back(close_path(!attempt(rule)));
        while (log_.depth() > base_depth_) log_.close();
    }
    try {
        return merge(outcomes);
    } catch (const Failed&) {
        return false;
    } catch (const Undecided& stop) {
        op_.inexact(stop.reason, true);
        engine_.set_results(node_, engine_.table().unknown());
        return true;
    }
}

bool CaseSplitter::attempt(const AnyRule& rule) {
    engine_.set_results(node_, engine_.table().unknown());
    try {
        try {
            rule(op_);
            engine_.note_end_of_rule(true);
        } catch (const Undecided& stop) {
            engine_.note_end_of_rule(false);
            const bool follows_on = stop.reason == &unknown_rank[0] && log_.has_unknown();
            if (stop.reason != &already_reported[0] && !follows_on) op_.inexact(stop.reason, true);
        }
        run_.flow().leave_loops(false);
        return true;
    } catch (const Failed&) {
        engine_.note_end_of_rule(false);
        const bool certain = run_.flow().are_loops_entered();
        run_.flow().leave_loops(true);
        if (!certain) op_.inexact("the loop's body fails, and it is not known whether it is entered", true);
        return !certain;
    }
}

CaseSplitter::Outcome CaseSplitter::close_path(bool failed) {
    Outcome outcome{.failed = failed};
    for (const ValueId output : node_.outputs)
        outcome.results.push_back(output != absent ? &engine_.stored(output) : nullptr);
    while (log_.depth() > base_depth_) {
        // What an outer scope holds was said before the inner one opened.
        const std::size_t inner = outcome.constraints.size();
        const Cond decision = path_.decisions[log_.depth() - base_depth_ - 1];
        std::vector<Constraint> said = log_.close();
        try {
            outcome.guard = decision && outcome.guard;
            for (std::size_t i = 0; i < inner; ++i)
                outcome.constraints[i].condition = implies(decision, outcome.constraints[i].condition);
        } catch (const Undecided& stop) {
            outcome.constraints = {run_.constraint(Kind::exact, false, stop.reason)};
            std::fill(outcome.results.begin(), outcome.results.end(), nullptr);
        }
        outcome.constraints.insert(outcome.constraints.begin(), said.begin(), said.end());
    }
    return outcome;
}

CaseSplitter::SizeNeeds CaseSplitter::size_needs_of(const Outcome& outcome) {
    SizeNeeds needs{.guard = part_on_sizes(outcome.guard)};
    needs.all = needs.guard;
    const Facts::Scope scope(facts_);
    facts_.assume(outcome.guard);
    for (const Constraint& said : outcome.constraints) {
        if (said.kind != Kind::required) continue;
        const Cond need = part_on_sizes(facts_.simplify(said.condition));
        if (need.is_true()) continue;
        needs.each.emplace_back(&said, need);
        needs.all = needs.all && need;
    }
    return needs;
}

void CaseSplitter::require_that_some_case_runs(const std::vector<Outcome>& outcomes) {
    const auto has_requirement_on_data = [](const Outcome& outcome) {
        return !is_on_sizes(outcome.guard) &&
               std::ranges::count(outcome.constraints, Kind::required, &Constraint::kind);
    };
    if (std::ranges::none_of(outcomes, has_requirement_on_data)) return;
    // A case that can run has the more telling requirements, so it takes the blame.
    std::vector<SizeNeeds> cases;
    for (const bool failed : {false, true}) {
        for (const Outcome& outcome : outcomes) {
            if (outcome.failed == failed) cases.push_back(size_needs_of(outcome));
        }
    }
    const auto require = [&](const Constraint& said, Cond condition) {
        if (engine_.budget().expired()) throw_undecided(Limit::time);
        Constraint common = said;
        common.condition = condition;
        common.text += fails_elsewhere;
        log_.add(std::move(common));
    };
    // What both sides of a branch need comes first, so that each such clause keeps its own node.
    for (std::size_t side = 0; cases.size() == 2 && side < 2; ++side) {
        for (const auto& [said, need] : cases[side].each) {
            if (cases[side].guard.is_true() && follows_from(cases[1 - side].all, need, facts_)) require(*said, need);
        }
    }
    for (const SizeNeeds& blamed : cases) {
        Cond excused = !blamed.guard;
        for (const SizeNeeds& other : cases) {
            if (&other != &blamed) excused = excused || other.all;
        }
        for (const auto& [said, need] : blamed.each) require(*said, excused || need);
        if (blamed.guard.is_true()) return;
    }
}

bool CaseSplitter::merge(std::vector<Outcome>& outcomes) {
    require_that_some_case_runs(outcomes);
    for (Outcome& outcome : outcomes) {
        for (Constraint& said : outcome.constraints) {
            if (engine_.budget().expired()) throw_undecided(Limit::time);
            log_.add(std::move(said));
        }
    }
    std::erase_if(outcomes, [](const Outcome& outcome) { return outcome.failed; });
    if (outcomes.empty()) return false;
    for (std::size_t i = 0; i < node_.outputs.size(); ++i) {
        if (node_.outputs[i] == absent) continue;
        std::vector<Case> cases;
        for (const Outcome& outcome : outcomes) cases.push_back({outcome.guard, outcome.results[i]});
        const bool lost =
            std::any_of(cases.begin(), cases.end(), [](const Case& option) { return option.value == nullptr; });
        engine_.set_value(node_.outputs[i], lost ? engine_.table().unknown() : engine_.table().merged(cases, facts_));
    }
    return true;
}

bool CaseSplitter::branch(Cond condition) {
    const Cond open = facts_.simplify(condition);
    if (open.formula() == nullptr) return open.is_true();
    const Cond opposite = !open;
    for (const Cond decision : path_.decisions) {
        const Cond now = decision.is(open) || decision.is(opposite) ? decision : facts_.simplify(decision);
        if (now.is(open) || now.is(opposite)) return now.is(open);
    }
    if (log_.depth() != base_depth_ + path_.decisions.size())
        op_.give_up("the rank of a value in a loop changes with the sizes");
    if (++paths_ > limits::cases) op_.give_up("the node passes the limit on cases");
    if (!log_.open(open)) return false;
    Path other = path_;
    other.symbols.resize(symbols_used_);
    other.decisions.push_back(opposite);
    pending_.push_back(std::move(other));
    path_.decisions.push_back(open);
    return true;
}

const Tensor& CaseSplitter::resolved(const ValueInfo& stored) {
    const ValueInfo* value = engine_.table().simplified(stored, facts_);
    if (engine_.is_unreached(*value)) throw Failed{};
    if (value->cases.empty()) return value->tensor;
    const auto taken = std::find_if(value->cases.begin(), value->cases.end() - 1,
                                    [&](const Case& option) { return branch(option.condition); });
    return engine_.table().simplified(*taken->value, facts_)->tensor;
}

Dim CaseSplitter::fresh(SymbolKind kind, Dim lo, Dim hi, std::string_view reason) {
    const std::size_t next = symbols_used_++;
    if (next == path_.symbols.size()) {
        return path_.symbols.emplace_back(Fresh{kind, lo, hi, engine_.fresh(kind, lo, hi, id_, reason)}).symbol;
    }
    Fresh& made = path_.symbols[next];
    const bool same = made.kind == kind && simplify(made.lo).is(simplify(lo)) && simplify(made.hi).is(simplify(hi));
    if (!same) made = {kind, lo, hi, engine_.fresh(kind, lo, hi, id_, reason)};
    return made.symbol;
}

}  // namespace shapeproof::core

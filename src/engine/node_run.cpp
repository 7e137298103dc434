#include "engine/node_run.h"

#include <algorithm>

#include "op/reasons.h"

namespace shapeproof::core {
namespace {

using Kind = Obligation::Kind;

/// The input sizes decide it, on each trip of the loops around it.
bool is_on_sizes(Cond condition) {
    const Contents contents = contents_of(condition);
    return !contents.has(SymbolKind::data) && !contents.has(SymbolKind::unknown);
}

/// Drops the scopes that were opened during its life, and all that was said in them.
class Trial {
public:
    explicit Trial(Ledger& ledger) : ledger_(ledger), depth_(ledger.depth()) { ledger.open(true); }
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial() {
        while (ledger_.depth() > depth_) ledger_.close();
    }

private:
    Ledger& ledger_;
    std::size_t depth_;
};

}  // namespace

NodeRun::NodeRun(Engine& engine, NodeId id)
    : Op(engine.graph_.nodes[id], engine.graph_.operators[engine.graph_.nodes[id].op]),
      engine_(engine),
      ledger_(engine.ledger_),
      facts_(engine.facts()),
      id_(id),
      node_(engine.graph_.nodes[id]),
      base_depth_(ledger_.depth()) {}

bool NodeRun::apply(const AnyRule& rule) {
    const bool runs = attempt(rule);
    if (path_.decisions.empty()) return runs;
    std::vector<Outcome> outcomes;
    outcomes.push_back(close_path(!runs));
    while (!pending_.empty()) {
        path_ = std::move(pending_.back());
        pending_.pop_back();
        symbols_used_ = 0;
        const bool feasible =
            std::all_of(path_.decisions.begin(), path_.decisions.end(), [&](Cond c) { return ledger_.open(c); });
        if (feasible) outcomes.push_back(close_path(!attempt(rule)));
        while (ledger_.depth() > base_depth_) ledger_.close();
    }
    try {
        return merge(outcomes);
    } catch (const Failed&) {
        return false;
    } catch (const Undecided& stop) {
        inexact(stop.reason, true);
        engine_.set_results(node_, engine_.store_.unknown());
        return true;
    }
}

bool NodeRun::attempt(const AnyRule& rule) {
    engine_.set_results(node_, engine_.store_.unknown());
    try {
        try {
            rule(*this);
        } catch (const Undecided& stop) {
            const bool follows_on = stop.reason == &unknown_rank[0] && ledger_.has_unknown();
            if (stop.reason != &already_reported[0] && !follows_on) inexact(stop.reason, true);
        }
        leave_loops(false);
        return true;
    } catch (const Failed&) {
        const bool certain =
            std::all_of(loops_.begin(), loops_.end(), [](const OpenLoop& loop) { return loop.entered; });
        leave_loops(true);
        if (!certain) inexact("the loop's body fails, and it is not known whether it is entered", true);
        return !certain;
    }
}

void NodeRun::leave_loops(bool failed) {
    while (!loops_.empty()) {
        try {
            end_loop();
        } catch (const Failed&) {
            if (!failed) throw;
        }
    }
}

NodeRun::Outcome NodeRun::close_path(bool failed) {
    Outcome outcome{.failed = failed};
    for (const ValueId output : node_.outputs)
        outcome.results.push_back(output != absent ? engine_.values_[output] : nullptr);
    while (ledger_.depth() > base_depth_) {
        // What an outer scope holds was said before the inner one opened.
        const std::size_t inner = outcome.obligations.size();
        const Cond decision = path_.decisions[ledger_.depth() - base_depth_ - 1];
        std::vector<Obligation> said = ledger_.close();
        try {
            outcome.guard = decision && outcome.guard;
            for (std::size_t i = 0; i < inner; ++i)
                outcome.obligations[i].condition = implies(decision, outcome.obligations[i].condition);
        } catch (const Undecided& stop) {
            outcome.obligations = {obligation(Kind::exact, false, stop.reason)};
            std::fill(outcome.results.begin(), outcome.results.end(), nullptr);
        }
        outcome.obligations.insert(outcome.obligations.begin(), said.begin(), said.end());
    }
    return outcome;
}

bool NodeRun::merge(std::vector<Outcome>& outcomes) {
    // Sizes at which every case of a data-dependent branch fails are no matter of data.
    Cond somewhere = false;
    const Obligation* example = nullptr;
    for (const Outcome& outcome : outcomes) {
        if (is_on_sizes(outcome.guard)) continue;
        for (const Obligation& said : outcome.obligations)
            example = example == nullptr && said.kind == Kind::required ? &said : example;
    }
    for (const Outcome& outcome : outcomes) {
        if (example == nullptr) break;
        const auto on_sizes = [](Cond whole) {
            Conds parts = conjuncts_of(whole);
            std::erase_if(parts, [](Cond part) { return !is_on_sizes(part); });
            return all_of(parts);
        };
        Cond needs = on_sizes(outcome.guard);
        const Facts::Scope scope(facts_);
        facts_.assume(outcome.guard);
        for (const Obligation& said : outcome.obligations) {
            if (said.kind == Kind::required) needs = needs && on_sizes(facts_.simplify(said.condition));
        }
        somewhere = somewhere || needs;
    }
    if (example != nullptr) {
        Obligation common = *example;
        common.condition = somewhere;
        ledger_.add(std::move(common));
    }

    for (Outcome& outcome : outcomes) {
        for (Obligation& said : outcome.obligations) {
            if (engine_.budget_.expired()) throw_undecided(engine_.budget_.reason());
            ledger_.add(std::move(said));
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
        engine_.values_[node_.outputs[i]] = lost ? engine_.store_.unknown() : engine_.store_.merged(cases, facts_);
    }
    return true;
}

bool NodeRun::branch(Cond condition) {
    const Cond open = facts_.simplify(condition);
    if (open.formula() == nullptr) return open.is_true();
    const Cond opposite = !open;
    for (const Cond decision : path_.decisions) {
        const Cond now = decision.is(open) || decision.is(opposite) ? decision : facts_.simplify(decision);
        if (now.is(open) || now.is(opposite)) return now.is(open);
    }
    if (ledger_.depth() != base_depth_ + path_.decisions.size())
        give_up("the rank of a value in a loop changes with the sizes");
    if (++paths_ > limits::cases) give_up("the node passes the limit on cases");
    if (!ledger_.open(open)) return false;
    Path other = path_;
    other.symbols.resize(symbols_used_);
    other.decisions.push_back(opposite);
    pending_.push_back(std::move(other));
    path_.decisions.push_back(open);
    return true;
}

const Tensor& NodeRun::resolved(const Known& stored) {
    const Known* value = engine_.store_.simplified(stored, facts_);
    if (engine_.is_unreached(*value)) throw Failed{};
    if (value->cases.empty()) return value->tensor;
    const auto taken = std::find_if(value->cases.begin(), value->cases.end() - 1,
                                    [&](const Case& option) { return branch(option.condition); });
    return engine_.store_.simplified(*taken->value, facts_)->tensor;
}

void NodeRun::enter(BlockId block, const List<Tensor>& arguments) {
    const Block& body = engine_.graph_.blocks[block];
    require(body.inputs.size() == arguments.size(), "the subgraph takes {} inputs, but gets {}", body.inputs.size(),
            arguments.size());
    constexpr std::size_t visits_per_node = 32;
    constexpr std::size_t spare_visits = 100'000;
    engine_.visits_ += body.nodes.size() + 1;
    if (engine_.visits_ > (visits_per_node * engine_.graph_.nodes.size()) + spare_visits)
        give_up("the subgraphs pass the limit on repeated analysis");
    if (engine_.budget_.expired()) give_up(engine_.budget_.reason());
    for (Int i = 0; i < arguments.count(); ++i) {
        Tensor argument = arguments[i];
        settle_origin(argument);
        engine_.values_[body.inputs[static_cast<std::size_t>(i)]] = engine_.store_.intern(std::move(argument), facts_);
    }
    engine_.run_block(block, true);
}

List<Tensor> NodeRun::run(BlockId block, const List<Tensor>& arguments) {
    Obligation entry = obligation(Kind::skipped, false, {});
    entry.block = block;
    ledger_.add(std::move(entry));
    enter(block, arguments);
    std::vector<const Known*> values;
    for (const ValueId result : engine_.graph_.blocks[block].outputs)
        values.push_back(result != absent ? &engine_.stored(result) : engine_.store_.unknown());
    if (arguments.empty() && loops_.empty()) values = path_.results.try_emplace(block, values).first->second;
    List<Tensor> results;
    for (const Known* value : values) results.push_back(resolved(*value));
    return results;
}

std::optional<List<Tensor>> NodeRun::try_out(BlockId block, const List<Tensor>& arguments) {
    const Trial trial(ledger_);
    List<Tensor> results;
    try {
        enter(block, arguments);
    } catch (const Failed&) {
        return std::nullopt;
    } catch (const Undecided& stop) {
        // The reason was said within the trial, which forgets it.
        throw_undecided(stop.reason == &already_reported[0] ? "the subgraphs pass a limit on their analysis"
                                                            : stop.reason);
    }
    for (const ValueId result : engine_.graph_.blocks[block].outputs)
        results.push_back(result != absent ? engine_.value(result).tensor : Tensor());
    return results;
}

Dim NodeRun::begin_loop(Dim trips) {
    const OpenLoop loop{ledger_.depth(),
                        engine_.fresh(SymbolKind::trip, 0, trips - 1, id_, "it changes from trip to trip of a loop"),
                        trips, proves(trips >= 1)};
    // With no trip, the scope only serves to drop what is said.
    if (!ledger_.open(trips >= 1)) ledger_.open(true);
    loops_.push_back(loop);
    return loop.trip;
}

void NodeRun::end_loop() {
    const OpenLoop loop = loops_.back();
    loops_.pop_back();
    while (ledger_.depth() > loop.depth + 1) ledger_.close();
    for (Obligation& said : ledger_.close()) {
        try {
            for (Obligation& instance : on_every_trip(std::move(said), *atom_of(loop.trip), loop.trips))
                ledger_.add(std::move(instance));
        } catch (const Undecided& stop) {
            inexact(stop.reason, true);
        }
    }
}

}  // namespace shapeproof::core

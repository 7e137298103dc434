#include "query/analysis_context.h"

#include "engine/replay.h"
#include "shapeproof/error.h"

namespace shapeproof::core {

AnalysisContext::AnalysisContext(const Graph& graph, EngineSettings settings, Budget budget, bool z3_alone)
    : graph_(graph),
      settings_(std::move(settings)),
      budget_(std::move(budget)),
      solver_(budget_, z3_alone),
      engine_(graph, symbols_, settings_, budget_, Simplification::by_earlier_requirements) {}

bool AnalysisContext::take_edits() {
    // The symbols of other passes would take the numbers that a fresh analysis gives to those of nodes.
    while (!has_fact_on_nodes_ && symbols_.newest() != nullptr && !engine_.has_made(*symbols_.newest())) {
        unsimplified_.reset();
        symbols_.forget_newest(*symbols_.newest());
    }
    if (engine_.takes_as_growth()) return true;
    if (has_fact_on_nodes_ || !symbols_.has_same_choices(graph_)) return false;
    unsimplified_.reset();
    assumptions_.lift_scopes();
    note_assumptions();
    // A scope's fact was simplified by the facts of its time.
    return Replay(engine_).run(assumptions_.scope_depth() == 0);
}

void AnalysisContext::note_assumptions() {
    for (; assumptions_noted_ < assumptions_.lasting_count(); ++assumptions_noted_)
        engine_.note_assumption(assumptions_.all()[assumptions_noted_].condition);
}

void AnalysisContext::read_inputs() {
    symbols_.read_inputs(graph_);
    while (declared_taken_ < symbols_.assumptions().size()) assumptions_.add(symbols_.assumptions()[declared_taken_++]);
}

void AnalysisContext::run_rules() {
    if (!engine_.is_current()) {
        // No node is ever analysed under a scope's fact.
        assumptions_.lift_scopes();
        read_inputs();
        note_assumptions();
        engine_.advance();
        while (granted_taken_ < engine_.granted().size()) assumptions_.add(engine_.granted()[granted_taken_++]);
    }
    assumptions_.apply_scopes();
}

void AnalysisContext::update() {
    run_rules();
    assumptions_.check(solver_);
}

Engine& AnalysisContext::update_unsimplified() {
    run_rules();
    if (!unsimplified_) {
        // It knows no assumption either, so that one can be part of a conflict.
        unsimplified_ = std::make_unique<Engine>(graph_, symbols_, settings_, budget_, Simplification::none);
        for (const Assumption& granted : engine_.granted()) unsimplified_->log().grant(granted.condition);
    }
    if (!unsimplified_->is_current()) unsimplified_->advance();
    return *unsimplified_;
}

Cond AnalysisContext::stated_in(Engine& engine, const Assumption& assumption) {
    if (!assumption.fact) return assumption.condition;
    return &engine == &engine_ ? assumption.condition && assumption.on_data
                               : names_.lower_fact(*assumption.fact, engine);
}

Assumption AnalysisContext::assumption_from(const TermPtr& fact) {
    read_inputs();
    const std::string text = to_text(*fact);
    try {
        if (!engine_.is_current() && !names_.are_known_in(*fact)) run_rules();
        // A dim that the requirements have simplified would change what the fact says.
        Engine& plain = names_a_value(*fact) ? update_unsimplified() : engine_;
        // It may outlast the scopes that are open now, so lowering must not rely on them.
        assumptions_.lift_scopes();
        const Cond condition = names_.lower_fact(*fact, plain);
        has_fact_on_nodes_ = has_fact_on_nodes_ || !names_.are_of_inputs_in(*fact);
        if (summary_of(condition).inputs_only()) return {condition, text};
        const Cond on_data = names_.lower_fact(*fact, engine_);
        if (summary_of(on_data).has(SymbolKind::unknown) || summary_of(on_data).has(SymbolKind::trip))
            throw Error("the assumption " + text + " is about a size that is not known");
        Conds on_sizes = conjuncts_of(condition);
        std::erase_if(on_sizes, [](Cond part) { return !summary_of(part).inputs_only(); });
        return {.condition = all_of(on_sizes), .text = text, .on_data = on_data, .fact = fact};
    } catch (const Undecided& stop) {
        throw Error("the assumption " + text + " can't be used: " + stop.reason);
    }
}

}  // namespace shapeproof::core

#include <algorithm>

#include "api/analysis_state.h"
#include "api/annotations.h"
#include "api/loading.h"
#include "compare/preservation.h"
#include "compare/retyped.h"
#include "compare/sameness.h"
#include "compare/widening.h"
#include "engine/constraint_text.h"

namespace shapeproof {
namespace {

using core::Access;

/// A claim about an input of the second model that the first one's declaration makes true.
struct Declared {
    Condition claim;
    std::string message;
};

/// The first model's symbols can't tell of sizes that its declarations rule out. `is_whole` is cleared where some are
/// left that no claim states.
std::vector<Declared> declarations_of(core::AnalysisContext& first, const core::SecondGraph& second,
                                      const Options& options, bool& is_whole) {
    std::vector<Declared> result;
    const core::Graph& graph = second.graph();
    for (std::size_t i = 0; i < second.partners().size(); ++i) {
        const std::size_t partner = second.partners()[i];
        const std::string name(core::input_name(first.graph(), partner));
        const core::Tensor& tensor = first.symbols().input_tensors()[static_cast<core::Int>(partner)];
        const core::DeclaredType* declared = graph.values[graph.blocks[0].inputs[i]].declared;
        if (options.shapes.contains(name) || !tensor.ranked) continue;
        if (declared == nullptr || !declared->ranked || declared->dims.size() != tensor.dims.size()) {
            is_whole = false;
            continue;
        }
        const core::DeclaredType* own = first.graph().values[first.graph().blocks[0].inputs[partner]].declared;
        for (std::size_t axis = 0; own != nullptr && axis < own->dims.size(); ++axis) {
            const core::Int size = own->dims[axis].size;
            if (size < 0 || declared->dims[axis].size == size) continue;
            result.push_back(
                {Dim::of(std::string(core::input_name(graph, i)), static_cast<core::Int>(axis)) == size,
                 "axis " + std::to_string(axis) + " of the input " + name + " must be " + std::to_string(size)});
        }
    }
    return result;
}

/// For a dim that is fixed in the first model and not in the second. The sizes are of the second one's symbols.
void find_freed_dims(core::AnalysisContext& first, const core::SecondGraph& second, const Model& after,
                     const Options& options, Comparison& result) {
    bool is_whole = true;
    const std::vector<Declared> declarations = declarations_of(first, second, options, is_whole);
    if (!is_whole) result.widening = Widening::unknown;
    if (declarations.empty()) return;
    Analysis own(after, {.portable = options.portable, .rules = options.rules, .solver = options.solver});
    Access::state(own).context.budget().deadline = first.budget().deadline;
    for (const Declared& declared : declarations) {
        Answer answer = own.prove(declared.claim);
        if (answer.outcome == Outcome::unknown) result.widening = Widening::unknown;
        if (answer.outcome != Outcome::refuted) continue;
        result.widening = Widening::yes;
        result.newly_accepted = {std::move(answer.counterexample), {{}, declared.message}};
        return;
    }
}

void doubt_widening(Comparison& result) {
    result.widening = Widening::unknown;
    result.newly_accepted.reset();
}

std::string word_check(const core::Graph& graph, const core::InputCheck& check) {
    const std::string input = "the input " + std::string(core::input_name(graph, check.input));
    switch (check.subject) {
        case core::InputCheck::Subject::kind: return input + " is of another kind";
        case core::InputCheck::Subject::rank: return input + " must have rank " + std::to_string(check.wanted);
        default:
            return "axis " + std::to_string(check.axis) + " of " + input + " must be " + std::to_string(check.wanted);
    }
}

std::string subject_of(const core::Graph& first, const core::Graph& second, const core::Demand& demand) {
    if (const auto* constraint = std::get_if<const core::Constraint*>(&demand))
        return second.label((*constraint)->node);
    if (const auto* pair = std::get_if<core::OutputPair>(&demand))
        return "the output " + std::string(core::output_name(first, pair->output));
    return "an input";
}

Requirement word_failure(const core::Graph& first, const core::Graph& second, const core::Demand& demand,
                         const core::Point& sizes) {
    core::Printer printer(core::Printer::LongParts::repeated);
    if (const auto* constraint = std::get_if<const core::Constraint*>(&demand))
        return core::in_words(second, **constraint, printer, &sizes);
    if (const auto* check = std::get_if<const core::InputCheck*>(&demand)) return {{}, word_check(second, **check)};
    const auto& pair = std::get<core::OutputPair>(demand);
    const std::string subject = subject_of(first, second, demand);
    if (pair.after == nullptr) return {{}, subject + " is missing"};
    core::ConstraintText text(printer, &sizes);
    return {{}, subject + " is " + text.of(*pair.after) + ", but was " + text.of(*pair.before)};
}

std::string why_open(core::Engine& first, const core::Preservation& found) {
    if (found.proof) {
        const std::string reason = core::in_words(first, *found.proof).reason;
        return reason.empty() ? "it depends on tensor contents, or on a size that is not known" : reason;
    }
    const auto* constraint = std::get_if<const core::Constraint*>(&*found.demand);
    if (constraint == nullptr) return "its shape is not known";
    return ((*constraint)->kind == core::Constraint::Kind::contents ? "it is not known whether " : "") +
           (*constraint)->text;
}

void word_preservation(core::Engine& first, const core::Graph& second, const core::Preservation& found,
                       Comparison& result) {
    result.outcome = found.outcome;
    if (found.trusts_names) result.assumptions.emplace_back("weights of the same name and shape hold the same numbers");
    for (const std::size_t input : found.nonnegative_inputs)
        result.assumptions.push_back("no index in " + std::string(core::input_name(first.graph(), input)) +
                                     " is negative");
    if (found.outcome == Outcome::vacuous) result.reason = "the first model never runs";
    if (found.outcome == Outcome::unknown)
        result.reason = subject_of(first.graph(), second, *found.demand) + ": " + why_open(first, found);
    if (found.outcome != Outcome::refuted) return;
    const core::Point& sizes = found.proof->counterexample;
    result.counterexample = {core::sizes_at(first.symbols().inputs(), sizes),
                             word_failure(first.graph(), second, *found.demand, sizes)};
}

/// A second try, in which both models see the same two symbols for the least and the greatest element of each integer
/// input. It relates their data conditions where different ops state them.
void prove_by_input_bounds(core::AnalysisContext& plain, const Model& before, const Model& after, Options options,
                           Comparison& result) {
    const std::vector<std::string> inputs = before.inputs();
    bool has_integers = false;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const core::Tensor& tensor = plain.symbols().input_tensors()[static_cast<core::Int>(i)];
        if (!core::is_integer(tensor.type) || tensor.elements || options.values.contains(inputs[i])) continue;
        options.values.emplace(inputs[i], Access::input_value({core::GivenContents::Kind::named_bounds}));
        has_integers = true;
    }
    // An assumption may name a data-dependent symbol by its number, which would be another one in the second try.
    if (!has_integers || !plain.assumptions().on_data().empty() || plain.budget().spent()) return;
    Analysis analysis(before, options);
    core::AnalysisContext& first = Access::state(analysis).context;
    first.budget().deadline = plain.budget().deadline;
    try {
        first.update();
        core::SecondGraph second(first, Access::graph(after));
        const core::Preservation found = core::check_preservation(Access::state(analysis).prover, second);
        if (found.outcome != Outcome::proved) return;
        result = {.assumptions = core::assumptions_of(first)};
        word_preservation(first.engine(), second.graph(), found, result);
    } catch (const core::Undecided&) {
        return;  // The first try's reason stands.
    }
}

/// A transformation that makes shapes static can keep the runtime from loading a model whose kernels would still run.
/// The same doubt about the first model is no excuse, since it may be needless there.
void doubt_loading(const core::LoadReport& first, const core::LoadReport& second, const core::Graph& graph,
                   Comparison& result) {
    if (result.widening == Widening::no && first.has_reservations()) doubt_widening(result);
    if (!second.has_reservations()) return;
    if (result.widening == Widening::yes) doubt_widening(result);
    if (result.outcome != Outcome::proved) return;
    const Unknown doubt = core::in_words(graph, core::first_reservation(second));
    result.outcome = Outcome::unknown;
    result.reason = doubt.place.node.empty() ? doubt.reason : doubt.place.node + ": " + doubt.reason;
}

/// A counterexample must be a size at which the first model's annotations do no harm.
void doubt_counterexample(core::AnalysisContext& first, const core::LoadReport& loading, Comparison& result) {
    if (!result.counterexample) return;
    core::Evaluator at;
    for (std::size_t i = 0; const core::Atom* symbol : first.symbols().inputs())
        at.set(*symbol, result.counterexample->sizes.at(i++).second);
    const auto holds = [&](core::Cond condition) { return summary_of(condition).inputs_only() && at.holds(condition); };
    if (std::ranges::all_of(loading.requirements, holds, &core::Constraint::condition) &&
        std::ranges::all_of(loading.hazards, holds, &core::Hazard::safe))
        return;
    result.outcome = Outcome::unknown;
    result.counterexample.reset();
    result.reason = "the second model fails at sizes at which the first one's annotations may break it too";
}

/// Any size at which the first model runs is a counterexample.
void refute_by_refusal(core::AnalysisContext& first, Comparison& result) {
    const Refusal& refusal = result.refusals[0];
    result.outcome = Outcome::refuted;
    result.reason.clear();
    result.counterexample = {{}, {refusal.place, refusal.message}};
    const auto& witness = first.oracle().witness();
    if (witness.found()) result.counterexample->sizes = core::sizes_at(first.symbols().inputs(), witness.point);
}

void compare_loading(Analysis& before, core::SecondGraph& second, const Model& after, Comparison& result) {
    if (second.is_same_model()) return;
    auto& state = Access::state(before);
    const core::Proves proves = core::prover_of_annotations(state.context.oracle());
    const core::LoadReport of_first =
        core::check_loading(state.context.engine(), core::load_scope_of(state.model, state.shapes_only), proves);
    // The second model need not run where the first one's annotations keep that from running.
    core::Cond required = true;
    for (const core::Constraint& requirement : of_first.requirements) required = required && requirement.condition;
    const core::LoadReport of_second =
        core::check_loading(second.engine(), core::load_scope_of(after, state.shapes_only),
                            [&](core::Cond claim) { return proves(implies(required, claim)); });
    doubt_counterexample(state.context, of_first, result);
    doubt_loading(of_first, of_second, second.graph(), result);
    result.refusals = core::in_words(second.graph(), of_second.refusals);
    if (!of_first.refusals.empty()) {
        result.outcome = Outcome::vacuous;
        result.counterexample.reset();
        result.reason = "the runtime refuses to load the first model: " + of_first.refusals[0].message;
        doubt_widening(result);
    }
    if (result.refusals.empty()) return;
    result.widening = Widening::no;
    result.newly_accepted.reset();
    if (result.outcome != Outcome::vacuous) refute_by_refusal(state.context, result);
}

std::vector<TypeChange> word_type_changes(core::Engine& first, core::SecondGraph& second) {
    std::vector<TypeChange> changes;
    for (const core::Retyped& found : core::find_retyped(first, second)) {
        const auto name_of = found.is_input ? core::input_name : core::output_name;
        changes.push_back({found.is_input, std::string(name_of(first.graph(), found.index)),
                           std::string(core::name_of(found.before)), std::string(core::name_of(found.after))});
    }
    return changes;
}

/// A limit that is reached here leaves the outcome alone.
void find_any_widening(core::AnalysisContext& first, core::SecondGraph& second, const Model& after,
                       const Options& options, Comparison& result) {
    try {
        const core::WideningCheck found = core::find_widening(first.oracle(), second);
        result.widening = found.widening;
        if (second.is_same_model()) return;
        if (found.widening != Widening::yes) return find_freed_dims(first, second, after, options, result);
        core::Printer printer(core::Printer::LongParts::repeated);
        result.newly_accepted = {core::sizes_at(first.symbols().inputs(), found.sizes),
                                 core::in_words(first.graph(), *found.broken, printer, &found.sizes)};
    } catch (const core::Undecided&) {
        doubt_widening(result);
    }
}

Comparison compare_as_they_are(const Model& before, const Model& after, const Options& options) {
    Analysis analysis(before, options);
    core::AnalysisContext& first = Access::state(analysis).context;
    Comparison result;
    try {
        first.update();
        core::SecondGraph second(first, Access::graph(after));
        result.assumptions = core::assumptions_of(first);
        word_preservation(first.engine(), second.graph(),
                          core::check_preservation(Access::state(analysis).prover, second), result);
        if (result.outcome == Outcome::unknown) prove_by_input_bounds(first, before, after, options, result);
        if (result.outcome == Outcome::proved && second.is_same_model() && core::has_impure_node(second.graph()))
            result.assumptions.emplace_back("random ops and custom ops give the same results in both models");
        find_any_widening(first, second, after, options, result);
        result.type_changes = word_type_changes(first.engine(), second);
        compare_loading(analysis, second, after, result);
    } catch (const core::Undecided& stop) {
        // A proof stands only once all its steps are done.
        if (result.outcome == Outcome::proved) result.outcome = Outcome::unknown;
        if (result.outcome == Outcome::unknown) result.reason = stop.reason;
        doubt_widening(result);
    }
    result.symbols = analysis.symbols();
    return result;
}

}  // namespace

Comparison compare(const Model& before, const Model& after, const Options& options) {
    std::optional<Model> first;
    std::optional<Model> second;
    try {
        first = core::as_the_runtime_gets_it(before, options.shapes_only);
        second = core::as_the_runtime_gets_it(after, options.shapes_only);
    } catch (const Error& error) {
        Comparison result;
        result.outcome = Outcome::unknown;
        result.reason = core::unsaved_reason(error);
        result.widening = Widening::unknown;
        return result;
    }
    return compare_as_they_are(first.value_or(before), second.value_or(after), options);
}

}  // namespace shapeproof

#include "shapeproof/confirm.h"

#include "api/analysis_state.h"
#include "api/model_state.h"
#include "dialects/trials.h"
#include "query/passing_contents.h"
#include "shapeproof/error.h"

namespace shapeproof {
namespace {

using core::Access;
using core::Feed;

/// The least sizes that are not known to fail, or else the least in range.
std::optional<Sizes> least_sizes(const Model& model, const Options& options) {
    Analysis analysis(model, options);
    core::AnalysisContext& context = Access::state(analysis).context;
    try {
        context.update();
        core::Solution least = context.oracle().witness();
        if (least.impossible()) least = context.oracle().solver().least(context.assumptions().conditions());
        return least.found() ? std::optional(core::sizes_at(context.symbols().inputs(), least.point)) : std::nullopt;
    } catch (const core::Undecided&) {
        return std::nullopt;
    }
}

/// Fixes the sizes, and gives a symbol to the contents of each integer input that has no value.
Options options_for_trial(const Model& model, Options options, const Sizes& sizes) {
    options.ranges.clear();
    for (const auto& [name, size] : sizes) options.ranges.push_back({name, size, size});
    for (const std::string& input : model.inputs())
        options.values.try_emplace(input, Access::input_value({core::GivenContents::Kind::named_elements}));
    return options;
}

void feed_given(Feed& feed, const core::GivenContents& given, const Sizes& sizes) {
    feed.is_range = given.kind == core::GivenContents::Kind::between;
    for (const core::GivenContents::Number& number : given.numbers) {
        if (const auto* term = std::get_if<core::TermPtr>(&number)) {
            feed.numbers.emplace_back(Access::dim(*term).evaluate(sizes));
        } else {
            feed.numbers.emplace_back(std::get<double>(number));
        }
    }
}

Feed feed_for(std::string name, const core::Tensor& input, core::Evaluator& chosen) {
    const auto value_of = [&](core::Dim dim) { return static_cast<core::Int>(chosen.value(dim).value_or(0)); };
    const core::Tensor& tensor = input.items.empty() ? input : input.items[0];
    const bool is_nested = tensor.kind != core::ValueKind::tensor;
    Feed feed{std::move(name), is_nested ? core::ValueKind::other : input.kind, tensor.type};
    feed.length = value_of(input.length);
    if (tensor.ranked) {
        feed.shape.emplace();
        for (const core::Dim dim : tensor.dims) feed.shape->push_back(value_of(dim));
    }
    for (const core::Dim element : tensor.elements.value_or(core::Shape()))
        feed.numbers.emplace_back(value_of(element));
    if (tensor.bounds) feed.numbers = {value_of(tensor.bounds->least)};
    return feed;
}

core::TrialPlan plan_for(const Model& model, const Options& options, const Sizes& sizes) {
    Analysis analysis(model, options_for_trial(model, options, sizes));
    core::AnalysisContext& context = Access::state(analysis).context;
    core::Point contents = core::usual_contents(context.symbols().input_tensors());
    try {
        context.update();
        contents = core::passing_contents(context.oracle());
    } catch (const core::Undecided&) {  // NOLINT(bugprone-empty-catch): the usual contents may do
    }
    core::Evaluator chosen(contents);
    core::TrialPlan plan;
    for (const core::Tensor& input : context.symbols().input_tensors()) {
        Feed& feed = plan.feeds.emplace_back(
            feed_for(std::string(core::input_name(context.graph(), plan.feeds.size())), input, chosen));
        if (const auto given = options.values.find(feed.name); given != options.values.end()) {
            feed.numbers.clear();
            feed_given(feed, Access::contents(given->second), sizes);
        }
    }
    return plan;
}

std::vector<Trial> trials_for(const Model& model, const Options& options, const CheckResult& result) {
    std::vector<Trial> trials;
    if (result.witness) {
        trials.push_back({Trial::Role::witness, *result.witness});
    } else if (std::optional<Sizes> least = least_sizes(model, options)) {
        const bool fails = result.verdict == Verdict::never;
        trials.push_back({fails ? Trial::Role::counterexample : Trial::Role::candidate, std::move(*least)});
    }
    if (result.counterexample) trials.push_back({Trial::Role::counterexample, result.counterexample->sizes});
    return trials;
}

/// Throws `Error` with the cause if the model can't be run.
void make_trials(const Model& model, const Options& options, const CheckResult& result, TrialLimits limits,
                 Confirmation& confirmation) {
    const auto start = std::chrono::steady_clock::now();
    const core::Graph& graph = Access::graph(model);
    if (graph.dialect == nullptr || core::is_changed(graph)) throw Error("the model is not one from a file");
    if (graph.dialect->runner == nullptr)
        throw Error("shapeproof has no runner for " + std::string(graph.dialect->name) + " models");
    confirmation.runtime = graph.dialect->runner->runtime;
    const std::string file = graph.source->whole_file();
    std::vector<core::TrialPlan> plans;
    for (const Trial& trial : confirmation.trials) {
        plans.push_back(plan_for(model, options, trial.sizes));
        // With no data condition, the verdict holds for any contents. A counterexample fails for all of them.
        plans.back().tries_other_floats = trial.role == Trial::Role::candidate ||
                                          (trial.role == Trial::Role::witness && !result.data_conditions.empty());
    }
    if (options.timeout_seconds) {
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
        limits.seconds = std::min(limits.seconds, *options.timeout_seconds - spent.count());
    }
    if (!(limits.seconds > 0)) throw Error("no time is left");
    core::run_trials(*graph.dialect->runner, file, plans, limits, confirmation);
}

}  // namespace

Confirmation confirm(const Model& model, const Options& options, const CheckResult& result, const TrialLimits& limits) {
    Confirmation confirmation{.trials = trials_for(model, options, result)};
    if (confirmation.trials.empty())
        return {.trials = {{.role = Trial::Role::candidate, .message = "no sizes were found to try"}}};
    try {
        make_trials(model, options, result, limits, confirmation);
    } catch (const Error& cause) {
        for (Trial& trial : confirmation.trials) trial.message = cause.what();
    }
    return confirmation;
}

}  // namespace shapeproof

#include "api/analysis_state.h"
#include "api/annotations.h"
#include "api/branch_limits.h"
#include "api/data_conditions.h"
#include "api/loading.h"
#include "diagnose/attribute_faults.h"
#include "query/verdict.h"

namespace shapeproof {

namespace core {
namespace {

void word_clauses(const Graph& graph, const SizeVerdict& found, Printer& printer, CheckResult& result) {
    for (const SummaryClause& clause : found.clauses) {
        const TermPtr term = clause.term ? clause.term : printer.term(clause.condition);
        Clause& told = result.clauses.emplace_back(Clause{to_text(*term)});
        for (const std::size_t source : clause.sources) {
            Place place = place_of(graph, *found.requirements[source]);
            if (told.needed_by.empty() || told.needed_by.back().node != place.node)
                told.needed_by.push_back(std::move(place));
        }
        const bool bracketed = found.clauses.size() > 1 && term->kind == Term::Kind::any &&
                               told.condition.find(" or ") != std::string::npos;
        result.valid_when +=
            (result.valid_when.empty() ? "" : " and ") + (bracketed ? "(" + told.condition + ")" : told.condition);
    }
    if (found.clauses.empty()) result.valid_when = found.verdict == Verdict::never ? "False" : "True";
}

std::vector<Requirement> word_conflict(const Graph& graph, const Conflict& conflict, Printer& printer) {
    std::vector<Requirement> told;
    for (const ConflictMember& member : conflict) {
        told.push_back(member.constraint != nullptr
                           ? in_words(graph, *member.constraint, printer)
                           : Requirement{{}, member.assumption->text, printer.text(member.condition)});
    }
    return told;
}

/// Where the user has fixed sizes, those are the likelier cause, unless an attribute was simply forgotten.
void blame_attributes(Engine& engine, const Conflict& conflict, std::vector<Requirement>& told) {
    if (conflict.size() != 1 || conflict[0].constraint == nullptr || conflict[0].constraint->node == absent) return;
    const auto is_fixed = [](const Atom* symbol) { return symbol->range.is_point(); };
    const Suspects suspects =
        std::ranges::any_of(engine.symbols().inputs(), is_fixed) ? Suspects::defaults : Suspects::all;
    try {
        const TemporarySymbols of_probes(engine.symbols());
        Probe probe(engine);
        for (const AttributeFault& fault : attribute_faults(engine, probe, conflict[0].constraint->node, suspects))
            told[0].message += "; " + in_words(fault);
    } catch (const Undecided&) {
        return;  // A hint that passes a limit is not worth the verdict.
    }
}

Unknown word_open_question(const Graph& graph, const SizeVerdict& found) {
    const bool is_on_running = found.open_question->kind == SizeVerdict::OpenQuestion::Kind::whether_any_runs;
    return {found.requirements.empty() ? Place{} : place_of(graph, *found.requirements.back()),
            words_for(found.open_question->limit) + std::string(" before it found whether any size ") +
                (is_on_running ? "runs" : "fails")};
}

CheckResult word_verdict(AnalysisContext& context, const SizeVerdict& found) {
    const Graph& graph = context.graph();
    const Symbols& inputs = context.symbols().inputs();
    CheckResult result{.verdict = found.verdict,
                       .unknown = in_words(context.engine(), found.gaps),
                       .symbols = ranges_of(context),
                       .assumptions = assumptions_of(context)};
    Printer printer;
    if (found.witness) result.witness = sizes_at(inputs, *found.witness);
    if (const auto& failure = found.counterexample)
        result.counterexample = {sizes_at(inputs, failure->sizes),
                                 in_words(graph, *failure->requirement, printer, &failure->sizes)};
    if (found.open_question) result.unknown.push_back(word_open_question(graph, found));
    word_clauses(graph, found, printer, result);
    for (const Conflict& conflict : found.conflicts) {
        result.conflicts.push_back(word_conflict(graph, conflict, printer));
        blame_attributes(context.engine(), conflict, result.conflicts.back());
    }
    result.data_conditions = word_data_conditions(context.engine(), found.data_conditions, printer);
    word_branch_limits(context.engine(), found, printer, result);
    decide_data_conditions(context.oracle(), found.data_conditions, result.data_conditions);
    result.definitions = printer.definitions();
    return result;
}

CheckResult check_sizes(AnalysisContext& context, const std::vector<Constraint>& further = {}) {
    try {
        context.update();
        const SizeVerdict found = find_verdict(context, further);
        CheckResult result = word_verdict(context, found);
        if (result.verdict == Verdict::unknown)
            result.limit = found.open_question ? found.open_question->limit : context.budget().limit();
        return result;
    } catch (const Undecided& stop) {
        context.read_inputs();
        return {
            .valid_when = "True", .unknown = {{{}, stop.reason}}, .symbols = ranges_of(context), .limit = stop.limit};
    }
}

void add_load_doubts(AnalysisContext& context, const std::vector<LoadFault>& doubts, CheckResult& result) {
    if (doubts.empty() || result.verdict == Verdict::never) return;
    for (const LoadFault& doubt : doubts) result.unknown.push_back(in_words(context.graph(), doubt));
    result.verdict = Verdict::unknown;
    result.witness.reset();
    if (result.limit == Limit::none) result.limit = context.budget().limit();
}

std::vector<Symbol> noted_ranges(const Graph& graph) {
    std::vector<Symbol> ranges;
    for (const auto& [symbol, values, is_default] : graph.ranges) {
        const Int greatest = values.has_hi() ? values.hi : std::max(values.lo, default_range.hi);
        if (!is_default) ranges.push_back({std::string(symbol), values.lo, greatest});
    }
    return ranges;
}

CheckResult refused_for(std::vector<Refusal> refusals, CheckResult once_loaded) {
    CheckResult result{.verdict = Verdict::never,
                       .valid_when = "False",
                       .conflicts = std::vector<std::vector<Requirement>>(1),
                       .symbols = once_loaded.symbols,
                       .assumptions = once_loaded.assumptions};
    for (const Refusal& refusal : refusals) result.conflicts[0].push_back({refusal.place, refusal.message});
    result.refusals = std::move(refusals);
    result.once_loaded = std::make_shared<const CheckResult>(std::move(once_loaded));
    return result;
}

}  // namespace
}  // namespace core

CheckResult Analysis::check() {
    const Model model = state_->model;
    std::optional<Model> saved;
    try {
        saved = core::as_the_runtime_gets_it(model, state_->shapes_only);
    } catch (const Error& error) {
        const LimitedCall call(*this);
        CheckResult result = core::check_sizes(state_->context);
        core::add_load_doubts(state_->context, {{.message = core::unsaved_reason(error)}}, result);
        return result;
    }
    if (saved) return Analysis(*this, *saved).check();

    const LimitedCall call(*this);
    core::AnalysisContext& context = state_->context;
    CheckResult result = core::check_sizes(context);
    const core::LoadReport loading =
        core::check_loading(context.engine(), core::load_scope_of(state_->model, state_->shapes_only),
                            core::prover_of_annotations(context.oracle()));
    if (!loading.requirements.empty()) result = core::check_sizes(context, loading.requirements);
    core::add_load_doubts(context, loading.doubts, result);
    core::add_hazards(context, loading, result);
    if (!loading.refusals.empty())
        result = core::refused_for(core::in_words(context.graph(), loading.refusals), std::move(result));
    result.annotations = core::in_words(context.engine(), loading.annotations);
    result.exported_ranges = core::noted_ranges(context.graph());
    return result;
}

}  // namespace shapeproof

#include "dialects/onnx/load_inference.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "dialects/onnx/annotations/buffer_plan.h"
#include "dialects/onnx/annotations/claims.h"
#include "dialects/onnx/annotations/hazards.h"
#include "dialects/onnx/annotations/risk.h"
#include "dialects/onnx/file_form.h"
#include "dim/symbols.h"
#include "graph/nesting.h"

namespace shapeproof::core::onnx {
namespace {

void report_inference_faults(const Evidence& evidence, LoadScope scope, bool has_false_annotations,
                             LoadReport& report) {
    std::set<NodeId> reported;
    for (const Beliefs* beliefs : {&evidence.loaded, &evidence.optimised}) {
        for (const InferenceFault& fault : beliefs->faults()) {
            if (!reported.insert(fault.node).second) continue;
            if (!fault.is_certain || scope != LoadScope::whole) {
                report.doubts.push_back({fault.node, evidence.structure.position_of(fault.node),
                                         "ONNX Runtime may refuse to load the model: " + fault.message});
                continue;
            }
            report.refusals.push_back(
                {RefusalKind::shape, fault.node, "the runtime's shape inference fails: " + fault.message,
                 has_false_annotations ? "correct the false annotations, or remove them"
                                       : "mend the node, or leave its operands' dims dynamic in the file"});
        }
    }
}

Constraint requirement_at(const Structure& structure, NodeId node, Cond condition, std::string text, Shape shown = {}) {
    return {Constraint::Kind::required,  condition,       node,
            structure.position_of(node), std::move(text), std::move(shown)};
}

/// Scan allocates its results before the first trip.
void require_ranks_of_scans(const Evidence& evidence, LoadReport& report) {
    const Structure& structure = evidence.structure;
    const Graph& graph = structure.graph();
    for (BlockId block = 1; block < graph.blocks.size(); ++block) {
        const NodeId scan = structure.holder_of(block);
        if (!structure.is(scan, {"Scan"})) continue;
        const Cond skipped = evidence.actual.skipped(block);
        for (const ValueId id : graph.blocks[block].outputs) {
            const DeclaredType* declared = id != absent ? graph.values[id].declared : nullptr;
            if (id == absent || (declared != nullptr && declared->ranked) || evidence.actual.always(skipped)) continue;
            const bool is_certain = evidence.loaded.is_certain(id);
            const std::string text = fmt::format(
                "the body must declare a shape for {}, unless the runtime can infer its rank", graph.values[id].name);
            if (is_certain && evidence.loaded.of(id).ranked) continue;
            if (is_certain && summary_of(skipped).inputs_only())
                report.requirements.push_back(requirement_at(structure, scan, skipped, text));
            else
                report.doubts.push_back({scan, structure.position_of(scan), text});
            break;
        }
    }
}

/// The runtime takes a negative dim for an unknown one, except in the items of a sequence.
void doubt_negative_sizes(const Structure& structure, LoadReport& report) {
    if (!structure.has_any({"Shape"})) return;
    for (const Value& value : structure.graph().values) {
        const DeclaredType* item = value.declared != nullptr ? value.declared->item : nullptr;
        if (item == nullptr || std::ranges::count(item->dims, negative_size, &DeclaredDim::size) == 0) continue;
        report.doubts.push_back(
            {value.producer, structure.position_of(value.producer),
             fmt::format(
                 "ONNX Runtime may take the negative dim that is declared for the items of {} for a size; remove it",
                 value.name)});
    }
}

void require_planned_buffers(const Evidence& evidence, LoadReport& report) {
    const Graph& graph = evidence.structure.graph();
    ActualShapes& actual = evidence.actual;
    std::set<const Formula*> listed;
    for (const auto [taker, owner] : planned_reuses(evidence.structure, evidence.loaded, actual.engine())) {
        if (!actual.is_comparable(taker) || !actual.is_comparable(owner)) continue;
        const std::optional<Shape> needed = actual.factors_of(taker);
        const std::optional<Shape> buffer = actual.factors_of(owner);
        const Cond fits = needed && buffer ? actual.fits_into(*needed, *buffer) : true;
        if (!summary_of(fits).inputs_only() || actual.always(fits) || !listed.insert(fits.formula()).second) continue;
        // The numbers come first, as a name may have braces.
        report.requirements.push_back(
            requirement_at(evidence.structure, graph.values[taker].producer, fits,
                           fmt::format("{{}} elements must fit into a buffer of {{}}: ONNX Runtime gives {} the buffer "
                                       "of {}, as it takes both for {}",
                                       graph.values[taker].name, graph.values[owner].name,
                                       Beliefs::text_of(evidence.loaded.of(taker))),
                           {product(needed.value_or(Shape())), product(buffer.value_or(Shape()))}));
    }
}

/// What a subgraph declares for an outer value adds to what is believed inside it, in ways that are not followed.
void find_outer_claims(const Evidence& evidence, const std::vector<FalseAnnotation>& annotations,
                       std::vector<Hazard>& hazards) {
    const Graph& graph = evidence.structure.graph();
    for (const FalseAnnotation& annotation : annotations) {
        const Value& value = graph.values[annotation.value];
        const auto is_inside = [&](NodeId user) { return evidence.structure.is_within(user, annotation.block); };
        if (annotation.block == value.block ||
            std::ranges::none_of(evidence.structure.users_of(annotation.value), is_inside))
            continue;
        const NodeId holder = evidence.structure.holder_of(annotation.block);
        const Cond skipped = evidence.actual.skipped(annotation.block);
        hazards.push_back(
            {{holder, evidence.structure.position_of(holder),
              fmt::format("ONNX Runtime may rely on the shape that a subgraph declares for {}", value.name)},
             summary_of(skipped).inputs_only() ? skipped : false});
    }
}

void report_harm(const Evidence& evidence, const std::vector<FalseAnnotation>& annotations, LoadReport& report) {
    require_planned_buffers(evidence, report);
    std::ranges::move(requirements_after_folding(evidence), std::back_inserter(report.requirements));
    Cond required = true;
    for (const Constraint& requirement : report.requirements) required = required && requirement.condition;
    HazardList hazards(evidence.structure, evidence.actual, required);
    find_trusted_shapes(evidence, hazards);
    find_shared_buffers(evidence, hazards);
    report.hazards = hazards.take();
    find_outer_claims(evidence, annotations, report.hazards);
}

/// A graph output has a buffer of its own, so its shape counts only at the nodes that touch it.
bool is_harmless(const Structure& structure, const FalseAnnotation& annotation, const LoadReport& report) {
    const Value& value = structure.graph().values[annotation.value];
    const auto is_at_producer = [&](const Hazard& hazard) { return hazard.fault.node == value.producer; };
    return annotation.block == 0 && structure.is_output(annotation.value) &&
           structure.users_of(annotation.value).empty() && std::ranges::none_of(report.hazards, is_at_producer);
}

}  // namespace

LoadReport check_inferred_shapes(Engine& analysed, LoadScope scope, const Proves& proves) {
    ActualShapes actual(analysed, proves);
    std::optional<std::vector<FalseAnnotation>> annotations;
    if (scope == LoadScope::whole) annotations = find_false_annotations(actual);
    const bool has_false_annotations = annotations && !annotations->empty();
    // Where the kernels never run, their conflict tells more than the inference's would.
    if ((!has_false_annotations && !may_mislead_inference(analysed)) || proves(false)) return {};

    const Structure structure(analysed.graph());
    Beliefs loaded(structure, analysed.settings(), analysed.budget(), Stage::loaded);
    Beliefs optimised(structure, analysed.settings(), analysed.budget(), Stage::optimised);
    const Evidence evidence{structure, actual, loaded, optimised};
    LoadReport report;
    report_inference_faults(evidence, scope, has_false_annotations, report);
    if (!annotations) return report;
    require_ranks_of_scans(evidence, report);
    doubt_negative_sizes(structure, report);
    if (report.refusals.empty()) report_harm(evidence, *annotations, report);
    if (report.empty()) return report;
    std::erase_if(*annotations,
                  [&](const FalseAnnotation& annotation) { return is_harmless(structure, annotation, report); });
    for (FalseAnnotation& annotation : *annotations) {
        const NodeId producer = analysed.graph().values[annotation.value].producer;
        annotation.position = structure.position_of(producer);
    }
    report.annotations = std::move(*annotations);
    return report;
}

}  // namespace shapeproof::core::onnx

#include "api/annotations.h"

#include <fmt/core.h>

#include "api/wording.h"
#include "dim/identity.h"
#include "dim/logic.h"
#include "engine/constraint_text.h"
#include "solver/summary/summary.h"

namespace shapeproof::core {
namespace {

/// Empty where it is not known whether any size is certain.
std::string certain_sizes(Oracle& oracle, const LoadReport& report) {
    Conds needed = conditions_of(oracle.engine().log().on_sizes());
    for (const Constraint& requirement : report.requirements) needed.push_back(requirement.condition);
    for (const Hazard& hazard : report.hazards) {
        const Cond safe = summary_of(hazard.safe).inputs_only() ? hazard.safe : false;
        // Two buffers that must each hold the other's value make one equality.
        const auto mirror =
            std::ranges::find_if(needed, [&](Cond other) { return conjuncts_of(other && safe).size() == 1; });
        if (mirror != needed.end())
            *mirror = *mirror && safe;
        else
            needed.push_back(safe);
    }
    const Conds& assumed = oracle.assumptions().conditions();
    const Solution least = oracle.solver().least(joined(assumed, needed));
    if (!least.found()) return least.impossible() ? "False" : "";
    Printer printer(Printer::LongParts::repeated);
    const std::vector<SummaryClause> clauses = summarise(assumed, needed, least.point, oracle.solver());
    std::string text;
    for (const SummaryClause& clause : clauses) {
        const std::string part = to_text(*(clause.term ? clause.term : printer.term(clause.condition)));
        const bool is_bracketed = clauses.size() > 1 && part.find(" or ") != std::string::npos;
        text += (text.empty() ? "" : " and ") + (is_bracketed ? "(" + part + ")" : part);
    }
    return text.empty() ? "True" : text;
}

class AnnotationWords {
public:
    explicit AnnotationWords(Engine& engine) : engine_(engine), graph_(engine.graph()) {}

    AnnotationFault of(const FalseAnnotation& fault) {
        const Value& value = graph_.values[fault.value];
        const Tensor& actual = engine_.value(fault.value).tensor;
        AnnotationFault told{std::string(value.name), place_of(graph_, value.producer, fault.position),
                             fmt::format("{} is declared with {}", value.name, mismatch(fault, actual)),
                             "remove the declared shape"};
        if (value.block == 0 && value.producer == absent && fault.block == 0) {
            told.fix = "give that dim a name of its own";
        } else if (actual.ranked) {
            std::string shape;
            for (const Dim dim : actual.dims) shape += (shape.empty() ? "" : ", ") + text_of(dim).value_or("_");
            told.fix += ", or declare it as [" + shape + "]";
        }
        return told;
    }

private:
    std::string mismatch(const FalseAnnotation& fault, const Tensor& actual) {
        if (actual.kind != ValueKind::tensor) return "a shape that its items may not have";
        if (!fault.axis) {
            return fmt::format("rank {}, but {}", fault.declared->dims.size(),
                               actual.ranked ? fmt::format("has rank {}", actual.rank()) : "may have another");
        }
        const DeclaredDim& written = fault.declared->dims[static_cast<std::size_t>(*fault.axis)];
        const std::optional<std::string> size = actual.ranked ? text_of(actual.dims[*fault.axis]) : std::nullopt;
        const std::string has = size ? "has " + *size : "may have another size";
        if (fault.namesake == absent) return fmt::format("{} on axis {}, but {}", written.size, *fault.axis, has);
        return fmt::format("{} on axis {}, like axis {} of {}, but {}", written.spelling(), *fault.axis,
                           fault.namesake_axis, graph_.values[fault.namesake].name, has);
    }

    /// Many values share a few dims.
    const std::optional<std::string>& text_of(Dim dim) {
        const auto [entry, is_new] = texts_.try_emplace(dim);
        if (is_new && summary_of(dim).inputs_only()) entry->second = short_text(engine_.facts().readable(dim));
        return entry->second;
    }

    Engine& engine_;
    const Graph& graph_;
    DimMap<std::optional<std::string>> texts_;
};

}  // namespace

Proves prover_of_annotations(Oracle& oracle) {
    return [&oracle, quota = quotas::annotations](Cond claim) mutable {
        return claim.is_false() ? oracle.witness().impossible() : oracle.holds(claim, quota);
    };
}

void add_hazards(AnalysisContext& context, const LoadReport& report, CheckResult& result) {
    if (report.hazards.empty() || result.verdict == Verdict::never) return;
    const bool was_decided = result.verdict != Verdict::unknown;
    for (const Hazard& hazard :
         std::span(report.hazards).first(std::min<std::size_t>(report.hazards.size(), most_repeats)))
        result.unknown.push_back(in_words(context.graph(), hazard.fault));
    result.verdict = Verdict::unknown;
    result.witness.reset();
    try {
        if (was_decided) result.certain_when = certain_sizes(context.oracle(), report);
    } catch (const Undecided& stop) {
        result.limit = stop.limit;
    }
}

std::vector<AnnotationFault> in_words(Engine& engine, const std::vector<FalseAnnotation>& annotations) {
    AnnotationWords words(engine);
    std::vector<AnnotationFault> told;
    try {
        for (const FalseAnnotation& annotation : annotations) told.push_back(words.of(annotation));
    } catch (const Undecided&) {
        return told;  // Wording that passes a limit is not worth the verdict.
    }
    return told;
}

LoadFault first_reservation(const LoadReport& report) {
    if (!report.doubts.empty()) return report.doubts[0];
    if (report.requirements.empty()) return report.hazards[0].fault;
    const Constraint& requirement = report.requirements[0];
    Printer printer(Printer::LongParts::repeated);
    return {requirement.node, requirement.position, ConstraintText(printer).message(requirement)};
}

}  // namespace shapeproof::core

#include <fmt/core.h>

#include <algorithm>

#include "report/text.h"

namespace shapeproof::report {
namespace {

void write_condition(TextWriter& text, const CheckResult& result) {
    text.put("  ").put(result.valid_when, Tone::strong).end_line();
    write_definitions(text, result.definitions);
}

void write_conflicts(TextWriter& text, const std::vector<std::vector<Requirement>>& conflicts) {
    for (std::size_t i = 0; i < std::min(conflicts.size(), listed_at_most); ++i) {
        const std::size_t size = conflicts[i].size();
        text.label("conflict", Tone::bad);
        if (conflicts.size() > 1) text.put(fmt::format("{} of {}: ", i + 1, conflicts.size()));
        text.put(size == 1 ? "this can't hold" : fmt::format("these {} can't hold together", size)).end_line();
        for (const Requirement& requirement : conflicts[i]) {
            write_requirement(text, requirement);
            if (size > 1 && !requirement.condition.empty() && !requirement.place.node.empty()) {
                text.put("    needs ").put(requirement.condition).end_line();
            }
        }
    }
    write_omitted(text, conflicts.size());
}

void write_headline(TextWriter& text, const CheckResult& result) {
    const bool fixed = std::all_of(result.symbols.begin(), result.symbols.end(),
                                   [](const Symbol& symbol) { return symbol.least == symbol.greatest; });
    switch (result.verdict) {
        case Verdict::always: text.put(fixed ? "runs" : "runs for every size in range", Tone::good).end_line(); break;
        case Verdict::conditional:
            text.put("runs only when", Tone::caution).end_line();
            write_condition(text, result);
            break;
        case Verdict::never:
            text.put(fixed && !result.symbols.empty() ? "fails at these sizes" : "never runs", Tone::bad).end_line();
            break;
        case Verdict::unknown:
            text.put("is undecided: the verdict is unknown", Tone::caution).end_line();
            write_unknowns(text, result.unknown);
            if (result.valid_when != "True" && !result.valid_when.empty()) {
                text.put("it needs at least").end_line();
                write_condition(text, result);
            }
            if (!result.certain_when.empty() && result.certain_when != "False") {
                text.put("it is certain to run when", Tone::good).end_line();
                text.put("  ").put(result.certain_when, Tone::strong).end_line();
            }
    }
}

/// The message as a condition: one that ends in "but one is data_1" only names the offender.
std::string as_condition(const std::string& message, const Definitions& data_symbols) {
    for (const auto& symbol : data_symbols) {
        for (const char* words : {", but one is ", ", but is "}) {
            const std::string ending = words + symbol.first;
            if (message.ends_with(ending)) return message.substr(0, message.size() - ending.size());
        }
    }
    return message;
}

void write_data_condition(TextWriter& text, const DataCondition& condition, const Definitions& data_symbols) {
    const Requirement& requirement = condition.requirement;
    write_requirement(text, {.place = requirement.place, .message = as_condition(requirement.message, data_symbols)});
    const std::string words = requirement.message + ' ' + requirement.condition;
    Sizes broken_at = condition.broken_at;
    std::erase_if(broken_at, [&](const auto& size) { return !has_word(words, size.first); });
    if (!broken_at.empty()) text.put("    broken at ").put(text_of(broken_at)).end_line();
    for (const auto& [name, meaning] : data_symbols) {
        if (has_word(words, name)) text.put("    ").put(name + " is " + meaning, Tone::quiet).end_line();
    }
}

void write_data_conditions(TextWriter& text, std::vector<DataCondition> conditions, const Definitions& data_symbols) {
    std::erase_if(conditions, [](const DataCondition& condition) { return condition.is_branch_limit; });
    if (conditions.empty()) return;
    text.put("provided that the data meets ", Tone::caution);
    text.put(conditions.size() == 1 ? "this condition" : "these conditions", Tone::caution).end_line();
    for (std::size_t i = 0; i < std::min(conditions.size(), listed_at_most); ++i) {
        write_data_condition(text, conditions[i], data_symbols);
    }
    write_omitted(text, conditions.size());
}

std::string nodes_of(const std::vector<Place>& places) {
    constexpr std::size_t named_at_most = 3;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(places.size(), named_at_most); ++i) names.push_back(places[i].node);
    const std::size_t rest = places.size() - names.size();
    return joined(names) + (rest > 0 ? fmt::format(" and {} more", rest) : "");
}

void write_branch_limits(TextWriter& text, const CheckResult& result) {
    const std::vector<BranchLimit>& limits = result.branch_limits;
    if (limits.empty()) return;
    text.put(limits.size() == 1 ? "but a branch that the data chooses needs more"
                                : "but branches that the data chooses need more",
             Tone::caution)
        .end_line();
    for (std::size_t i = 0; i < std::min(limits.size(), listed_at_most); ++i) {
        const BranchLimit& limit = limits[i];
        text.put("  when ").put(limit.when).put(": ");
        text.put(limit.condition == "False" ? "it never runs" : limit.condition, Tone::strong).end_line();
        if (!limit.needed_by.empty()) text.put("    for " + nodes_of(limit.needed_by), Tone::quiet).end_line();
        if (!limit.broken_at.empty()) text.put("    broken at ").put(text_of(limit.broken_at)).end_line();
    }
    write_omitted(text, limits.size());
    if (result.valid_when == "True") write_definitions(text, result.definitions);
}

void write_clauses(TextWriter& text, const std::vector<Clause>& clauses) {
    for (std::size_t i = 0; i < std::min(clauses.size(), listed_at_most); ++i) {
        if (clauses[i].needed_by.empty()) continue;
        text.label(i == 0 ? "needs" : "").put(clauses[i].condition);
        text.put("  for ", Tone::quiet).put(nodes_of(clauses[i].needed_by)).end_line();
    }
    write_omitted(text, clauses.size());
}

void write_annotations(TextWriter& text, const std::vector<AnnotationFault>& annotations) {
    if (annotations.empty()) return;
    for (std::size_t i = 0; i < std::min(annotations.size(), listed_at_most); ++i)
        text.label(i == 0 ? "at fault" : "", Tone::caution).put(annotations[i].message).end_line();
    write_omitted(text, annotations.size());
    text.label("  fix");
    text.put(annotations.size() == 1 ? annotations[0].fix : "correct or remove these annotations").end_line();
    text.label("").put("`shapeproof infer MODEL -o FILE` corrects those outside subgraphs").end_line();
}

}  // namespace

void write_verdict(TextWriter& text, std::string_view model, const CheckResult& result,
                   const Definitions& data_symbols) {
    text.put(model).put(" ");
    if (result.once_loaded) {
        text.put("never runs", Tone::bad).put(", because the runtime refuses it").end_line();
        write_refusals(text, result.refusals);
        return write_verdict(text, "once that is mended, it", *result.once_loaded, data_symbols);
    }
    write_headline(text, result);
    write_branch_limits(text, result);
    if (result.verdict != Verdict::never) write_data_conditions(text, result.data_conditions, data_symbols);
    write_conflicts(text, result.conflicts);
    if (result.witness && !result.witness->empty()) {
        text.label("runs at", Tone::good).put(text_of(*result.witness)).end_line();
    }
    if (result.counterexample) {
        text.label("fails at", Tone::bad).put(text_of(result.counterexample->sizes)).end_line();
        write_requirement(text, result.counterexample->failure);
    }
    if (result.verdict != Verdict::never) write_clauses(text, result.clauses);
    write_annotations(text, result.annotations);
}

void write_optimum(TextWriter& text, Verdict verdict) {
    switch (verdict) {
        case Verdict::always: text.label("runs at", Tone::good); break;
        case Verdict::never: text.label("fails at", Tone::bad); break;
        case Verdict::conditional: text.label("may fail", Tone::caution).put("at "); break;
        case Verdict::unknown: text.label("unknown", Tone::caution).put("at "); break;
    }
    text.put("--opt-shapes").end_line();
}

}  // namespace shapeproof::report

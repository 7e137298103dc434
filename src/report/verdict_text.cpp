#include <fmt/core.h>

#include <algorithm>

#include "report/text.h"

namespace shapeproof::report {
namespace {

void write_conflicts(TextWriter& text, const CheckResult& result) {
    const std::vector<std::vector<Requirement>>& conflicts = result.conflicts;
    // One whole conflict says more than the beginnings of several.
    std::size_t room = text.detail().causes;
    std::size_t shown = 0;
    for (; shown < conflicts.size() && (shown == 0 || conflicts[shown].size() <= room); ++shown) {
        const std::size_t size = conflicts[shown].size();
        text.label("conflict", Tone::bad);
        if (conflicts.size() > 1) text.put(fmt::format("{} of {}: ", shown + 1, conflicts.size()));
        text.put(size == 1 ? "this can't hold" : fmt::format("these {} can't hold together", size)).end_line();
        const std::size_t members = std::min(size, room);
        for (std::size_t i = 0; i < members; ++i) {
            const Requirement& requirement = conflicts[shown][i];
            write_requirement(text, requirement);
            if (size > 1 && !requirement.condition.empty() && !requirement.place.node.empty())
                text.put("    needs ").put(requirement.condition).end_line();
        }
        write_omitted(text, size, members);
        room -= members;
    }
    if (shown < conflicts.size())
        text.label("conflict", Tone::bad)
            .put(fmt::format("and {} more, which --verbose lists", conflicts.size() - shown))
            .end_line();
}

void write_undecided(TextWriter& text, const CheckResult& result, const Digest& digest) {
    text.put("is undecided: the verdict is unknown", Tone::caution).end_line();
    write_unknowns(text, result.unknown);
    if (result.valid_when != "True" && !result.valid_when.empty()) {
        text.put("it needs at least").end_line();
        write_condition(text, result, digest);
    }
    if (result.certain_when.empty() || result.certain_when == "False") return;
    if (!has_room_for(text, result.certain_when, result.definitions)) return text.note_left_out();
    text.put("it is certain to run when", Tone::good).end_line();
    text.whole().put("  ").put(result.certain_when, Tone::strong).end_line();
}

void write_headline(TextWriter& text, const CheckResult& result, const Digest& digest) {
    const bool fixed = std::all_of(result.symbols.begin(), result.symbols.end(),
                                   [](const Symbol& symbol) { return symbol.least == symbol.greatest; });
    switch (result.verdict) {
        case Verdict::always: text.put(fixed ? "runs" : "runs for every size in range", Tone::good).end_line(); break;
        case Verdict::conditional:
            text.put(shows_only_sufficient(text, digest) ? "runs only at some sizes, and a sufficient condition is"
                                                         : "runs only when",
                     Tone::caution)
                .end_line();
            write_condition(text, result, digest);
            break;
        case Verdict::never:
            text.put(fixed && !result.symbols.empty() ? "fails at these sizes" : "never runs", Tone::bad).end_line();
            break;
        case Verdict::unknown: write_undecided(text, result, digest);
    }
}

std::string nodes_of(const TextWriter& text, const std::vector<Place>& places) {
    const std::size_t named_at_most = text.detail().is_verbose ? places.size() : 3;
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
    const std::size_t shown = std::min(limits.size(), text.detail().causes);
    for (std::size_t i = 0; i < shown; ++i) {
        const BranchLimit& limit = limits[i];
        text.put("  when ").put(limit.when).put(": ");
        text.put(limit.condition == "False" ? "it never runs" : limit.condition, Tone::strong).end_line();
        if (!limit.needed_by.empty() && text.takes_evidence())
            text.put("    for " + nodes_of(text, limit.needed_by), Tone::quiet).end_line();
        if (limit.broken_at.empty() || !text.takes_evidence()) continue;
        write_sizes(text.put("    broken at "), limit.broken_at);
        text.end_line();
    }
    write_omitted(text, limits.size(), shown);
}

void write_clauses(TextWriter& text, const CheckResult& result, const Digest& digest) {
    const std::size_t most = shows_only_sufficient(text, digest) ? 0 : text.detail().clauses;
    std::size_t count = 0;
    std::size_t shown = 0;
    for (const Clause& clause : result.clauses) {
        if (clause.needed_by.empty()) continue;
        ++count;
        if (shown == most || !has_room_for(text, clause.condition, result.definitions)) continue;
        text.label(shown++ == 0 ? "needs" : "").put(clause.condition);
        text.put("  for ", Tone::quiet).put(nodes_of(text, clause.needed_by)).end_line();
    }
    if (shown > 0) write_omitted(text, count, shown);
    if (shown < count) text.note_left_out();
}

void write_annotations(TextWriter& text, const std::vector<AnnotationFault>& annotations) {
    if (annotations.empty()) return;
    const std::size_t shown = std::min(annotations.size(), text.detail().annotations);
    if (shown == 0) {
        text.label("at fault", Tone::caution).put("the annotations that --verbose lists").end_line();
        return;
    }
    for (std::size_t i = 0; i < shown; ++i)
        text.label(i == 0 ? "at fault" : "", Tone::caution).put(annotations[i].message).end_line();
    write_omitted(text, annotations.size(), shown);
    text.label("  fix");
    text.put(annotations.size() == 1 ? annotations[0].fix : "correct or remove these annotations").end_line();
    text.label("").put("`shapeproof infer MODEL -o FILE` corrects those outside subgraphs").end_line();
}

}  // namespace

void write_verdict(TextWriter& text, std::string_view model, const CheckResult& result, const Definitions& data_symbols,
                   const Digest& digest) {
    text.whole().put(model).put(" ");
    if (result.once_loaded) {
        text.put("never runs", Tone::bad).put(", because the runtime refuses it").end_line();
        write_refusals(text, result.refusals);
        return write_verdict(text, "once that is mended, it", *result.once_loaded, data_symbols, digest);
    }
    write_headline(text, result, digest);
    write_branch_limits(text, result);
    if (result.verdict != Verdict::never) write_data_conditions(text, result);
    write_conflicts(text, result);
    if (result.witness && !result.witness->empty()) {
        write_sizes(text.label("runs at", Tone::good), *result.witness);
        text.end_line();
    }
    if (result.counterexample) {
        write_sizes(text.label("fails at", Tone::bad), result.counterexample->sizes);
        write_requirement(text.end_line(), result.counterexample->failure);
    }
    if (result.verdict != Verdict::never) write_clauses(text, result, digest);
    write_meanings(text, result.definitions, data_symbols);
    write_annotations(text, result.annotations);
}

}  // namespace shapeproof::report

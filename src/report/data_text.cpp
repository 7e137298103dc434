#include <fmt/core.h>

#include <algorithm>

#include "report/text.h"

namespace shapeproof::report {
namespace {

/// The sizes are left out where they are the witness, which the text gives anyway.
void write_breaking_inputs(TextWriter& text, const BreakingInputs& inputs, const std::optional<Sizes>& witness) {
    std::vector<std::string> fills;
    fills.reserve(inputs.contents.size());
    for (const auto& [input, number] : inputs.contents) fills.push_back(fmt::format("{} is all {}", input, number));
    text.put("    broken");
    if (!fills.empty()) text.put(" if " + listed(fills, "and"));
    if (inputs.sizes != witness || fills.empty()) write_sizes(text.put(fills.empty() ? " at " : ", at "), inputs.sizes);
    text.end_line();
}

void write_data_condition(TextWriter& text, const DataCondition& condition, const std::optional<Sizes>& witness) {
    const bool is_verbose = text.detail().is_verbose;
    const Requirement& requirement = condition.requirement;
    Place place = requirement.place;
    const auto others = std::ranges::count_if(condition.same_cause,
                                              [&](const Requirement& other) { return other.place.node != place.node; });
    if (condition.broken_by) {
        if (others > 0 && !is_verbose) place.node += fmt::format(" and {} more", others);
    } else if (condition.same_cause.empty() || is_verbose) {
        place.node += " (not decided)";
    } else {
        // Those are only of the same kind, so the summary need not be true of them.
        place.node += fmt::format(" (not decided, like {} more that --verbose lists)", condition.same_cause.size());
    }
    write_requirement(text, {.place = place, .message = condition.summary});
    if (condition.broken_by && text.takes_evidence()) write_breaking_inputs(text, *condition.broken_by, witness);
    if (condition.same_cause.empty()) return;
    if (!is_verbose) return text.note_left_out();
    for (const Requirement& other : condition.same_cause)
        text.put("    also ").put(other.place.node, Tone::strong).put(": " + other.message).end_line();
}

}  // namespace

void write_data_conditions(TextWriter& text, const CheckResult& result) {
    std::vector<const DataCondition*> all;
    for (const DataCondition& condition : result.data_conditions) {
        if (!condition.is_branch_limit) all.push_back(&condition);
    }
    if (all.empty()) return;
    const std::size_t shown = std::min(all.size(), text.detail().data_conditions);
    text.put("provided that the data meets ", Tone::caution);
    if (shown == 0) {
        text.put("the conditions that --verbose lists", Tone::caution).end_line();
        return;
    }
    const bool is_one = all.size() == 1 && (all[0]->broken_by || all[0]->same_cause.empty());
    text.put(is_one ? "this condition" : "these conditions", Tone::caution).end_line();
    for (std::size_t i = 0; i < shown; ++i) write_data_condition(text, *all[i], result.witness);
    write_omitted(text, all.size(), shown);
}

}  // namespace shapeproof::report

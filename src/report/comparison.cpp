#include "report/comparison.h"

#include "report/json.h"
#include "report/names.h"
#include "report/text.h"

namespace shapeproof::report {
namespace {

std::string_view name_of_widening(Widening widening) {
    if (widening == Widening::unknown) return "unknown";
    return widening == Widening::yes ? "yes" : "no";
}

JsonObject json_of_change(const TypeChange& change) {
    return {{change.is_input ? "input" : "output", change.name}, {"before", change.before}, {"after", change.after}};
}

void write_type_changes(TextWriter& text, const std::vector<TypeChange>& changes) {
    const std::size_t shown = std::min(changes.size(), text.detail().causes);
    for (std::size_t i = 0; i < shown; ++i) {
        const TypeChange& change = changes[i];
        text.label(i == 0 ? "retyped" : "", Tone::caution).put(change.is_input ? "the input " : "the output ");
        text.put(change.name).put(" is " + change.after + ", but was " + change.before).end_line();
    }
    write_omitted(text, changes.size(), shown);
}

}  // namespace

void add_members(JsonObject& json, const Comparison& comparison) {
    json["result"] = report::name_of(comparison.outcome);
    if (comparison.counterexample) json["counterexample"] = json_of(*comparison.counterexample);
    if (!comparison.reason.empty()) json["reason"] = comparison.reason;
    if (!comparison.refusals.empty()) json["refusals"] = json_of(comparison.refusals);
    if (!comparison.type_changes.empty()) json["type_changes"] = array_of(comparison.type_changes, json_of_change);
    json["accepts_more"] = name_of_widening(comparison.widening);
    if (comparison.newly_accepted) json["newly_accepted"] = json_of(*comparison.newly_accepted);
    add_premises(json, comparison.symbols, comparison.assumptions);
}

void write_comparison(TextWriter& text, std::string_view before, std::string_view after, const Comparison& comparison) {
    text.label(report::name_of(comparison.outcome), tone_of(comparison.outcome));
    text.put(after).put(" runs wherever ").put(before).put(" does, with the same output shapes").end_line();
    if (!comparison.reason.empty()) text.put("  ").put(comparison.reason).end_line();
    if (!comparison.refusals.empty()) {
        text.label("fails at").put("every size, because the runtime refuses it").end_line();
        write_refusals(text, comparison.refusals);
    } else if (comparison.counterexample) {
        text.label("fails at").put(text_of(comparison.counterexample->sizes)).end_line();
        write_requirement(text, comparison.counterexample->failure);
    }
    if (comparison.newly_accepted) {
        text.label("wider", Tone::caution).put("it also runs at ").put(text_of(comparison.newly_accepted->sizes));
        text.put(", which ").put(before).put(" refuses").end_line();
        write_requirement(text, comparison.newly_accepted->failure);
    } else {
        const bool known = comparison.widening == Widening::no;
        text.label(known ? "no wider" : "unknown")
            .put(known ? "it runs at no size that " : "whether it runs at a size that ");
        text.put(before).put(" refuses").end_line();
    }
    write_type_changes(text, comparison.type_changes);
    write_premises(text, comparison.symbols, comparison.assumptions);
}

}  // namespace shapeproof::report

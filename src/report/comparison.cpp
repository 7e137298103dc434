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

}  // namespace

void add_members(JsonObject& json, const Comparison& comparison) {
    json["result"] = report::name_of(comparison.outcome);
    if (comparison.counterexample) json["counterexample"] = json_of(*comparison.counterexample);
    if (!comparison.reason.empty()) json["reason"] = comparison.reason;
    json["accepts_more"] = name_of_widening(comparison.widening);
    if (comparison.newly_accepted) json["newly_accepted"] = json_of(*comparison.newly_accepted);
    add_premises(json, comparison.symbols, comparison.assumptions);
}

void write_comparison(TextWriter& text, std::string_view before, std::string_view after, const Comparison& comparison) {
    text.label(report::name_of(comparison.outcome), tone_of(comparison.outcome));
    text.put(after).put(" runs wherever ").put(before).put(" does, with the same output shapes").end_line();
    if (!comparison.reason.empty()) text.put("  ").put(comparison.reason).end_line();
    if (comparison.counterexample) {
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
    write_premises(text, comparison.symbols, comparison.assumptions);
}

}  // namespace shapeproof::report

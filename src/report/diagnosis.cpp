#include "report/diagnosis.h"

#include <fmt/core.h>

#include <array>
#include <map>
#include <utility>

#include "report/json.h"
#include "report/text.h"

namespace shapeproof::report {
namespace {

std::array<std::pair<const char*, const std::optional<Sizes>*>, 3> sides_of(const NearestSizes& nearest) {
    return {{{"below", &nearest.below}, {"above", &nearest.above}, {"mixed", &nearest.mixed}}};
}

JsonObject json_of_finding(const Finding& finding) {
    JsonObject json;
    json["kind"] = name_of(finding.kind);
    add_members(json, finding.place);
    json["message"] = finding.message;
    json["fix"] = finding.fix;
    if (!finding.causes.empty()) json["causes"] = array_of(finding.causes);
    if (!finding.example.empty()) json["example"] = json_of(finding.example);
    return json;
}

}  // namespace

std::string_view name_of(Finding::Kind kind) {
    switch (kind) {
        case Finding::Kind::pinned: return "pinned";
        case Finding::Kind::equal_symbols: return "equal_symbols";
        case Finding::Kind::wrong_declaration: return "wrong_declaration";
        case Finding::Kind::dead_branch: return "dead_branch";
        case Finding::Kind::accident: return "accident";
        case Finding::Kind::idle_guard: return "idle_guard";
        case Finding::Kind::strict_guard: return "strict_guard";
        case Finding::Kind::missing_guard: return "missing_guard";
        case Finding::Kind::mixed_samples: return "mixed_samples";
        default: return "advice";
    }
}

void add_members(JsonObject& json, const Diagnosis& diagnosis) {
    json["findings"] = array_of(diagnosis.findings, json_of_finding);
    json["data_symbols"] = json_of(diagnosis.data_symbols);
    if (!diagnosis.nearest) return;
    JsonObject& nearest = json["nearest"].emplace_object();
    for (const auto& [side, sizes] : sides_of(*diagnosis.nearest)) {
        if (*sizes) nearest[side] = json_of(**sizes);
    }
}

void write_nearest(TextWriter& text, const NearestSizes& nearest) {
    bool any = false;
    for (const auto& [side, sizes] : sides_of(nearest)) {
        if (!*sizes) continue;
        text.label(std::exchange(any, true) ? "" : "runs at", Tone::good).put(text_of(**sizes));
        text.put(sizes == &nearest.mixed ? "  the nearest" : fmt::format("  the nearest {}", side), Tone::quiet);
        text.end_line();
    }
    if (!any) text.put("no other sizes were found to run; check without fixed sizes to see why").end_line();
}

void write_findings(TextWriter& text, const std::vector<Finding>& findings) {
    constexpr std::size_t shown_of_a_kind = 5;
    std::map<Finding::Kind, std::size_t> counts;
    std::size_t shown = 0;
    for (const Finding& finding : findings) {
        if (++counts[finding.kind] > shown_of_a_kind) continue;
        ++shown;
        text.label("finding", Tone::caution).put(finding.message, Tone::strong).end_line();
        if (!finding.place.source.empty()) text.label("  from").put(finding.place.source, Tone::quiet).end_line();
        const char* word = "  by";
        for (const std::string& cause : finding.causes) text.label(std::exchange(word, "")).put(cause).end_line();
        if (!finding.example.empty()) text.label("  at").put(text_of(finding.example)).end_line();
        text.label("  fix").put(finding.fix).end_line();
    }
    write_omitted(text, findings.size(), shown);
}

}  // namespace shapeproof::report

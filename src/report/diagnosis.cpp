#include "report/diagnosis.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "report/grouped.h"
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

JsonObject json_of_nearest(const NearestSizes& nearest) {
    JsonObject json;
    for (const auto& [side, sizes] : sides_of(nearest)) {
        if (*sizes) json[side] = json_of(**sizes);
    }
    return json;
}

/// What fails first in a `never` answer, or at the counterexample of another.
const Requirement* failure_in(const CheckResult& result) {
    if (!result.conflicts.empty() && !result.conflicts[0].empty()) return &result.conflicts[0].back();
    return result.counterexample ? &result.counterexample->failure : nullptr;
}

/// A side answer has names of its own, which the report may use for other things.
void write_side_failure(TextWriter& text, const CheckResult& result) {
    const Requirement* failure = failure_in(result);
    if (failure == nullptr) return;
    Requirement shown = *failure;
    const auto has_own_names = [&](const std::string& words) {
        return words.find("data_") != std::string::npos ||
               std::ranges::any_of(result.definitions, [&](const auto& entry) { return has_word(words, entry.first); });
    };
    if (has_own_names(joined(shown.input_shapes))) shown.input_shapes.clear();
    if (has_own_names(shown.message)) shown.message = "it fails; check these sizes on their own to see why";
    write_requirement(text, shown);
}

void write_finding(TextWriter& text, const Finding& finding) {
    text.label("finding", Tone::caution).put(finding.message, Tone::strong).end_line();
    const bool has_evidence = !finding.place.source.empty() || !finding.causes.empty() || !finding.example.empty();
    if (has_evidence && text.takes_evidence()) {
        if (!finding.place.source.empty()) text.label("  from").put(finding.place.source, Tone::quiet).end_line();
        const char* word = "  by";
        for (const std::string& cause : finding.causes) text.label(std::exchange(word, "")).put(cause).end_line();
        if (!finding.example.empty()) {
            write_sizes(text.label("  at"), finding.example);
            text.end_line();
        }
    }
    text.label("  fix").put(finding.fix).end_line();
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
    if (diagnosis.nearest) json["nearest"] = json_of_nearest(*diagnosis.nearest);
}

void write_nearest(TextWriter& text, const NearestSizes& nearest) {
    bool any = false;
    for (const auto& [side, sizes] : sides_of(nearest)) {
        if (!*sizes) continue;
        write_sizes(text.label(std::exchange(any, true) ? "" : "runs at", Tone::good), **sizes);
        text.put(sizes == &nearest.mixed ? "  the nearest" : fmt::format("  the nearest {}", side), Tone::quiet);
        text.end_line();
    }
    if (!any) text.put("no other sizes were found to run; check without fixed sizes to see why").end_line();
}

void write_misfits(TextWriter& text, const std::vector<std::string>& misfits) {
    const std::size_t shown =
        shown_of(misfits.size(), std::min<std::size_t>(text.detail().causes, text.detail().is_verbose ? SIZE_MAX : 2));
    for (std::size_t i = 0; i < shown; ++i)
        text.label(i == 0 ? "misfit" : "", Tone::caution).put(misfits[i]).end_line();
    write_omitted(text, misfits.size(), shown);
}

void write_optimum(TextWriter& text, const SideAnswer& answer) {
    switch (answer.result.verdict) {
        case Verdict::always: text.label("runs at", Tone::good); break;
        case Verdict::never: text.label("fails at", Tone::bad); break;
        case Verdict::conditional: text.label("may fail", Tone::caution).put("at "); break;
        case Verdict::unknown: text.label("unknown", Tone::caution).put("at "); break;
    }
    text.put("--opt-shapes").end_line();
    if (answer.result.refusals.empty()) write_side_failure(text, answer.result);
    write_misfits(text, answer.misfits);
    if (answer.nearest) write_nearest(text, *answer.nearest);
}

JsonObject json_of_optimum(const SideAnswer& answer) {
    JsonObject json = json_of(answer.result);
    if (answer.nearest) json["nearest"] = json_of_nearest(*answer.nearest);
    if (!answer.misfits.empty()) json["misfits"] = array_of(answer.misfits);
    return json;
}

void write_empty_cache(TextWriter& text, const SideAnswer& answer) {
    constexpr std::size_t longest_condition = 60;
    const CheckResult& result = answer.result;
    const bool runs = result.verdict == Verdict::always || result.verdict == Verdict::conditional;
    text.label("no cache", runs ? Tone::good : Tone::caution);
    text.put(answer.sizes.size() > 2 ? fmt::format("0 for the {} cache lengths", answer.sizes.size())
                                     : text_of(answer.sizes));
    if (result.verdict == Verdict::never) return write_side_failure(text.put(" fails", Tone::bad).end_line(), result);
    text.put(runs ? " runs too" : " is not decided");
    if (result.verdict == Verdict::conditional) {
        const bool is_short =
            result.definitions.empty() && (text.detail().is_verbose || result.valid_when.size() <= longest_condition);
        text.put(is_short ? ", when " + result.valid_when : ", at some sizes");
    }
    if (runs && !result.branch_limits.empty()) text.put(", but a branch needs more");
    text.end_line();
}

JsonObject json_of_empty_cache(const SideAnswer& answer) {
    JsonObject json{{"sizes", json_of(answer.sizes)}};
    add_members(json, answer.result);
    return json;
}

JsonObject json_of_inputs(const std::vector<DeclaredInput>& inputs) {
    JsonObject json;
    for (const auto& [name, type] : inputs)
        json[name] = {{"shape", type.shape ? Json(array_of(*type.shape, json_of_dim)) : Json()},
                      {"type", type.element}};
    return json;
}

void write_findings(TextWriter& text, const std::vector<Finding>& findings) {
    // Every kind gets a place before any gets a second.
    const auto kinds = grouped(findings, [](const Finding& finding) { return finding.kind; });
    const std::size_t most = std::min(findings.size(), text.detail().findings);
    std::vector<const Finding*> shown;
    for (std::size_t round = 0; shown.size() < most; ++round) {
        for (const auto& kind : kinds) {
            if (round < kind.size() && shown.size() < most) shown.push_back(kind[round]);
        }
    }
    std::ranges::sort(shown);
    for (const Finding* finding : shown) write_finding(text, *finding);
    if (shown.size() == findings.size()) return;
    text.label("finding", Tone::caution);
    text.put(fmt::format(fmt::runtime(shown.empty() ? "--verbose lists {}" : "and {} more, which --verbose lists"),
                         findings.size() - shown.size()),
             Tone::quiet)
        .end_line();
}

}  // namespace shapeproof::report

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/plan.h"
#include "report/text.h"

namespace shapeproof::report {
namespace {

std::string bytes_in_words(std::int64_t bytes) {
    constexpr double step = 1024;
    if (static_cast<double>(bytes) < step) return fmt::format("{} bytes", bytes);
    constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double amount = static_cast<double>(bytes) / step;
    std::size_t unit = 0;
    for (; amount >= step; ++unit) amount /= step;
    return fmt::format("{:.4g} {}", amount, units.at(unit));
}

class PlanText {
public:
    PlanText(TextWriter& text, const Plan& plan) : text_(text), plan_(plan) {}

    void write_policy() {
        if (!starts("policy", plan_.policy.unknown)) return;
        const std::vector<std::string>& steps = plan_.policy.steps;
        if (steps.empty()) {
            text_.put("none is needed: every size in range runs", Tone::good).end_line();
            return;
        }
        const std::size_t shown = shown_of(steps.size(), text_.detail().clauses);
        for (std::size_t i = 0; i < shown; ++i) (i == 0 ? text_ : text_.label("")).put(steps[i], Tone::good).end_line();
        write_omitted(text_, steps.size(), shown);
        if (plan_.policy.condition != "True" && has_room(plan_.policy.condition))
            text_.label("").put("it always runs when " + plan_.policy.condition, Tone::quiet).end_line();
    }

    void write_profile(std::string (*quoted)(std::string_view)) {
        const Plan::Profile& profile = plan_.profile;
        if (!starts("profile", profile.unknown)) return;
        if (profile.least.shapes.empty()) {
            text_.put("none is needed: the inputs have fixed shapes").end_line();
            return;
        }
        text_.put("--minShapes=" + quoted(shapes_of(profile.least))).end_line();
        text_.label("").put("--optShapes=" + quoted(shapes_of(profile.usual))).end_line();
        text_.label("").put("--maxShapes=" + quoted(shapes_of(profile.greatest))).end_line();
        text_.label("").put("for trtexec; check takes them as --min-shapes, --opt-shapes and --max-shapes",
                            Tone::quiet);
        text_.end_line();
        if (!profile.suggested.empty()) {
            const std::string names = profile.suggested.size() <= listed_at_most
                                          ? joined(profile.suggested)
                                          : fmt::format("{} symbols", profile.suggested.size());
            text_.label("").put("the maximum of " + names + " is only a suggestion; set it with --dim", Tone::quiet);
            text_.end_line();
        }
        for (const std::string& warning : profile.warnings)
            text_.label("warning", Tone::caution).put(warning).end_line();
    }

    void write_memory() {
        const Plan::Memory& memory = plan_.memory;
        if (!starts("peak", memory.unknown)) return;
        const char* bound = memory.is_exact ? "" : "at most ";
        const bool is_short = has_room(memory.bytes, memory.definitions);
        const Plan::Peak& first = memory.peaks[0];
        if (is_short) text_.put(bound + memory.bytes + " bytes", Tone::strong);
        if (is_short && memory.peaks.size() == 1) text_.put(at_node(first.place));
        if (!is_short) text_.put("a long expression, which --verbose and --json give");
        text_.end_line();
        if (memory.peaks.size() > 1 || !is_short) write_first_peak();
        if (text_.detail().is_verbose) write_definitions(text_, memory.definitions);
        if (memory.bytes_at_greatest) {
            text_.label("").put(bound + bytes_in_words(*memory.bytes_at_greatest));
            text_.put(plan_.profile.least.shapes.empty() ? "" : " at the profile's maximum").end_line();
        }
        if (!memory.is_exact)
            text_.label("")
                .put("it is an upper bound: some sizes depend on the data, or are not known", Tone::quiet)
                .end_line();
    }

    void write_weights() {
        if (!starts("weights", plan_.weights.unknown)) return;
        text_.put(plan_.weights.is_exact ? "" : "at most ").put(bytes_in_words(plan_.weights.bytes)).end_line();
    }

    void write_largest(const Plan::Largest& largest, const PlanOptions& options) {
        if (!starts("largest", largest.unknown)) return;
        const std::string room = bytes_in_words(options.memory_bytes);
        if (largest.value) {
            text_.put(fmt::format("{}={}", options.maximise, *largest.value), Tone::good);
            text_.put(" runs, and fits in " + room + " with the weights");
            text_.put(largest.is_exact ? "" : "; a larger one may fit too").end_line();
            return;
        }
        text_.put(fmt::format("no {} {} in {} with the weights", options.maximise,
                              largest.is_exact ? "fits" : "is known to fit", room),
                  Tone::bad);
        text_.end_line();
        if (!largest.too_large.empty())
            text_.label("").put("the limit is passed at " + text_of(largest.too_large)).end_line();
        if (plan_.check.symbols.size() > 1)
            text_.label("")
                .put("all sizes of the other symbols must fit; narrow them with --dim", Tone::quiet)
                .end_line();
    }

    void write_int32() {
        const Plan::Int32& int32 = plan_.int32;
        if (!starts("int32", int32.unknown)) return;
        if (int32.fits) {
            text_.put("every element count fits", Tone::good).end_line();
            return;
        }
        text_.put(int32.value, Tone::strong).put(" has over 2147483647 elements at " + text_of(int32.sizes)).end_line();
        if (int32.fits_in_profile) text_.label("").put("within the profile, every element count fits").end_line();
        if (!int32.is_least) text_.label("").put("lesser sizes may overflow too", Tone::quiet).end_line();
    }

private:
    [[nodiscard]] bool has_room(const std::string& expression, const Definitions& definitions = {}) const {
        constexpr std::size_t longest = 200;
        const auto is_used = [&](const auto& definition) { return has_word(expression, definition.first); };
        return text_.detail().is_verbose ||
               (expression.size() <= longest && std::ranges::none_of(definitions, is_used));
    }

    /// At other sizes, greater ones too, another node may be the fullest.
    void write_first_peak() {
        const Plan::Memory& memory = plan_.memory;
        const Plan::Peak& first = memory.peaks[0];
        const bool is_shown = memory.peaks.size() > 1 && has_room(first.bytes, memory.definitions);
        if (memory.peaks.size() == 1) {
            text_.label("").put("it is reached");
        } else if (plan_.profile.unknown) {
            text_.label("").put(is_shown ? "one term is " + first.bytes + " bytes, reached" : "one term is reached");
        } else {
            text_.label("").put("at the profile's maximum it is ");
            if (is_shown) text_.put((memory.is_exact ? "" : "at most ") + first.bytes + " bytes, ");
            text_.put("reached");
        }
        text_.put(at_node(first.place)).end_line();
    }

    static std::string at_node(const Place& place) { return place.node.empty() ? "" : " at " + place.node; }

    /// Starts a part's line, and ends it if the part is unknown.
    bool starts(std::string_view part, const std::optional<Unknown>& unknown) {
        text_.label(part);
        if (!unknown) return true;
        text_.put("unknown", Tone::caution).put(": ");
        if (!unknown->place.node.empty()) text_.put(unknown->place.node, Tone::strong).put(": ");
        text_.put(unknown->reason).end_line();
        return false;
    }

    TextWriter& text_;
    const Plan& plan_;
};

}  // namespace

std::string shapes_of(const Plan::Corner& corner) {
    std::vector<std::string> entries;
    for (const auto& [name, dims] : corner.shapes) {
        const char* quote = name.find(':') != std::string::npos ? "'" : "";
        entries.push_back(
            fmt::format("{0}{1}{0}:{2}{3}", quote, name, fmt::join(dims, "x"), dims.empty() ? "scalar" : ""));
    }
    return joined(entries, ",");
}

void write_plan(TextWriter& text, std::string_view model, const Plan& plan, const PlanOptions& options,
                std::string (*quoted)(std::string_view)) {
    const CheckResult& check = plan.check;
    if (check.verdict == Verdict::never) {
        text.put(model, Tone::strong)
            .put(" runs at no size", Tone::bad)
            .put("; `shapeproof check` says why")
            .end_line();
        return;
    }
    text.put(model, Tone::strong).end_line();
    PlanText parts(text, plan);
    parts.write_policy();
    if (check.verdict == Verdict::unknown && !plan.policy.unknown)
        text.label("")
            .put("at other sizes the model is undecided; `shapeproof check` says why", Tone::quiet)
            .end_line();
    if (!check.data_conditions.empty())
        text.label("")
            .put("the data must also meet the conditions that `shapeproof check` lists", Tone::quiet)
            .end_line();
    parts.write_profile(quoted);
    parts.write_memory();
    parts.write_weights();
    if (plan.largest) parts.write_largest(*plan.largest, options);
    parts.write_int32();
    write_premises(text, check.symbols, check.assumptions);
}

}  // namespace shapeproof::report

#include "report/explanation.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/json.h"
#include "report/text.h"

namespace shapeproof::report {
namespace {

using Step = Explanation::Step;

/// Of a longer story, the text has the start and the end.
constexpr std::size_t steps_at_each_end = 30;

const char* name_of(Step::Kind kind) {
    if (kind == Step::Kind::node) return "node";
    return kind == Step::Kind::input ? "input" : "constant";
}

const char* name_of(Step::Part part) { return part == Step::Part::axis ? "axis" : "element"; }

JsonObject json_of_step(const Step& step) {
    JsonObject json{{"kind", name_of(step.kind)}, {"value", step.value}};
    if (step.part != Step::Part::contents) json[name_of(step.part)] = step.index;
    if (!step.expression.empty()) json["expression"] = json_of_dim(step.expression);
    if (!step.place.node.empty()) add_members(json, step.place);
    json["from"] = array_of(step.from);
    return json;
}

JsonObject json_of_axis(const Explanation::Axis& axis) {
    return {{"axis", axis.axis}, {"dim", json_of_dim(axis.dim)}, {"steps", array_of(axis.steps, json_of_step)}};
}

void write_origin(TextWriter& text, const Step& step) {
    const std::string part =
        step.part == Step::Part::contents ? "the contents" : fmt::format("{} {}", name_of(step.part), step.index);
    if (step.kind != Step::Kind::node) {
        text.put(fmt::format("{} of the {} ", part, name_of(step.kind))).put(step.value, Tone::strong);
        return;
    }
    text.put(part + " after ").put(step.place.node, Tone::strong).put(" (" + step.place.op + ")", Tone::quiet);
    std::vector<std::string> sources;
    for (const std::size_t source : step.from) sources.push_back(fmt::format("#{}", source + 1));
    if (!sources.empty()) text.put(", from " + joined(sources));
}

void write_steps(TextWriter& text, const std::vector<Step>& steps) {
    constexpr std::size_t widest = 36;
    const auto is_shown = [&](std::size_t i) { return i < steps_at_each_end || i + steps_at_each_end >= steps.size(); };
    std::size_t width = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (is_shown(i) && steps[i].expression.size() <= widest) width = std::max(width, steps[i].expression.size());
    }
    const std::size_t margin = std::to_string(steps.size()).size() + 5;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (is_shown(i)) {
            text.put(fmt::format("  #{}", i + 1), Tone::quiet).pad_to(margin).put(steps[i].expression);
            write_origin(text.pad_to(margin + width).put("  "), steps[i]);
            text.end_line();
        } else if (i == steps_at_each_end) {
            write_omitted(text, steps.size(), 2 * steps_at_each_end);
        }
    }
}

}  // namespace

void add_members(JsonObject& json, const Explanation& explanation) {
    json["axes"] = explanation.axes ? Json(array_of(*explanation.axes, json_of_axis)) : Json();
    json["definitions"] = json_of(explanation.definitions);
}

void write_explanation(TextWriter& text, std::string_view value, const Explanation& explanation) {
    if (!explanation.axes || explanation.axes->empty()) {
        text.put(value).put(explanation.axes ? " is a scalar, with no axes" : " has no known rank").end_line();
        return;
    }
    for (const Explanation::Axis& axis : *explanation.axes) {
        text.put(fmt::format("axis {} of ", axis.axis)).put(value).put(" is ").put(axis.dim, Tone::strong).end_line();
        write_steps(text, axis.steps);
    }
    write_definitions(text, explanation.definitions);
}

}  // namespace shapeproof::report

#include "report/explanation.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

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
    JsonObject json{{"axis", axis.axis}, {"dim", json_of_dim(axis.dim)}, {"steps", array_of(axis.steps, json_of_step)}};
    if (axis.varies) json["varies"] = true;
    if (axis.is_checked) json["checked"] = true;
    return json;
}

Json json_of_axes(const std::optional<std::vector<Explanation::Axis>>& axes) {
    return axes ? Json(array_of(*axes, json_of_axis)) : Json();
}

JsonObject json_of_operand(const Explanation::Operand& operand) {
    JsonObject json{{"value", operand.value}, {"axes", json_of_axes(operand.axes)}};
    if (!operand.elements.empty()) json["elements"] = array_of(operand.elements, json_of_axis);
    return json;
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
    const auto is_shown = [&](std::size_t i) {
        return text.detail().is_verbose || i < steps_at_each_end || i + steps_at_each_end >= steps.size();
    };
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

void write_story(TextWriter& text, Step::Part part, std::string_view value, const Explanation::Axis& axis) {
    text.put(fmt::format("{} {} of ", name_of(part), axis.axis)).put(value);
    text.put(axis.varies ? " varies, and in one case is " : " is ").put(axis.dim, Tone::strong).end_line();
    write_steps(text, axis.steps);
}

std::string list_of_dims(const std::vector<Explanation::Axis>& axes) {
    std::vector<std::string> dims;
    dims.reserve(axes.size());
    for (const Explanation::Axis& axis : axes) dims.push_back(axis.dim);
    return '[' + joined(dims) + ']';
}

void write_operands(TextWriter& text, const std::vector<Explanation::Operand>& operands) {
    const char* word = "gets";
    for (const Explanation::Operand& operand : operands) {
        text.label(std::exchange(word, "")).put(operand.value).put("  ");
        text.put(operand.axes ? list_of_dims(*operand.axes) : "of unknown rank");
        if (!operand.elements.empty()) text.put(", which holds " + list_of_dims(operand.elements));
        text.end_line();
    }
}

/// The numbers that the requirements are about. Without any, all but those that constants have of their own.
void write_stories_of_operands(TextWriter& text, const std::vector<Explanation::Operand>& operands) {
    struct Story {
        Step::Part part;
        std::string_view value;
        const Explanation::Axis* axis;
    };
    std::vector<Story> stories;
    for (const Explanation::Operand& operand : operands) {
        if (!operand.axes) continue;
        for (const Explanation::Axis& axis : *operand.axes) stories.push_back({Step::Part::axis, operand.value, &axis});
        for (const Explanation::Axis& axis : operand.elements)
            stories.push_back({Step::Part::element, operand.value, &axis});
    }
    const bool has_checked = std::ranges::any_of(stories, [](const Story& story) { return story.axis->is_checked; });
    for (const auto& [part, value, axis] : stories) {
        const bool is_own =
            axis->steps.size() == 1 && axis->steps[0].kind == Step::Kind::constant && axis->steps[0].value == value;
        if (has_checked ? axis->is_checked : !is_own) write_story(text, part, value, *axis);
    }
}

void write_node(TextWriter& text, const Explanation::Node& node) {
    text.label("node").put(node.place.node, Tone::strong).put(" (" + node.place.op + ")", Tone::quiet).end_line();
    if (!node.place.source.empty()) text.label("from").put(node.place.source, Tone::quiet).end_line();
    write_operands(text, node.operands);
    const char* word = "needs";
    for (const Requirement& requirement : node.requirements)
        text.label(std::exchange(word, ""), Tone::caution).put(requirement.message).end_line();
    write_stories_of_operands(text, node.operands);
}

}  // namespace

void add_members(JsonObject& json, const Explanation& explanation) {
    json["axes"] = json_of_axes(explanation.axes);
    if (const std::optional<Explanation::Node>& node = explanation.node) {
        add_members(json, node->place);
        json["requirements"] = json_of(node->requirements);
        json["operands"] = array_of(node->operands, json_of_operand);
    }
    json["definitions"] = json_of(explanation.definitions);
}

void write_explanation(TextWriter& text, std::string_view value, const Explanation& explanation) {
    if (explanation.node) {
        write_node(text, *explanation.node);
    } else if (!explanation.axes || explanation.axes->empty()) {
        text.put(value).put(explanation.axes ? " is a scalar, with no axes" : " has no known rank").end_line();
    } else {
        for (const Explanation::Axis& axis : *explanation.axes) write_story(text, Step::Part::axis, value, axis);
    }
    write_definitions(text, explanation.definitions);
}

}  // namespace shapeproof::report

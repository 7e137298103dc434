#include <fmt/core.h>
#include <algorithm>

#include "api/analysis_state.h"
#include "diagnose/explanation.h"
#include "diagnose/subject.h"
#include "graph/nesting.h"
#include "shapeproof/diagnostics.h"
#include "support/text.h"

namespace shapeproof {

namespace core {
namespace {

std::string reals_of(const Graph& graph, const Value& value) {
    constexpr std::size_t most_shown = 8;
    const Literal* literal = value.constant;
    if (value.producer != absent && graph.nodes[value.producer].inputs.empty()) {
        for (const Attribute& attribute : graph.nodes[value.producer].attributes) {
            if (attribute.kind == Attribute::Kind::literal) literal = static_cast<const Literal*>(attribute.data);
        }
    }
    if (literal == nullptr || literal->reals.empty() || literal->reals.size() > most_shown) return {};
    std::string text;
    for (const double real : literal->reals) text += fmt::format("{}{:g}", text.empty() ? "" : ", ", real);
    return literal->dims.empty() ? text : "[" + text + "]";
}

Explanation::Step word_step(const Graph& graph, const DimStory::Step& step, const std::vector<std::size_t>& positions,
                            Printer& printer) {
    using Told = Explanation::Step;
    const Value& value = graph.values[step.ref.value];
    Told told{.value = std::string(value.name), .index = step.ref.index, .from = step.from};
    if (step.ref.part != NumberRef::Part::axis)
        told.part = step.ref.part == NumberRef::Part::element ? Told::Part::element : Told::Part::contents;
    told.expression = step.number ? printer.text(*step.number) : reals_of(graph, value);
    if (value.producer != absent) {
        told.place = place_of(graph, value.producer, positions[value.producer]);
        const Node& node = graph.nodes[value.producer];
        if (node.inputs.empty() && blocks_of(node).empty()) told.kind = Told::Kind::constant;
        return told;
    }
    told.kind = value.constant != nullptr ? Told::Kind::constant : Told::Kind::input;
    const std::vector<ValueId>& inputs = graph.blocks[0].inputs;
    if (const auto input = std::ranges::find(inputs, step.ref.value); input != inputs.end())
        told.value = input_name(graph, static_cast<std::size_t>(input - inputs.begin()));
    return told;
}

class StoryWords {
public:
    explicit StoryWords(const Graph& graph) : graph_(graph), positions_(positions_of_nodes(graph)) {}

    Explanation of_value(const std::vector<DimStory>& stories) {
        std::vector<Explanation::Axis> axes = of(stories);
        return {std::move(axes), printer_.definitions()};
    }

    /// With an axis, it keeps only that one of each operand.
    Explanation of_node(NodeId id, NodeStory story, std::optional<Int> axis) {
        Explanation::Node node{place_of(graph_, id, positions_[id])};
        for (Constraint& requirement : story.requirements) {
            requirement.position = positions_[id];
            node.requirements.push_back(in_words(graph_, requirement, printer_));
        }
        for (NodeStory::Operand& operand : story.operands) {
            Explanation::Operand& told =
                node.operands.emplace_back(Explanation::Operand{std::string(graph_.values[operand.value].name)});
            if (!operand.axes) continue;
            const Int rank = std::ssize(*operand.axes);
            for (DimStory& dim : *operand.axes) {
                if (axis) dim.is_checked = *axis == dim.axis || *axis == dim.axis - rank;
            }
            told.axes = of(*operand.axes);
            if (!axis) told.elements = of(operand.elements);
        }
        return {.definitions = printer_.definitions(), .node = std::move(node)};
    }

private:
    std::vector<Explanation::Axis> of(const std::vector<DimStory>& stories) {
        std::vector<Explanation::Axis> axes;
        for (const DimStory& story : stories) {
            Explanation::Axis& axis = axes.emplace_back(
                Explanation::Axis{.axis = story.axis, .varies = story.varies, .is_checked = story.is_checked});
            axis.steps.reserve(story.steps.size());
            for (const DimStory::Step& step : story.steps)
                axis.steps.push_back(word_step(graph_, step, positions_, printer_));
            axis.dim = printer_.text(story.dim);
        }
        return axes;
    }

    const Graph& graph_;
    std::vector<std::size_t> positions_;
    Printer printer_;
};

Explanation explain_value(Oracle& oracle, NestedValues& values, ValueId id, const std::string& name,
                          std::optional<Int> axis) {
    const std::optional<NestedValues::Type> type = values.type_of(id);
    if (type && type->last.kind != ValueKind::tensor)
        throw Error("the value " + support::in_quotes(name) + " is no tensor, so it has no shape");
    if (!type || !type->last.ranked || !values.has_true_form(id)) return {};
    const Int rank = type->last.dims.count();
    if (axis && (*axis < -rank || *axis >= rank)) throw_missing_axis({name, *axis, rank});
    Ints axes;
    for (Int i = 0; i < rank; ++i) {
        if (!axis || *axis == i || *axis == i - rank) axes.push_back(i);
    }
    return StoryWords(oracle.graph()).of_value(stories_of(oracle, id, *type, axes));
}

Explanation explain_node(Oracle& oracle, NestedValues& values, NodeId id, std::optional<Int> axis) {
    const TemporarySymbols of_probes(oracle.engine().symbols());
    NodeStory story = story_of_node(oracle, values, id);
    const auto may_have_axis = [&](const NodeStory::Operand& operand) {
        return !operand.axes || (*axis >= -std::ssize(*operand.axes) && *axis < std::ssize(*operand.axes));
    };
    if (axis && std::ranges::none_of(story.operands, may_have_axis))
        throw Error(
            fmt::format("no input of the node {} has an axis {}", support::in_quotes(oracle.graph().label(id)), *axis));
    return StoryWords(oracle.graph()).of_node(id, std::move(story), axis);
}

}  // namespace
}  // namespace core

Explanation explain(Analysis& analysis, const std::string& value, std::optional<std::int64_t> axis) {
    const LimitedCall limited(analysis);
    core::AnalysisContext& context = core::Access::state(analysis).context;
    return guarded([&]() -> Explanation {
        const core::ScopedNames names(context.graph());
        const core::ExplainedSubject subject = core::subject_named(context, names, value);
        context.update();
        core::NestedValues values(context.oracle(), names);
        return subject.node != core::absent ? core::explain_node(context.oracle(), values, subject.node, axis)
                                            : core::explain_value(context.oracle(), values, subject.value, value, axis);
    });
}

}  // namespace shapeproof

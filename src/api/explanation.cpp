#include <fmt/core.h>
#include <algorithm>
#include <cctype>
#include <set>

#include "api/analysis_state.h"
#include "diagnose/explanation.h"
#include "graph/nesting.h"
#include "shapeproof/diagnostics.h"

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

Explanation word_stories(const Graph& graph, const std::vector<DimStory>& stories) {
    const std::vector<std::size_t> positions = positions_of_nodes(graph);
    Printer printer;
    std::vector<Explanation::Axis> axes;
    for (const DimStory& story : stories) {
        Explanation::Axis& axis = axes.emplace_back(Explanation::Axis{story.axis});
        for (const DimStory::Step& step : story.steps) axis.steps.push_back(word_step(graph, step, positions, printer));
        axis.dim = printer.text(story.dim);
    }
    return {std::move(axes), printer.definitions()};
}

std::string meaning_of(Engine& engine, const Atom& symbol) {
    const Graph& graph = engine.graph();
    const NodeId id = engine.origin_of(symbol).node;
    if (const std::optional<std::size_t> input = engine.symbols().choosing_input(symbol)) {
        const std::string_view name = input_name(graph, *input);
        return fmt::format("what the input {} holds", name == symbol.name ? "of that name" : name);
    }
    if (id == absent) return "the length of an input";
    const std::string node = graph.label(id);
    if (symbol.symbol_kind == SymbolKind::trip) return "the number of a trip of " + node;
    if (symbol.symbol_kind == SymbolKind::unknown) return "a size at " + node + " that could not be worked out";
    for (const ValueId output : graph.nodes[id].outputs) {
        if (output == absent) continue;
        const Shape& dims = engine.stored(output).tensor.dims;
        for (Int axis = 0; axis < dims.count(); ++axis) {
            if (dims[axis].is(symbol.self))
                return fmt::format("the size of axis {} after {}, which depends on the data", axis, node);
        }
    }
    std::vector<ValueId> read;
    for (const ValueId input : graph.nodes[id].inputs) {
        if (input == absent) continue;
        const Tensor& tensor = engine.stored(input).tensor;
        if (tensor.origin == Origin::data && !is_float(tensor.type) && graph.values[input].constant == nullptr)
            read.push_back(input);
    }
    if (read.size() == 1) return fmt::format("an element of {}", graph.values[read[0]].name);
    return "a number that " + node + " reads from the data";
}

Definitions meanings_in(Engine& engine, const CheckResult& result) {
    Definitions meanings;
    std::set<std::string> seen;
    for (const DataCondition& condition : result.data_conditions) {
        std::string word;
        for (const char c : condition.requirement.message + ' ' + condition.requirement.condition + ' ') {
            if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_') {
                word += c;
                continue;
            }
            const Atom* symbol = seen.insert(word).second ? atom_of(engine.symbols().find(word).value_or(0)) : nullptr;
            if (symbol != nullptr && symbol->symbol_kind != SymbolKind::input)
                meanings.emplace_back(word, meaning_of(engine, *symbol));
            word.clear();
        }
    }
    return meanings;
}

}  // namespace
}  // namespace core

Explanation explain(Analysis& analysis, const std::string& value, std::optional<std::int64_t> axis) {
    const LimitedCall limited(analysis);
    core::AnalysisContext& context = core::Access::state(analysis).context;
    return guarded([&]() -> Explanation {
        const core::ValueId id = context.names().value(value);
        context.update();
        const core::Tensor& tensor = context.names().tensor(value, context.engine());
        if (!tensor.ranked) return {};
        const core::Int rank = tensor.rank();
        if (axis && (*axis < -rank || *axis >= rank)) core::throw_missing_axis({value, *axis, rank});
        core::Ints axes;
        for (core::Int i = 0; i < rank; ++i) {
            if (!axis || *axis == i || *axis == i - rank) axes.push_back(i);
        }
        return core::word_stories(context.graph(), core::stories_of(context.oracle(), id, axes));
    });
}

Definitions data_symbols(Analysis& analysis, const CheckResult& result) {
    return guarded([&] { return core::meanings_in(core::Access::state(analysis).context.engine(), result); });
}

}  // namespace shapeproof

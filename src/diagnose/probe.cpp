#include "diagnose/probe.h"

#include <algorithm>

#include "graph/build.h"
#include "graph/nesting.h"

namespace shapeproof::core {
namespace {

constexpr std::string_view source_domain = "shapeproof.probe";

void alter(Tensor& tensor, const NumberRef& ref, Dim replacement) {
    std::optional<Shape> elements = std::move(tensor.elements);
    const Origin origin = tensor.origin;
    tensor = tensor.without_contents();
    tensor.origin = origin;
    if (ref.part == NumberRef::Part::axis) tensor.dims[ref.index] = replacement;
    if (ref.part != NumberRef::Part::element || !elements) return;
    (*elements)[ref.index] = replacement;
    tensor.elements = std::move(elements);
}

/// Fills `graph` with a copy of the node, after a source node that gives all its inputs.
void isolate(const Graph& whole, Node node, Graph& graph) {
    const auto copied = [&](std::span<const ValueId> values, NodeId producer) {
        std::vector<ValueId> ids;
        for (const ValueId value : values) {
            ids.push_back(value == absent ? absent : static_cast<ValueId>(graph.values.size()));
            if (value != absent)
                graph.values.push_back({.producer = producer, .declared = whole.values[value].declared});
        }
        return keep_all(graph, ids);
    };
    node.inputs = copied(node.inputs, 0);
    node.outputs = copied(node.outputs, 1);
    node.op = graph.operator_index(whole.operators[node.op]);
    graph.nodes = {{.op = graph.operator_index({source_domain, "source", 1}), .outputs = node.inputs}, node};
    graph.blocks[0].nodes = {0, 1};
}

}  // namespace

std::optional<Dim> number_at(const Tensor& tensor, const NumberRef& ref) {
    if (ref.part == NumberRef::Part::axis && tensor.ranked && ref.index < tensor.dims.count())
        return tensor.dims[ref.index];
    if (ref.part == NumberRef::Part::element && tensor.elements && ref.index < tensor.elements->count())
        return (*tensor.elements)[ref.index];
    return std::nullopt;
}

Probe::Probe(Engine& engine)
    : engine_(engine),
      marker_(engine.symbols().context().add_symbol("probe", SymbolKind::input, default_range.lo, default_range.hi)) {}

std::vector<NumberRef> Probe::numbers_of(NodeId node) {
    constexpr std::size_t most_refs = 96;
    constexpr Int most_elements = 16;
    std::vector<NumberRef> refs;
    refs.reserve(2 * most_elements);
    for (const ValueId input : engine_.graph().nodes[node].inputs) {
        if (refs.size() >= most_refs) break;
        if (input == absent) continue;
        const Tensor& tensor = engine_.stored(input).tensor;
        if (tensor.kind != ValueKind::tensor || !tensor.ranked) continue;
        if (tensor.elements && tensor.elements->count() <= most_elements) {
            for (Int i = 0; i < tensor.elements->count(); ++i) refs.push_back({input, NumberRef::Part::element, i});
        }
        for (Int axis = 0; axis < tensor.dims.count(); ++axis) refs.push_back({input, NumberRef::Part::axis, axis});
    }
    return refs;
}

Probe::Outcome Probe::run(NodeId id, const std::vector<NumberRef>& refs, Dim replacement) {
    return run_copy(id, engine_.graph().nodes[id], refs, replacement);
}

Probe::Outcome Probe::run_with(NodeId id, std::span<const Attribute> attributes) {
    Node node = engine_.graph().nodes[id];
    node.attributes = attributes;
    return run_copy(id, node, {}, 0);
}

Probe::Outcome Probe::run_copy(NodeId id, const Node& node, const std::vector<NumberRef>& refs, Dim replacement) {
    if (!blocks_of(node).empty()) return {.stopped = true};
    const auto give_inputs = [&](Op& op) {
        for (std::size_t i = 0; i < node.inputs.size(); ++i) {
            if (node.inputs[i] == absent) continue;
            Tensor tensor = engine_.stored(node.inputs[i]).tensor;
            for (const NumberRef& ref : refs) {
                if (ref.value == node.inputs[i]) alter(tensor, ref, replacement);
            }
            op.output(static_cast<Int>(i), std::move(tensor));
        }
    };
    EngineSettings settings;
    settings.portable = engine_.settings().portable;
    Outcome outcome;
    settings.find_rule = [&](const Operator& callee) -> AnyRule {
        if (callee.domain == source_domain) return give_inputs;
        AnyRule rule = engine_.settings().find_rule(callee);
        if (!rule) return rule;
        return [rule, &outcome](Op& op) {
            OpParts parts = op.parts();
            parts.defaults_used = &outcome.defaults_used;
            Op watched = op.with(parts);
            rule(watched);
        };
    };
    Graph graph;
    isolate(engine_.graph(), node, graph);
    Engine engine(graph, engine_.symbols(), settings, engine_.budget(), Simplification::none);
    engine.advance();

    for (const ValueId output : graph.nodes[1].outputs)
        outcome.results.push_back(output != absent ? engine.stored(output).tensor : Tensor());
    for (const Constraint& said : engine.log().constraints()) {
        const bool needed = said.kind == Constraint::Kind::required;
        if (needed || said.kind == Constraint::Kind::accident_warning) outcome.conditions.push_back(said.condition);
        if (needed) outcome.requirements.push_back({said.kind, said.condition, id, 0, said.text, said.shown});
        if ((needed || said.kind == Constraint::Kind::exact) && said.condition.is_false()) outcome.stopped = true;
    }
    return outcome;
}

}  // namespace shapeproof::core

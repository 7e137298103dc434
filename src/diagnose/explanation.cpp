#include "diagnose/explanation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "query/inference.h"
#include "diagnose/trace.h"
#include "dim/identity.h"
#include "graph/nesting.h"

namespace shapeproof::core {
namespace {

using Step = Explanation::Step;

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

class Narrator {
public:
    explicit Narrator(Session& session)
        : graph_(session.graph()),
          polisher_(session),
          probe_(session),
          tracer_(session, probe_, [this](Dim dim) { return polished(dim); }),
          positions_(positions_of_nodes(graph_)) {}

    Explanation::Axis of(ValueId value, Int axis, Dim dim) {
        Explanation::Axis result{axis};
        for (Tracer::Step& step : tracer_.trace({value, Spot::Part::axis, axis})) result.steps.push_back(of(step));
        result.dim = printer_.text(polished(dim));
        return result;
    }

    [[nodiscard]] const Definitions& definitions() const { return printer_.definitions(); }

private:
    Dim polished(Dim dim) {
        const auto [entry, is_new] = polished_.try_emplace(dim);
        if (is_new) entry->second = polisher_.polished(dim);
        return entry->second;
    }

    /// A dim that some later node pins says more as it was computed.
    Dim telling(Dim dim) { return polished(dim).is_constant() ? dim : polished(dim); }

    Step of(Tracer::Step& step) {
        const Value& value = graph_.values[step.spot.value];
        Step told{.value = std::string(value.name), .index = step.spot.index, .from = std::move(step.from)};
        if (step.spot.part != Spot::Part::axis)
            told.part = step.spot.part == Spot::Part::element ? Step::Part::element : Step::Part::contents;
        const std::optional<Dim> number = probe_.number(step.spot);
        told.expression = number ? printer_.text(telling(*number)) : reals_of(graph_, value);
        if (value.producer != absent) {
            told.place = place_of(graph_, value.producer, positions_[value.producer]);
            const Node& node = graph_.nodes[value.producer];
            if (node.inputs.empty() && blocks_of(node).empty()) told.kind = Step::Kind::constant;
            return told;
        }
        told.kind = value.constant != nullptr ? Step::Kind::constant : Step::Kind::input;
        const std::vector<ValueId>& inputs = graph_.blocks[0].inputs;
        if (const auto input = std::find(inputs.begin(), inputs.end(), step.spot.value); input != inputs.end())
            told.value = input_name(graph_, static_cast<std::size_t>(input - inputs.begin()));
        return told;
    }

    const Graph& graph_;
    Polisher polisher_;
    DimMap<Dim> polished_;
    Printer printer_;
    Probe probe_;
    Tracer tracer_;
    std::vector<std::size_t> positions_;
};

std::string meaning_of(Session& session, const Atom& symbol) {
    Engine& engine = session.engine();
    const Graph& graph = session.graph();
    const NodeId id = engine.origin_of(symbol).node;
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

}  // namespace

Explanation explain(Session& session, const std::string& value, std::optional<Int> axis) {
    const ValueId id = session.value_named(value);
    session.assumptions();
    const Tensor& tensor = session.tensor_named(value, session.engine());
    if (!tensor.ranked) return {};
    const Shape dims = tensor.dims;
    const Int rank = dims.count();
    if (axis && (*axis < -rank || *axis >= rank)) throw_missing_axis({value, *axis, rank});
    Narrator narrator(session);
    Explanation result{std::vector<Explanation::Axis>()};
    for (Int i = 0; i < rank; ++i) {
        if (!axis || *axis == i || *axis == i - rank) result.axes->push_back(narrator.of(id, i, dims[i]));
    }
    result.definitions = narrator.definitions();
    return result;
}

Definitions data_symbols(Session& session, const CheckResult& result) {
    Definitions meanings;
    std::set<std::string> seen;
    for (const DataCondition& condition : result.data_conditions) {
        std::string word;
        for (const char c : condition.requirement.message + ' ' + condition.requirement.condition + ' ') {
            if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_') {
                word += c;
                continue;
            }
            const Atom* symbol = seen.insert(word).second ? atom_of(session.symbols().find(word).value_or(0)) : nullptr;
            if (symbol != nullptr && symbol->symbol_kind != SymbolKind::input)
                meanings.emplace_back(word, meaning_of(session, *symbol));
            word.clear();
        }
    }
    return meanings;
}

}  // namespace shapeproof::core

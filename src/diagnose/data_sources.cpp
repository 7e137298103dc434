#include "diagnose/data_sources.h"

#include <algorithm>
#include <unordered_set>

#include "dim/symbols.h"
#include "graph/nesting.h"
#include "op/dialect.h"

namespace shapeproof::core {
namespace {

bool holds_data(Engine& engine, ValueId id) {
    if (id == absent || engine.graph().values[id].constant != nullptr) return false;
    return engine.stored(id).tensor.origin != Origin::sizes;
}

std::vector<ValueId> data_operands(Engine& engine, const Node& node) {
    std::vector<ValueId> operands;
    for (const ValueId id : node.inputs) {
        if (holds_data(engine, id)) operands.push_back(id);
    }
    return operands;
}

/// Those whose elements a node may check: whole numbers if it has any, and never the table that it looks them up in.
std::vector<ValueId> checked_operands(Engine& engine, const Node& node) {
    const std::size_t table = traits_of(engine.graph().operators[node.op]).table_operand;
    std::vector<ValueId> operands;
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
        const ValueId id = node.inputs[i];
        if (i != table && holds_data(engine, id) && !is_float(engine.stored(id).tensor.type)) operands.push_back(id);
    }
    return operands.empty() ? data_operands(engine, node) : operands;
}

/// The operand that has the symbol among its elements, or `absent`.
ValueId holder_of_element(Engine& engine, const Node& node, const Atom& symbol) {
    for (const ValueId id : node.inputs) {
        if (id == absent) continue;
        const std::optional<Shape>& elements = engine.stored(id).tensor.elements;
        if (elements && std::ranges::any_of(*elements, [&](Dim element) { return element.is(symbol.self); })) return id;
    }
    return absent;
}

/// Those whose contents give the symbol that the node made.
std::vector<ValueId> operands_behind(Engine& engine, const Node& maker, const Atom& symbol) {
    for (const ValueId id : {counted_value(engine, symbol), holder_of_element(engine, maker, symbol)}) {
        if (id != absent) return {id};
    }
    const bool is_read_number = !sized_axis(engine, symbol) && blocks_of(maker).empty();
    return is_read_number ? checked_operands(engine, maker) : data_operands(engine, maker);
}

std::vector<ValueId> values_read(Engine& engine, const Constraint& constraint) {
    const Graph& graph = engine.graph();
    const Atom* element = checked_element(engine, constraint);
    std::vector<ValueId> values;
    if (element != nullptr || constraint.kind == Constraint::Kind::contents)
        values = checked_operands(engine, graph.nodes[constraint.node]);
    for (const Atom* symbol : symbols_in({constraint.condition})) {
        if (symbol->symbol_kind != SymbolKind::data || symbol == element) continue;
        if (const std::optional<std::size_t> input = engine.symbols().choosing_input(*symbol)) {
            values.push_back(graph.blocks[0].inputs[*input]);
        } else if (const NodeId maker = engine.origin_of(*symbol).node; maker != absent) {
            for (const ValueId id : operands_behind(engine, graph.nodes[maker], *symbol)) values.push_back(id);
        }
    }
    return values;
}

/// The value that has the same elements and is furthest back.
ValueId original_of(Engine& engine, ValueId id) {
    const Graph& graph = engine.graph();
    for (NodeId producer = graph.values[id].producer; producer != absent; producer = graph.values[id].producer) {
        const Node& node = graph.nodes[producer];
        if (!traits_of(graph.operators[node.op]).may_copy || node.outputs[0] != id ||
            data_operands(engine, node) != std::vector{node.inputs[0]})
            break;
        const Tensor& from = engine.stored(node.inputs[0]).tensor;
        const Tensor& to = engine.stored(id).tensor;
        const bool keeps_numbers =
            from.type == to.type || (from.type == ElementType::i32 && to.type == ElementType::i64);
        if (!keeps_numbers || !from.ranked || !to.ranked || !product(from.dims).is(product(to.dims))) break;
        id = node.inputs[0];
    }
    return id;
}

NodeId node_with_block(const Graph& graph, BlockId block) {
    const auto holds = [&](const Node& node) { return std::ranges::count(blocks_of(node), block) > 0; };
    const auto holder = std::ranges::find_if(graph.nodes, holds);
    return holder != graph.nodes.end() ? static_cast<NodeId>(holder - graph.nodes.begin()) : absent;
}

}  // namespace

const Atom* checked_element(Engine& engine, const Constraint& constraint) {
    // See `Op::require_within`.
    const Atom* symbol = constraint.shown.size() == 3 ? atom_of(constraint.shown.back()) : nullptr;
    if (symbol == nullptr || !symbol->is_symbol() || symbol->symbol_kind != SymbolKind::data ||
        engine.origin_of(*symbol).node != constraint.node)
        return nullptr;
    const bool is_named = holder_of_element(engine, engine.graph().nodes[constraint.node], *symbol) != absent;
    return is_named || !constraint.text.ends_with(" is {}") ? nullptr : symbol;
}

ValueId counted_value(Engine& engine, const Atom& symbol) {
    const NodeId maker = engine.origin_of(symbol).node;
    if (maker == absent) return absent;
    for (const ValueId id : engine.graph().nodes[maker].inputs) {
        const Derivation* known = id != absent ? engine.stored(id).tensor.derivation.get() : nullptr;
        if (known != nullptr && known->nonzeros && known->nonzeros->is(symbol.self)) return id;
    }
    return absent;
}

std::optional<Int> sized_axis(Engine& engine, const Atom& symbol) {
    const NodeId maker = engine.origin_of(symbol).node;
    if (maker == absent) return std::nullopt;
    for (const ValueId output : engine.graph().nodes[maker].outputs) {
        if (output == absent) continue;
        const Shape& dims = engine.stored(output).tensor.dims;
        for (Int axis = 0; axis < dims.count(); ++axis) {
            if (dims[axis].is(symbol.self)) return axis;
        }
    }
    return std::nullopt;
}

DataSources data_sources_of(Engine& engine, const Constraint& constraint) {
    const Graph& graph = engine.graph();
    std::vector<ValueId> pending = values_read(engine, constraint);
    const ValueId original = pending.size() == 1 ? original_of(engine, pending[0]) : absent;
    std::unordered_set<ValueId> seen;
    while (!pending.empty()) {
        const ValueId id = pending.back();
        pending.pop_back();
        if (!holds_data(engine, id) || !seen.insert(id).second) continue;
        const Value& value = graph.values[id];
        const NodeId maker =
            value.producer != absent || value.block == 0 ? value.producer : node_with_block(graph, value.block);
        if (maker == absent) continue;
        const Node& node = graph.nodes[maker];
        pending.insert(pending.end(), node.inputs.begin(), node.inputs.end());
        for (const BlockId block : blocks_of(node))
            pending.insert(pending.end(), graph.blocks[block].outputs.begin(), graph.blocks[block].outputs.end());
    }
    DataSources sources{.distance = seen.size()};
    const std::vector<ValueId>& inputs = graph.blocks[0].inputs;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (seen.contains(inputs[i])) sources.inputs.push_back(i);
    }
    sources.is_copy = sources.inputs.size() == 1 && inputs[sources.inputs[0]] == original;
    return sources;
}

}  // namespace shapeproof::core

#include "dialects/onnx/load_patterns.h"

#include <algorithm>
#include <initializer_list>

namespace shapeproof::core::onnx {
namespace {

bool is_standard(const Graph& graph, const Node& node, std::initializer_list<std::string_view> types) {
    const Operator& op = graph.operators[node.op];
    return op.domain == "ai.onnx" && std::ranges::find(types, op.type) != types.end();
}

/// Null unless an op of one of these types makes the value.
const Node* producer(const Graph& graph, ValueId value, std::initializer_list<std::string_view> types) {
    const NodeId id = value != absent ? graph.values[value].producer : absent;
    if (id == absent || graph.nodes[id].inputs.empty()) return nullptr;
    return is_standard(graph, graph.nodes[id], types) ? &graph.nodes[id] : nullptr;
}

/// The shape that the value is taken from, or `absent`.
ValueId source_shape(const Graph& graph, ValueId value) {
    const Node* reader = producer(graph, value, {"Gather", "Squeeze", "Size"});
    if (reader == nullptr) return absent;
    const ValueId list = reader->inputs[0];
    return producer(graph, list, {"Shape", "Concat", "Squeeze", "Unsqueeze"}) != nullptr ? list : absent;
}

/// An attribute that makes the inferred shape differ from the kernel's.
bool misleads_inference(const Attribute& attribute) {
    if (attribute.name == "ceil_mode" && attribute.kind == Attribute::Kind::integers) {
        return attribute.count == 1 && attribute.as<Int>()[0] != 0;
    }
    return attribute.name == "auto_pad" && attribute.kind == Attribute::Kind::strings && attribute.count == 1 &&
           attribute.as<std::string_view>()[0].starts_with("SAME");
}

}  // namespace

bool may_stop_loading(const Graph& graph, const Node& node) {
    if (is_standard(graph, node, {"If", "Loop", "StringNormalizer"})) return true;
    if (is_standard(graph, node, {"Resize"})) {
        return node.inputs.size() > 3 && node.inputs[3] != absent && graph.values[node.inputs[3]].constant == nullptr;
    }
    if (is_standard(graph, node, {"AveragePool", "LpPool", "MaxPool", "ConvTranspose"})) {
        return std::ranges::any_of(node.attributes, misleads_inference);
    }
    return !shapes_behind_k(graph, node).empty();
}

bool has_sizes_of_computed_length(const Graph& graph, const Node& node) {
    constexpr std::size_t most_values = 64;
    if (node.inputs.size() < 4 || !is_standard(graph, node, {"Resize"})) return false;
    const auto is_computed = [&](ValueId value) {
        if (value == absent || graph.values[value].constant != nullptr) return false;
        const NodeId id = graph.values[value].producer;
        return id != absent && !is_standard(graph, graph.nodes[id], {"Constant"});
    };
    std::vector<ValueId> parts{node.inputs[3]};
    for (std::size_t i = 0; i < std::min(parts.size(), most_values); ++i) {
        const DeclaredType* declared = parts[i] != absent ? graph.values[parts[i]].declared : nullptr;
        if (declared != nullptr && declared->dims.size() == 1 && declared->dims[0].size >= 0) continue;
        const Node* slice = producer(graph, parts[i], {"Slice"});
        if (slice != nullptr && std::ranges::any_of(slice->inputs.subspan(1), is_computed)) return true;
        if (const Node* step = producer(graph, parts[i], {"Concat", "Cast", "Identity"}))
            parts.insert(parts.end(), step->inputs.begin(), step->inputs.end());
    }
    return false;
}

std::vector<ValueId> shapes_behind_k(const Graph& graph, const Node& node) {
    constexpr std::size_t most_values = 64;
    if (node.inputs.size() != 2 || !is_standard(graph, node, {"TopK"})) return {};
    std::vector<ValueId> values{node.inputs[1]};
    std::vector<ValueId> shapes;
    for (std::size_t i = 0; i < std::min(values.size(), most_values); ++i) {
        if (const Node* step = producer(graph, values[i], {"Add", "Sub", "Mul", "Div"})) {
            values.insert(values.end(), step->inputs.begin(), step->inputs.end());
            continue;
        }
        shapes.push_back(source_shape(graph, values[i]));
        if (shapes.back() == absent) return {};
    }
    return shapes;
}

}  // namespace shapeproof::core::onnx

#include "dialects/onnx/annotations/risk.h"

#include <algorithm>
#include <cmath>

#include "dialects/onnx/annotations/structure.h"

namespace shapeproof::core::onnx {
namespace {

using RiskTest = bool (*)(const Node&, Engine&);

bool has_static_dim(Engine& analysed, ValueId id, Int first_axis) {
    if (id == absent) return false;
    const Shape& dims = analysed.stored(id).tensor.dims;
    return dims.count() > first_axis &&
           std::any_of(dims.begin() + first_axis, dims.end(), std::mem_fn(&Dim::is_constant));
}

/// SAME padding with a dilation or with `output_padding`. A dropped window is among the departures from the spec.
bool pads_otherwise(const Node& node, Engine& analysed) {
    const auto is_same = [](const Attribute& attribute) {
        return attribute.name == "auto_pad" && attribute.kind == Attribute::Kind::strings && attribute.count == 1 &&
               attribute.as<std::string_view>()[0].starts_with("SAME");
    };
    return std::ranges::any_of(node.attributes, is_same) && !node.inputs.empty() &&
           has_static_dim(analysed, node.inputs[0], 2);
}

/// The length of computed sizes may be lost, and a scale that is not exact in a few bits may round otherwise.
bool resizes_otherwise(const Node& node, Engine& analysed) {
    constexpr double steps = 1024;
    const Graph& graph = analysed.graph();
    if (node.inputs.size() > 3 && node.inputs[3] != absent && graph.values[node.inputs[3]].constant == nullptr)
        return true;
    const std::size_t index = node.inputs.size() == 2 ? 1 : 2;
    if (node.inputs.size() <= index || node.inputs[index] == absent) return false;
    const std::optional<List<Real>>& scales = analysed.stored(node.inputs[index]).tensor.reals;
    const auto is_rounded = [](const Real& scale) {
        return std::floor(scale.constant * steps) != scale.constant * steps;
    };
    return scales && std::ranges::any_of(*scales, is_rounded) && has_static_dim(analysed, node.inputs[0], 2);
}

bool has_computed_k(const Node& node, Engine& analysed) {
    const Graph& graph = analysed.graph();
    const NodeId producer =
        node.inputs.size() == 2 && node.inputs[1] != absent ? graph.values[node.inputs[1]].producer : absent;
    return producer != absent && is_standard(graph.operators[graph.nodes[producer].op],
                                             {"Add", "Div", "Gather", "Mul", "Size", "Squeeze", "Sub"});
}

/// A graph output gets a buffer of its own, so a wrong shape does no harm there.
bool keeps_cache_inside(const Node& node, Engine& analysed) {
    const std::vector<ValueId>& outputs = analysed.graph().blocks[0].outputs;
    return node.outputs.size() > 1 && node.outputs[1] != absent &&
           std::ranges::find(outputs, node.outputs[1]) == outputs.end();
}

/// The optimiser may fail to merge it, or the node before it, with a neighbour.
bool is_static_after_computed_reshape(const Node& node, Engine& analysed) {
    const Graph& graph = analysed.graph();
    const DeclaredType* declared =
        node.outputs.size() == 1 && node.outputs[0] != absent ? graph.values[node.outputs[0]].declared : nullptr;
    if (declared == nullptr || !declared->ranked ||
        std::ranges::any_of(declared->dims, [](const DeclaredDim& dim) { return dim.size < 0; }))
        return false;
    const auto producer = [&](const Node& user, std::size_t index) {
        const NodeId id = index < user.inputs.size() && user.inputs[index] != absent
                              ? graph.values[user.inputs[index]].producer
                              : absent;
        return id != absent ? &graph.nodes[id] : nullptr;
    };
    const auto is_computed_reshape = [&](const Node* reshape) {
        const Node* target =
            reshape != nullptr && graph.operators[reshape->op].type == "Reshape" ? producer(*reshape, 1) : nullptr;
        return target != nullptr && !target->inputs.empty();
    };
    return is_computed_reshape(&node) || is_computed_reshape(producer(node, 0));
}

bool has_negative_axis(const Node& node, Engine& /*analysed*/) {
    return std::ranges::any_of(node.attributes, [](const Attribute& axes) {
        return axes.kind == Attribute::Kind::integers &&
               std::ranges::any_of(axes.as<Int>(), [](Int axis) { return axis < 0; });
    });
}

bool is_always_at_risk(const Node& /*node*/, Engine& /*analysed*/) { return true; }

/// Null if no node of the op is at risk.
RiskTest risk_test_for(const Operator& op, Engine::Departure departure) {
    constexpr int first_exact_version = 11;
    if (departure == Engine::Departure::certain || is_standard(op, {"If", "Loop", "Scan", "StringNormalizer"}))
        return is_always_at_risk;
    // With dynamic dims, a departure from the spec shows only in those that the inference copies or fixes.
    const bool infers_dynamic_dims =
        op.type.starts_with("Reduce") || is_standard(op, {"ArgMax", "ArgMin", "Concat", "MatMul", "PRelu", "Squeeze"});
    if (departure == Engine::Departure::possible && infers_dynamic_dims) return is_always_at_risk;
    if (is_standard(op, {"Slice"}) && op.version == first_exact_version - 1) return is_always_at_risk;
    if (is_standard(op, {"Squeeze", "Unsqueeze"}) && op.version < first_exact_version) return has_negative_axis;
    if (is_standard(op, {"Reshape", "Squeeze", "Unsqueeze"})) return is_static_after_computed_reshape;
    if (is_standard(op, {"ConvTranspose"})) return pads_otherwise;
    if (is_standard(op, {"Resize"})) return resizes_otherwise;
    if (is_standard(op, {"TopK"})) return has_computed_k;
    return op.type == "GroupQueryAttention" ? keeps_cache_inside : nullptr;
}

}  // namespace

bool may_mislead_inference(Engine& analysed) {
    const Graph& graph = analysed.graph();
    const auto is_load_check = [](const Constraint& said) { return said.kind == Constraint::Kind::on_loading; };
    if (std::ranges::any_of(analysed.log().constraints(), is_load_check)) return true;
    std::vector<RiskTest> tests;
    for (std::uint32_t op = 0; op < graph.operators.size(); ++op)
        tests.push_back(risk_test_for(graph.operators[op], analysed.departure_of(op)));
    return std::ranges::any_of(tests, [](RiskTest test) { return test != nullptr; }) &&
           std::ranges::any_of(graph.nodes, [&](const Node& node) {
               return tests[node.op] != nullptr && tests[node.op](node, analysed);
           });
}

}  // namespace shapeproof::core::onnx

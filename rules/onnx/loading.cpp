#include "rules/onnx/loading.h"

#include <algorithm>

#include "rules/builtin.h"
#include "rules/concat.h"
#include "rules/onnx/nn/shapes.h"
#include "rules/onnx/operands.h"
#include "rules/reshape.h"

namespace shapeproof::core::onnx {
namespace {

constexpr std::string_view standard = "ai.onnx";

void usual_rule(Op& op) {
    if (const Rule rule = builtin_rules().find({standard, op.type(), op.version()})) rule(op);
}

bool is_static(const Shape& shape) { return std::ranges::all_of(shape, &Dim::is_constant); }

Dim dynamic_dim(Op& op) { return op.unknown_number("it is not known on loading", 0, int_max, {}); }

/// What was inferred, or failing that what the file declares.
Tensor or_declared(Op& op, Tensor inferred, const DeclaredType* declared) {
    if (inferred.ranked || declared == nullptr || declared->kind != ValueKind::tensor || !declared->ranked) {
        return inferred;
    }
    Tensor result(declared->type, {});
    for (const DeclaredDim& dim : declared->dims) result.dims.push_back(dim.size >= 0 ? dim.size : dynamic_dim(op));
    return result;
}

void output_declared(Op& op) {
    for (Int i = 0; i < op.output_count(); ++i) op.output(i, or_declared(op, {}, op.declared_output(i)));
}

/// The runtime follows the entries of a shape only if all are constants.
void shape_op(Op& op) {
    if (!op.input(0).ranked) return op.output(0, {dynamic_dim(op)}, ElementType::i64);
    const Shape dims = listed_dims(op);
    op.output(0, is_static(dims) ? integer_tensor(ElementType::i64, dims) : Tensor(ElementType::i64, {dims.count()}));
}

/// One entry of a list is held as a scalar, which is lost on the way into another list.
void gather(Op& op) {
    const bool picks_one = op.input(0).elements && op.shape(0).count() == 1 && same_dims(op.shape(1), {1}).is_true();
    picks_one ? op.output(0, Shape{1}) : usual_rule(op);
}

/// With computed sizes on a static axis, even the rank is lost.
void split_op(Op& op) {
    const Dim length = op.shape(0)[op.integer("axis", 0)];
    op.has_input(1) && !is_fixed(op.input(1)) && length.is_constant() ? output_declared(op) : usual_rule(op);
}

void concat(Op& op) {
    const Operands parts = inputs_of(op);
    if (std::ranges::all_of(parts, [](const Tensor* part) { return is_fixed(*part); })) return usual_rule(op);
    List<Tensor> outlines;
    for (const Tensor* part : parts) outlines.push_back(part->without_contents());
    Tensor result = concatenated(op, operands_of(outlines), op.integer("axis"), EmptyOperands::unchecked);
    const Int joined_axis = op.axis(op.integer("axis"), result.rank());
    check_joined_on_loading(op, parts, joined_axis);
    for (const Tensor* part : parts) {
        for (Int axis = 0; axis < result.rank(); ++axis) {
            if (axis != joined_axis && part->dims[axis].is_constant()) result.dims[axis] = part->dims[axis];
        }
    }
    op.output(0, std::move(result));
}

void squeeze(Op& op) {
    Tensor x = op.input(0);
    if (!x.ranked || (op.has_input(1) && !is_fixed(op.input(1)))) return output_declared(op);
    if (is_static(x.dims)) return usual_rule(op);
    const Ints axes = op.has_input(1) ? op.constants(1) : op.integers("axes", {});
    if (axes.empty()) return output_declared(op);
    for (const Int axis : axes) {
        Dim& dim = x.dims[op.axis(axis, x.rank())];
        if (!dim.is_constant()) dim = 1;
    }
    op.output(0, squeezed(op, x.without_contents(), axes));
}

void pool(Op& op) {
    const Shape y = inferred_pool_shape(op, op.shape(0));
    op.output(0, y);
    op.output(1, y, ElementType::i64);
}

void conv_transpose(Op& op) {
    Shape y = conv_transpose_shape(op, op.shape(0), op.shape(1));
    if (op.text("auto_pad", "").starts_with("SAME") && !op.has("output_shape")) {
        const Ints extra = op.integers("output_padding", {});
        for (Int i = 0; i < extra.count(); ++i) y[i + 2] += extra[i];
    }
    op.output(0, std::move(y));
}

void resize(Op& op) {
    if (op.has_input(3) && op.input(0).ranked) {
        const Tensor& sizes = op.input(3);
        op.require(sizes.ranked && is_static(sizes.dims), "it can infer the input's rank, but not the number of sizes");
    }
    usual_rule(op);
}

List<Tensor> run_subgraph(Op& op, std::string_view name) {
    const BlockId block = op.block(name);
    List<Tensor> arguments;
    for (Int i = 0; i < op.block_input_count(block); ++i) {
        arguments.push_back(or_declared(op, {}, op.declared_argument(block, i)));
    }
    List<Tensor> results = op.run(block, arguments);
    for (Int i = 0; i < results.count(); ++i) results[i] = or_declared(op, results[i], op.declared_result(block, i));
    return results;
}

Tensor common_to(Op& op, const Tensor& a, const Tensor& b) {
    if (!a.ranked || !b.ranked || a.dims.size() != b.dims.size()) return {};
    Tensor result(a.type, a.dims);
    for (Int axis = 0; axis < a.dims.count(); ++axis) {
        if (!a.dims[axis].is(b.dims[axis])) result.dims[axis] = dynamic_dim(op);
    }
    return result;
}

/// Both branches are checked, whatever the condition.
void if_op(Op& op) {
    const List<Tensor> then = run_subgraph(op, "then_branch");
    const List<Tensor> otherwise = run_subgraph(op, "else_branch");
    for (Int i = 0; i < op.output_count(); ++i) {
        op.output(i, or_declared(op, common_to(op, then[i], otherwise[i]), op.declared_output(i)));
    }
}

/// The body is checked even if there is no trip.
void loop(Op& op) {
    run_subgraph(op, "body");
    output_declared(op);
}

bool is_standard(const Graph& graph, const Node& node, std::initializer_list<std::string_view> types) {
    const Operator& op = graph.operators[node.op];
    return op.domain == standard && std::ranges::find(types, op.type) != types.end();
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

const Registry& loading_rules() {
    static const Registry registry = [] {
        Registry rules;
        rules.set_newest_version(standard, builtin_rules().newest_version(standard));
        rules.add(standard, "Shape", 1, shape_op);
        rules.add(standard, "Gather", 1, gather);
        rules.add(standard, "Split", 2, split_op);
        rules.add(standard, "Concat", 4, concat);
        rules.add(standard, "Squeeze", 1, squeeze);
        rules.add(standard, {"AveragePool", "LpPool", "MaxPool"}, 1, pool);
        rules.add(standard, "ConvTranspose", 1, conv_transpose);
        rules.add(standard, "Resize", 11, resize);
        rules.add(standard, "If", 1, if_op);
        rules.add(standard, "Loop", 1, loop);
        return rules;
    }();
    return registry;
}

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

void check_joined_on_loading(Op& op, const Operands& parts, Int joined_axis) {
    for (Int axis = 0; axis < parts[0]->rank(); ++axis) {
        std::optional<Int> first;
        for (const Tensor* part : parts) {
            const std::optional<Int> size = part->dims[axis].constant();
            if (!size || axis == joined_axis) continue;
            if (!first) first = size;
            check_on_loading(op, size == first, "even empty inputs agree on axis {}, which is {} and {}", axis, *first,
                             *size);
        }
    }
}

}  // namespace shapeproof::core::onnx

// What ONNX Runtime infers of each op on loading, where that is not what its kernel does.
#include <algorithm>

#include "rules/onnx/families.h"
#include "rules/onnx/loading.h"
#include "rules/onnx/nn/shapes.h"
#include "rules/onnx/nn/windows.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/concat.h"
#include "rules/tensor/gather.h"
#include "rules/tensor/reshape.h"

namespace shapeproof::core::onnx {
namespace {

constexpr std::string_view standard = "ai.onnx";

void usual_rule(Op& op) {
    if (const Rule rule = onnx::rules().find({standard, op.type(), op.version()})) rule(op);
}

bool is_static(const Shape& shape) { return std::ranges::all_of(shape, &Dim::is_constant); }

Dim dynamic_dim(Op& op) { return op.symbols().unknown_number("it is not known on loading", 0, int_max, {}); }

/// The runtime follows the entries of a shape only if all are constants.
void shape_op(Op& op) {
    if (!op.input(0).ranked) return op.output(0, {dynamic_dim(op)}, ElementType::i64);
    const Shape dims = listed_dims(op);
    op.output(0, is_static(dims) ? integer_tensor(ElementType::i64, dims) : Tensor(ElementType::i64, {dims.count()}));
}

/// Only the kernel checks the indices. One entry of a list is held as a scalar, which is lost on the way into another
/// list.
void gather(Op& op) {
    const bool picks_one = op.input(0).elements && op.shape(0).count() == 1 && same_dims(op.shape(1), {1}).is_true();
    if (picks_one) return op.output(0, Shape{1});
    op.output(0, gathered(op, op.input(0), op.input(1), op.integer("axis", 0), NegativeIndices::count_from_end, false));
}

/// With computed sizes on a static axis, even the rank is lost.
void split_op(Op& op) {
    const Dim length = op.shape(0)[op.axis(op.integer("axis", 0), op.input(0).rank())];
    if (!op.has_input(1) || is_fixed(op.input(1)) || !length.is_constant()) usual_rule(op);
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
    if (!x.ranked || (op.has_input(1) && !is_fixed(op.input(1)))) return;
    if (is_static(x.dims)) return usual_rule(op);
    const Ints axes = op.has_input(1) ? op.constants(1) : op.integers("axes", {});
    if (axes.empty()) return;
    for (const Int axis : axes) {
        Dim& dim = x.dims[op.axis(axis, x.rank())];
        if (!dim.is_constant()) dim = 1;
    }
    op.output(0, squeezed(op, x.without_contents(), axes));
}

/// A computed target gives only the rank. Only the kernel compares the counts of a target without -1.
void reshape(Op& op) {
    const std::optional<Shape>& target = op.input(1).elements;
    if (!target) {
        const Shape& length = op.shape(1);
        if (length.count() != 1 || !is_static(length) || length[0].offset() > limits::rank) return usual_rule(op);
        Shape dims;
        while (dims.count() < length[0].offset()) dims.push_back(dynamic_dim(op));
        return op.output(0, std::move(dims));
    }
    const auto is_size = [](Dim entry) { return entry.is_constant() && entry.offset() > 0; };
    const bool all_given = std::ranges::all_of(*target, is_size);
    all_given && !(op.input(0).ranked && same_product(op.shape(0), *target).is_true()) ? op.output(0, *target)
                                                                                       : usual_rule(op);
}

void like_first_input(Op& op) { op.output(0, op.shape(0)); }

void like_indices(Op& op) { op.output(0, op.shape(1)); }

void gemm(Op& op) {
    op.output(0, {op.shape(0, 2)[op.flag("transA") ? 1 : 0], op.shape(1, 2)[op.flag("transB") ? 0 : 1]});
}

/// Only the kernel checks that a window fits, so an axis that it overhangs by that many strides is forgotten.
Shape without_short_axes(Op& op, Shape x, const Shape& kernel, Int strides) {
    const AutoPad padding = auto_pad_of(op);
    if (padding == AutoPad::same || kernel.count() != x.count() - 2) return x;
    const List<Window> windows = windows_of(op, kernel, padding);
    for (Int axis = 2; axis < x.count(); ++axis) {
        const Window& window = windows[axis - 2];
        if ((window.slack(x[axis]) + strides * window.stride < 0).is_true()) x[axis] = dynamic_dim(op);
    }
    return x;
}

/// Only the kernel checks the channels and the bias.
void conv(Op& op) {
    if (op.input(0).rank() < 3 || op.input(1).rank() < 3) return usual_rule(op);
    Shape x = without_short_axes(op, op.shape(0), op.shape(1).from(2), 0);
    x[1] = dynamic_dim(op);
    op.output(0, conv_shape(op, x, op.shape(1)));
}

void pool(Op& op) {
    const Shape y =
        inferred_pool_shape(op, without_short_axes(op, op.shape(0), as_dims(op.integers("kernel_shape")), 1));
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

Tensor as_declared(Op& op, const DeclaredType* declared) {
    if (declared == nullptr || declared->kind != ValueKind::tensor || !declared->ranked) return {};
    Tensor result(declared->type, {});
    for (const DeclaredDim& dim : declared->dims) result.dims.push_back(dim.size >= 0 ? dim.size : dynamic_dim(op));
    return result;
}

List<Tensor> run_subgraph(Op& op, std::string_view name) {
    const BlockId block = op.block(name);
    List<Tensor> arguments;
    for (Int i = 0; i < op.flow().block_input_count(block); ++i) {
        arguments.push_back(as_declared(op, op.flow().declared_argument(block, i)));
    }
    return op.flow().run(block, arguments);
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
    op.require(then.count() == op.output_count() && otherwise.count() == op.output_count(),
               "the branches must have {} results, but have {} and {}", op.output_count(), then.count(),
               otherwise.count());
    for (Int i = 0; i < op.output_count(); ++i) op.output(i, common_to(op, then[i], otherwise[i]));
}

/// The body is checked even if there is no trip.
void loop(Op& op) { run_subgraph(op, "body"); }

}  // namespace

const Registry& loading_rules() {
    static const Registry registry = [] {
        Registry rules;
        rules.set_newest_version(standard, onnx::rules().newest_version(standard));
        rules.add(standard, "Shape", 1, shape_op);
        rules.add(standard, "Gather", 1, gather);
        rules.add(standard, "Split", 2, split_op);
        rules.add(standard, "Concat", 4, concat);
        rules.add(standard, "Squeeze", 1, squeeze);
        rules.add(standard, {"AveragePool", "LpPool", "MaxPool"}, 1, pool);
        rules.add(standard, "Reshape", 5, reshape);
        rules.add(standard, {"InstanceNormalization", "PRelu", "ScatterElements", "ScatterND"}, 1, like_first_input);
        rules.add(standard, "GatherElements", 11, like_indices);
        rules.add(standard, "Gemm", 1, gemm);
        rules.add(standard, "Conv", 1, conv);
        rules.add(standard, "ConvTranspose", 1, conv_transpose);
        rules.add(standard, "Resize", 11, resize);
        rules.add(standard, "If", 1, if_op);
        rules.add(standard, "Loop", 1, loop);
        return rules;
    }();
    return registry;
}

}  // namespace shapeproof::core::onnx

// Elementwise ops, products, windows and reductions.
#include <algorithm>
#include <cmath>

#include "rules/onnx/inference/inference.h"
#include "rules/onnx/nn/windows.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::onnx::inference {
namespace {

/// Older opsets take any axis.
constexpr int checks_axes_since = 11;

void like_first_input(Op& op) { op.output(0, op.input(0).without_contents()); }

void cast(Op& op) {
    if (has_ranks(op, 1)) op.output(0, op.shape(0), type_attribute(op, "to", ElementType::unknown));
}

void softmax(Op& op) {
    constexpr int takes_last_axis_since = 13;
    if (has_ranks(op, 1) && op.version() >= checks_axes_since)
        op.axis(op.integer("axis", op.version() < takes_last_axis_since ? 1 : -1), op.input(0).rank());
    like_first_input(op);
}

template <bool compares>
void elementwise(Op& op) {
    if (!has_ranks(op, op.input_count())) return;
    List<Shape> shapes;
    for (Int i = 0; i < op.input_count(); ++i) shapes.push_back(op.shape(i));
    const ElementType type = op.input(op.type() == "Where" ? 1 : 0).type;
    op.output(0, broadcast(op, shapes), compares ? ElementType::boolean : type);
}

void mat_mul(Op& op) {
    if (!has_ranks(op, 2)) return;
    const Shape& a = op.shape(0);
    const Shape& b = op.shape(1);
    op.require(!a.empty() && !b.empty(), "neither input may be a scalar");
    const Dim inner = b[b.count() == 1 ? 0 : -2];
    if (a[-1].is_constant() && inner.is_constant())
        op.require(a[-1] == inner, "the inner dims must be equal, but are {} and {}", a[-1], inner);
    const auto batch = [](const Shape& shape) { return shape.slice(0, std::max<Int>(shape.count() - 2, 0)); };
    Shape result = broadcast(op, {batch(a), batch(b)});
    if (a.count() > 1) result.push_back(a[-2]);
    if (b.count() > 1) result.push_back(b[-1]);
    op.output(0, std::move(result));
}

void gemm(Op& op) {
    if (!has_ranks(op, 2)) return;
    op.output(0, {op.shape(0, 2)[op.flag("transA") ? 1 : 0], op.shape(1, 2)[op.flag("transB") ? 0 : 1]});
}

/// The windows of a convolution or a pool. Nothing if the kernel's shape is dynamic.
std::optional<List<Window>> static_windows(Op& op) {
    const Shape& x = op.shape(0);
    if (x.count() < 3 || (op.has_input(1) && op.input(1).rank() < 2)) doubt(op, "an input has too few axes");
    const Shape kernel = op.has("kernel_shape") ? as_dims(op.integers("kernel_shape")) : op.shape(1).from(2);
    if (!std::ranges::all_of(kernel, &Dim::is_constant)) return std::nullopt;
    if (kernel.count() != x.count() - 2) doubt(op, "the kernel's rank doesn't suit the input's");
    if (op.has("pads") && auto_pad_of(op) != AutoPad::explicit_pads) doubt(op, "it has both pads and auto_pad");
    List<Window> windows = windows_of(op, kernel, auto_pad_of(op));
    for (const Window& window : windows) {
        if (std::min({window.kernel.offset(), window.stride.offset(), window.dilation.offset()}) < 1)
            doubt(op, "the kernel is empty");
    }
    return windows;
}

/// Only the kernel checks that a window fits, and it doesn't always count them in this way.
Dim window_count(Op& op, Dim length, Window window) {
    constexpr int drops_last_window_since = 22;
    if (!length.is_constant()) return unknown_dim(op);
    if (auto_pad_of(op) == AutoPad::same) window = padded_to_same(op, length, window);
    if (op.integer("ceil_mode", 0) != 1) return truncated_positions(op, length, window);
    const Dim count = ceiled_positions(length, window);
    const bool starts_in_padding = ((count - 1) * window.stride >= length + window.pad_before).is_true();
    return starts_in_padding && op.version() >= drops_last_window_since ? count - 1 : count;
}

void output_windowed(Op& op, Shape result) {
    const auto is_negative = [](Dim dim) { return (dim < 0).is_true(); };
    const bool overhangs = std::ranges::any_of(result, is_negative);
    std::ranges::replace_if(result, is_negative, unknown_dim(op));
    op.output(1, result, ElementType::i64);
    op.output(0, std::move(result));
    if (overhangs) leave_open(op);
}

/// Only the kernel checks the channels and the bias.
void conv_or_pool(Op& op) {
    if (!has_ranks(op, op.has_input(1) ? 2 : 1)) return;
    const std::optional<List<Window>> windows = static_windows(op);
    if (!windows) return;
    Shape result = op.shape(0);
    if (op.has_input(1)) result[1] = op.shape(1)[0];
    for (Int axis = 2; const Window& window : *windows) {
        result[axis] = window_count(op, result[axis], window);
        ++axis;
    }
    output_windowed(op, std::move(result));
}

void conv_transpose(Op& op) {
    if (!has_ranks(op, 2)) return;
    // Lists of the wrong length don't stop this op's inference.
    const Int axes = op.input(0).rank() - 2;
    for (const std::string_view name : {"strides", "dilations", "kernel_shape"}) {
        if (op.has(name) && op.integers(name).count() != axes) leave_open(op);
    }
    const std::optional<List<Window>> windows = static_windows(op);
    if (!windows) return;
    Shape result = op.shape(0);
    result[1] = op.shape(1)[1] * op.integer("group", 1);
    const Ints extra = op.integers("output_padding", Ints(windows->size(), 0));
    const Ints given = op.integers("output_shape", {});
    if (extra.size() != windows->size() || (!given.empty() && given.size() != extra.size())) leave_open(op);
    for (Int i = 0; Window window : *windows) {
        Dim& length = result[i + 2];
        if (auto_pad_of(op) == AutoPad::same) window.pad_after = max(window.span() - window.stride, 0);
        length = length.is_constant() ? transposed_length(length, window, extra[i]) : unknown_dim(op);
        if (!given.empty()) length = given[i];
        ++i;
    }
    output_windowed(op, std::move(result));
    if (!given.empty()) leave_open(op);
}

void resize(Op& op) {
    if (!has_ranks(op, 1)) return;
    const Shape& x = op.shape(0);
    Shape result = unknown_dims(op, x.count());
    const Int scales = op.version() < checks_axes_since ? 1 : 2;
    const bool has_sizes = op.has_input(3) && !(op.input(3).ranked && product(op.shape(3)).is(0));
    const Int count = op.has("axes") ? op.integers("axes").count() : x.count();
    if (has_sizes) {
        const Tensor& sizes = op.input(3);
        op.require(sizes.ranked && std::ranges::all_of(sizes.dims, &Dim::is_constant),
                   "it can infer the input's rank, but not the number of sizes");
        op.require(product(sizes.dims) == count, "there must be a size for each of {} axes", count);
    }
    op.output(0, result);
    if (!is_known(op, has_sizes ? 3 : scales)) return;
    if (op.text("keep_aspect_ratio_policy", "stretch") != "stretch") leave_open(op);
    const std::optional<List<Real>>& factors = op.input(has_sizes ? 3 : scales).reals;
    if (!has_sizes && (!factors || factors->count() != count)) doubt(op, "there must be a scale for each axis");
    for (Int axis = 0; axis < x.count(); ++axis) {
        if (x[axis].is_constant()) result[axis] = x[axis];
    }
    for (Int i = 0; i < count; ++i) {
        const Int axis = op.has("axes") ? op.axis(op.integers("axes")[i], x.count()) : i;
        if (has_sizes) {
            const Dim size = op.elements(3)[i];
            result[axis] = size.offset() > 0 ? size : unknown_dim(op);
        } else if (x[axis].is_constant()) {
            // The kernel multiplies in float32.
            const double length = std::floor(static_cast<double>(x[axis].offset()) * (*factors)[i].constant);
            if (std::isnan(length) || length < 0 || length > INT32_MAX) leave_open(op);
            result[axis] = static_cast<Int>(length);
        }
    }
    op.output(0, std::move(result));
}

void output_reduced(Op& op, const Ints& axes, ElementType type) {
    const Shape& x = op.shape(0);
    List<char> is_reduced(x.size(), axes.empty() ? 1 : 0);
    for (const Int axis : axes) {
        constexpr int always_checks_since = 13;
        if (op.version() < always_checks_since && (axis < -x.count() || axis >= x.count()))
            doubt(op, "an axis is out of range");
        is_reduced[op.axis(axis, x.count())] = 1;
    }
    Shape result;
    for (Int axis = 0; axis < x.count(); ++axis) {
        if (is_reduced[axis] == 0)
            result.push_back(x[axis]);
        else if (op.integer("keepdims", 1) == 1)
            result.push_back(1);
    }
    op.output(0, std::move(result), type);
}

void reduce(Op& op) {
    if (!has_ranks(op, 1) || (op.has_input(1) && !is_known(op, 1))) return;
    const Ints axes = op.has_input(1) ? op.constants(1) : op.integers("axes", {});
    if (axes.empty() && op.flag("noop_with_empty_axes")) return like_first_input(op);
    output_reduced(op, axes, op.input(0).type);
}

void arg_reduce(Op& op) {
    if (has_ranks(op, 1)) output_reduced(op, {op.integer("axis", 0)}, ElementType::i64);
}

/// It takes the new cache for as long as the old one.
void group_query_attention(Op& op) {
    if (has_ranks(op, 1) && op.has_input(1)) op.output(0, op.shape(0));
    for (const Int past : {3, 4}) {
        if (op.has_input(past)) op.output(past - 2, op.input(past).without_contents());
    }
    leave_open(op);
}

}  // namespace

void register_layer_ops(Registry& registry) {
    registry.add(standard,
                 {"Abs",
                  "Acos",
                  "Acosh",
                  "Asin",
                  "Asinh",
                  "Atan",
                  "Atanh",
                  "BitwiseNot",
                  "CastLike",
                  "Ceil",
                  "Celu",
                  "Clip",
                  "Cos",
                  "Cosh",
                  "CumSum",
                  "Elu",
                  "Erf",
                  "Exp",
                  "Floor",
                  "Gelu",
                  "HardSigmoid",
                  "HardSwish",
                  "Identity",
                  "InstanceNormalization",
                  "IsInf",
                  "IsNaN",
                  "LeakyRelu",
                  "Log",
                  "LpNormalization",
                  "LRN",
                  "Mish",
                  "Neg",
                  "Not",
                  "PRelu",
                  "Reciprocal",
                  "Relu",
                  "Round",
                  "ScatterElements",
                  "ScatterND",
                  "Selu",
                  "Shrink",
                  "Sigmoid",
                  "Sign",
                  "Sin",
                  "Sinh",
                  "Softplus",
                  "Softsign",
                  "Sqrt",
                  "Tan",
                  "Tanh",
                  "ThresholdedRelu"},
                 1, like_first_input);
    registry.add(standard, "Cast", 6, cast);
    registry.add(standard, {"Hardmax", "LogSoftmax", "Softmax"}, 1, softmax);
    registry.add(
        standard,
        {"Add", "BitShift", "BitwiseAnd", "BitwiseOr", "BitwiseXor", "Div", "Mod", "Mul", "Pow", "Sub", "Where"}, 7,
        elementwise<false>);
    registry.add(standard, {"Max", "Mean", "Min", "Sum"}, 1, like_first_input);
    registry.add(standard, {"GreaterOrEqual", "LessOrEqual"}, 16, elementwise<true>);
    registry.add(standard, {"Max", "Mean", "Min", "Sum"}, 8, elementwise<false>);
    registry.add(standard, {"And", "Equal", "Greater", "Less", "Or", "Xor"}, 7, elementwise<true>);
    registry.add(standard, {"MatMul", "MatMulInteger"}, 1, mat_mul);
    registry.add(standard, "Gemm", 1, gemm);
    registry.add(standard, {"AveragePool", "Conv", "ConvInteger", "LpPool", "MaxPool"}, 1, conv_or_pool);
    registry.add(standard, "ConvTranspose", 1, conv_transpose);
    registry.add(standard, "Resize", 10, resize);
    registry.add(standard,
                 {"ReduceL1", "ReduceL2", "ReduceLogSum", "ReduceLogSumExp", "ReduceMax", "ReduceMean", "ReduceMin",
                  "ReduceProd", "ReduceSum", "ReduceSumSquare"},
                 1, reduce);
    registry.add(standard, {"ArgMax", "ArgMin"}, 1, arg_reduce);
    registry.add("com.microsoft", "GroupQueryAttention", 1, group_query_attention);
}

}  // namespace shapeproof::core::onnx::inference

// Elementwise ops, and those that work along some axes.
#include <algorithm>

#include "dialects/onnx/repair/flows.h"

namespace shapeproof::core::onnx::flows {
namespace {

AxisFlow broadcasting(const NodeView& view) {
    Int rank = 0;
    for (Int i = 0; i < view.input_count(); ++i) rank = std::max(rank, view.has_input(i) ? view.rank(i) : 0);
    AxisFlow flow{.kind = Kind::plain, .results = {counted(0, rank)}, .broadcasts = true};
    for (Int i = 0; i < view.input_count(); ++i)
        flow.operands.push_back(view.has_input(i) ? counted(rank - view.rank(i), rank) : Ints());
    return flow;
}

AxisFlow scaling(const NodeView& view) {
    AxisFlow flow = broadcasting(view);
    if (view.input_count() == 2) flow.kind = Kind::scales;
    flow.divides = view.graph.operators[view.node.op].type == "Div";
    return flow;
}

AxisFlow quantizing(const NodeView& view) {
    const bool has_one_scale = product(view.input(1).shape()).is(1);
    return along(view, has_one_scale ? Ints() : Ints{axis_attribute(view, 1)});
}

AxisFlow dynamic_quantizing(const NodeView& view) {
    AxisFlow flow = combining(view, counted(0, view.rank(0)));
    flow.results.resize(1);
    return flow;
}

AxisFlow along_last(const NodeView& view) { return combining(view, {view.rank(0) - 1}); }
AxisFlow along_axis(const NodeView& view) { return combining(view, {axis_attribute(view, -1)}); }
AxisFlow from_axis(const NodeView& view) { return combining(view, counted(axis_attribute(view, -1), view.rank(0))); }
AxisFlow triangle(const NodeView& view) { return along(view, {view.rank(0) - 2, view.rank(0) - 1}); }

AxisFlow softmax(const NodeView& view) {
    return version_of(view) >= 13 ? along_axis(view) : combining(view, counted(axis_attribute(view, 1), view.rank(0)));
}

AxisFlow batch_normalization(const NodeView& view) {
    const bool trains = integer(view, "training_mode", 0) != 0 || view.node.outputs.size() > 1;
    return trains ? combining(view, counted(0, view.rank(0))) : along(view, view.rank(0) > 1 ? Ints{1} : Ints());
}

AxisFlow skip_normalization(const NodeView& view) {
    AxisFlow flow = along_last(view);
    flow.operands.push_back(flow.operands[0].from(view.rank(0) - view.rank(1)));
    flow.broadcasts = true;
    return flow;
}

AxisFlow cumulative(const NodeView& view) { return combining(view, axes_in(numbers(view, 1, ""), view.rank(0))); }

AxisFlow reduced(const NodeView& view, const Ints& axes) {
    AxisFlow flow = combining(view, axes);
    if (integer(view, "keepdims", 1) == 0) flow.results = {without(flow.operands[0], axes)};
    return flow;
}

AxisFlow reduction(const NodeView& view) {
    const Ints axes = axes_in(numbers(view, 1, "axes"), view.rank(0));
    return reduced(view,
                   axes.empty() && integer(view, "noop_with_empty_axes", 0) == 0 ? counted(0, view.rank(0)) : axes);
}

AxisFlow summation(const NodeView& view) {
    AxisFlow flow = reduction(view);
    flow.summed = flow.axes;
    flow.divides = view.graph.operators[view.node.op].type == "ReduceMean";
    return flow;
}

AxisFlow arg_reduction(const NodeView& view) { return reduced(view, {axis_attribute(view, 0)}); }

}  // namespace

void add_elementwise(FlowTable& table) {
    table.add(each_element, {"Abs",
                             "Acos",
                             "Acosh",
                             "Asin",
                             "Asinh",
                             "Atan",
                             "Atanh",
                             "BitwiseNot",
                             "Cast",
                             "Ceil",
                             "Celu",
                             "Clip",
                             "Cos",
                             "Cosh",
                             "Dropout",
                             "Elu",
                             "Erf",
                             "Exp",
                             "Expm1",
                             "Floor",
                             "Gelu",
                             "HardSigmoid",
                             "HardSwish",
                             "Identity",
                             "IsInf",
                             "IsNaN",
                             "LeakyRelu",
                             "Log",
                             "Log1p",
                             "Mish",
                             "Neg",
                             "Not",
                             "Reciprocal",
                             "Relu",
                             "Round",
                             "Selu",
                             "Shrink",
                             "Sigmoid",
                             "Sign",
                             "Sin",
                             "Sinh",
                             "Softplus",
                             "Softsign",
                             "Sqrt",
                             "Swish",
                             "Tan",
                             "Tanh",
                             "ThresholdedRelu",
                             "QuickGelu",
                             "QLinearSigmoid",
                             "QLinearLeakyRelu"});
    table.add(
        broadcasting,
        {"Add",  "Sub", "Pow",  "Mod",        "Equal",     "Less",       "Greater",    "LessOrEqual", "GreaterOrEqual",
         "And",  "Or",  "Xor",  "BitwiseAnd", "BitwiseOr", "BitwiseXor", "BitShift",   "PRelu",       "Sum",
         "Min",  "Max", "Mean", "Where",      "BiasGelu",  "FastGelu",   "QLinearAdd", "QLinearMul",  "SwiGLU",
         "GeGLU"});
    table.add(scaling, {"Mul", "Div"});
    table.add(quantizing, {"QuantizeLinear", "DequantizeLinear"});
    table.add(dynamic_quantizing, {"DynamicQuantizeLinear"});
    table.add(per_sample, {"GroupNormalization", "LRN", "DepthToSpace", "SpaceToDepth", "QLinearGlobalAveragePool",
                           "QLinearAveragePool", "GroupNorm"});
    table.add(per_channel, {"InstanceNormalization", "GlobalAveragePool", "GlobalMaxPool", "GlobalLpPool"});
    table.add(along_last, {"MatMulNBits", "MatMulBnb4"});
    table.add(along_axis, {"LpNormalization", "TopK"});
    table.add(from_axis, {"LayerNormalization", "RMSNormalization", "SimplifiedLayerNormalization"});
    table.add(skip_normalization, {"SkipLayerNormalization", "SkipSimplifiedLayerNormalization"});
    table.add(triangle, {"Trilu"});
    table.add(softmax, {"Softmax", "LogSoftmax", "Hardmax"});
    table.add(batch_normalization, {"BatchNormalization"});
    table.add(cumulative, {"CumSum", "CumProd"});
    table.add(reduction, {"ReduceProd", "ReduceMin", "ReduceMax", "ReduceL2", "ReduceLogSum", "ReduceLogSumExp"});
    table.add(summation, {"ReduceSum", "ReduceMean", "ReduceL1", "ReduceSumSquare"});
    table.add(arg_reduction, {"ArgMax", "ArgMin"});
}

}  // namespace shapeproof::core::onnx::flows

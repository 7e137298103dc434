// Subgraphs. Each is inferred once, whether or not it would run. The caller's filter adds what their inputs declare.
#include "rules/onnx/inference/inference.h"

namespace shapeproof::core::onnx::inference {
namespace {

/// A wrong count of inputs or results is a matter of the model's form, which is checked elsewhere.
List<Tensor> infer_subgraph(Op& op, std::string_view name, const List<Tensor>& arguments, Int result_count) {
    const BlockId block = op.block(name);
    if (op.flow().block_input_count(block) != arguments.count()) leave_open(op);
    List<Tensor> results = op.flow().run(block, arguments);
    if (results.count() < result_count) leave_open(op);
    return results;
}

Tensor common_to(Op& op, const Tensor& a, const Tensor& b) {
    if (a.kind != ValueKind::tensor) leave_open(op);
    if (!a.ranked || !b.ranked || a.dims.size() != b.dims.size()) return {};
    Tensor result(a.type, a.dims);
    for (Int axis = 0; axis < a.dims.count(); ++axis) {
        if (!a.dims[axis].is(b.dims[axis])) result.dims[axis] = unknown_dim(op);
    }
    return result;
}

void if_op(Op& op) {
    const List<Tensor> then = infer_subgraph(op, "then_branch", {}, op.output_count());
    const List<Tensor> otherwise = infer_subgraph(op, "else_branch", {}, op.output_count());
    for (Int i = 0; i < op.output_count(); ++i) op.output(i, common_to(op, then[i], otherwise[i]));
}

/// The carried values may change their shapes, so nothing is inferred of them.
void loop(Op& op) {
    if (op.input_count() < 2) leave_open(op);
    List<Tensor> arguments(static_cast<std::size_t>(op.input_count()));
    if (op.has_input(1)) arguments[1] = op.input(1).without_contents();
    const List<Tensor> results = infer_subgraph(op, "body", arguments, op.output_count() + 1);
    for (Int i = op.input_count() - 2; i < op.output_count(); ++i) {
        const Tensor& item = results[i + 1];
        if (item.ranked) op.output(i, joined({unknown_dim(op)}, item.dims), item.type);
    }
}

Int listed_axis(Op& op, std::string_view name, Int index, Int rank) {
    const Ints axes = op.integers(name, {});
    return op.axis(index < axes.count() ? axes[index] : 0, rank);
}

void scan(Op& op) {
    const Int states = op.input_count() - op.integer("num_scan_inputs");
    if (states < 0 || states > op.output_count()) leave_open(op);
    List<Tensor> arguments;
    Dim trips = unknown_dim(op);
    for (Int i = 0; i < op.input_count(); ++i) {
        Tensor& argument = arguments.emplace_back(op.input(i).without_contents());
        if (i < states || !argument.ranked) continue;
        const Int axis = listed_axis(op, "scan_input_axes", i - states, argument.rank());
        const Dim length = argument.dims[axis];
        if (length.is_constant() || (!trips.is_constant() && !op.symbols().is_input_symbol(trips))) trips = length;
        argument.dims.erase_at(axis);
    }
    List<Tensor> results = infer_subgraph(op, "body", arguments, op.output_count());
    for (Int i = 0; i < op.output_count(); ++i) {
        Tensor result = (i < states && arguments[i].ranked ? arguments[i] : results[i]).without_contents();
        if (i >= states && result.ranked)
            result.dims.insert_at(listed_axis(op, "scan_output_axes", i - states, result.rank() + 1), trips);
        op.output(i, std::move(result));
    }
    // A state's shape is a blend of what it starts with and what the body gives.
    if (states > 0) leave_open(op);
}

}  // namespace

void taken_branch(Op& op) {
    const bool is_true = !op.scalar(0).is(0);
    List<Tensor> results = infer_subgraph(op, is_true ? "then_branch" : "else_branch", {}, op.output_count());
    for (Int i = 0; i < op.output_count(); ++i) op.output(i, std::move(results[i]));
}

void register_flow_ops(Registry& registry) {
    registry.add(standard, "If", 1, if_op);
    registry.add(standard, "Loop", 1, loop);
    registry.add(standard, "Scan", 9, scan);
}

}  // namespace shapeproof::core::onnx::inference

// Slice, Split and Concat.
#include "rules/onnx/families.h"
#include "rules/onnx/loading.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/concat.h"
#include "rules/tensor/slice.h"

namespace shapeproof::core::onnx {
namespace {

/// The runtime reads an end of INT32_MAX or INT64_MAX as "all the way", in the direction of the step.
Dim end_as_read(Op& op, Dim end, Dim step, Dim length) {
    if (end.is(INT32_MAX) || end.is(int_max)) {
        op.require_portable(step > 0, "a backward slice must not end at {}, which stands for the far end", end);
        return op.branch(step > 0) ? int_max : int_min;
    }
    const bool may_differ = step.range().lo < 0 || (length.range().hi > INT32_MAX && !end.is(length));
    if (may_differ && end.range().contains(INT32_MAX) && op.bounds(end).contains(INT32_MAX)) {
        op.take_for_granted("no computed end of a Slice is exactly 2147483647");
    }
    return end;
}

void slice_axes(Op& op, const Shape& starts, const Shape& ends, const Ints& written_axes, const Shape& steps) {
    const Tensor& x = op.input(0);
    op.require(x.rank() >= 1, "a scalar can't be sliced");
    for (const Int count : {ends.count(), written_axes.count(), steps.count()}) {
        op.require(count == starts.count(), "starts, ends, axes and steps must be equally long, not {} and {}",
                   starts.count(), count);
    }
    const Ints axes = distinct_axes(op, written_axes, x.rank());
    Tensor result;
    for (Int i = 0; i < axes.count(); ++i) {
        const Dim length = x.dims[axes[i]];
        const Dim end = end_as_read(op, ends[i], steps[i], length);
        result = sliced(i == 0 ? x : result, axes[i], slice_stride(op, length, starts[i], end, steps[i]));
    }
    op.output(0, axes.empty() ? x : result);
}

void slice_by_attributes(Op& op) {
    const Shape starts = as_dims(op.integers("starts"));
    const Shape ends = as_dims(op.integers("ends"));
    slice_axes(op, starts, ends, op.integers("axes", all_axes(starts.count())), Shape(starts.size(), 1));
}

void slice(Op& op) {
    const Shape starts = list_input(op, 1);
    const Shape ends = list_input(op, 2);
    const Ints axes = op.has_input(3) ? op.constants(list_input(op, 3)) : all_axes(starts.count());
    slice_axes(op, starts, ends, axes, op.has_input(4) ? list_input(op, 4) : Shape(starts.size(), 1));
}

void concat(Op& op) {
    const Operands parts = inputs_of(op);
    const Int axis = op.integer("axis");
    Tensor result = concatenated(op, parts, axis, EmptyOperands::unchecked);
    check_joined_on_loading(op, parts, op.axis(axis, result.rank()));
    op.output(0, std::move(result));
}

/// Equal chunks but for a shorter last one. The runtime makes one for each output, whatever `num_outputs` says.
Shape chunk_sizes(Op& op, Dim length) {
    const Int stated = op.integer("num_outputs");
    const Int parts = op.output_count();
    op.require(!op.has_input(1), "split and num_outputs must not both be given");
    op.require(stated >= 1 && length >= stated, "an axis of {} can't be split by num_outputs = {}", length, stated);
    op.require_portable(stated == parts, "num_outputs is {}, but there are {} outputs", stated, parts);
    const Dim chunk = ceil_div(length, parts);
    Shape sizes(static_cast<std::size_t>(parts), chunk);
    sizes[-1] = length - chunk * (parts - 1);
    op.require(sizes[-1] >= 1, "an axis of {} in chunks of {} leaves nothing for the last of {}", length, chunk, parts);
    return sizes;
}

void split_op(Op& op) {
    const Tensor& x = op.input(0);
    const Int axis = op.axis(op.integer("axis", 0), x.rank());
    Shape sizes = op.has_input(1) ? list_input(op, 1) : as_dims(op.integers("split", {}));
    if (op.has("num_outputs")) sizes = chunk_sizes(op, x.dims[axis]);
    if (!op.has_input(1) && sizes.empty() && op.version() >= 18) {
        op.require_portable(false, "split or num_outputs must be given");
        // The kernel makes equal parts, but the model doesn't load if onnx can infer the length.
        op.inexact("neither split nor num_outputs is given", x.dims[axis].is_constant());
    }
    op.require(sizes.empty() || sizes.count() == op.output_count(), "there are {} sizes for {} outputs", sizes.count(),
               op.output_count());
    List<Tensor> parts = sizes.empty() ? split_evenly(op, x, axis, op.output_count()) : split(op, x, axis, sizes);
    for (Int i = 0; i < parts.count(); ++i) op.output(i, std::move(parts[i]));
}

}  // namespace

void register_slicing_ops(Registry& registry) {
    registry.add("ai.onnx", "Slice", 1, slice_by_attributes).pure().may_copy().steps_in(4);
    registry.add("ai.onnx", "Slice", 10, slice).pure().may_copy().steps_in(4);
    registry.add("ai.onnx", "Concat", 4, concat).pure().may_copy();
    registry.add("ai.onnx", "Split", 2, split_op).pure();
}

}  // namespace shapeproof::core::onnx

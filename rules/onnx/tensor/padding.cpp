#include "rules/onnx/families.h"
#include "rules/onnx/loading.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/fill.h"
#include "rules/tensor/pad.h"
#include "rules/values/contents.h"

namespace shapeproof::core::onnx {
namespace {

struct Pads {
    Shape before;
    Shape after;
};

Pads pads_by_axis(Op& op, const Shape& pads, const Ints& axes, Int rank) {
    op.require(pads.count() == 2 * axes.count(), "there must be two pads for each of {} axes, not {} in all",
               axes.count(), pads.count());
    Pads result{Shape(static_cast<std::size_t>(rank), 0), Shape(static_cast<std::size_t>(rank), 0)};
    std::vector<bool> seen(result.before.size());
    for (Int i = 0; i < axes.count(); ++i) {
        const Int axis = op.axis(axes[i], rank);
        check_on_loading(op, !seen[static_cast<std::size_t>(axis)], "axis {} is given only once", axis);
        seen[static_cast<std::size_t>(axis)] = true;
        result.before[axis] = pads[i];
        result.after[axis] = pads[i + axes.count()];
    }
    return result;
}

/// The modes that copy elements crop first, and need some to be left. An empty input is handled apart.
void require_elements_to_copy(Op& op, std::string_view mode, const Shape& x, const Pads& pads) {
    Cond empty = is_empty(x);
    if (op.proves(!empty)) empty = false;
    if (mode == "wrap") op.require(!empty, "an empty input can't be wrapped");
    for (Int axis = 0; axis < x.count(); ++axis) {
        const Dim before = pads.before[axis];
        const Dim after = pads.after[axis];
        if (before.is(0) && after.is(0)) continue;
        const Dim kept = x[axis] + min(before, 0) + min(after, 0);
        op.require(x[axis] >= 1 || before + after <= 0, "axis {} is empty, so there is nothing to pad it with", axis);
        op.require(empty || kept >= 1, "cropping must leave some of axis {}, which is {}", axis, x[axis]);
        if (mode != "reflect") continue;
        const Dim widest = max(before, after);
        op.require(empty || widest < kept,
                   "a reflected pad must be shorter than the axis, but it is {} and axis {} is {}", widest, axis, kept);
        if (!empty.is_false())
            op.warn_if_accidental(widest < kept,
                                  "a pad of {} is reflected on an axis of {} only because the input is empty", widest,
                                  kept);
    }
}

void pad_with(Op& op, const Shape& amounts, const Ints& axes, const Tensor& value) {
    const Tensor& x = op.input(0);
    const std::string_view mode =
        choice(op, "mode", {"constant", "reflect", "edge", "wrap"}, "the mode must be constant, reflect, edge or wrap");
    op.require(x.rank() >= 1, "a scalar can't be padded");
    const Pads pads = pads_by_axis(op, amounts, axes, x.rank());
    if (mode == "constant") return op.output(0, padded(op, x, pads.before, pads.after, value));
    Tensor result(x.type, padded_shape(op, x.dims, pads.before, pads.after));
    require_elements_to_copy(op, mode, x.dims, pads);
    op.output(0, with_some_of(x, std::move(result)));
}

void pad_by_attributes(Op& op) {
    const Shape pads = as_dims(op.integers("pads"));
    const Tensor& x = op.input(0);
    pad_with(op, pads, all_axes(x.rank()), scalar_tensor(x.type, op.real("value", 0)));
}

/// The kernel also takes a matrix of one row, but the model doesn't load if that is written in the file.
Shape pads_input(Op& op) {
    if (op.input(1).rank() != 2) return list_input(op, 1);
    op.require(op.shape(1)[0] == 1, "the pads must be a list or one row, but have {} rows", op.shape(1)[0]);
    op.require_portable(false, "the spec needs the pads as a list");
    op.inexact("constant pads are not a list, so the runtime may refuse to load the model", is_fixed(op.input(1)));
    return op.elements(1);
}

void pad(Op& op) {
    const Tensor& x = op.input(0);
    if (op.has_input(2)) {
        const Dim count = product(op.shape(2));
        op.require(count == 1, "the value must have one element, but has {}", count);
    }
    const Ints axes = op.has_input(3) ? op.constants(list_input(op, 3)) : all_axes(x.rank());
    pad_with(op, pads_input(op), axes, op.has_input(2) ? op.input(2) : scalar_tensor(x.type, 0));
}

void center_crop_pad(Op& op) {
    Shape shape = op.shape(0);
    op.require(!shape.empty(), "a scalar can't be cropped or padded");
    const Ints axes = distinct_axes(op, op.integers("axes", all_axes(shape.count())), shape.count());
    op.require(op.input(1).rank() <= 1, "the shape must be a list, but has rank {}", op.input(1).rank());
    const Shape sizes = op.elements(1);
    // The runtime broadcasts a single size, unless it is a constant and so is checked when the model loads.
    if (sizes.size() == 1 && axes.size() > 1) op.give_up("there is one size for several axes");
    op.require(sizes.size() == axes.size(), "there are {} sizes for {} axes", sizes.count(), axes.count());
    for (Int i = 0; i < axes.count(); ++i) {
        const Dim size = sizes[i];
        op.require(size >= 0, "a size must not be negative, but is {}", size);
        shape[axes[i]] = size;
    }
    op.output(0, std::move(shape));
}

}  // namespace

void register_padding_ops(Registry& registry) {
    registry.add("ai.onnx", "Pad", 2, pad_by_attributes).pure();
    registry.add("ai.onnx", "Pad", 11, pad).pure();
    registry.add("ai.onnx", "CenterCropPad", 18, center_crop_pad).pure();
}

}  // namespace shapeproof::core::onnx

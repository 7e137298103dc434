#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reduce.h"

namespace shapeproof::core::paddle {
namespace {

/// On an empty axis Paddle fills the result with 0.
Tensor positions(ElementType type, Shape shape, Dim length) {
    return positions_tensor(type, std::move(shape), max(length, 1));
}

Dim length_along(const Shape& shape, Int axis) { return shape.empty() ? 1 : shape[axis]; }

Shape without_axis(Op& op, const Shape& shape, Int axis, bool keep_dims) {
    return shape.empty() ? shape : reduced_shape(shape, AxisSet(op, {axis}, shape.count()), keep_dims);
}

void arg_extreme(Op& op) {
    constexpr Int greatest_searched_rank = 6;
    const Shape& x = op.shape(0);
    const ElementType type = dtype(op, "dtype", ElementType::i64);
    const bool keep_dims = op.flag("keepdims");
    const Int axis = axis_of_any_rank(op, constant_scalar(op, 1, "axis"), x.count());
    if (op.flag("flatten")) {
        op.output(0, positions(type, Shape(keep_dims ? x.size() : 0, 1), product(x)));
        return;
    }
    op.require(x.count() <= greatest_searched_rank || is_empty(x),
               "the input must have rank 6 at most, but has rank {}", x.count());
    const Shape result = x.empty() && keep_dims ? Shape{1} : without_axis(op, x, axis, keep_dims);
    op.output(0, positions(type, result, length_along(x, axis)));
}

void output_with_positions(Op& op, const Shape& shape, Dim length) {
    op.output(0, shape);
    op.output(1, positions(dtype(op, "dtype", ElementType::i64), shape, length));
}

void topk(Op& op) {
    Shape shape = op.shape(0);
    const Int axis = axis_of_any_rank(op, op.integer("axis", -1), shape.count());
    const Dim k = int_scalar(op, 1, "k");
    const Dim length = length_along(shape, axis);
    if (!shape.empty()) {
        // Where another axis is empty, the kernel returns before it reads k, and leaves that dim -1.
        op.require(!is_empty(without_axis(op, shape, axis, false)), "the other axes can't be empty");
        op.require(k >= 0 && (k <= length || length == 0), "k is {}, but axis {} is {}", k, axis, length);
        if (axis < shape.count() - 1)
            op.inexact("with a k of 0 on an inner axis, Paddle crashes at some sizes", k == 0 && length > 0);
        shape[axis] = k;
    }
    output_with_positions(op, shape, length);
}

/// `kthvalue`, and `mode`, which has no `k`.
void pick_one(Op& op) {
    const Shape& x = op.shape(0);
    const Int axis = axis_of_any_rank(op, op.integer("axis", -1), x.count());
    const Dim length = length_along(x, axis);
    if (op.type() == "kthvalue") {
        const Int k = op.integer("k", 1);
        op.require(k >= 1 && k <= length, "k must be from 1 to {}, but is {}", length, k);
    } else {
        op.require(!x.empty() || !op.flag("keepdim"), "a scalar has no axis to keep");
        op.require(length >= 1, "axis {} is empty, so it has no mode", axis);
    }
    output_with_positions(op, without_axis(op, x, axis, op.flag("keepdim")), length);
}

void running_extreme(Op& op) {
    const Shape& x = op.shape(0);
    output_with_positions(op, x, length_along(x, axis_of_any_rank(op, op.integer("axis", -1), x.count())));
}

}  // namespace

void register_selection(Registry& registry) {
    add_ops(registry, {"argmax", "argmin"}, arg_extreme).pure();
    add_ops(registry, {"topk"}, topk).pure();
    add_ops(registry, {"kthvalue", "mode"}, pick_one).pure();
    add_ops(registry, {"cummax", "cummin"}, running_extreme).pure();
}

}  // namespace shapeproof::core::paddle

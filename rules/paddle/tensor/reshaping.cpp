#include <algorithm>
#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reduce.h"
#include "rules/tensor/reshape.h"
#include "rules/tensor/slice.h"
#include "rules/values/contents.h"

namespace shapeproof::core::paddle {
namespace {

/// Before Paddle 3.0 a second result recorded the input's shape for the backward pass.
void output_with_xshape(Op& op, Tensor result) {
    op.output(0, std::move(result));
    if (op.has_output(1)) op.output(1, joined(Shape{0}, op.shape(0)));
}

/// A 0 copies the input's dim, unless the input has no elements.
Shape with_zeros_resolved(Op& op, const Shape& x, Shape target) {
    for (Int axis = 0; axis < target.count(); ++axis) {
        if (op.proves(target[axis] != 0)) continue;
        const Cond copies = target[axis] == 0 && !is_empty(x);
        if (op.proves(!copies)) continue;
        if (axis >= x.count()) {
            op.require(!copies, "entry {} is 0, but the input has no such axis to copy", axis);
            continue;
        }
        Shape others = x;
        others.erase_at(axis);
        target[axis] = op.simplify(select(target[axis] == 0 && !is_empty(others), x[axis], target[axis]));
    }
    return target;
}

Dim count_of(const Shape& dims, Dim value) {
    Dim count = 0;
    for (const Dim dim : dims) count += select(dim == value, 1, 0);
    return count;
}

/// A -1 beside a literal 0 is worked out from the dims that aren't 0.
Shape inferred_beside_zeros(Op& op, Shape x, const Shape& target) {
    op.require(count_of(x, 0) == count_of(target, 0),
               "beside a -1, the target must have the input's {} zeros, but has {}", count_of(x, 0),
               count_of(target, 0));
    Shape shape = target;
    for (Shape* dims : {&x, &shape}) {
        for (Dim& dim : *dims) dim = select(dim == 0, 1, dim);
    }
    shape = reshape_target(op, x, shape, ZeroInTarget::is_zero);
    for (Int axis = 0; axis < shape.count(); ++axis) shape[axis] = select(target[axis] == 0, 0, shape[axis]);
    return shape;
}

void reshape(Op& op) {
    const Tensor& x = op.input(0);
    const Shape target = with_zeros_resolved(op, x.shape(), int_list(op, 1, "shape"));
    require_rank_at_most(op, target.count(), greatest_rank);
    Cond infers = false;
    for (const Dim entry : target) infers = infers || entry == -1;
    const bool beside_zeros = op.branch(infers && is_empty(target));
    output_with_xshape(op, reshaped(x, beside_zeros ? inferred_beside_zeros(op, x.dims, target)
                                                    : reshape_target(op, x.dims, target, ZeroInTarget::is_zero)));
}

void flatten(Op& op) {
    const Tensor& x = op.input(0);
    const Int first = axis_of_any_rank(op, op.integer("start_axis", 1), x.rank());
    const Int last = axis_of_any_rank(op, op.integer("stop_axis", 1), x.rank());
    op.require(first <= last, "the first axis must not be after the last, but they are {} and {}", first, last);
    output_with_xshape(op, x.rank() == 0 ? reshaped(x, {1}) : flattened(x, first, last + 1));
}

void squeeze(Op& op) {
    const Tensor& x = op.input(0);
    Ints axes = constant_list(op, 1, "axis");
    for (Int& axis : axes) axis = axis_of_any_rank(op, axis, x.rank());
    if (axes.empty() || x.rank() == 0) {
        output_with_xshape(op, squeezed_where_one(op, x, all_axes(x.rank())));
        return;
    }
    // The exporter drops a listed dynamic axis from the stored type, but the kernel keeps it unless it is 1.
    for (const Int axis : axes) {
        const Dim length = x.dims[axis];
        if (!length.is_constant())
            op.warn_if_accidental(length == 1, "axis {} is to be squeezed, but stays where it is {}", axis, length);
    }
    output_with_xshape(op, squeezed_where_one(op, x, axes));
}

void unsqueeze(Op& op) {
    const Ints axes = constant_list(op, 1, "axis");
    Shape shape = op.shape(0);
    require_rank_at_most(op, shape.count() + axes.count(), 8);
    for (const Int axis : axes) shape.insert_at(op.axis(axis, shape.count() + 1), 1);
    output_with_xshape(op, reshaped(op.input(0), std::move(shape)));
}

void transpose(Op& op) {
    const Tensor& x = op.input(0);
    const Ints order = op.integers("perm");
    if (order.count() < x.rank() && op.branch(order.empty() || is_empty(x.dims))) {
        // Only the code that moves elements minds a permutation that is too short.
        Shape shape;
        for (const Int axis : distinct_axes(op, order, x.rank())) {
            op.require(axis < order.count(), "a permutation of {} axes can't name axis {}", order.count(), axis);
            shape.push_back(x.dims[axis]);
        }
        op.output(0, joined(shape, x.dims.from(order.count())));
        return;
    }
    op.output(0, transposed(op, x, order));
}

/// An axis that is named twice is flipped once.
Tensor flipped(Op& op, Tensor x, const Ints& axes) {
    const AxisSet named(op, axes, x.rank());
    for (Int axis = 0; axis < x.rank(); ++axis) {
        if (named.has(axis)) x = reversed(x, axis);
    }
    return x;
}

void flip(Op& op) {
    Ints axes = op.integers("axis");
    std::sort(axes.begin(), axes.end());
    op.require(std::adjacent_find(axes.begin(), axes.end()) == axes.end(), "an axis is given twice");
    op.output(0, flipped(op, op.input(0), axes));
}

void reverse(Op& op) {
    const Ints axes = constant_list(op, 1, "axis");
    op.require(!axes.empty(), "there must be one axis at least");
    op.output(0, flipped(op, op.input(0), axes));
}

/// The same elements in an order that isn't followed.
Tensor reordered(const Tensor& x) {
    Tensor result = x.without_contents();
    if (const std::optional<ElementBounds> bounds = element_bounds_of(x)) result.bounds = shuffled(*bounds);
    return result;
}

void roll(Op& op) {
    const Tensor& x = op.input(0);
    const Ints axes = op.integers("axis", {});
    const Int shifts = int_list(op, 1, "shifts").count();
    const Int wanted = std::max<Int>(axes.count(), 1);
    op.require(shifts == wanted, "there must be {} shifts, but there are {}", wanted, shifts);
    for (const Int axis : axes) {
        op.require((axis >= -x.rank() && axis < x.rank()) || is_empty(x.dims), "axis {} is out of range for rank {}",
                   axis, x.rank());
    }
    op.output(0, reordered(x));
}

void argsort(Op& op) {
    const Tensor& x = op.input(0);
    const Int axis = axis_of_any_rank(op, op.integer("axis", -1), x.rank());
    Tensor order(ElementType::i64, x.dims);
    order.bounds = ElementBounds{0, x.rank() == 0 ? 0 : x.dims[axis] - 1, true};
    op.output(0, reordered(x));
    op.output(1, std::move(order));
}

void as_strided(Op& op) {
    const Tensor& x = op.input(0);
    const Ints dims = op.integers("dims");
    const Ints strides = op.integers("stride");
    const Dim offset = op.integer("offset", 0);
    const Shape shape = require_sizes(op, as_dims(dims));
    op.require(dims.count() == strides.count(), "there are {} dims, but {} strides", dims.count(), strides.count());
    op.require(offset >= 0, "the offset must not be negative, but is {}", offset);
    op.warn_unless(false, "Paddle 3.3 has this kernel only in dynamic mode: in a saved program it fails at every size");
    op.output(0, shape);
    if (is_empty(shape).is_true()) return;
    if (bit_width(x.type) == 0 && !offset.is(0))
        op.give_up("the offset is in bytes, and the element type is not known");
    Dim first = floor_div(offset, std::max(bit_width(x.type) / 8, 1));
    Dim last = first;
    for (Int axis = 0; axis < shape.count(); ++axis) {
        (strides[axis] < 0 ? first : last) += (shape[axis] - 1) * strides[axis];
    }
    const Dim count = product(x.shape());
    op.require(first >= 0 && last < count, "the view reaches from element {} to {}, but the input has {}", first, last,
               count);
}

}  // namespace

void register_reshaping_ops(Registry& registry) {
    add_ops(registry, {"reshape_"}, reshape).pure().may_copy();
    add_ops(registry, {"flatten_"}, flatten).pure().may_copy();
    add_ops(registry, {"squeeze_"}, squeeze).pure().may_copy();
    add_ops(registry, {"unsqueeze_"}, unsqueeze).pure().may_copy();
    add_ops(registry, {"transpose_"}, transpose).pure();
    add_ops(registry, {"flip"}, flip).pure();
    add_ops(registry, {"reverse"}, reverse).pure();
    add_ops(registry, {"roll"}, roll).pure();
    add_ops(registry, {"argsort"}, argsort).pure();
    add_ops(registry, {"as_strided"}, as_strided).pure();
}

}  // namespace shapeproof::core::paddle

#include <algorithm>
#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/gather.h"
#include "rules/tensor/reshape.h"
#include "rules/tensor/slice.h"

namespace shapeproof::core::paddle {
namespace {

constexpr Int greatest_sliced_rank = 6;

struct Bounds {
    Ints axes;
    Shape starts;
    Shape ends;
    Shape steps;
};

bool has(const Ints& axes, Int axis) { return std::find(axes.begin(), axes.end(), axis) != axes.end(); }

/// The operands from `first` on. An op without steps has no name for them.
Bounds bounds_of(Op& op, Int first, std::string_view steps = {}) {
    Bounds bounds{op.integers("axes"), int_list(op, first, "starts"), int_list(op, first + 1, "ends"), {}};
    bounds.steps = steps.empty() ? Shape(bounds.axes.size(), 1) : int_list(op, first + 2, steps);
    const Int rank = op.input(0).rank();
    require_rank_at_most(op, rank, greatest_sliced_rank);
    for (const Shape* list : {&bounds.starts, &bounds.ends, &bounds.steps}) {
        op.require(list->count() == bounds.axes.count(), "there are {} axes, but a list of bounds has {} entries",
                   bounds.axes.count(), list->count());
    }
    for (const Int axis : bounds.axes)
        op.require(axis >= 0 && axis < rank, "there is no axis {} at rank {}", axis, rank);
    return bounds;
}

/// The exporter writes the greatest int32 for a slice that has no end.
Dim end_as_meant(Op& op, Dim end, Dim length) {
    if (!end.is(INT32_MAX) || length.is_constant()) return end;
    if (!op.proves(length <= INT32_MAX)) op.take_for_granted("an axis that is sliced to its end fits int32");
    return int_max;
}

/// Python's slicing. Where an axis is listed twice, the later entry counts.
Tensor taken(Op& op, const Tensor& x, const Bounds& bounds) {
    Tensor result = x;
    for (Int i = 0; i < bounds.axes.count(); ++i) {
        const Int axis = bounds.axes[i];
        if (std::find(bounds.axes.begin() + i + 1, bounds.axes.end(), axis) != bounds.axes.end()) continue;
        const Dim length = x.shape()[axis];
        Stride stride =
            slice_stride(op, length, bounds.starts[i], end_as_meant(op, bounds.ends[i], length), bounds.steps[i]);
        if (!op.proves(bounds.steps[i] > 0)) {
            stride.count = select(bounds.steps[i] < 0 && bounds.starts[i] < -length, 0, stride.count);
        }
        result = sliced(result, axis, stride);
    }
    return result;
}

/// The slice, without the axes that were indexed by one number.
Tensor indexed(Op& op, Bounds bounds) {
    const Tensor& x = op.input(0);
    const Ints dropped = op.integers("decrease_axis", {});
    const Ints flags = op.integers("infer_flags", {});
    for (Int i = 0; i < std::min(flags.count(), bounds.axes.count()); ++i) {
        // x[i] is exported as i:i + 1, which for a computed -1 has to reach the end.
        if (flags[i] != -1 || !has(dropped, bounds.axes[i])) continue;
        const Cond is_last = bounds.starts[i] == -1 && bounds.ends[i] == 0;
        bounds.ends[i] = op.simplify(select(is_last, x.dims[bounds.axes[i]], bounds.ends[i]));
    }
    return squeezed(op, taken(op, x, bounds), dropped);
}

void slice(Op& op) {
    require_rank_at_least(op, op.input(0).rank(), 1);
    for (const Int axis : op.integers("axes")) {
        if (axis < 0) op.give_up("the kernel's result for a negative axis is undefined");
    }
    op.output(0, indexed(op, bounds_of(op, 1)));
}

// Only a .pdmodel file drops axes here.
void strided_slice(Op& op) {
    require_rank_at_least(op, op.input(0).rank(), 1);
    op.output(0, indexed(op, bounds_of(op, 1, "strides")));
}

/// The shape of `x[...]` on the left of an assignment.
Shape assigned_shape(Op& op, const Shape& region) {
    const Ints dropped = op.integers("decrease_axes", {});
    const Ints added = op.integers("none_axes", {});
    Shape shape;
    Int next = 0;
    for (Int axis = 0; axis <= region.count(); ++axis) {
        for (; next < added.count() && (added[next] <= axis || axis == region.count()); ++next) shape.emplace_back(1);
        if (axis < region.count() && !has(dropped, axis)) shape.push_back(region[axis]);
    }
    return shape;
}

void require_assignable(Op& op, Int first_bound, const Shape& value) {
    const Tensor& x = op.input(0);
    const Bounds bounds = bounds_of(op, first_bound, "steps");
    if (op.branch(is_empty(x.dims))) return;
    op.require(!is_empty(value), "the value must not be empty, even for an empty slice");
    const Shape target = assigned_shape(op, taken(op, x.without_contents(), bounds).dims);
    for (Int axis = -1; axis >= -value.count(); --axis) {
        const Dim wanted = axis >= -target.count() ? target[axis] : 1;
        op.require(value[axis] == wanted || value[axis] == 1, "axis {} of the value must be 1 or {}, but is {}",
                   value.count() + axis, wanted, value[axis]);
    }
}

void set_value(Op& op) {
    require_assignable(op, 1, as_dims(op.integers("shape")));
    op.output(0, op.shape(0));
}

void set_value_with_tensor(Op& op) {
    require_assignable(op, 2, op.shape(1));
    op.output(0, overwritten(op.input(0), op.input(1)));
}

void crop(Op& op) {
    Tensor x = op.input(0);
    const Shape sizes = int_list(op, 1, "shape");
    const Shape offsets = int_list(op, 2, "offsets");
    op.require(x.rank() >= 1 && x.rank() <= greatest_sliced_rank, "the rank must be 1 to 6, but is {}", x.rank());
    op.require(sizes.count() == x.rank() && offsets.count() == x.rank(),
               "there must be {} sizes and offsets, but there are {} and {}", x.rank(), sizes.count(), offsets.count());
    if (op.branch(is_empty(joined(x.dims, sizes)))) {  // the kernel returns before its checks
        Shape shape;
        for (Int axis = 0; axis < x.rank(); ++axis) shape.push_back(select(x.dims[axis] == 0, 0, sizes[axis]));
        op.output(0, require_sizes(op, shape));
        return;
    }
    for (Int axis = 0; axis < x.rank(); ++axis) {
        const Dim length = x.dims[axis];
        const Dim size = op.simplify(select(sizes[axis] == -1, length - offsets[axis], sizes[axis]));
        op.require(offsets[axis] >= 0 && size >= 0 && offsets[axis] + size <= length,
                   "on axis {}, {} elements from {} on must fit in {}", axis, size, offsets[axis], length);
        x = sliced(x, axis, {offsets[axis], size, 1});
    }
    op.output(0, std::move(x));
}

}  // namespace

void register_slicing_ops(Registry& registry) {
    add_ops(registry, {"slice"}, slice).pure().may_copy();
    registry.add("cinn_op", "slice", 1, slice).pure();
    add_ops(registry, {"strided_slice"}, strided_slice).pure();
    add_ops(registry, {"set_value_"}, set_value).pure();
    add_ops(registry, {"set_value_with_tensor_"}, set_value_with_tensor).pure();
    add_ops(registry, {"crop"}, crop).pure();
}

}  // namespace shapeproof::core::paddle

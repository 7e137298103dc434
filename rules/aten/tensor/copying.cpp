// Copies that repeat or move elements.

#include <algorithm>

#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reshape.h"
#include "rules/tensor/slice.h"
#include "rules/tensor/tile.h"
#include "rules/values/contents.h"

namespace shapeproof::core::aten {
namespace {

/// Every element of `x` is among those of the result, unless that is empty.
Tensor rearranged(const Tensor& x, Shape dims) {
    Tensor result(x.type, std::move(dims));
    if (const std::optional<ElementBounds> bounds = element_bounds_of(x)) set_bounds(result, shuffled(*bounds));
    return result;
}

void repeat(Op& op) {
    const Tensor x = tensor(op, "self");
    const Shape counts =
        base_name(op) == "tile" ? with_leading_ones(numbers(op, "dims"), x.rank()) : numbers(op, "repeats");
    give(op, 0, tiled(op, reshaped(x, with_leading_ones(x.shape(), counts.count())), counts));
}

/// The sum of the counts, none of which may be negative.
Dim total_of(Op& op, const Tensor& counts) {
    op.require_within(counts, 0, int_max, "a count must lie in {}..{}, but one is {}");
    if (counts.elements) return sum(*counts.elements);
    if (const std::optional<Dim> each = uniform_value(counts.bounds)) return *each * product(counts.dims);
    return op.number_from(counts, 0, int_max);
}

Dim checked_total(Op& op, Dim total) {
    const Dim promised = number(op, "output_size", total);
    op.require(promised == total, "the counts add up to {}, but the output's size is given as {}", total, promised);
    return promised;
}

void repeated_positions(Op& op) {
    const Dim length = ranked_shape(op, "repeats", 1)[0];
    leave_out_empty(op, {length});
    Tensor result(op.input(0).type, {checked_total(op, total_of(op, tensor(op, "repeats")))});
    result.bounds = ElementBounds{0, length - 1};
    give(op, 0, std::move(result));
}

void repeat_interleave(Op& op) {
    const Tensor x = tensor(op, "self");
    Shape dims = has_argument(op, "dim") ? x.shape() : Shape{product(x.shape())};
    const Int axis = op.axis(fixed(op, "dim", 0), dims.count());
    if (is_number(op, "repeats")) {
        const Dim count = number(op, "repeats");
        op.require(count >= 0, "the count must not be negative, but is {}", count);
        dims[axis] = checked_total(op, dims[axis] * count);
        return give(op, 0, rearranged(x, std::move(dims)));
    }
    const Tensor counts = tensor(op, "repeats");
    leave_out_empty(op, {dims[axis]});
    const Dim given = product(counts.shape());
    op.require(counts.rank() <= 1 && (given == 1 || given == dims[axis]), "there must be one count, or a list of {}",
               dims[axis]);
    const Dim total = total_of(op, counts);
    dims[axis] =
        checked_total(op, op.proves(given == dims[axis]) ? total : select(given == 1, total * dims[axis], total));
    give(op, 0, with_some_of(x, Tensor(x.type, std::move(dims))));
}

void flip(Op& op) {
    const Tensor x = tensor(op, "self");
    Tensor result = x;
    for (const Int axis : distinct_axes(op, fixed_list(op, "dims"), std::max<Int>(x.rank(), 1))) {
        if (x.rank() > 0) result = reversed(result, axis);
    }
    give(op, 0, std::move(result), layout_like(op, x));
}

void roll(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int shifts = numbers(op, "shifts").count();
    const Ints axes = fixed_list(op, "dims");
    op.require(shifts == std::max<Int>(axes.count(), 1), "there are {} shifts for {} axes", shifts, axes.count());
    for (const Int axis : axes)
        op.require((axis >= -x.rank() && axis < x.rank()) || is_empty(x.dims), "axis {} is out of range for rank {}",
                   axis, x.rank());
    const ImageFormat format = axes.empty() ? ImageFormat{} : image_format(op, x);
    // It joins two parts, either of which may have an axis of 0 or 1.
    const bool may_have_channels_last =
        format.has_channels_last || !format.doubt.is_false() || (x.layout && x.rank() >= 4);
    give(op, 0, rearranged(x, x.shape()), may_have_channels_last ? layout_in({false, true}, x.dims) : nullptr);
}

void triangle(Op& op) {
    const Tensor x = tensor(op, "self");
    op.require(x.rank() >= 2, "the input must hold matrices, but has rank {}", x.rank());
    Tensor result(x.type, x.dims);
    if (const std::optional<ElementBounds> bounds = element_bounds_of(x)) set_bounds(result, hull(*bounds, {0, 0}));
    give(op, 0, std::move(result), is_in_place(op) ? x.layout : nullptr);
}

void diag_embed(Op& op) {
    Shape dims = shape(op, "self");
    op.require(!dims.empty(), "a scalar has no diagonal to embed");
    const Ints axes = distinct_axes(op, {fixed(op, "dim1", -2), fixed(op, "dim2", -1)}, dims.count() + 1);
    const Dim side = dims.back() + abs(number(op, "offset", 0));
    dims.pop_back();
    dims.insert_at(std::min(axes[0], axes[1]), side);
    dims.insert_at(std::max(axes[0], axes[1]), side);
    give_shape(op, 0, std::move(dims));
}

void resize(Op& op) {
    const Tensor x = tensor(op, "self");
    Tensor result(x.type, require_sizes(op, numbers(op, "size")));
    result.origin = Origin::data;
    op.inexact("the memory of a stored tensor or of an input may not be able to grow",
               product(result.dims) > product(x.shape()));
    Layout layout = has_argument(op, "memory_format") ? requested_layout(op, result) : nullptr;
    give(op, 0, std::move(result), x.layout ? unknown_layout() : std::move(layout));
}

}  // namespace

void register_copying(Ops& ops) {
    ops.add("repeat tile", repeat).pure();
    ops.add("repeat_interleave.Tensor", repeated_positions).pure();
    ops.add("repeat_interleave.self_int repeat_interleave.self_Tensor", repeat_interleave).pure();
    ops.add("flip", flip).pure();
    ops.add("roll", roll).pure();
    ops.add_with_in_place("tril triu", triangle).pure();
    ops.add("diag_embed", diag_embed).pure();
    ops.add_with_in_place("resize", resize);
}

}  // namespace shapeproof::core::aten

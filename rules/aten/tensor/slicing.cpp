// Views of some of the elements, and the ops that write to such a view in a copy.

#include <algorithm>

#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/checks.h"
#include "rules/tensor/concat.h"
#include "rules/tensor/gather.h"
#include "rules/tensor/reshape.h"
#include "rules/tensor/slice.h"
#include "rules/values/contents.h"

namespace shapeproof::core::aten {
namespace {

void give_slice(Op& op, Int index, const Tensor& x, Int axis, const Stride& stride) {
    give_view(op, index, x, sliced(x, axis, stride), [&](Shape strides) {
        strides[axis] *= stride.step;
        return strides;
    });
}

Shape without(Shape dims, Int axis) {
    dims.erase_at(axis);
    return dims;
}

void give_row(Op& op, Int index, const Tensor& x, Int axis, Dim row) {
    give_view(op, index, x, reshaped(sliced(x, axis, {row, 1}), without(x.dims, axis)),
              [&](const Shape& strides) { return without(strides, axis); });
}

/// For `slice_scatter` and the like, given the shape of the view.
void give_with_source(Op& op, const Tensor& x, const Shape& part) {
    const Tensor source = tensor(op, "src");
    require_dims(op, source.shape(), part, "axis {} of the source must be {}, but is {}");
    give(op, 0, source.type == x.type ? overwritten(x, source) : Tensor(x.type, x.dims), row_major_if_all_are({x}));
}

void slice(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int axis = op.axis(fixed(op, "dim", 0), x.rank());
    const Dim step = number(op, "step", 1);
    op.require(step >= 1, "the step must be positive, but is {}", step);
    const Stride stride = slice_stride(op, x.dims[axis], number(op, "start", 0), number(op, "end", int_max), step);
    if (base_name(op) == "slice_scatter")
        return give_with_source(op, x, sliced(x.without_contents(), axis, stride).dims);
    give_slice(op, 0, x, axis, stride);
}

Dim counted_from_front(Op& op, Dim index, Dim length) {
    return op.proves(index >= 0) ? index : core::select(index < 0, index + length, index);
}

void select_row(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int axis = op.axis(fixed(op, "dim"), x.rank());
    const Dim length = x.dims[axis];
    const Dim index = number(op, "index");
    op.require(-length <= index && index < length, "the index {} is outside axis {}, which is {}", index, axis, length);
    if (base_name(op) == "select_scatter") return give_with_source(op, x, without(x.dims, axis));
    give_row(op, 0, x, axis, counted_from_front(op, index, length));
}

void narrow(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int axis = op.axis(fixed(op, "dim"), x.rank());
    const Dim first = counted_from_front(op, number(op, "start"), x.dims[axis]);
    const Dim count = number(op, "length");
    op.require(first >= 0 && count >= 0 && first + count <= x.dims[axis],
               "{} entries from {} on don't fit axis {}, which is {}", count, first, axis, x.dims[axis]);
    give_slice(op, 0, x, axis, {first, count});
}

/// The program takes each of the node's results from the list, and leaves any further items alone.
void require_parts(Op& op, Dim count) {
    op.require(count >= op.output_count(), "the program takes {} parts, but there are {}", op.output_count(), count);
}

void split_by_sizes(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int axis = op.axis(fixed(op, "dim", 0), x.rank());
    const Shape sizes = numbers(op, has_argument(op, "split_size") ? "split_size" : "split_sizes");
    static_cast<void>(core::split(op, x.without_contents(), axis, sizes));
    require_parts(op, sizes.count());
    Dim first = 0;
    for (Int i = 0; i < op.output_count(); first += sizes[i++]) give_slice(op, i, x, axis, {first, sizes[i]});
}

void give_chunks(Op& op, const Tensor& x, Int axis, Dim size, Dim count_if_empty) {
    const Dim length = x.dims[axis];
    const Int last = op.output_count() - 1;
    op.require(length > size * last || (length == 0 && count_if_empty > last),
               "the program takes {} parts, but axis {} is {}, in parts of {}", last + 1, axis, length, size);
    for (Int i = 0; i <= last; ++i) {
        const Dim rest = length - size * i;
        give_slice(op, i, x, axis,
                   {size * i, i < last || op.proves(rest >= size) ? size
                              : op.proves(rest <= size)           ? rest
                                                                  : min(size, rest)});
    }
}

void split_by_size(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int axis = op.axis(fixed(op, "dim", 0), x.rank());
    const Dim size = number(op, "split_size");
    op.require(size >= 1 || (size == 0 && x.dims[axis] == 0), "the size of a part must be positive, but is {}", size);
    give_chunks(op, x, axis, size, 1);
}

void chunk(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int axis = op.axis(fixed(op, "dim", 0), x.rank());
    const Dim count = number(op, "chunks");
    op.require(count >= 1, "the number of chunks must be positive, but is {}", count);
    give_chunks(op, x, axis, op.simplify(ceil_div(x.dims[axis], count)), count);
}

void tensor_split(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int axis = op.axis(fixed(op, "dim", 0), x.rank());
    const Dim length = x.dims[axis];
    if (has_argument(op, "indices")) {
        const Shape cuts = joined(joined({0}, numbers(op, "indices")), {int_max});
        require_parts(op, cuts.count() - 1);
        for (Int i = 0; i < op.output_count(); ++i)
            give_slice(op, i, x, axis, slice_stride(op, length, cuts[i], cuts[i + 1], 1));
        return;
    }
    const Dim count = number(op, "sections");
    require_parts(op, count);
    for (Int i = 0; i < op.output_count(); ++i) {
        const Dim first = floor_div(length, count) * i + min(floor_mod(length, count), i);
        give_slice(op, i, x, axis, {first, floor_div(length + count - 1 - i, count)});
    }
}

void unbind(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int axis = op.axis(fixed(op, "dim", 0), x.rank());
    require_parts(op, x.dims[axis]);
    for (Int i = 0; i < op.output_count(); ++i) give_row(op, i, x, axis, i);
}

void diagonal(Op& op) {
    const Tensor x = tensor(op, "self");
    const Ints axes = distinct_axes(op, {fixed(op, "dim1", 0), fixed(op, "dim2", 1)}, x.rank());
    const Dim offset = number(op, "offset", 0);
    const auto with_last = [&](const Shape& all, Dim last) {
        return joined(without(without(all, std::max(axes[0], axes[1])), std::min(axes[0], axes[1])), {last});
    };
    const Shape dims =
        with_last(x.dims, max(min(x.dims[axes[0]] + min(offset, 0), x.dims[axes[1]] - max(offset, 0)), 0));
    if (base_name(op) == "diagonal_scatter") return give_with_source(op, x, dims);
    give_view(op, 0, x, with_some_of(x, Tensor(x.type, dims)),
              [&](const Shape& strides) { return with_last(strides, strides[axes[0]] + strides[axes[1]]); });
}

void unfold(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int axis = axis_argument(op, "dimension", x.rank());
    const Dim length = at_least_1d(x.dims)[axis];
    const Dim size = number(op, "size");
    const Dim step = number(op, "step");
    op.require(step >= 1, "the step must be positive, but is {}", step);
    op.require(size >= 0 && size <= length, "a window of {} doesn't fit axis {}, which is {}", size, axis, length);
    Shape dims = joined(x.dims, {size});
    if (x.rank() > 0) dims[axis] = floor_div(length - size, step) + 1;
    give_view(op, 0, x, with_some_of(x, Tensor(x.type, dims)), [&](Shape strides) {
        strides.push_back(strides.empty() ? 1 : strides[axis]);
        if (x.rank() > 0) strides[axis] *= step;
        return strides;
    });
}

/// How far the last element lies from the first.
Dim reach_of(const Shape& dims, const Shape& strides) {
    Dim reach = 0;
    for (Int axis = 0; axis < dims.count(); ++axis) reach += (dims[axis] - 1) * strides[axis];
    return reach;
}

void as_strided(Op& op) {
    const Tensor x = tensor(op, "self");
    const Shape dims = require_sizes(op, numbers(op, "size"));
    const Shape strides = numbers(op, "stride");
    op.require(strides.size() == dims.size(), "there are {} sizes, but {} strides", dims.count(), strides.count());
    const Dim offset = number(op, "storage_offset", 0);
    for (const Dim step : joined(strides, {offset}))
        op.require(step >= 0, "a stride or offset must not be negative, but is {}", step);
    // The memory may go on beyond the input, which may be a view itself.
    const List<Shape> own = possible_strides(op, x);
    Cond is_inside = !own.empty() && has_elements(x.shape());
    for (const Shape& option : own)
        is_inside = is_inside && offset + reach_of(dims, strides) <= reach_of(x.dims, option);
    op.inexact("the view may reach beyond the memory of its input", !is_inside && !is_empty(dims));
    give(op, 0, Tensor(x.type, dims), base_name(op).ends_with("_copy") ? nullptr : layout_with(dims, {strides}));
}

}  // namespace

void register_slicing(Ops& ops) {
    ops.add("slice.Tensor slice_copy.Tensor slice_scatter", slice).pure();
    ops.add("select.int select_copy.int select_scatter", select_row).pure();
    ops.add("narrow", narrow).pure();
    ops.add("split_with_sizes split_with_sizes_copy unsafe_split_with_sizes split.sizes", split_by_sizes).pure();
    ops.add("split.Tensor split_copy.Tensor unsafe_split.Tensor", split_by_size).pure();
    ops.add("chunk unsafe_chunk", chunk).pure();
    ops.add("tensor_split.sections tensor_split.indices", tensor_split).pure();
    ops.add_with_copy("unbind.int", unbind).pure();
    ops.add("diagonal diagonal_copy diagonal_scatter", diagonal).pure();
    ops.add_with_copy("unfold", unfold).pure();
    // What it reads depends on more than the elements of its input.
    ops.add_with_copy("as_strided", as_strided);
}

}  // namespace shapeproof::core::aten

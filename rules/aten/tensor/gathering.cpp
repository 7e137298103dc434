// Reading and writing by index along one axis.

#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/tensor/gather.h"
#include "rules/tensor/reshape.h"
#include "rules/values/contents.h"

namespace shapeproof::core::aten {
namespace {

Tensor with_an_axis(const Tensor& x) { return x.rank() == 0 ? reshaped(x, {1}) : x; }

void gather(Op& op) {
    const Tensor x = tensor(op, "self");
    const Tensor index = tensor(op, "index");
    const Int axis = axis_argument(op, "dim", x.rank());
    // Nothing is checked without an index.
    if (op.branch(is_empty(index.shape()))) return give_shape(op, 0, index.dims);
    give(
        op, 0,
        reshaped(gathered_elements(op, with_an_axis(x), with_an_axis(index), axis, NegativeIndices::fail), index.dims));
}

void scatter(Op& op) {
    const Tensor x = tensor(op, "self");
    const Tensor index = with_an_axis(tensor(op, "index"));
    const Int axis = axis_argument(op, "dim", x.rank());
    if (op.branch(is_empty(index.dims))) return give_shape(op, 0, x.dims, is_in_place(op) ? x.layout : nullptr);
    static_cast<void>(gathered_elements(op, with_an_axis(x.without_contents()), index, axis, NegativeIndices::fail));
    if (has_argument(op, "src")) {
        const Shape source = at_least_1d(shape(op, "src"));
        op.require(source.count() == index.rank(), "the source must have rank {}, but has rank {}", index.rank(),
                   source.count());
        for (Int i = 0; i < source.count(); ++i)
            op.require(index.dims[i] <= source[i], "axis {} of the indices is {}, longer than the source's {}", i,
                       index.dims[i], source[i]);
    }
    const Tensor written = tensor(op, has_argument(op, "src") ? "src" : "value");
    const bool replaces = base_name(op) == "scatter" && !has_argument(op, "reduce") && written.type == x.type;
    give(op, 0, replaces ? overwritten(x, written) : Tensor(x.type, x.dims), is_in_place(op) ? x.layout : nullptr);
}

void take_along_dim(Op& op) {
    Tensor x = tensor(op, "self");
    Tensor index = tensor(op, "indices");
    if (!has_argument(op, "dim")) {
        x = reshaped(x, {product(x.shape())});
        index = reshaped(index, {product(index.shape())});
    }
    op.require(x.rank() == index.rank(), "the indices must have the input's rank, {}, but have rank {}", x.rank(),
               index.rank());
    leave_out_empty(op, joined(x.dims, index.dims));
    if (x.rank() == 0) op.give_up("the rule doesn't cover a scalar");
    const Int axis = op.axis(fixed(op, "dim", 0), x.rank());
    Shape dims = index.dims;
    for (Int other = 0; other < x.rank(); ++other) {
        if (other != axis) dims[other] = broadcast(op, x.dims[other], dims[other], other);
    }
    // Releases differ in what they make of an index that is out of range.
    const std::optional<ElementBounds> bounds = element_bounds_of(index);
    if (!bounds || !op.proves(bounds->least >= 0 && bounds->greatest < x.dims[axis]))
        op.require_of_contents(index, "the indices are inside the axis");
    give(op, 0, with_some_of(x, Tensor(x.type, std::move(dims))));
}

/// The argument `index` as a list.
Tensor index_list(Op& op) {
    const Tensor index = tensor(op, "index");
    op.require(index.rank() <= 1, "the indices must be a list, but have rank {}", index.rank());
    return with_an_axis(index);
}

void index_select(Op& op) {
    const Tensor x = tensor(op, "self");
    const Tensor index = index_list(op);
    const Int axis = axis_argument(op, "dim", x.rank());
    if (x.rank() == 0) op.require(index.dims[0] == 1, "a scalar takes one index, but there are {}", index.dims[0]);
    const Cond is_read = !is_empty(x.dims);
    op.require(at_least_1d(x.dims)[axis] >= 1 || index.dims[0] == 0, "axis {} is empty, so no index is inside it",
               axis);
    op.inexact("PyTorch may check the indices although the result is empty", !is_read && index.dims[0] != 0);
    const Tensor result = gathered(op, with_an_axis(x), index, axis, NegativeIndices::fail, is_read);
    give(op, 0, x.rank() == 0 ? reshaped(result, {}) : result);
}

void index_write(Op& op) {
    const Tensor x = tensor(op, "self");
    const Tensor index = index_list(op);
    const Int axis = axis_argument(op, "dim", x.rank());
    leave_out_empty(op, x.dims);
    Shape part = at_least_1d(x.dims);
    const bool fills = base_name(op) == "index_fill";
    require_indices(op, index, part[axis], fills ? NegativeIndices::count_from_end : NegativeIndices::fail);
    part[axis] = index.dims[0];
    const Shape source = shape(op, fills ? "value" : "source");
    if (!fills && (x.rank() == 0 || source.empty())) op.give_up("the rule doesn't cover a scalar");
    require_dims(op, source, fills ? Shape() : part, "axis {} of the source must be {}, but is {}");
    give_shape(op, 0, x.dims, is_in_place(op) || fills ? layout_like(op, x) : nullptr);
}

void take(Op& op) {
    const Tensor x = tensor(op, "self");
    give(op, 0,
         gathered(op, reshaped(x, {product(x.shape())}), tensor(op, "index"), 0, NegativeIndices::count_from_end));
}

void one_hot(Op& op) {
    const Tensor x = tensor(op, "self");
    Dim classes = number(op, "num_classes", -1);
    if (op.branch(classes == -1)) {
        op.require(!is_empty(x.shape()), "the number of classes can't be told from an empty tensor");
        const std::optional<ElementBounds> bounds = element_bounds_of(x);
        classes = bounds && bounds->attained ? bounds->greatest + 1 : op.number_from(x, 1, int_max);
    }
    op.require(classes >= 1, "the number of classes must be positive, but is {}", classes);
    require_indices(op, x, classes, NegativeIndices::fail);
    Tensor result(ElementType::i64, joined(x.shape(), {classes}));
    result.bounds = ElementBounds{0, 1};
    give(op, 0, std::move(result));
}

}  // namespace

void register_gathering(Ops& ops) {
    ops.add("gather", gather).pure().looks_up_in(0);
    ops.add_with_in_place(
           "scatter.src scatter.value scatter.reduce scatter.value_reduce scatter_add scatter_reduce.two", scatter)
        .pure();
    ops.add("take_along_dim", take_along_dim).pure();
    ops.add("index_select", index_select).pure().looks_up_in(0);
    ops.add_with_in_place("index_add index_copy index_fill.int_Scalar index_fill.int_Tensor", index_write).pure();
    ops.add("take", take).pure();
    ops.add("one_hot", one_hot).pure();
}

}  // namespace shapeproof::core::aten

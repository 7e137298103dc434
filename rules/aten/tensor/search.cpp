#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reduce.h"
#include "rules/values/contents.h"
#include "rules/values/derivation.h"

namespace shapeproof::core::aten {
namespace {

void sort(Op& op) {
    const Tensor x = tensor(op, "self");
    const Dim length = at_least_1d(x.shape())[axis_argument(op, "dim", x.rank(), -1)];
    const Layout layout = row_major_if_all_are({x});
    Tensor positions = positions_tensor(ElementType::i64, x.dims, length);
    positions.bounds = ElementBounds{0, length - 1, true};
    const bool has_values = base_name(op) == "sort";
    if (has_values) give(op, 0, with_some_of(x, Tensor(x.type, x.dims)), layout);
    give(op, has_values ? 1 : 0, std::move(positions), layout);
}

void topk(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int axis = axis_argument(op, "dim", x.rank(), -1);
    const Dim length = at_least_1d(x.dims)[axis];
    const Dim count = number(op, "k");
    const bool takes_one = base_name(op) == "kthvalue";
    op.require(count >= (takes_one ? 1 : 0) && count <= length, "k is {}, but axis {} is {}", count, axis, length);
    Shape dims = x.dims;
    if (x.rank() > 0) dims[axis] = takes_one ? 1 : count;
    if (x.rank() > 0 && takes_one && !flag(op, "keepdim")) dims.erase_at(axis);
    give(op, 0, with_some_of(x, Tensor(x.type, dims)));
    give(op, 1, positions_tensor(ElementType::i64, dims, length));
}

void nonzero(Op& op) {
    const Tensor x = tensor(op, has_argument(op, "self") ? "self" : "condition");
    const Dim count = nonzero_count(op, x, int_max);
    if (base_name(op) == "where" || base_name(op) == "nonzero_numpy") {
        const Shape dims = at_least_1d(x.dims);
        for (Int axis = 0; axis < dims.count(); ++axis)
            give(op, axis, positions_tensor(ElementType::i64, {count}, dims[axis]),
                 dims.count() > 1 ? unknown_layout() : nullptr);
        return;
    }
    Tensor result(ElementType::i64, {count, x.rank()});
    if (x.rank() > 0) result.bounds = ElementBounds{0, 0};
    for (const Dim dim : x.dims) {
        result.bounds->greatest = max(result.bounds->greatest, dim - 1);
        result.bounds->column_least.push_back(0);
        result.bounds->column_greatest.push_back(dim - 1);
    }
    give(op, 0, std::move(result), x.rank() > 1 ? unknown_layout() : nullptr);
}

void give_places(Op& op, const Shape& dims, Dim length) {
    give(op, 0, positions_tensor(flag(op, "out_int32") ? ElementType::i32 : ElementType::i64, dims, length + 1));
}

void bucketize(Op& op) { give_places(op, shape(op, "self"), ranked_shape(op, "boundaries", 1)[0]); }

void searchsorted(Op& op) {
    const Shape sorted = shape(op, "sorted_sequence");
    const Shape dims = shape(op, "self");
    op.require(!sorted.empty() && (sorted.count() == 1 || sorted.count() == dims.count()),
               "sequences of rank {} don't suit values of rank {}", sorted.count(), dims.count());
    if (sorted.count() > 1)
        require_dims(op, dims.slice(0, -1), sorted.slice(0, -1), "axis {} of the values must be {}, but is {}");
    if (has_argument(op, "sorter")) op.inexact("the rule doesn't check a sorter", true);
    give_places(op, dims, sorted.back());
}

void isin(Op& op) { give(op, 0, Tensor(ElementType::boolean, shape(op, "elements"))); }

void unique(Op& op) {
    const Tensor x = tensor(op, "self");
    const Dim total = product(x.shape());
    const Dim count = op.number_from(x, min(total, 1), total);
    give(op, 0, with_some_of(x, Tensor(x.type, {count})));
    if (flag(op, "return_inverse")) give(op, 1, positions_tensor(ElementType::i64, x.dims, count));
    if (flag(op, "return_counts")) give(op, 2, Tensor(ElementType::i64, {count}));
}

}  // namespace

void register_search(Ops& ops) {
    ops.add("sort sort.stable argsort argsort.stable", sort).pure();
    ops.add("topk kthvalue", topk).pure();
    ops.add("nonzero argwhere nonzero_numpy where", nonzero).pure();
    ops.add("bucketize.Tensor bucketize.Scalar", bucketize).pure();
    ops.add("searchsorted.Tensor searchsorted.Scalar", searchsorted).pure();
    ops.add("isin.Tensor_Tensor isin.Tensor_Scalar ", isin).pure();
    ops.add("_unique2", unique).pure();
}

}  // namespace shapeproof::core::aten

#include <cmath>
#include <utility>

#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reduce.h"
#include "rules/values/contents.h"
#include "rules/values/elementwise.h"

namespace shapeproof::core::aten {
namespace {

/// None means all of them, and so does an empty list for most ops.
AxisSet reduced_axes(Op& op, Int rank, bool empty_means_all = true) {
    const Ints axes = distinct_axes(op, fixed_list(op, "dim"), std::max<Int>(rank, 1));
    const bool is_all = rank == 0 || (axes.empty() && (empty_means_all || !has_argument(op, "dim")));
    return is_all ? AxisSet::all(rank) : AxisSet(op, axes, rank);
}

void require_something_to_pick(Op& op, const Shape& dims, const AxisSet& axes) {
    op.require(has_elements_along(dims, axes), "an axis that is reduced must not be empty");
}

void give_reduced(Op& op, const Tensor& x, const AxisSet& axes, Reduction reduction) {
    give(op, 0, reduced(op, x, axes, flag(op, "keepdim"), reduction));
}

/// Integers are added up in 64 bits.
Tensor as_summed(Op& op) {
    const Tensor x = tensor(op, "self");
    const bool is_whole = is_integer(x.type) || x.type == ElementType::boolean;
    return cast(op, x, result_type(op, is_whole && !is_in_place(op) ? ElementType::i64 : x.type));
}

void sum_or_product(Op& op) {
    const Tensor x = as_summed(op);
    give_reduced(op, x, reduced_axes(op, x.rank()), base_name(op) == "sum" ? Reduction::sum : Reduction::product);
}

void any_or_all(Op& op) {
    const Tensor x = cast(op, tensor(op, "self"), ElementType::boolean);
    const AxisSet axes = reduced_axes(op, x.rank(), false);
    const bool is_followed = op.proves(has_elements_along(x.dims, axes));
    Tensor result = reduced(op, x, axes, flag(op, "keepdim"),
                            !is_followed             ? Reduction::other
                            : base_name(op) == "any" ? Reduction::max
                                                     : Reduction::min);
    give(op, 0, std::move(result),
         has_argument(op, "dim") && numbers(op, "dim").empty() ? layout_like(op, x) : nullptr);
}

/// For one that takes an empty axis too.
void statistic(Op& op) {
    const Shape dims = shape(op, "self");
    const Shape result = reduced_shape(dims, reduced_axes(op, dims.count()), flag(op, "keepdim"));
    for (Int i = 0; i < op.output_count(); ++i) give_shape(op, i, result);
}

void norm(Op& op) {
    const Shape dims = shape(op, "self");
    const double order = op.real(has_argument(op, "p") ? "p" : "ord", 2);
    if (order < 0 || std::isinf(order)) leave_out_empty(op, dims);
    statistic(op);
}

void logsumexp(Op& op) {
    const Shape dims = shape(op, "self");
    if (numbers(op, "dim").empty()) op.give_up("the rule doesn't cover an empty list of axes");
    give_shape(op, 0, reduced_shape(dims, reduced_axes(op, dims.count()), flag(op, "keepdim")));
}

/// The least or the greatest, and where it is if the op says that too.
void extreme(Op& op) {
    const Tensor x = tensor(op, "self");
    const AxisSet axes = reduced_axes(op, x.rank());
    require_something_to_pick(op, x.dims, axes);
    const std::string_view name = base_name(op);
    const Shape dims = reduced_shape(x.dims, axes, flag(op, "keepdim"));
    const Dim length = has_argument(op, "dim") && x.rank() > 0 && numbers(op, "dim").count() == 1
                           ? x.dims[axis_argument(op, "dim", x.rank())]
                           : product(x.dims);
    if (name.starts_with("arg")) return give(op, 0, positions_tensor(ElementType::i64, dims, length));
    const Reduction reduction = name == "median" || name == "aminmax" ? Reduction::bounded
                                : name.ends_with("max")               ? Reduction::max
                                                                      : Reduction::min;
    give_reduced(op, x, axes, reduction == Reduction::bounded ? Reduction::other : reduction);
    name == "aminmax" ? give_shape(op, 1, dims) : give(op, 1, positions_tensor(ElementType::i64, dims, length));
}

void accumulate(Op& op) {
    const Tensor x = as_summed(op);
    const Int axis = axis_argument(op, "dim", x.rank());
    const Reduction reduction = base_name(op) == "cumsum" ? Reduction::sum : Reduction::product;
    give(op, 0, x.rank() == 0 ? x : accumulated(op, x, axis, reduction, false, false),
         is_in_place(op) ? tensor(op, "self").layout : nullptr);
}

void along_an_axis(Op& op) {
    const Shape dims = shape(op, "self");
    const Int axis = axis_argument(op, "dim", dims.count());
    give_shape(op, 0, dims);
    give(op, 1, positions_tensor(ElementType::i64, dims, at_least_1d(dims)[axis]));
}

void diff(Op& op) {
    Shape dims = shape(op, "self");
    const Int axis = op.axis(fixed(op, "dim", -1), dims.count());
    const Dim order = number(op, "n", 1);
    op.require(order >= 0, "the order must not be negative, but is {}", order);
    Dim length = dims[axis];
    for (const char* name : {"prepend", "append"}) {
        if (!has_argument(op, name)) continue;
        Shape added = ranked_shape(op, name, dims.count());
        length += std::exchange(added[axis], dims[axis]);
        require_dims(op, added, dims, "axis {} of what is added must be {}, but is {}");
    }
    op.inexact("PyTorch may refuse to take differences along an empty axis", length == 0);
    dims[axis] = select(order == 0, dims[axis], max(length - order, 0));
    give_shape(op, 0, std::move(dims), row_major_if_all_are(all_operands(op)));
}

}  // namespace

void register_reductions(Ops& ops) {
    ops.add("sum sum.dim_IntList prod prod.dim_int", sum_or_product).pure();
    ops.add("any any.dim any.dims all all.dim all.dims", any_or_all).pure();
    ops.add(
           "mean mean.dim nansum nanmean var var.dim var.correction std std.dim std.correction var_mean var_mean.dim "
           "var_mean.correction std_mean std_mean.dim std_mean.correction count_nonzero count_nonzero.dim_IntList",
           statistic)
        .pure();
    ops.add("linalg_vector_norm norm.Scalar norm.ScalarOpt_dim", norm).pure();
    ops.add("logsumexp", logsumexp).pure();
    ops.add("max min max.dim min.dim amax amin aminmax argmax argmin median.dim", extreme).pure();
    ops.add_with_in_place("cumsum cumprod", accumulate).pure();
    ops.add("softmax.int log_softmax.int _softmax _log_softmax _safe_softmax logcumsumexp cummax cummin", along_an_axis)
        .pure();
    ops.add("diff", diff).pure();
}

}  // namespace shapeproof::core::aten

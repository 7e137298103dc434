#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/tensor/reduce.h"
#include "rules/tensor/reshape.h"
#include "rules/values/elementwise.h"

namespace shapeproof::core::paddle {
namespace {

/// No axes means all of them.
AxisSet reduced_axes(Op& op, Int rank) {
    Ints axes = op.has_input(1) || op.has("axis") ? constant_list(op, 1, "axis") : Ints();
    Ints uses(static_cast<std::size_t>(rank) + 1, 0);
    for (Int& axis : axes) {
        axis = axis_of_any_rank(op, axis, rank);
        op.require(++uses[axis] == 1, "axis {} is reduced twice", axis);
    }
    if (axes.empty() || rank == 0 || op.flag("reduce_all")) return AxisSet::all(rank);
    return {op, axes, rank};
}

bool keeps_dims(Op& op) { return op.flag("keepdim") || op.flag("keep_dim"); }

void reduce(Op& op, const Tensor& x, Reduction reduction) {
    op.output(0, reduced(op, x, reduced_axes(op, x.rank()), keeps_dims(op), reduction));
}

template <Reduction Kind>
void plain_reduction(Op& op) {
    reduce(op, op.input(0), Kind);
}

void sum(Op& op) {
    const Tensor& x = op.input(0);
    const bool widens = x.type == ElementType::boolean || x.type == ElementType::i32;
    const ElementType type = dtype(op, "dtype", widens ? ElementType::i64 : x.type);
    reduce(op, type == x.type ? x : cast(op, x, type), op.type() == "sum" ? Reduction::sum : Reduction::other);
}

template <Reduction Kind>
void extreme(Op& op) {
    const Tensor& x = op.input(0);
    const AxisSet axes = reduced_axes(op, x.rank());
    op.require(has_elements_along(x.dims, axes), "an axis to reduce is empty");
    op.output(0, reduced(op, x, axes, keeps_dims(op), Kind));
}

template <Reduction Kind>
void logical(Op& op) {
    reduce(op, cast(op, op.input(0), ElementType::boolean), Kind);
}

void logsumexp(Op& op) {
    const Tensor& x = op.input(0);
    op.require(x.rank() <= 4, "the input must have rank 4 at most, but has rank {}", x.rank());
    reduce(op, x, Reduction::other);
}

void p_norm(Op& op) {
    const Shape& x = op.shape(0);
    const Int axis = axis_of_any_rank(op, op.integer("axis", -1), x.count());
    op.require(!x.empty() || op.flag("asvector"), "a scalar has no axis to take a norm along");
    const AxisSet axes = op.flag("asvector") ? AxisSet::all(x.count()) : AxisSet(op, {axis}, x.count());
    op.output(0, reduced_shape(x, axes, keeps_dims(op)));
}

void median(Op& op) {
    const Shape& x = op.shape(0);
    const Shape result = reduced_shape(x, reduced_axes(op, x.count()), keeps_dims(op));
    op.output(0, result);
    op.output(1, op.text("mode", "avg") == "avg" ? joined(result, {2}) : result, ElementType::i64);
}

void trace(Op& op) {
    const Shape& x = op.shape(0);
    const Int first = op.axis(op.integer("axis1", 0), x.count());
    const Int second = op.axis(op.integer("axis2", 1), x.count());
    op.require(first != second, "the diagonal needs two axes, but both are {}", first);
    op.output(0, reduced_shape(x, AxisSet(op, {first, second}, x.count()), false));
}

void to_scalar(Op& op) { op.output(0, Shape()); }

void squared_l2_norm(Op& op) { op.output(0, Shape{1}); }

template <Reduction Kind>
void accumulate(Op& op) {
    const Tensor x = op.flag("flatten") ? flattened(op.input(0), 0, op.input(0).rank()) : op.input(0);
    const Int axis = axis_of_any_rank(op, op.has("dim") ? op.integer("dim") : constant_scalar(op, 1, "axis"), x.rank());
    if (op.has("dim")) op.require(x.rank() > 0 || op.integer("dim") == 0, "the axis of a scalar must be 0");
    if (x.rank() == 0 || Kind == Reduction::other) {
        op.output(0, x.dims);
    } else {
        op.output(0, accumulated(op, x, axis, Kind, op.flag("exclusive"), op.flag("reverse")));
    }
}

}  // namespace

void register_reduction(Registry& registry) {
    add_ops(registry, {"sum", "nansum"}, sum).pure();
    add_ops(registry, {"prod"}, plain_reduction<Reduction::product>).pure();
    add_ops(registry, {"mean", "amax", "amin", "frobenius_norm", "var", "std"}, plain_reduction<Reduction::other>)
        .pure();
    add_ops(registry, {"max"}, extreme<Reduction::max>).pure();
    add_ops(registry, {"min"}, extreme<Reduction::min>).pure();
    add_ops(registry, {"any"}, logical<Reduction::max>).pure();
    add_ops(registry, {"all"}, logical<Reduction::min>).pure();
    add_ops(registry, {"logsumexp"}, logsumexp).pure();
    add_ops(registry, {"median"}, median).pure();
    add_ops(registry, {"trace"}, trace).pure();
    add_ops(registry, {"p_norm"}, p_norm).pure();
    add_ops(registry, {"mean_all", "l1_norm"}, to_scalar).pure();
    add_ops(registry, {"squared_l2_norm"}, squared_l2_norm).pure();
    add_ops(registry, {"cumsum_"}, accumulate<Reduction::sum>).pure();
    add_ops(registry, {"cumprod_"}, accumulate<Reduction::product>).pure();
    add_ops(registry, {"logcumsumexp"}, accumulate<Reduction::other>).pure();
}

}  // namespace shapeproof::core::paddle

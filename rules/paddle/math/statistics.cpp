#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reduce.h"

namespace shapeproof::core::paddle {
namespace {

void distance(Op& op) {
    static_cast<void>(broadcast(op, op.shape(0), op.shape(1)));
    op.output(0, Shape());
}

void histogram(Op& op) {
    const Dim bins = op.integer("bins", 100);
    op.require(bins >= 1, "there must be a bin, but there are {}", bins);
    op.require(op.real("min", 0) <= op.real("max", 0), "min must not be above max");
    require_optional(op, 1, op.shape(0));
    op.output(0, {bins}, op.has_input(1) || op.flag("density") ? ElementType::f32 : ElementType::i64);
}

void reduce_as(Op& op) {
    require_broadcasts_to(op, op.shape(1), op.shape(0));
    const ElementType type = op.input(0).type;
    const bool may_widen = type == ElementType::boolean || type == ElementType::i32;  // only if some axis is summed
    op.output(0, op.shape(1), may_widen ? ElementType::unknown : type);
}

void renorm(Op& op) {
    const Int axis = op.integer("axis");
    op.axis(axis, op.input(0).rank());
    op.inexact("the kernel misreads a negative axis", axis < 0);
    op.output(0, op.shape(0));
}

void clip_by_norm(Op& op) {
    op.require(op.real("max_norm", 1) > 0, "the greatest norm must be positive");
    op.output(0, op.shape(0));
}

void extreme_with_index(Op& op) {
    const Shape& x = op.shape(0);
    const Int axis = axis_of_any_rank(op, constant_scalar(op, 1, "dim"), x.count());
    const AxisSet axes = x.empty() || op.flag("flatten") ? AxisSet::all(x.count()) : AxisSet(op, {axis}, x.count());
    const Shape result = x.empty() && op.flag("keepdim") ? Shape{1} : reduced_shape(x, axes, op.flag("keepdim"));
    op.output(0, result);
    op.output(1, result, ElementType::i64);
}

void partial_sum(Op& op) {
    const List<Tensor>& terms = tensor_list(op, 0);
    op.require(!terms.empty() && terms[0].rank() == 2, "the inputs must be matrices");
    const Shape& x = terms[0].dims;
    for (const Tensor& term : terms) require_equal_shapes(op, x, term.shape());
    const Dim start = op.integer("start_index", 0);
    const Int given = op.integer("length", -1);
    const Dim length = given == -1 ? x[1] - start : given;
    op.require(start >= 0 && start < x[1] && length >= 0 && start + length <= x[1],
               "{} columns from column {} don't fit in {}", length, start, x[1]);
    op.output(0, {x[0], length}, terms[0].type);
}

void nan_median(Op& op) { follow(op, "median"); }

void variance(Op& op) { follow(op, "mean"); }

void redrawn(Op& op) { op.output(0, data_tensor(op.input(0).type, op.shape(0))); }

void uniform_like_batch(Op& op) {
    Shape shape = as_dims(op.integers("shape"));
    const Int from = op.integer("input_dim_idx", 0);
    const Int to = op.integer("output_dim_idx", 0);
    op.require(from >= 0 && from < op.input(0).rank(), "the input has no axis {}", from);
    op.require(to >= 0 && to < shape.count(), "the result has no axis {}", to);
    shape[to] = op.shape(0)[from];
    op.output(0, data_tensor(dtype(op, "dtype", ElementType::f32), require_sizes(op, shape)));
}

void seed(Op& op) { op.output(0, data_tensor(ElementType::i32, {1})); }

/// Unlike `arange`, it includes the end.
void closed_range(Op& op) {
    const ElementType type = dtype(op, "dtype", op.input(0).type);
    if (!is_integer(type)) op.give_up("the length of a closed range of floats is not followed");
    const Dim span = int_scalar(op, 1, "end") - int_scalar(op, 0, "start");
    const Dim step = int_scalar(op, 2, "step");
    op.require(step != 0, "the step can't be 0");
    const Dim length = trunc_div(span, step) + 1;
    op.require(length >= 0, "a step of {} must lead to the end, {} away", step, span);
    op.output(0, {length}, type);
}

}  // namespace

void register_statistics(Registry& registry) {
    add_ops(registry, {"dist"}, unless_empty<distance>).pure();
    add_ops(registry, {"histogram"}, unless_empty<histogram>).pure();
    add_ops(registry, {"nanmedian"}, unless_empty<nan_median>).pure();
    add_ops(registry, {"variance"}, unless_empty<variance>).pure();
    registry.add("pd_op", "l1_norm_", 1, [](Op& op) { follow(op, "l1_norm"); }).pure();
    add_ops(registry, {"reduce_as"}, unless_empty<reduce_as>).pure();
    add_ops(registry, {"renorm_"}, unless_empty<renorm>).pure();
    add_ops(registry, {"clip_by_norm", "clip_by_norm_sr"}, unless_empty<clip_by_norm>).pure();
    add_ops(registry, {"max_with_index", "min_with_index"}, off_cpu<extreme_with_index>).pure();
    add_ops(registry, {"partial_sum"}, unless_empty<partial_sum>).pure();
    add_ops(registry, {"random_"}, unless_empty<redrawn>);
    add_ops(registry, {"uniform_random_batch_size_like"}, unless_empty<uniform_like_batch>);
    add_ops(registry, {"seed"}, seed);
    add_ops(registry, {"range_v2"}, closed_range).pure();
}

}  // namespace shapeproof::core::paddle

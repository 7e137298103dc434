#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/nn/image.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

/// The optional operands `first` and `first + 1` are lists of `length`, unless `unchecked`.
void require_pair_of_lists(Op& op, Int first, Dim length, Phrase phrase, Cond unchecked = false) {
    for (const Int index : {first, first + 1}) {
        if (!op.has_input(index)) continue;
        const Shape& list = op.shape(index);
        op.require(unchecked || list.count() == 1, "input {} must have rank 1, but has rank {}", index, list.count());
        if (list.count() == 1) op.require(unchecked || list[0] == length, phrase, index, length, list[0]);
    }
}

const Shape& batch_of_rank_2_to_5(Op& op) {
    const Shape& x = op.shape(0);
    op.require(x.count() >= 2 && x.count() <= 5, "the input must have rank 2 to 5, but has rank {}", x.count());
    return x;
}

/// Statistics of half-precision tensors are kept in float32.
ElementType statistics_type(ElementType type) {
    return type == ElementType::f16 || type == ElementType::bf16 ? ElementType::f32 : type;
}

/// The result is like the input, and the `count` results after it are statistics.
void output_with_statistics(Op& op, const Shape& statistics, Int count) {
    op.output(0, op.shape(0));
    for (Int i = 1; i <= count; ++i) op.output(i, statistics, statistics_type(op.input(0).type));
}

void batch_norm(Op& op) {
    if (op.type().starts_with("sync")) note_no_cpu_kernel(op);
    const Shape& x = batch_of_rank_2_to_5(op);
    const Dim channels = is_nhwc(op) ? x[-1] : x[1];
    op.require(op.has_input(1) && op.has_input(2), "the running mean and variance are needed");
    // The shape check looks at the scale and the bias only if there are both; the kernel relies on each.
    const Cond unchecked = op.has_input(3) && op.has_input(4) ? channels == 0 : is_empty(x);
    require_pair_of_lists(op, 3, channels, "input {} must have one entry for each of {} channels, but has {}",
                          unchecked);
    require_pair_of_lists(op, 1, channels, "input {} must have one statistic for each of {} channels, but has {}",
                          is_empty(x));
    output_with_statistics(op, {channels}, 4);
    op.output(5, scratch_tensor());
}

void instance_norm(Op& op) {
    const Shape& x = batch_of_rank_2_to_5(op);
    require_pair_of_lists(op, 1, x[1], "input {} must have one entry for each of {} channels, but has {}", x[1] == 0);
    output_with_statistics(op, {x[0] * x[1]}, 2);
}

void group_norm(Op& op) {
    const Shape& x = op.shape(0);
    op.require(x.count() >= 2, "the input must have rank 2 at least, but has rank {}", x.count());
    const Dim channels = is_nhwc(op) ? x[-1] : x[1];
    const Int groups = op.integer("groups");
    op.require(groups >= 1 && groups <= channels, "there must be 1 to {} groups, not {}", channels, groups);
    op.require(floor_mod(channels, groups) == 0, "the {} channels must divide into {} groups", channels, groups);
    require_pair_of_lists(op, 1, channels, "input {} must have one entry for each of {} channels, but has {}");
    output_with_statistics(op, {x[0], groups}, 2);
}

void layer_norm(Op& op) {
    const Shape& x = op.shape(0);
    const Int axis = op.integer("begin_norm_axis", 1);
    const double epsilon = op.real("epsilon", 0);
    op.require(axis >= 1 && axis < x.count(), "the first normalised axis must be from 1 to {}, but is {}",
               x.count() - 1, axis);
    op.require(epsilon >= 0 && epsilon <= double{0.001F}, "epsilon must be from 0 to 0.001");
    require_pair_of_lists(op, 1, product(x.from(axis)),
                          "input {} must have one entry for each of {} normalised elements, but has {}");
    output_with_statistics(op, x.slice(0, axis), 2);
}

void rms_norm(Op& op) {
    note_no_cpu_kernel(op);
    if (!op.has("normalized_shape")) op.give_up("before Paddle 3.3 this name was that of another, fused op");
    const Shape& x = op.shape(0);
    const Shape normalized = int_list(op, op.input_count(), "normalized_shape");
    op.require(normalized.count() <= x.count(), "{} axes are normalised, but the input has rank {}", normalized.count(),
               x.count());
    const Int first = x.count() - normalized.count();
    require_dims(op, x.from(first), normalized, "normalised axis {} must be {}, but is {}");
    if (op.has_input(1)) require_dims(op, op.shape(1), normalized, "axis {} of the scale must be {}, but is {}");
    output_with_statistics(op, x.slice(0, first), 1);
}

void norm(Op& op) {
    Shape x = op.shape(0);
    const Int axis = op.axis(op.integer("axis"), x.count());
    op.output(0, x);
    x[axis] = 1;
    op.output(1, x);
}

void softmax(Op& op) {
    const Shape& x = op.shape(0);
    axis_of_any_rank(op, op.integer("axis", -1), x.count());
    op.output(0, x);
}

}  // namespace

void register_normalization(Registry& registry) {
    add_ops(registry, {"batch_norm_", "sync_batch_norm_"}, batch_norm).pure();
    add_ops(registry, {"instance_norm"}, instance_norm).pure();
    add_ops(registry, {"group_norm"}, group_norm).pure();
    add_ops(registry, {"layer_norm"}, layer_norm).pure();
    add_ops(registry, {"rms_norm"}, rms_norm).pure();
    add_ops(registry, {"norm"}, norm).pure();
    add_ops(registry, {"softmax_", "log_softmax"}, softmax).pure();
    add_ops(registry, {"gumbel_softmax"}, softmax);
}

}  // namespace shapeproof::core::paddle

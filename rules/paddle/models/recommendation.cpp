#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

void batch_fc(Op& op) {
    const Shape& x = op.shape(0, 3);
    const Dim width = op.shape(1, 3)[2];
    require_operand(op, 1, {x[0], x[2], width});
    require_operand(op, 2, {x[0], width});
    op.output(0, {x[0], x[1], width});
}

void rank_attention(Op& op) {
    const Shape& x = op.shape(0, 2);
    const Dim ranks = op.integer("max_rank", 3);
    const Dim offsets = op.shape(1, 2)[1];
    op.require(trunc_div(offsets - 1, 2) == ranks, "{} ranks need {} offsets, not {}", ranks, 2 * ranks + 1, offsets);
    require_operand(op, 1, {x[0], offsets});
    op.output(0, {x[0], ranks * x[1]});
    op.output(1, {x[0], op.shape(2, 2)[1]});
    op.output(2, {x[0], 1});
}

void shuffle_batch(Op& op) {
    const Shape& x = op.shape(0);
    require_rank_at_least(op, x.count(), 1);
    const Dim rows = product(x.slice(0, -1));
    op.output(0, data_tensor(op.input(0).type, x));
    op.output(1, data_tensor(ElementType::i64, {rows}));
    op.output(2, data_tensor(ElementType::i64, {1}));
}

/// A node's row has its item, its layer and its parent before its children.
void tree_children(Op& op) {
    const Shape& tree = op.shape(1, 2);
    const Dim children = op.integer("child_nums");
    op.require(children >= 1 && tree[1] >= children + 3, "a row of {} can't hold {} children", tree[1], children);
    op.require_within(op.input(0), 0, tree[0] - 1, "the nodes must be from {} to {}, but one is {}");
    op.require_of_contents(op.input(1), "each child must be a node of the tree");
    for (Int i = 0; i < 2; ++i) op.output(i, joined(op.shape(0), {children}), dtype(op, "dtype", ElementType::i32));
}

// The ops that route tokens to experts.

void number_count(Op& op) { op.output(0, require_sizes(op, {op.integer("upper_range")})); }

void assign_pos(Op& op) { op.output(0, require_sizes(op, {int_scalar(op, 2, "eff_num_len")})); }

void prune_gate_by_capacity(Op& op) {
    require_count(op, 1, Dim(op.integer("n_expert", 0)) * op.integer("n_worker", 0));
    op.output(0, op.shape(0));
}

void random_routing(Op& op) {
    const Shape& scores = op.shape(1, 2);
    require_count(op, 0, scores[0]);
    require_operand(op, 2, scores);
    op.output(0, scores, op.input(2).type);
}

}  // namespace

void register_recommendation(Registry& registry) {
    add_ops(registry, {"batch_fc"}, off_cpu<batch_fc>).pure();
    add_ops(registry, {"rank_attention"}, off_cpu<rank_attention>).pure();
    add_ops(registry, {"shuffle_batch"}, unless_empty<shuffle_batch>);
    add_ops(registry, {"tdm_child"}, unless_empty<tree_children>).pure();
    add_ops(registry, {"sparse_weight_embedding"}, [](Op& op) { follow(op, "embedding"); }).pure();
    add_ops(registry, {"number_count"}, off_cpu<number_count>).pure();
    add_ops(registry, {"assign_pos"}, off_cpu<assign_pos>);
    add_ops(registry, {"prune_gate_by_capacity"}, off_cpu<prune_gate_by_capacity>);
    add_ops(registry, {"random_routing_"}, off_cpu<random_routing>);
}

}  // namespace shapeproof::core::paddle

#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"

namespace shapeproof::core::paddle {
namespace {

/// The input holds each step's `gates` projections, and operand `weight` is the recurrent weight. Returns the states.
Shape gated_states(Op& op, Int gates, Int weight, Int biases) {
    const Dim rows = op.shape(0, 2)[0];
    const Dim hidden = op.shape(weight, 2)[0];
    require_operand(op, 0, {rows, gates * hidden});
    require_operand(op, weight, {hidden, gates * hidden});
    require_optional(op, weight + 1, {1, biases * hidden});
    return {rows, hidden};
}

void gru_unit(Op& op) {
    const Shape states = gated_states(op, 3, 2, 3);
    require_operand(op, 1, states);
    op.output(0, op.shape(0));
    op.output(1, states);
    op.output(2, states);
}

/// There is an initial state for each sequence.
void require_sequences(Op& op, Dim hidden) {
    if (op.has_input(1)) require_operand(op, 1, {op.shape(1, 2)[0], hidden});
    require_offsets(op, 0, "the input must carry level-of-detail offsets, with no more sequences than initial states");
}

void gru(Op& op) {
    const Shape states = gated_states(op, 3, 2, 3);
    require_sequences(op, states[1]);
    for (Int i = 0; i < 3; ++i) op.output(i, scratch_tensor());
    op.output(3, states);
}

void lstm(Op& op) {
    const Shape states = gated_states(op, 4, 3, op.flag("use_peepholes", true) ? 7 : 4);
    require_sequences(op, states[1]);
    if (op.has_input(1)) require_operand(op, 2, op.shape(1));
    for (Int i = 0; i < 4; ++i) op.output(i, i < 2 ? Tensor(op.input(0).type, states) : scratch_tensor());
}

void cudnn_lstm(Op& op) {
    const Shape& x = op.shape(0, 3);
    const Shape& state = op.shape(1, 3);
    require_operand(op, 1, {state[0], x[1], state[2]});
    require_operand(op, 2, state);
    require_optional(op, 5, {x[1]});
    op.output(0, {x[0], x[1], Dim(op.integer("hidden_size", 100)) * (op.flag("is_bidirec") ? 2 : 1)});
    for (Int i = 1; i < 5; ++i) op.output(i, i < 3 ? Tensor(op.input(0).type, state) : scratch_tensor());
}

void sequence_conv(Op& op) {
    const Shape& x = op.shape(0, 2);
    const Dim context = op.integer("context_length");
    const Dim start = op.integer("context_start", 0);
    const Dim filters = op.shape(2, 2)[1];
    op.require(op.integer("context_stride", 1) == 1, "the stride must be 1");
    require_operand(op, 2, {context * x[1], filters});
    if (op.flag("padding_trainable")) {
        const Dim padding = max(0, -start) + max(0, start + context - 1);
        op.require(padding >= 1, "there is no padding to train");
        require_operand(op, 1, {padding, x[1]});
    }
    require_offsets(op, 0);
    op.output(0, {x[0], filters});
}

void sequence_pool(Op& op) {
    Shape shape = op.shape(0);
    require_rank_at_least(op, shape.count(), op.text("pooltype", "AVERAGE") == "MAX" ? 2 : 1);
    require_offsets(op, 0);
    shape[0] = op.symbols().data_dependent(0, shape[0]);
    op.output(0, shape);
    op.output(1, scratch_tensor());
}

}  // namespace

void register_ragged_ops(Registry& registry) {
    add_ops(registry, {"gru_unit"}, unless_empty<gru_unit>).pure();
    add_ops(registry, {"gru"}, unless_empty<gru>).pure();
    add_ops(registry, {"lstm"}, unless_empty<lstm>).pure();
    add_ops(registry, {"cudnn_lstm"}, off_cpu<cudnn_lstm>).pure_if(is_in_test_mode);
    add_ops(registry, {"sequence_conv"}, unless_empty<sequence_conv>).pure();
    add_ops(registry, {"sequence_pool"}, unless_empty<sequence_pool>).pure();
}

}  // namespace shapeproof::core::paddle

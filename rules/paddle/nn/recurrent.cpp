#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core::paddle {
namespace {

Int gate_count(Op& op) {
    const std::string_view mode = op.text("mode", "RNN_TANH");
    if (mode == "LSTM") return 4;
    if (mode == "GRU") return 3;
    op.require(mode == "RNN_TANH" || mode == "RNN_RELU", "the mode must be LSTM, GRU, RNN_TANH or RNN_RELU");
    return 1;
}

/// Each layer and direction is a cell. The list has every cell's two matrices, then every cell's two biases.
void require_weights(Op& op, Dim cells, Int directions, Dim features, Dim hidden) {
    const List<Tensor>& weights = tensor_list(op, 2);
    op.require(weights.count() == 4 * cells, "there must be {} weights and biases, not {}", 4 * cells, weights.count());
    const Dim rows = gate_count(op) * hidden;
    const Int matrices = weights.count() / 2;
    for (Int i = 0; i < matrices; ++i) {
        const Dim layer_input = i / 2 < directions ? features : directions * hidden;
        require_dims(op, weights[i].shape(), {rows, i % 2 == 0 ? layer_input : hidden},
                     "axis {} of a weight must be {}, but is {}");
        require_dims(op, weights[matrices + i].shape(), {rows}, "axis {} of a bias must be {}, but is {}");
    }
}

void rnn(Op& op) {
    const Shape& x = op.shape(0, 3);
    const Int directions = op.flag("is_bidirec") ? 2 : 1;
    const Dim layers = op.integer("num_layers", 1);
    const Dim hidden = op.integer("hidden_size");
    op.require(layers >= 1 && hidden >= 1, "there must be layers and hidden units, but there are {} and {}", layers,
               hidden);
    op.require(x[0] >= 1, "there must be a step");
    const bool keeps_gates = !op.flag("is_test") && gate_count(op) > 1;
    op.require(x[1] >= 1 || (directions == 1 && !keeps_gates && !op.has_input(3)),
               "the batch can't be empty with two directions, with sequence lengths, or in training with gates");
    const Shape state = {layers * directions, x[1], hidden};
    const List<Tensor>& states = tensor_list(op, 1);
    const Int state_count = op.text("mode", "") == "LSTM" ? 2 : 1;
    op.require(states.count() == state_count, "there must be {} initial states, not {}", state_count, states.count());
    for (const Tensor& initial : states)
        require_dims(op, initial.shape(), state, "axis {} of an initial state must be {}, but is {}");
    require_weights(op, state[0], directions, x[2], hidden);
    if (op.has_input(3)) {
        require_dims(op, op.shape(3), {x[1]}, "axis {} of the sequence lengths must be {}, but is {}");
        op.require_within(op.input(3), 0, x[0], "the sequence lengths must be from {} to {}, but one is {}");
    }
    op.output(0, {x[0], x[1], directions * hidden});
    op.output(1, scratch_tensor());
    op.output(2, listed_sequence(List<Tensor>(states.size(), Tensor(op.input(0).type, state))));
    op.output(3, scratch_tensor());
}

}  // namespace

void register_recurrent(Registry& registry) { add_ops(registry, {"rnn_"}, rnn).pure_if(is_in_test_mode); }

}  // namespace shapeproof::core::paddle

#include <algorithm>

#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::aten {
namespace {

/// The weights are taken to fit each other, as a module makes them.
void recurrent(Op& op) {
    Shape dims = shape(op, "input");
    if (dims.count() != 3) op.give_up("the rule covers only a batch of sequences");
    const bool batch_first = flag(op, "batch_first");
    const Dim batch = dims[batch_first ? 0 : 1];
    op.require(dims[batch_first ? 1 : 0] >= 1, "the sequence must not be empty");
    leave_out_empty(op, dims);
    const List<Tensor> weights = tensors(op, "params");
    const Dim features = weights[0].shape()[1];
    op.require(dims[2] == features, "the input has {} features, but the weights take {}", dims[2], features);
    const Int gates = base_name(op) == "lstm" ? 4 : base_name(op) == "gru" ? 3 : 1;
    const Int directions = flag(op, "bidirectional") ? 2 : 1;
    // The state, which may be projected, and an LSTM's cells.
    const Shape widths{weights[1].shape()[1], floor_div(weights[1].shape()[0], gates)};
    const List<Tensor> states = tensors(op, "hx");
    for (Int i = 0; i < states.count(); ++i) {
        const Shape expected{number(op, "num_layers") * directions, batch, widths[i]};
        const Shape& state = states[i].shape();
        if (!op.branch(same_dims(state, expected))) op.give_up("only some kernels take a state of another shape");
        give_shape(op, i + 1, expected);
    }
    dims[2] = widths[0] * directions;
    give_shape(op, 0, std::move(dims), batch_first ? unknown_layout() : nullptr);
}

}  // namespace

void register_recurrent(Ops& ops) {
    ops.add("lstm.input gru.input rnn_tanh.input rnn_relu.input", recurrent).pure_if(is_not_training);
}

}  // namespace shapeproof::core::aten

#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::onnx {
namespace {

struct Recurrence {
    Dim steps;
    Dim batch;
    Dim features;
    Dim directions;
    Dim hidden;
    /// The hidden size times the number of gates.
    Dim gated;
    bool batch_first = false;

    [[nodiscard]] Dim state_axis(Int axis) const { return (axis == 0) == batch_first ? batch : directions; }
};

/// All that the recurrent ops share, which is everything but the weights and an LSTM's cell.
Recurrence recurrence(Op& op, Int gates) {
    require_inputs(op, 3);
    const Shape& x = op.shape(0, 3);
    const std::string_view direction = choice(op, "direction", {"forward", "reverse", "bidirectional"},
                                              "direction must be forward, reverse or bidirectional");
    Recurrence r;
    r.batch_first = op.flag("layout");
    warn_of_missing_kernel(op, r.batch_first, "layout 1");
    r.steps = x[r.batch_first ? 1 : 0];
    r.batch = x[r.batch_first ? 0 : 1];
    r.features = x[2];
    r.directions = direction == "bidirectional" ? 2 : 1;
    r.hidden = r.batch_first && !op.has("hidden_size") ? op.shape(2)[-1] : op.integer("hidden_size");
    r.gated = gates * r.hidden;
    op.require(r.hidden >= (gates == 1 ? 0 : 1), "a hidden_size of {} is too small", r.hidden);

    require_shape(op, 3, {r.directions, 2 * r.gated}, "the bias");
    require_shape(op, 4, {r.batch}, "sequence_lens");
    if (op.has_input(4)) {
        op.require_within(op.input(4), 0, r.steps, "sequence lengths must lie in {}..{}, but one is {}");
    }
    require_shape(op, 5, {r.state_axis(0), r.state_axis(1), r.hidden}, "the initial state");

    op.output(0, r.batch_first ? Shape{r.batch, r.steps, r.directions, r.hidden}
                               : Shape{r.steps, r.directions, r.batch, r.hidden});
    op.output(1, Shape{r.state_axis(0), r.state_axis(1), r.hidden});
    return r;
}

void require_weights(Op& op, const Recurrence& r) {
    require_shape(op, 1, {r.directions, r.gated, r.features}, "the input weight");
    require_shape(op, 2, {r.directions, r.gated, r.hidden}, "the recurrence weight");
}

/// The GRU and LSTM kernels abort on some empty inputs, but return early where every sequence has length 0.
void require_work(Op& op, const Recurrence& r, Cond survives) {
    if (r.batch_first) return;
    if (op.has_input(4) && !survives.is_true()) {
        const std::optional<ElementBounds> lengths = element_bounds_of(op.input(4));
        const Cond all_empty = lengths && lengths->attained ? lengths->greatest == 0 : r.steps == 0;
        survives = survives || (r.batch >= 1 && all_empty);
    }
    op.require(survives, "the runtime aborts on an empty input of {} steps, batch {} and {} features", r.steps, r.batch,
               r.features);
}

void rnn(Op& op) { require_weights(op, recurrence(op, 1)); }

void gru(Op& op) {
    const Recurrence r = recurrence(op, 3);
    require_weights(op, r);
    require_work(op, r, has_elements({r.steps, r.batch, r.features}));
}

Recurrence lstm_recurrence(Op& op) {
    const Recurrence r = recurrence(op, 4);
    require_shape(op, 6, {r.state_axis(0), r.state_axis(1), r.hidden}, "the initial cell");
    require_shape(op, 7, {r.directions, 3 * r.hidden}, "the peephole weight");
    require_work(op, r, r.batch >= 1);
    op.output(2, Shape{r.state_axis(0), r.state_axis(1), r.hidden});
    return r;
}

/// The features that an LSTM's input weight takes, which the kernel never compares with those of the input.
Dim weighted_features(Op& op, const Recurrence& r, Int axis) {
    if (r.batch_first) return r.features;
    const Dim taken = op.shape(1, 3)[axis];
    const Phrase mismatch = "the input has {} features, but the weight takes {}";
    op.warn_if_accidental(r.features == taken, mismatch, r.features, taken);
    op.require_portable(r.features == taken, mismatch, r.features, taken);
    op.inexact("the runtime reads beyond the input weight without checking, and may or may not crash",
               r.features > taken);
    return taken;
}

void lstm(Op& op) {
    Recurrence r = lstm_recurrence(op);
    r.features = weighted_features(op, r, 2);
    require_weights(op, r);
}

void dynamic_quantize_lstm(Op& op) {
    const Recurrence r = lstm_recurrence(op);
    require_shape(op, 1, {r.directions, weighted_features(op, r, 1), r.gated}, "the input weight");
    require_shape(op, 2, {r.directions, r.hidden, r.gated}, "the recurrence weight");
    for (Int index = 8; index < 12; ++index) {
        const Shape& parameter = op.shape(index);
        op.require(has_dims(parameter, {r.directions}) || has_dims(parameter, {r.directions, r.gated}),
                   "input {} must have shape [{}] or [{}, {}]", index, r.directions, r.directions, r.gated);
    }
}

}  // namespace

void register_recurrent_layers(Registry& registry) {
    registry.add("ai.onnx", "RNN", 1, rnn).pure();
    registry.add("ai.onnx", "GRU", 1, gru).pure();
    registry.add("ai.onnx", "LSTM", 1, lstm).pure();
    registry.add(microsoft, "DynamicQuantizeLSTM", 1, dynamic_quantize_lstm).pure();
}

}  // namespace shapeproof::core::onnx

#include <algorithm>

#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"

// Layers that carry a state of fixed size from one call to the next.
namespace shapeproof::core::onnx {
namespace {

struct HeadCounts {
    Dim key;
    Int state;
    Int output;
};

struct Gates {
    bool decay;
    bool beta;
};

Gates gates_of_update_rule(Op& op) {
    const std::string_view rule = op.text("update_rule", "gated_delta");
    const Gates gates{rule == "gated" || rule == "gated_delta", rule == "delta" || rule == "gated_delta"};
    op.require(gates.decay || gates.beta || rule == "linear",
               "update_rule must be linear, gated, delta or gated_delta");
    op.require((!gates.decay || op.has_input(4)) && (!gates.beta || op.has_input(5)),
               "the update rule needs a decay or beta input that is missing");
    return gates;
}

void require_gate(Op& op, Int index, Dim width, Dim other_width) {
    if (!op.has_input(index)) return;
    const Shape& query = op.shape(0);
    const Dim actual = op.shape(index, 3)[2];
    require_shape(op, index, {query[0], query[1], actual}, "a gate");
    op.require(actual == width || actual == other_width, "input {} must be {} or {} wide, but is {}", index, width,
               other_width, actual);
}

void linear_attention_with(Op& op, const HeadCounts& heads, Dim key_size) {
    const Dim batch = op.shape(0)[0];
    const Dim length = op.shape(0)[1];
    const Dim value_width = op.shape(2, 3)[2];
    const Dim value_size = head_size(op, value_width, heads.state);
    require_shape(op, 1, {batch, length, heads.key * key_size}, "the key");
    require_shape(op, 2, {batch, length, value_width}, "the value");
    require_shape(op, 3, {batch, heads.state, key_size, value_size}, "past_state");
    require_gate(op, 4, heads.state, heads.state * key_size);
    require_gate(op, 5, heads.state, 1);

    const ElementType state_type = op.input(op.has_input(3) ? 3 : 0).type;
    op.output(0, Shape{batch, length, heads.output * value_size});
    op.output(1, Shape{batch, heads.state, key_size, value_size}, state_type);
    if (op.has_output(2)) op.output(2, Shape{batch, length, heads.state, key_size, value_size}, state_type);
}

struct Query {
    Int heads;
    Int key_heads;
    Dim head_size;
};

Query query_of(Op& op) {
    require_inputs(op, 3);
    const Int heads = positive_attribute(op, "q_num_heads");
    return {heads, positive_attribute(op, "kv_num_heads"), head_size(op, op.shape(0, 3)[2], heads)};
}

void linear_attention(Op& op) {
    const Query query = query_of(op);
    const Gates gates = gates_of_update_rule(op);
    op.require(gates.decay == op.has_input(4) && gates.beta == op.has_input(5),
               "the update rule has no use for a decay or beta input that is given");
    op.require(query.heads % query.key_heads == 0, "{} query heads do not split among {} key heads", query.heads,
               query.key_heads);
    const Int value_heads = op.integer("v_num_heads", 0);
    op.require(
        value_heads == 0 || (value_heads > 0 && query.heads == query.key_heads && value_heads % query.heads == 0),
        "v_num_heads must be a multiple of equal query and key head counts, but is {}", value_heads);
    const Int state_heads = value_heads > 0 ? value_heads : query.key_heads;
    linear_attention_with(op, {query.key_heads, state_heads, std::max(query.heads, state_heads)}, query.head_size);
    if (op.version() >= 29) op.require(has_elements({query.head_size, op.shape(2)[2]}), "a head must not be empty");
}

/// Here `kv_num_heads` counts the value's heads, and the key has as many as its width gives.
void contrib_linear_attention(Op& op) {
    const Query query = query_of(op);
    gates_of_update_rule(op);
    const Dim key_width = op.shape(1, 3)[2];
    op.require(divides(query.head_size, key_width), "a key {} wide does not split into heads of {}", key_width,
               query.head_size);
    const Dim key_heads = exact_div(key_width, query.head_size);
    op.require(divides(key_heads, query.key_heads), "{} value heads do not split among {} key heads", query.key_heads,
               key_heads);
    const Int most = std::max(query.heads, query.key_heads);
    op.require(most % query.heads == 0 && most % query.key_heads == 0,
               "one of q_num_heads and kv_num_heads must divide the other, but they are {} and {}", query.heads,
               query.key_heads);
    linear_attention_with(op, {key_heads, query.key_heads, most}, query.head_size);
}

void causal_conv_with_state(Op& op) {
    if (op.integer("ndim", 1) != 1) op.give_up("the state's shape is documented for ndim 1 only");
    const Shape& x = op.shape(0, 3);
    const Dim kernel = op.shape(1, 3)[2];
    const Int dilation = op.integer("dilation", 1);
    op.require(kernel >= 1 && dilation >= 1, "the kernel and dilation must be positive, but are {} and {}", kernel,
               dilation);
    const Dim history = (kernel - 1) * dilation;
    require_shape(op, 1, {x[1], 1, kernel}, "the weight");
    require_shape(op, 2, {x[1]}, "the bias");
    require_shape(op, 3, {x[0], x[1], history}, "past_state");
    op.output(0, x);
    op.output(1, Shape{x[0], x[1], history});
}

}  // namespace

void register_stateful_layers(Registry& registry) {
    registry.add("ai.onnx", "LinearAttention", 27, linear_attention).pure();
    registry.add("ai.onnx", "CausalConvWithState", 27, causal_conv_with_state).pure();
    registry.add(microsoft, "LinearAttention", 1, contrib_linear_attention).pure();
    registry.add(microsoft, "CausalConvWithState", 1, causal_conv_with_state).pure();
}

}  // namespace shapeproof::core::onnx

#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::onnx {
namespace {

struct Heads {
    Dim batch;
    Dim query_heads;
    Dim key_heads;
    Dim queries;
    Dim keys;
    Dim key_size;
    Dim value_size;
};

/// From Q, K and V of shape `[batch, heads, length, size]`.
Heads separate_heads(Op& op) {
    const Shape& q = op.shape(0, 4);
    const Shape& k = op.shape(1, 4);
    const Shape& v = op.shape(2, 4);
    require_shape(op, 1, {q[0], k[1], k[2], q[3]}, "the key");
    require_shape(op, 2, {q[0], k[1], k[2], v[3]}, "the value");
    return {q[0], q[1], k[1], q[2], k[2], q[3], v[3]};
}

/// From Q, K and V of shape `[batch, length, heads * size]`.
Heads packed_heads(Op& op) {
    const Shape& q = op.shape(0);
    const Shape& k = op.shape(1, 3);
    const Shape& v = op.shape(2, 3);
    const Int query_heads = positive_attribute(op, "q_num_heads");
    const Int key_heads = positive_attribute(op, "kv_num_heads");
    const Dim key_size = head_size(op, q[2], query_heads);
    const Dim value_size = head_size(op, v[2], key_heads);
    require_shape(op, 1, {q[0], k[1], key_heads * key_size}, "the key");
    require_shape(op, 2, {q[0], k[1], v[2]}, "the value");
    return {q[0], query_heads, key_heads, q[1], k[1], key_size, value_size};
}

void require_head_groups(Op& op, const Heads& h) {
    op.require(divides(h.key_heads, h.query_heads), "{} query heads do not split among {} key heads", h.query_heads,
               h.key_heads);
}

void require_stated_heads(Op& op, std::string_view attribute, Dim actual) {
    const Int stated = op.integer(attribute, 0);
    if (stated > 0) op.require(actual == stated, "an attribute says {} heads, but the input has {}", stated, actual);
}

/// Returns the length of the past.
Dim past_length(Op& op, const Heads& h) {
    op.require(op.has_input(4) == op.has_input(5), "past_key and past_value must come together");
    if (!op.has_input(4)) return 0;
    op.require(op.has_output(1) && op.has_output(2), "a past needs the present_key and present_value outputs");
    const Dim past = op.shape(4, 4)[2];
    require_shape(op, 4, {h.batch, h.key_heads, past, h.key_size}, "past_key");
    require_shape(op, 5, {h.batch, h.key_heads, past, h.value_size}, "past_value");
    return past;
}

void require_mask(Op& op, const Heads& h, Dim total) {
    const Shape& mask = op.shape(3);
    op.require(mask.count() >= 2 && mask.count() <= 4, "the mask must have rank 2 to 4, but has rank {}", mask.count());
    if (mask.count() == 4) {
        op.require(mask[0] == 1 || mask[0] == h.batch, "the mask's batch must be 1 or {}, but is {}", h.batch, mask[0]);
    }
    if (mask.count() >= 3) {
        op.require(mask[-3] == 1 || mask[-3] == h.query_heads, "the mask must have 1 or {} heads, but has {}",
                   h.query_heads, mask[-3]);
    }
    // The runtime compares the rows only where the heads have their own axis, but reads one for each query anyway.
    op.require(mask[-2] == h.queries, "the mask must have a row for each of {} queries, but has {}", h.queries,
               mask[-2]);
    // In a padded cache the keys beyond a short mask are unused. The standard's tests run that; the runtime doesn't.
    const Cond leaves_out_padding = op.has_input(6) ? mask[-1] < total : Cond(false);
    op.require(mask[-1] == total || leaves_out_padding, "the mask must have a column for each of {} keys, but has {}",
               total, mask[-1]);
    if (op.has_input(6)) {
        op.inexact("the standard allows a mask shorter than a padded cache, but ONNX Runtime 1.26 refuses it",
                   leaves_out_padding);
    }
}

void attention(Op& op) {
    const bool packed = op.shape(0).count() == 3;
    const Heads h = packed ? packed_heads(op) : separate_heads(op);
    require_stated_heads(op, "q_num_heads", h.query_heads);
    require_stated_heads(op, "kv_num_heads", h.key_heads);
    op.require(has_elements({h.batch, h.query_heads, h.key_heads, h.queries, h.keys, h.key_size, h.value_size}),
               "the query, key and value must not be empty");
    require_head_groups(op, h);
    const Dim total = past_length(op, h) + h.keys;
    if (op.has_input(3)) require_mask(op, h, total);
    if (op.has_input(6)) {
        op.require(!op.has_input(4), "nonpad_kv_seqlen can't be used with a past");
        require_shape(op, 6, {h.batch}, "nonpad_kv_seqlen");
        op.require_within(op.input(6), 0, total, "nonpad_kv_seqlen must lie in {}..{}, but holds {}");
    }

    op.output(0, packed ? Shape{h.batch, h.queries, h.query_heads * h.value_size}
                        : Shape{h.batch, h.query_heads, h.queries, h.value_size});
    if (op.has_output(1)) op.output(1, Shape{h.batch, h.key_heads, total, h.key_size});
    if (op.has_output(2)) op.output(2, Shape{h.batch, h.key_heads, total, h.value_size}, op.input(2).type);
    if (op.has_output(3)) op.output(3, Shape{h.batch, h.query_heads, h.queries, total});
}

void run_modifier(Op& op, std::string_view name, const Heads& h) {
    if (!op.has(name)) return;
    const ElementType usual = op.input(0).type == ElementType::f64 ? ElementType::f64 : ElementType::f32;
    Tensor scores(op.has("softmax_precision") ? element_type_numbered(op.integer("softmax_precision")) : usual,
                  {h.batch, h.query_heads, h.queries, h.keys});
    scores.origin = Origin::data;
    const List<Tensor> results = op.flow().run(op.block(name), {scores});
    op.require(results.count() == 1 ? same_dims(results[0].shape(), scores.dims) : Cond(false),
               "a modifier must return one tensor with the shape of the scores");
}

void flex_attention(Op& op) {
    const Heads h = separate_heads(op);
    require_head_groups(op, h);
    run_modifier(op, "score_mod", h);
    run_modifier(op, "prob_mod", h);
    op.output(0, Shape{h.batch, h.query_heads, h.queries, h.value_size});
}

}  // namespace

void register_attention_layers(Registry& registry) {
    registry.add("ai.onnx", "Attention", 23, attention).pure();
    registry.add("ai.onnx.preview", "FlexAttention", 1, flex_attention).pure();
}

}  // namespace shapeproof::core::onnx

#include "rules/onnx/contrib/attention.h"

#include "rules/onnx/families.h"
#include "rules/onnx/layers/quantized.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core::onnx {

void require_attention_bias(Op& op, Int index, const Scores& scores) {
    if (!op.has_input(index)) return;
    const Shape& bias = op.shape(index, 4);
    op.require((bias[0] == 1 || bias[0] == scores.batch) && (bias[1] == 1 || bias[1] == scores.heads),
               "the attention bias must broadcast to batch {} and {} heads, but has {} and {}", scores.batch,
               scores.heads, bias[0], bias[1]);
    require_shape(op, index, {bias[0], bias[1], scores.queries, scores.keys}, "the attention bias");
}

HiddenSizes projected_sizes(Op& op, Dim width, Int heads) {
    const Ints sizes = op.integers("qkv_hidden_sizes", {});
    if (sizes.empty()) {
        op.require(divides(3, width), "the weight must hold three projections, but is {} wide", width);
        const Dim hidden = exact_div(width, 3);
        op.require_portable(divides(heads, hidden), "a hidden size of {} does not split into {} heads", hidden, heads);
        return {hidden, hidden};
    }
    op.require(sizes.count() == 3 && sizes[0] == sizes[1] && sizes[1] >= 0 && sizes[2] >= 0,
               "qkv_hidden_sizes must be three sizes, the first two equal");
    op.require(sizes[1] % heads == 0 && sizes[2] % heads == 0, "qkv_hidden_sizes do not split into {} heads", heads);
    const Dim total = 2 * Dim(sizes[1]) + sizes[2];
    op.require(width == total, "qkv_hidden_sizes add up to {}, but the weight is {} wide", total, width);
    return {sizes[1], sizes[2]};
}

namespace {

/// The kernel spreads a mask of rank 1 or 2 over a row for each query, and writes the first even if there is none.
Cond has_room_for_mask(const Scores& s) { return s.queries >= 1 || s.keys == 0 || s.batch == 0; }

/// A mask of rank 1 holds lengths and offsets. `in_pairs` allows two of them for each sequence.
void require_key_mask(Op& op, Int index, const Scores& s, bool in_pairs) {
    const Shape& mask = op.shape(index);
    if (mask.count() == 1) {
        op.require(mask[0] == s.batch || mask[0] == 3 * s.batch + 2 || (in_pairs && mask[0] == 2 * s.batch),
                   "a mask of {} lengths does not suit a batch of {}", mask[0], s.batch);
        op.inexact("with no query, the mask's contents decide whether the runtime crashes", !has_room_for_mask(s));
    } else if (mask.count() == 3) {
        require_shape(op, index, {s.batch, s.queries, s.keys}, "the mask");
    } else {
        require_shape(op, index, {s.batch, s.keys}, "the mask");
        op.require(has_room_for_mask(s), "the runtime crashes on a mask without a query");
    }
}

/// Where Attention and QAttention have their optional operands.
struct OptionalInputs {
    Int mask;
    Int past;
};

void require_mask_index(Op& op, Int index, const Scores& s) {
    if (!op.has_input(index)) return;
    const Shape& mask = op.shape(index);
    warn_of_missing_kernel(op, mask.count() == 4, "a mask of rank 4");
    if (mask.count() == 4) {
        op.require(has_dims(mask, {s.batch, 1, mask[3], mask[3]}) && mask[3] >= s.keys,
                   "a mask of rank 4 must have shape [{}, 1, n, n] with n at least {}", s.batch, s.keys);
        return;
    }
    // A single column would add the same to every score, so the kernel drops it.
    const Cond is_ignored =
        mask.count() == 2 ? (mask[0] == 1 || mask[0] == s.batch) && mask[1] == 1 && !has_dims(mask, {s.batch, s.keys})
                          : Cond(false);
    if (!op.branch(is_ignored)) require_key_mask(op, index, s, true);
}

Scores projected_attention(Op& op, OptionalInputs at, ElementType type) {
    const Shape& x = op.shape(0, 3);
    const Dim width = op.shape(1, 2)[1];
    const Int heads = positive_attribute(op, "num_heads");
    require_shape(op, 1, {x[2], width}, "the weight");
    require_shape(op, 2, {width}, "the bias");
    const HiddenSizes hidden = projected_sizes(op, width, heads);
    const Dim value_size = floor_div(hidden.value, heads);

    Scores scores{x[0], heads, x[1], x[1]};
    Dim kept = x[1];
    if (op.has_input(at.past)) {
        const Dim past = op.shape(at.past, 5)[3];
        op.require(hidden.key == hidden.value, "a past needs keys and values of one size");
        op.require(op.has_output(1), "a past needs the present output");
        require_shape(op, at.past, {2, x[0], heads, past, value_size}, "the past");
        const bool shares_buffer = op.flag("past_present_share_buffer");
        warn_of_missing_kernel(op, shares_buffer, "past_present_share_buffer");
        scores.keys += shares_buffer ? op.scalar(6) : past;
        kept = shares_buffer ? past : scores.keys;
        op.require(scores.keys <= kept, "{} keys do not fit a buffer of {}", scores.keys, kept);
    }
    require_mask_index(op, at.mask, scores);
    op.output(0, Shape{x[0], x[1], hidden.value}, type);
    if (!op.has_output(1)) return scores;
    op.inexact("the runtime writes past a present output whose keys are wider than its values",
               hidden.key > hidden.value);
    op.output(1, Shape{2, x[0], heads, kept, value_size}, type);
    return scores;
}

void attention(Op& op) {
    warn_of_missing_kernel(op, op.flag("do_rotary"), "do_rotary");
    warn_of_missing_kernel(op, !op.has_input(2), "Attention without a bias");
    op.require(!op.has_input(4) || !op.has_input(5), "a past can't be used with an attention bias");
    const Scores scores = projected_attention(op, {.mask = 3, .past = 4}, op.input(0).type);
    require_attention_bias(op, 5, scores);
}

void quantized_attention(Op& op) {
    require_inputs(op, 5);
    if (op.flag("past_present_share_buffer")) op.give_up("no operand gives the length of a past in a shared buffer");
    const Scores scores = projected_attention(op, {.mask = 5, .past = 8}, op.input(2).type);
    op.require(scores.batch >= 1, "the runtime crashes on an empty batch");
    require_per_tensor(op, {3, 6});
    for (const Int index : {4, 7}) require_single_or_list(op, index, op.shape(1)[1], "a weight's scale or zero point");
}

struct Projections {
    Dim keys;
    Dim key_size;
    Dim value_size;
};

/// The query, key and value in any of their layouts.
Projections projections(Op& op, Int heads) {
    const Shape& q = op.shape(0);
    if (!op.has_input(1)) {
        warn_of_missing_kernel(op, true, "a packed query, key and value");
        const Dim size = op.shape(0, 5)[4];
        require_shape(op, 0, {q[0], q[1], heads, 3, size}, "the packed query");
        return {q[1], size, size};
    }
    const Dim size = head_size(op, op.shape(0, 3)[2], heads);
    const Shape& k = op.shape(1);
    if (k.count() == 5) {
        warn_of_missing_kernel(op, true, "a packed key and value");
        require_shape(op, 1, {q[0], k[1], heads, 2, size}, "the packed key");
        return {k[1], size, size};
    }
    if (k.count() == 4) {
        require_inputs(op, 3);
        for (const Int index : {1, 2}) require_shape(op, index, {q[0], heads, k[2], size}, "a cached key or value");
        return {k[2], size, size};
    }
    const Dim keys = op.shape(1, 3)[1];
    const Dim value_width = op.shape(2, 3)[2];
    require_shape(op, 1, {q[0], keys, q[2]}, "the key");
    require_shape(op, 2, {q[0], keys, value_width}, "the value");
    return {keys, size, head_size(op, value_width, heads)};
}

/// The kernel doesn't check, and often survives. Where the caller gives the length, it is a condition on that input.
void require_room_in_buffer(Op& op, Dim keys, Dim room) {
    op.require(op.scalar(8) >= 0, "past_sequence_length must not be negative, but is {}", op.scalar(8));
    if (depends_on_data(op, keys)) return op.require(keys <= room, "{} keys do not fit a buffer of {}", keys, room);
    op.require_portable(keys <= room, "{} keys do not fit a buffer of {}", keys, room);
    op.inexact("the keys may not fit the shared buffer, which the runtime doesn't check", keys > room);
}

void multi_head_attention(Op& op) {
    const Int heads = positive_attribute(op, "num_heads");
    const Projections p = projections(op, heads);
    const Shape& q = op.shape(0);
    require_shape(op, 3, {heads * (2 * p.key_size + p.value_size)}, "the bias");

    Scores scores{q[0], heads, q[1], p.keys};
    Dim kept = p.keys;
    op.require(op.has_input(6) == op.has_input(7), "past_key and past_value must come together");
    if (op.has_input(6)) {
        const Dim past = op.shape(6, 4)[2];
        for (const Int index : {6, 7}) require_shape(op, index, {q[0], heads, past, p.key_size}, "the past");
        op.require(p.key_size == p.value_size, "a past needs keys and values of one size");
        const bool shares_buffer = op.has_input(8);
        scores.keys += shares_buffer ? op.scalar(8) : past;
        kept = shares_buffer ? past : scores.keys;
        if (shares_buffer) require_room_in_buffer(op, scores.keys, kept);
    }
    if (op.has_input(9)) op.inexact("the checks on cache_indirection are not modelled", true);
    if (op.has_input(4)) require_key_mask(op, 4, scores, false);
    require_attention_bias(op, 5, scores);
    // Transposing an empty batch crashes. With a bias, the kernel doesn't transpose an operand of one token.
    const bool is_cached = op.has_input(1) && op.shape(1).count() == 4;
    const Cond transposes = !op.has_input(3) || q[1] != 1 || (!is_cached && p.keys != 1);
    op.require(has_elements({p.key_size, p.value_size}) && (q[0] >= 1 || !transposes),
               "the runtime crashes on an empty batch or head");
    op.inexact("with no batch, query or new key, the runtime crashes on some of its paths",
               is_empty({q[0], q[1], p.keys}));

    op.output(0, Shape{q[0], q[1], heads * p.value_size});
    if (op.has_output(1)) op.output(1, Shape{q[0], heads, kept, p.key_size});
    if (op.has_output(2)) op.output(2, Shape{q[0], heads, kept, p.value_size});
    if (op.has_output(3)) op.output(3, scores.shape());
}

}  // namespace

void register_fused_attention(Registry& registry) {
    registry.add(microsoft, "Attention", 1, attention).pure();
    registry.add(microsoft, "QAttention", 1, quantized_attention).pure();
    registry.add(microsoft, "MultiHeadAttention", 1, multi_head_attention).pure();
}

}  // namespace shapeproof::core::onnx

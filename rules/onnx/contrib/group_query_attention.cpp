#include "rules/onnx/contrib/attention.h"
#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::onnx {
namespace {

namespace input {
constexpr Int query = 0;
constexpr Int key = 1;
constexpr Int value = 2;
constexpr Int past_key = 3;
constexpr Int past_value = 4;
constexpr Int last_positions = 5;
constexpr Int total_length = 6;
constexpr Int cosines = 7;
constexpr Int sines = 8;
constexpr Int positions = 9;
constexpr Int bias = 10;
constexpr Int head_sink = 11;
}  // namespace input

/// Without a key and value, the query holds all three.
Dim size_of_heads(Op& op, Dim query_heads, Dim key_heads) {
    const Shape& q = op.shape(input::query, 3);
    op.require(op.has_input(input::key) == op.has_input(input::value), "the key and value must come together");
    const Dim size = head_size(op, q[2], op.has_input(input::key) ? query_heads : query_heads + 2 * key_heads);
    op.require(size >= 1 && divides(8, size), "the head size must be a positive multiple of 8, but is {}", size);
    for (const Int index : {input::key, input::value}) {
        require_shape(op, index, {q[0], q[1], key_heads * size}, "the key or value");
    }
    return size;
}

Dim cache_length(Op& op, Dim batch, Dim key_heads, Dim size) {
    op.require(op.has_input(input::past_key) == op.has_input(input::past_value),
               "past_key and past_value must come together");
    if (!op.has_input(input::past_key)) return 0;
    const Dim length = op.shape(input::past_key, 4)[2];
    for (const Int index : {input::past_key, input::past_value}) {
        require_shape(op, index, {batch, key_heads, length, size}, "the past");
    }
    return length;
}

void require_rotation(Op& op, const Scores& scores, Dim size) {
    const bool rotates = op.integer("do_rotary", 0) == 1;
    if (!rotates && !op.has_input(input::cosines) && !op.has_input(input::sines)) return;
    op.require(divides(16, size), "rotation needs a head size that is a multiple of 16, but it is {}", size);
    const Dim pairs = op.shape(input::cosines, 2)[1];
    op.require(divides(8, pairs) && 2 * pairs <= size,
               "the width of the rotation tables must be a multiple of 8 and at most half of {}, but is {}", size,
               pairs);
    for (const Int index : {input::cosines, input::sines}) {
        const Shape& table = op.shape(index, 2);
        op.require(table[1] == pairs, "the rotation tables must be equally wide, but are {} and {}", pairs, table[1]);
        op.require(table[0] >= scores.keys, "the sequence has {} positions, but the rotation tables only {}",
                   scores.keys, table[0]);
    }
    if (rotates && op.has_input(input::positions)) {
        op.require_within(op.input(input::positions), 0, op.shape(input::cosines)[0] - 1,
                          "positions must lie in {}..{}, but one is {}");
    }
}

void group_query_attention(Op& op) {
    if (op.integer("kv_cache_bit_width", 0) != 0) op.give_up("the layout of a quantised cache is not modelled");
    const Int heads = positive_attribute(op, "num_heads");
    const Int key_heads = positive_attribute(op, "kv_num_heads");
    op.require(heads % key_heads == 0, "{} query heads do not split among {} key heads", heads, key_heads);
    const Dim size = size_of_heads(op, heads, key_heads);
    const Dim batch = op.shape(input::query)[0];
    const Dim length = op.shape(input::query)[1];
    const Dim cached = cache_length(op, batch, key_heads, size);
    op.require(has_elements({batch, length}), "the query must not be empty");

    require_single(op, input::total_length, "total_sequence_length");
    const Dim total = op.elements(input::total_length)[0];
    op.require(total >= 1, "total_sequence_length must be positive, but is {}", total);
    op.require(batch == 1 || length == 1 || length == total,
               "several new tokens after a past need a batch of 1, but there are {} of {} tokens and the batch is {}",
               length, total, batch);
    const Dim kept = max(total, cached);
    const Tensor& last_positions = op.input(input::last_positions);
    op.require(product(last_positions.shape()) == batch, "seqlens_k must have {} elements, but has {}", batch,
               product(last_positions.shape()));
    op.require_within(last_positions, select(length == total, 0, length - 1), kept - 1,
                      "seqlens_k must lie in {}..{}, but holds {}");

    const Scores scores{batch, heads, length, total};
    require_rotation(op, scores, size);
    if (op.has_input(input::positions)) {
        const Shape& positions = op.shape(input::positions, 2);
        op.require(positions[0] == batch && positions[1] >= length,
                   "position_ids must cover batch {} and {} tokens, but has shape [{}, {}]", batch, length,
                   positions[0], positions[1]);
    }
    require_attention_bias(op, input::bias, scores);
    require_shape(op, input::head_sink, {heads}, "head_sink");
    op.require(op.has_output(3) == op.flag("qk_output"), "qk_output and the fourth output must come together");

    op.output(0, Shape{batch, length, heads * size});
    for (const Int index : {1, 2}) op.output(index, Shape{batch, key_heads, kept, size});
    if (op.has_output(3)) op.output(3, scores.shape());
}

}  // namespace

void register_group_query_attention(Registry& registry) {
    registry.add(microsoft, "GroupQueryAttention", 1, group_query_attention).pure();
}

}  // namespace shapeproof::core::onnx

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

void require_rotation_rows(Op& op, Int cosines, Dim size, Dim positions) {
    const Dim rows = rotation_rows(op, cosines, size);
    op.require(rows >= positions, "the sequence has {} positions, but the rotation tables only {}", positions, rows);
}

void require_rotation(Op& op, const Scores& scores, Dim size) {
    const bool rotates = is_one(op, "do_rotary");
    if (!rotates && !op.has_input(input::cosines) && !op.has_input(input::sines)) return;
    require_rotation_rows(op, input::cosines, size, scores.keys);
    if (rotates && op.has_input(input::positions)) {
        op.require_within(op.input(input::positions), 0, op.shape(input::cosines)[0] - 1,
                          "positions must lie in {}..{}, but one is {}");
    }
}

void group_query_attention(Op& op) {
    if (op.integer("kv_cache_bit_width", 0) != 0) op.give_up("the layout of a quantised cache is not modelled");
    const auto [heads, key_heads, size] = grouped_heads(op, 3);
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
    // The kernel copies as much of the past as seqlens_k says, without looking at the cache's length.
    op.require_within(last_positions, 0, cached + length - 1,
                      "the past and the new tokens fill positions {}..{}, but seqlens_k goes on to {}",
                      length != total);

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
    const Int stage = op.integer("qk_output", 0);
    op.require(stage >= 0 && stage <= 2, "qk_output must be 0, 1 or 2, but is {}", stage);
    op.require(op.has_output(3) == (stage != 0), "qk_output and the fourth output must come together");

    op.output(0, Shape{batch, length, heads * size});
    for (const Int index : {1, 2}) op.output(index, Shape{batch, key_heads, kept, size});
    if (op.has_output(3)) op.output(3, scores.shape());
}

void sparse_attention(Op& op) {
    const auto [heads, key_heads, size] = grouped_heads(op, 3);
    const Dim batch = op.shape(input::query)[0];
    const Dim length = op.shape(input::query)[1];
    op.require(op.has_input(input::past_key), "the past is needed");
    const Dim cached = cache_length(op, batch, key_heads, size);
    op.require(has_elements({batch, length}), "the query must not be empty");
    op.take_for_granted("each present of SparseAttention is bound to the buffer of its past");

    const Shape& rows = op.shape(5, 2);
    const Shape& columns = op.shape(6, 2);
    const Dim blocks = rows[1] - 1;
    op.require(divides(rows[0], heads) && blocks >= 1,
               "block_row_indices must have layouts that divide {} heads and two columns or more, but is [{}, {}]",
               heads, rows[0], rows[1]);
    op.require(columns[0] == rows[0] && columns[1] <= blocks * blocks,
               "block_col_indices must have {} layouts of at most {} blocks, but is [{}, {}]", rows[0], blocks * blocks,
               columns[0], columns[1]);
    require_single(op, 7, "total_sequence_length");
    const Dim total = op.scalar(7);
    const Dim covered = blocks * positive_attribute(op, "sparse_block_size");
    op.require(total <= covered, "the sequence has {} positions, but the layout covers only {}", total, covered);
    op.require(total <= cached, "the sequence has {} positions, but the cache only {}", total, cached);
    op.require(length <= total, "there are {} new tokens, but total_sequence_length is {}", length, total);
    require_shape(op, 8, {batch}, "key_total_sequence_lengths");
    op.require_within(op.input(8), select(length == total, 1, length), total,
                      "key_total_sequence_lengths must lie in {}..{}, but holds {}");
    if (is_one(op, "do_rotary")) {
        require_rotation_rows(op, 9, size, total);
        op.require(op.shape(9)[0] == op.shape(10)[0], "the rotation tables must be equally long");
    }
    op.output(0, Shape{batch, length, heads * size});
    for (const Int index : {1, 2}) op.output(index, Shape{batch, key_heads, cached, size});
}

}  // namespace

GroupedHeads grouped_heads(Op& op, Int rank) {
    const Int heads = positive_attribute(op, "num_heads");
    const Int key_heads = positive_attribute(op, "kv_num_heads");
    op.require(heads % key_heads == 0, "{} query heads do not split among {} key heads", heads, key_heads);
    const Shape& q = op.shape(input::query, rank);
    op.require(op.has_input(input::key) == op.has_input(input::value), "the key and value must come together");
    const Dim size = head_size(op, q[-1], op.has_input(input::key) ? Dim(heads) : heads + 2 * Dim(key_heads));
    op.require(size >= 1 && divides(8, size), "the head size must be a positive multiple of 8, but is {}", size);
    for (const Int index : {input::key, input::value}) {
        if (rank == 2) require_shape(op, index, {q[0], key_heads * size}, "the key or value");
        if (rank == 3) require_shape(op, index, {q[0], q[1], key_heads * size}, "the key or value");
    }
    return {heads, key_heads, size};
}

Dim rotation_rows(Op& op, Int cosines, Dim head_size) {
    op.require(divides(16, head_size), "rotation needs a head size that is a multiple of 16, but it is {}", head_size);
    const Dim pairs = op.shape(cosines, 2)[1];
    op.require(divides(8, pairs) && 2 * pairs <= head_size,
               "the width of the rotation tables must be a multiple of 8 and at most half of {}, but is {}", head_size,
               pairs);
    const Shape& sines = op.shape(cosines + 1, 2);
    op.require(sines[1] == pairs, "the rotation tables must be equally wide, but are {} and {}", pairs, sines[1]);
    return min(op.shape(cosines)[0], sines[0]);
}

void register_group_query_attention(Registry& registry) {
    registry.add(microsoft, "GroupQueryAttention", 1, group_query_attention).pure();
    registry.add(microsoft, "SparseAttention", 1, sparse_attention);
}

}  // namespace shapeproof::core::onnx

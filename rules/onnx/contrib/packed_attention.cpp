#include "rules/onnx/contrib/attention.h"
#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"

// Attention over the tokens of a whole batch, laid end to end without padding. None of these has a CPU kernel, so the
// rules follow the runtime's documentation.
namespace shapeproof::core::onnx {
namespace {

void remove_padding(Op& op) {
    const Shape& x = op.shape(0, 3);
    require_inputs(op, 2);
    require_shape(op, 1, {x[0]}, "the token counts");
    op.require_within(op.input(1), 0, x[1], "a token count must lie in {}..{}, but one is {}");
    op.output(0, Shape{op.number_from(op.input(1), 0, x[0] * x[1]), x[2]});
    op.output(1, Shape{x[0], x[1]}, ElementType::i32);
    op.output(2, Shape{x[0] + 1}, ElementType::i32);
    op.output(3, Shape{1}, ElementType::i32);
}

/// The batch and the padded length, from the offsets of the tokens.
const Shape& padded_layout(Op& op, Int offsets, Dim tokens) {
    const Shape& layout = op.shape(offsets, 2);
    op.require(tokens <= product(layout), "{} tokens do not fit {} sequences of {}", tokens, layout[0], layout[1]);
    return layout;
}

void restore_padding(Op& op) {
    const Shape& x = op.shape(0, 2);
    op.output(0, joined(padded_layout(op, 1, x[0]), {x[1]}));
}

/// The offsets, the running lengths and the attention bias, which come last in this order.
void require_packing(Op& op, Int offsets, Dim tokens, Int heads) {
    const Shape& layout = padded_layout(op, offsets, tokens);
    const Dim lengths = op.shape(offsets + 1, 1)[0];
    op.require(lengths == layout[0] + 1, "a batch of {} needs {} cumulative lengths, but has {}", layout[0],
               layout[0] + 1, lengths);
    require_attention_bias(op, offsets + 2, {layout[0], heads, layout[1], layout[1]});
}

void packed_attention(Op& op) {
    const Shape& x = op.shape(0, 2);
    const Dim width = op.shape(1, 2)[1];
    const Int heads = positive_attribute(op, "num_heads");
    require_shape(op, 1, {x[1], width}, "the weight");
    require_shape(op, 2, {width}, "the bias");
    const HiddenSizes hidden = projected_sizes(op, width, heads);
    static_cast<void>(head_size(op, hidden.key, heads));
    require_packing(op, 3, x[0], heads);
    op.output(0, Shape{x[0], hidden.value});
}

HiddenSizes packed_projections(Op& op, Int heads) {
    op.require(op.has_input(1) == op.has_input(2), "the key and value must come together");
    const Shape& q = op.shape(0, op.has_input(1) ? 2 : 4);
    if (!op.has_input(1)) {
        require_shape(op, 0, {q[0], heads, 3, q[3]}, "the packed query");
        return {heads * q[3], heads * q[3]};
    }
    const Dim value_width = op.shape(2, 2)[1];
    require_shape(op, 1, {q[0], q[1]}, "the key");
    require_shape(op, 2, {q[0], value_width}, "the value");
    for (const Dim width : {q[1], value_width}) static_cast<void>(head_size(op, width, heads));
    return {q[1], value_width};
}

void packed_multi_head_attention(Op& op) {
    const Int heads = positive_attribute(op, "num_heads");
    const HiddenSizes hidden = packed_projections(op, heads);
    const Dim tokens = op.shape(0)[0];
    require_shape(op, 3, {2 * hidden.key + hidden.value}, "the bias");
    require_packing(op, 4, tokens, heads);
    op.output(0, Shape{tokens, hidden.value});
}

void paged_attention(Op& op) {
    const GroupedHeads heads = grouped_heads(op, 2);
    const Shape& cache = op.shape(3, 4);
    const Dim batch = op.shape(6, 1)[0];
    for (const Int index : {3, 4}) require_shape(op, index, {cache[0], cache[1], heads.keys, heads.size}, "the cache");
    require_shape(op, 5, {batch + 1}, "cumulative_sequence_length");
    require_shape(op, 7, {batch, op.shape(7, 2)[1]}, "the block table");
    if (is_one(op, "do_rotary")) static_cast<void>(rotation_rows(op, 8, heads.size));
    op.output(0, Shape{op.shape(0)[0], heads.queries * heads.size});
    for (const Int index : {1, 2}) op.output(index, cache);
}

}  // namespace

void register_packed_attention(Registry& registry) {
    registry.add(microsoft, "RemovePadding", 1, remove_padding).pure();
    registry.add(microsoft, "RestorePadding", 1, restore_padding).pure();
    registry.add(microsoft, "PackedAttention", 1, packed_attention).pure();
    registry.add(microsoft, "PackedMultiHeadAttention", 1, packed_multi_head_attention).pure();
    registry.add(microsoft, "PagedAttention", 1, paged_attention);
}

}  // namespace shapeproof::core::onnx

#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"

namespace shapeproof::core::onnx {
namespace {

/// The input is `[batch, heads, length, size]` or `[batch, length, hidden]`.
const Shape& embedded_tokens(Op& op) {
    const Shape& x = op.shape(0);
    op.require(x.count() == 3 || x.count() == 4, "the input must have rank 3 or 4, but has rank {}", x.count());
    op.output(0, x);
    return x;
}

Int rotated_size(Op& op, Dim head) {
    const Int rotated = op.integer("rotary_embedding_dim", 0);
    op.require(rotated >= 0 && head >= rotated, "rotary_embedding_dim must lie in 0..{}, but is {}", head, rotated);
    return rotated;
}

void require_table_rows(Op& op, Dim length, Dim rows) {
    op.require(length <= rows, "the sequence has {} positions, but the rotation tables only {}", length, rows);
}

void require_positions(Op& op, Int index, const Shape& x, Dim rows) {
    require_shape(op, index, {x[0], x[-2]}, "position_ids");
    op.require_within(op.input(index), 0, rows - 1, "positions must lie in {}..{}, but one is {}");
}

void rotary_embedding(Op& op) {
    require_inputs(op, 3);
    const Shape& x = embedded_tokens(op);
    const Dim head = x.count() == 4 ? x[3] : head_size(op, x[2], positive_attribute(op, "num_heads"));
    const Int rotated = rotated_size(op, head);
    const Dim turned = rotated > 0 ? Dim(rotated) : head;
    op.require_portable(divides(2, turned), "the rotated part of a head must be even, but is {}", turned);
    const Dim pairs = floor_div(turned, 2);
    if (!op.has_input(3)) {
        for (const Int table : {1, 2}) require_shape(op, table, {x[0], x[-2], pairs}, "a rotation table");
        return;
    }
    const Dim rows = op.shape(1, 2)[0];
    for (const Int table : {1, 2}) require_shape(op, table, {rows, pairs}, "a rotation table");
    require_table_rows(op, x[-2], rows);
    require_positions(op, 3, x, rows);
}

/// Where nothing else gives the head size, it is twice the width of the tables.
Dim contrib_head_size(Op& op, const Shape& x, Dim pairs) {
    if (x.count() == 4) return x[3];
    const Int heads = op.integer("num_heads", 0);
    if (heads > 0) return head_size(op, x[2], heads);
    op.require(divides(2 * pairs, x[2]) || x[2] == 0 || (pairs == 0 && (x[0] == 0 || x[1] == 0)),
               "a hidden size of {} does not split into heads of {}", x[2], 2 * pairs);
    return 2 * pairs;
}

void contrib_rotary_embedding(Op& op) {
    require_inputs(op, 4);
    const Shape& x = embedded_tokens(op);
    const Shape& cosines = op.shape(2, 2);
    const Dim rows = cosines[0];
    require_shape(op, 3, {rows, cosines[1]}, "the sine table");
    const Dim head = contrib_head_size(op, x, cosines[1]);
    const Int rotated = rotated_size(op, head);
    op.require(rotated == 0 || op.integer("num_heads", 0) > 0, "rotary_embedding_dim needs num_heads");
    const Cond is_idle = head == 0 && product(x.slice(0, -1)) == 0;
    op.require(cosines[1] == floor_div(head, 2) || (rotated > 0 && cosines[1] == rotated / 2) || is_idle,
               "the rotation tables are {} wide, which is not half of a head of {} or of its rotated part", cosines[1],
               head);
    if (!op.flag("is_packed_batching")) require_table_rows(op, x[-2], rows);
    if (op.shape(1).count() >= 2) {
        require_positions(op, 1, x, rows);
        return;
    }
    require_single(op, 1, "a first position");
    op.require_within(op.input(1), 0, rows - x[-2], "the first position must lie in {}..{}, but is {}");
}

}  // namespace

void register_rotary_embeddings(Registry& registry) {
    registry.add("ai.onnx", "RotaryEmbedding", 23, rotary_embedding).pure();
    registry.add(microsoft, "RotaryEmbedding", 1, contrib_rotary_embedding).pure();
}

}  // namespace shapeproof::core::onnx

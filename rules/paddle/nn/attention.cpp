#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

/// Queries, keys and values are `[batch, positions, heads, size]`. Returns the shape of the scores.
Shape attend(Op& op, bool grouped) {
    const Shape& query = op.shape(0, 4);
    const Shape& key = op.shape(1, 4);
    const Shape& value = op.shape(2, 4);
    require_dims(op, key, {query[0], key[1], grouped ? key[2] : query[2], query[3]},
                 "axis {} of the keys must be {}, but is {}");
    require_dims(op, value, {key[0], key[1], key[2], value[3]}, "axis {} of the values must be {}, but is {}");
    if (grouped)
        op.require(divides(key[2], query[2]), "the {} query heads must be a multiple of the {} key heads", query[2],
                   key[2]);
    op.output(0, {query[0], query[1], query[2], value[3]});
    for (Int i = 1; i < op.output_count(); ++i) op.output(i, scratch_tensor());
    return {query[0], query[2], query[1], key[1]};
}

void flash_attention(Op& op) {
    note_no_cpu_kernel(op);
    const Shape scores = attend(op, true);
    if (op.has_input(4)) require_broadcasts_to(op, op.shape(4), scores);
}

void memory_efficient_attention(Op& op) {
    note_no_cpu_kernel(op);
    const Shape scores = attend(op, false);
    if (op.has_input(4) || op.has_input(5)) op.inexact("packed sequences are not followed", true);
    if (op.has_input(3)) require_broadcasts_to(op, op.shape(3), scores);
}

void fused_softmax_mask(Op& op) {
    const Shape& x = op.shape(0, 4);
    const Shape& mask = op.shape(1, 4);
    const Shape expected = {x[0], 1, x[2], x[3]};
    for (Int i = 0; i < 4; ++i) {
        op.require((x[i] == 0 && mask[i] == 1) || mask[i] == expected[i], "axis {} of the mask must be {}, but is {}",
                   i, expected[i], mask[i]);
    }
    op.output(0, x);
}

void fused_softmax_mask_upper_triangle(Op& op) {
    note_no_cpu_kernel(op);
    const Shape& x = op.shape(0, 4);
    op.require(x[2] == x[3], "the scores must be square, but are {} by {}", x[2], x[3]);
    op.output(0, x);
}

}  // namespace

void register_attention(Registry& registry) {
    add_ops(registry, {"flash_attn"}, flash_attention).pure_if(is_in_test_mode);
    add_ops(registry, {"memory_efficient_attention"}, memory_efficient_attention).pure_if(is_in_test_mode);
    add_ops(registry, {"fused_softmax_mask"}, fused_softmax_mask).pure();
    add_ops(registry, {"fused_softmax_mask_upper_triangle"}, fused_softmax_mask_upper_triangle).pure();
}

}  // namespace shapeproof::core::paddle

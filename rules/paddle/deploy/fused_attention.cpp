#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/broadcast.h"

namespace shapeproof::core::paddle {
namespace {

/// The other results serve only the backward pass.
void output_among_scratch(Op& op, Int index, Shape shape) {
    for (Int i = 0; i < op.output_count(); ++i) op.output(i, scratch_tensor());
    op.output(index, std::move(shape));
}

/// Each key head has its query heads, its key and its value on the third axis from the end.
void packed_attention(Op& op) {
    const bool unpadded = op.type() == "flash_attn_varlen_qkvpacked";
    const Shape& x = op.shape(0, unpadded ? 4 : 5);
    op.require(x[-3] >= 3, "a query, a key and a value need 3 entries, not {}", x[-3]);
    if (unpadded) require_operand(op, 2, op.shape(1));
    output_among_scratch(op, 0, joined(x.slice(0, -3), {(x[-3] - 2) * x[-2], x[-1]}));
}

void unpadded_attention(Op& op) {
    const Shape& query = op.shape(0, 3);
    const Shape& value = op.shape(2, 3);
    for (const Int index : {1, 2}) require_operand(op, index, {value[0], value[1], query[2]});
    op.require(divides(value[1], query[1]), "the {} query heads must be a multiple of the {} key heads", query[1],
               value[1]);
    require_operand(op, 4, op.shape(3));
    output_among_scratch(op, 0, query);
}

void flashmask_attention(Op& op) {
    const Shape result = results_of(op, "flash_attn", {0, 1, 2})[0].shape();
    const Shape& rows = op.shape(3, 4);
    require_operand(op, 3, {result[0], rows[1], op.shape(1)[1], rows[3]});
    output_among_scratch(op, 0, result);
}

void sparse_attention(Op& op) {
    const Shape& query = op.shape(0, 4);
    const Shape entries = {query[0], query[1], op.shape(4, 3)[2]};
    for (const Int index : {1, 2}) require_operand(op, index, query);
    require_operand(op, 3, {query[0], query[1], query[2] + 1});
    require_operand(op, 4, entries);
    op.output(0, query);
    op.output(1, entries);
    op.output(2, entries);
}

/// The number of heads and their size. With a ring of devices, this one has only some of the heads.
std::pair<Dim, Dim> projected_heads(Op& op, Dim width) {
    const bool whole = op.integer("ring_id", -1) == -1;
    if (op.flag("transpose_qkv_wb")) {
        const Dim heads = op.integer("num_heads");
        if (!whole) op.give_up("a transposed weight that is shared among devices is not followed");
        op.require(heads >= 1 && divides(heads, width), "a width of {} can't be cut into {} heads", width, heads);
        require_operand(op, 3, {width, 3 * width});
        return {heads, exact_div(width, heads)};
    }
    const Shape& weight = op.shape(3, 4);
    require_operand(op, 3, {3, weight[1], weight[2], width});
    op.require(!whole || weight[1] * weight[2] == width, "{} heads of {} must make up the width of {}", weight[1],
               weight[2], width);
    return {weight[1], weight[2]};
}

void fused_attention(Op& op) {
    constexpr Int cache_result = 18;
    const Shape& x = op.shape(0, 3);
    const auto [heads, size] = projected_heads(op, x[2]);
    for (const Int index : {1, 2, 8, 9, 10}) require_count(op, index, x[2]);
    require_count(op, 4, 3 * heads * size);
    require_operand(op, 7, {heads * size, x[2]});
    const Dim cached = op.has_input(5) ? op.shape(5, 5)[3] : 0;
    require_optional(op, 5, {2, x[0], heads, cached, size});
    if (op.has_input(6)) require_broadcasts_to(op, op.shape(6), {x[0], heads, x[1], cached + x[1]});
    output_among_scratch(op, cache_result + 1, x);
    if (op.has_input(5)) op.output(cache_result, {2, x[0], heads, cached + x[1], size});
}

/// One step of decoding. The input has the step's queries, keys and values side by side.
void masked_attention(Op& op) {
    const Shape& x = op.shape(0, 2);
    const Shape& cache = op.shape(1, 5);
    op.require(cache[0] == 2, "the cache must hold keys and values, but axis 0 is {}", cache[0]);
    const Dim keys = cache[2] * cache[4];
    op.require(divides(keys, x[1]) && x[1] >= 3 * keys, "a width of {} must be 3 or more times the keys' {}", x[1],
               keys);
    const bool converts = op.real("out_scale", -1) > 0 || op.input(0).type == ElementType::i32;
    op.output(0, {x[0], x[1] - 2 * keys}, converts ? ElementType::unknown : op.input(0).type);
    op.output(1, cache, op.input(1).type);
    if (op.has_input(7)) op.output(2, op.input(7).without_contents());
}

}  // namespace

void register_fused_attention(Registry& registry) {
    add_ops(registry, {"flash_attn_qkvpacked", "flash_attn_varlen_qkvpacked"}, off_cpu<packed_attention>)
        .pure_if(is_in_test_mode);
    add_ops(registry, {"flash_attn_unpadded"}, off_cpu<unpadded_attention>).pure_if(is_in_test_mode);
    add_ops(registry, {"flashmask_attention"}, off_cpu<flashmask_attention>).pure_if(is_in_test_mode);
    add_ops(registry, {"sparse_attention"}, off_cpu<sparse_attention>).pure();
    add_ops(registry, {"fused_attention"}, off_cpu<fused_attention>).pure_if(is_in_test_mode);
    registry.add("pd_op", "masked_multihead_attention_", 1, off_cpu<masked_attention>);
}

}  // namespace shapeproof::core::paddle

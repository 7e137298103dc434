#include <algorithm>

#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/matmul.h"
#include "rules/values/contents.h"

namespace shapeproof::core::aten {
namespace {

/// Keys or values, with their heads repeated to match those of the queries.
Shape with_shared_heads(Op& op, Shape dims, const Shape& query) {
    op.require(dims.count() >= 3 && query.count() >= 3, "heads can be shared only where there is an axis of heads");
    op.require(divides(dims[-3], query[-3]), "the {} heads of the queries must divide among {}", query[-3], dims[-3]);
    dims[-3] = query[-3];
    return dims;
}

/// The plain kernel's result is row-major. A fused one's is like the queries, or has the heads inside the positions.
Layout attended_layout(Op& op, const Shape& dims) {
    const Tensor query = tensor(op, "query");
    if (dims.count() != 4 || query.rank() != 4) return row_major_if_all_are({query});
    Tensor like_queries(query.type, dims);
    like_queries.layout = dense_in_order_of(op, query, dims);
    const List<Shape> own = possible_strides(op, like_queries);
    if (own.empty()) return unknown_layout();
    return layout_with(dims, joined({strides_of(dims), strides_in_order(dims, {0, 2, 1, 3})}, own), true);
}

void attention(Op& op) {
    const Shape query = shape(op, "query");
    Shape key = shape(op, "key");
    Shape value = shape(op, "value");
    op.require(std::min({query.count(), key.count(), value.count()}) >= 2,
               "the queries, keys and values must hold matrices");
    leave_out_empty(op, joined(joined(query, key), value));
    if (flag(op, "enable_gqa")) {
        key = with_shared_heads(op, std::move(key), query);
        value = with_shared_heads(op, std::move(value), query);
    }
    const Shape scores = matmul_shape(op, query, transposed_matrix(key));
    if (has_argument(op, "attn_mask")) {
        const Shape mask = shape(op, "attn_mask");
        require_broadcasts_to(op, mask, scores);
        op.inexact("only some kernels take a mask and are causal too", flag(op, "is_causal"));
        op.inexact("only some kernels take a mask with fewer than two axes", mask.count() < 2);
    }
    const Shape dims = matmul_shape(op, scores, value);
    give_shape(op, 0, dims, attended_layout(op, dims));
}

bool drops_nothing(const Node& node) {
    const auto found = std::ranges::find(node.attributes, "dropout_p", &Attribute::name);
    return found == node.attributes.end() ||
           (found->kind == Attribute::Kind::reals && found->count == 1 && found->as<double>()[0] == 0);
}

}  // namespace

void register_attention(Ops& ops) { ops.add("scaled_dot_product_attention", attention).pure_if(drops_nothing); }

}  // namespace shapeproof::core::aten

#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/checks.h"
#include "rules/tensor/gather.h"

namespace shapeproof::core::aten {
namespace {

void embedding(Op& op) {
    const Shape table = ranked_shape(op, "weight", 2);
    const Tensor indices = tensor(op, "indices");
    leave_out_empty(op, {table[1]});
    give(op, 0, gathered(op, tensor(op, "weight"), indices, 0, NegativeIndices::fail));
}

void embedding_backward(Op& op) {
    const Shape gradient = shape(op, "grad_output");
    const Tensor indices = tensor(op, "indices");
    const Dim rows = number(op, "num_weights");
    op.require(!gradient.empty(), "the gradient must not be a scalar");
    leave_out_empty(op, gradient);
    op.require(same_product(gradient.slice(0, -1), indices.shape()),
               "the gradient must have a row for each of {} indices", product(indices.dims));
    require_indices(op, indices, rows, NegativeIndices::fail);
    give_shape(op, 0, require_sizes(op, {rows, gradient.back()}));
}

void embedding_bag(Op& op) {
    const Shape table = ranked_shape(op, "weight", 2);
    const Tensor indices = tensor(op, "indices");
    const Tensor offsets = tensor(op, "offsets");
    const Dim offset_count = ranked_shape(op, "offsets", 1)[0];
    if (indices.rank() != 1) op.give_up("the rule covers only a list of indices");
    leave_out_empty(op, {table[0], table[1], offset_count, indices.dims[0]});
    if (has_argument(op, "per_sample_weights"))
        require_dims(op, shape(op, "per_sample_weights"), indices.dims,
                     "axis {} of the samples' weights must be {}, but is {}");
    require_indices(op, indices, table[0], NegativeIndices::fail);
    const std::optional<ElementBounds> starts = element_bounds_of(offsets);
    const bool rises_from_0 = starts && starts->affine && starts->first.is(0) && op.proves(starts->steps[0] >= 0);
    if (rises_from_0) {
        op.require(starts->greatest <= indices.dims[0], "a bag starts at {}, after the {} indices", starts->greatest,
                   indices.dims[0]);
        op.inexact("the last offset is not the end of the indices",
                   flag(op, "include_last_offset") && starts->greatest != indices.dims[0]);
    } else {
        op.require_of_contents(offsets, "the offsets rise from 0 and stay within the indices");
    }
    give_shape(op, 0, {offset_count - (flag(op, "include_last_offset") ? 1 : 0), table[1]});
    // The shapes of the other results, which only the gradient needs, depend on the kernel.
}

}  // namespace

void register_embedding(Ops& ops) {
    ops.add("embedding", embedding).pure().looks_up_in(0);
    ops.add("embedding_dense_backward", embedding_backward).pure();
    ops.add("embedding_bag embedding_bag.padding_idx _embedding_bag _embedding_bag_forward_only", embedding_bag).pure();
}

}  // namespace shapeproof::core::aten

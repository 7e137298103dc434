#include "rules/gather.h"
#include "rules/paddle/operands.h"
#include "rules/paddle/tensor/checks.h"
#include "rules/paddle/tensor/register.h"
#include "rules/reshape.h"

namespace shapeproof::core::paddle {
namespace {

constexpr auto from_end = NegativeIndices::count_from_end;

/// Takes along an axis by a list of indices, which may be given as a column.
Tensor taken_by_list(Op& op, const Tensor& x, const Tensor& index, Int axis) {
    require_rank_at_most(op, index.rank(), 2);
    if (index.rank() == 2)
        op.require(index.dims[1] == 1, "an index of rank 2 must be a column, but is {} wide", index.dims[1]);
    Shape others = x.shape();
    others.erase_at(op.axis(axis, x.rank()));
    return gathered(op, x, index.rank() == 2 ? reshaped(index, {index.dims[0]}) : index, axis, from_end,
                    !has_no_elements(others));
}

void gather(Op& op) { op.output(0, taken_by_list(op, op.input(0), op.input(1), constant_scalar(op, 2, "axis"))); }

void index_select(Op& op) {
    require_rank_at_least(op, op.input(1).rank(), 1);
    op.output(0, taken_by_list(op, op.input(0), op.input(1), op.integer("axis", 0)));
}

void gather_nd(Op& op) {
    const Tensor& x = op.input(0);
    Tensor result = gathered_nd(op, x, op.input(1), 0, from_end, !has_no_elements(x.shape()));
    require_rank_at_most(op, result.rank(), greatest_rank);
    op.output(0, std::move(result));
}

void index_sample(Op& op) {
    const Shape& x = op.shape(0, 2);
    const Shape& index = op.shape(1, 2);
    op.require(x[0] == index[0], "the input has {} rows, but the index has {}", x[0], index[0]);
    op.output(0, gathered_elements(op, op.input(0), op.input(1), 1, NegativeIndices::fail));
}

void take_along_axis(Op& op) {
    op.output(0, gathered_elements(op, op.input(0), op.input(1), op.integer("axis"), from_end));
}

void shard_index(Op& op) {
    const Shape& x = op.shape(0);
    const Dim count = op.integer("index_num");
    const Int shards = op.integer("nshards");
    const Int shard = op.integer("shard_id");
    require_rank_at_least(op, x.count(), 2);
    op.require(x[-1] == 1, "the last axis must be 1, but is {}", x[-1]);
    op.require(count > 0, "index_num must be positive, but is {}", count);
    op.require(shard >= 0 && shard < shards, "there is no shard {} among {}", shard, shards);
    require_indices(op, op.input(0), count, NegativeIndices::fail);
    op.output(0, x);
}

}  // namespace

void register_gather_ops(Registry& registry) {
    add_ops(registry, {"gather"}, gather);
    add_ops(registry, {"index_select"}, index_select);
    add_ops(registry, {"gather_nd"}, gather_nd);
    add_ops(registry, {"index_sample"}, index_sample);
    add_ops(registry, {"take_along_axis"}, take_along_axis);
    add_ops(registry, {"shard_index"}, shard_index);
}

}  // namespace shapeproof::core::paddle

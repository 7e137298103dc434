#include "rules/tensor/gather.h"
#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reshape.h"

namespace shapeproof::core::paddle {
namespace {

constexpr auto from_end = NegativeIndices::count_from_end;

/// A list of indices, which may be given as a column.
Tensor index_list(Op& op, const Tensor& index) {
    require_rank_at_most(op, index.rank(), 2);
    if (index.rank() < 2) return index;
    if (op.branch(index.dims[1] == 0)) op.give_up("the result for an index of width 0 is undefined");
    op.require(index.dims[1] == 1, "an index of rank 2 must be a column, but is {} wide", index.dims[1]);
    return reshaped(index, {index.dims[0]});
}

void gather(Op& op) {
    const Tensor& x = op.input(0);
    const Tensor index = index_list(op, op.input(1));
    const Int axis = op.axis(constant_scalar(op, 2, "axis"), x.rank());
    if (axis != 0 && op.has_input(2)) {
        // The result is first shaped as if the axis were 0, and stays so if that leaves it empty.
        const Shape provisional = joined(index.dims, x.dims.from(1));
        if (op.branch(is_empty(provisional))) {
            op.output(0, provisional);
            return;
        }
        op.require(x.dims[0] != 0, "axis 0 must not be empty when another is gathered");
    }
    op.output(0, gathered(op, x, index, axis, from_end, !is_empty(x.dims)));
}

void index_select(Op& op) {
    require_rank_at_least(op, op.input(1).rank(), 1);
    Shape others = op.shape(0);
    const Int axis = op.axis(op.integer("axis", 0), others.count());
    others.erase_at(axis);
    op.output(0, gathered(op, op.input(0), index_list(op, op.input(1)), axis, from_end, !is_empty(others)));
}

void gather_nd(Op& op) {
    const Tensor& x = op.input(0);
    Tensor result = gathered_nd(op, x, op.input(1), 0, from_end, !is_empty(x.shape()));
    require_rank_at_most(op, result.rank(), greatest_rank);
    op.output(0, std::move(result));
}

void index_sample(Op& op) {
    const Shape& x = op.shape(0, 2);
    const Shape& index = op.shape(1, 2);
    op.require(x[0] == index[0] || index[0] == 0, "the input has {} rows, but the index has {}", x[0], index[0]);
    op.output(0, gathered_elements(op, op.input(0), op.input(1), 1, NegativeIndices::fail));
}

void take_along_axis(Op& op) {
    if (op.branch(is_empty(joined(op.shape(0), op.shape(1))))) {
        op.output(0, op.shape(1));
        return;
    }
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
    add_ops(registry, {"gather"}, gather).pure().looks_up_in(0);
    add_ops(registry, {"index_select"}, index_select).pure().looks_up_in(0);
    add_ops(registry, {"gather_nd"}, gather_nd).pure().looks_up_in(0);
    add_ops(registry, {"index_sample"}, index_sample).pure();
    add_ops(registry, {"take_along_axis"}, take_along_axis).pure();
    add_ops(registry, {"shard_index"}, shard_index).pure();
}

}  // namespace shapeproof::core::paddle

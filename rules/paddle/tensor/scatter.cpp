#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/tensor/gather.h"

namespace shapeproof::core::paddle {
namespace {

void scatter(Op& op) {
    const Shape& x = op.shape(0);
    const Shape& index = op.shape(1);
    const Shape& updates = op.shape(2);
    require_rank_at_least(op, x.count(), 1);
    require_rank_at_most(op, index.count(), 2);
    if (index.count() == 2) op.require(index[1] <= 1, "an index of rank 2 must be a column, but is {} wide", index[1]);
    const Cond writes = !is_empty(x) && !is_empty(index) && !is_empty(updates);
    if (index.empty()) {
        require_equal_shapes(op, x.from(1), updates, writes);
    } else {
        require_equal_ranks(op, x, updates);
        op.require(index[0] <= updates[0], "there are {} indices, but only {} updates", index[0], updates[0]);
        require_equal_shapes(op, x.from(1), updates.from(1), writes);
    }
    require_indices(op, op.input(1), x[0], NegativeIndices::count_from_end, writes);
    op.output(0, op.flag("overwrite", true) ? overwritten(op.input(0), op.input(2)) : op.input(0).without_contents());
}

void scatter_nd_add(Op& op) {
    const Shape& x = op.shape(0);
    const Shape& index = op.shape(1);
    require_equal_shapes(op, scatter_nd_updates(op, x, index), op.shape(2));
    require_index_tuples(op, op.input(1), x.slice(0, op.constant(index[-1])), NegativeIndices::count_from_end,
                         !is_empty(x));
    op.output(0, x);
}

void put_along_axis(Op& op) {
    const Shape& x = op.shape(0);
    const Shape& index = op.shape(1);
    const Shape& values = op.shape(2);
    const Int along = op.axis(op.integer("axis"), x.count());
    require_equal_ranks(op, x, index);
    require_equal_ranks(op, x, values);
    const Cond writes = !is_empty(x) && !is_empty(index) && !is_empty(values);
    for (Int axis = 0; axis < x.count(); ++axis) {
        const Dim room = axis == along ? values[axis] : min(x[axis], values[axis]);
        op.require(implies(writes, index[axis] <= room), "axis {} of the index must be at most {}, but is {}", axis,
                   room, index[axis]);
    }
    require_indices(op, op.input(1), x[along], NegativeIndices::count_from_end, writes);
    op.output(0, x);
}

void index_add(Op& op) {
    const Shape& x = op.shape(0);
    op.output(0, x);
    if (op.branch(is_empty(x))) return;
    const Dim count = op.shape(1, 1)[0];
    if (op.branch(count == 0)) return;
    const Int axis = op.axis(op.integer("axis", 0), x.count());
    const Shape& values = op.shape(2);
    require_equal_ranks(op, x, values);
    for (Int other = 0; other < x.count(); ++other) {
        if (other == axis) continue;
        op.require(values[other] == x[other], "axis {} of the values must be {}, but is {}", other, x[other],
                   values[other]);
    }
    op.require(count <= values[axis], "there are {} indices, but only {} values", count, values[axis]);
    require_indices(op, op.input(1), x[axis], NegativeIndices::count_from_end);
}

void require_mask_fits(Op& op, const Shape& mask, const Shape& masked) {
    op.require(!is_empty(mask), "a mask must not be empty");
    for (Int axis = 0; axis < mask.count(); ++axis) {
        op.require(mask[axis] <= masked[axis], "axis {} of the mask is {}, longer than the input's {}", axis,
                   mask[axis], masked[axis]);
        op.warn_if_accidental(mask[axis] == masked[axis], "axis {} of the mask is {}, and covers only part of {}", axis,
                              mask[axis], masked[axis]);
    }
}

void index_put(Op& op) {
    const Shape& x = op.shape(0);
    require_rank_at_most(op, x.count(), 6);
    op.output(0, x);
    if (op.branch(is_empty(x))) return;
    Shape picked;
    Int axis = 0;
    for (const Tensor& index : tensor_list(op, 1)) {
        const bool is_mask = index.type == ElementType::boolean;
        const Int end = axis + (is_mask ? index.rank() : 1);
        op.require(end <= x.count(), "the indices cover {} axes, but the input has {}", end, x.count());
        if (is_mask) {
            require_mask_fits(op, index.dims, x.slice(axis, end));
            picked = broadcast(op, picked, Shape{op.number_from(index, 0, product(index.dims))});
        } else {
            picked = broadcast(op, picked, index.shape());
            require_indices(op, index, x[axis], NegativeIndices::count_from_end);
        }
        axis = end;
    }
    if (!op.branch(product(op.shape(2)) == 1)) require_broadcasts_to(op, op.shape(2), joined(picked, x.from(axis)));
}

}  // namespace

void register_scatter_ops(Registry& registry) {
    add_ops(registry, {"scatter_"}, scatter).pure();
    add_ops(registry, {"scatter_nd_add"}, scatter_nd_add).pure();
    add_ops(registry, {"put_along_axis_"}, put_along_axis).pure();
    add_ops(registry, {"index_add_"}, index_add).pure();
    add_ops(registry, {"index_put_"}, index_put).pure();
}

}  // namespace shapeproof::core::paddle

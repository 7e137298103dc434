#include <algorithm>
#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reshape.h"
#include "rules/tensor/sequence.h"
#include "rules/tensor/tile.h"
#include "rules/values/contents.h"

namespace shapeproof::core::paddle {
namespace {

void tile(Op& op) {
    const Tensor& x = op.input(0);
    const Shape repeats = int_list(op, 1, "repeat_times");
    const Int rank = std::max(x.rank(), repeats.count());
    require_rank_at_most(op, rank, 7);
    op.output(0, tiled(op, reshaped(x, with_leading_ones(x.dims, rank)), with_leading_ones(repeats, rank)));
}

/// An entry below -1 empties its axis.
void expand_to(Op& op, Shape target) {
    const Tensor& x = op.input(0);
    const Int added = target.count() - x.rank();
    require_rank_at_most(op, target.count(), 8);
    Shape checked = target;
    for (Int axis = std::max<Int>(added, 0); axis < target.count(); ++axis) {
        if (op.proves(target[axis] >= 0)) continue;
        checked[axis] = select(target[axis] < 0, x.dims[axis - added], target[axis]);
        target[axis] = select(target[axis] < -1, 0, checked[axis]);
    }
    require_broadcasts_to(op, x.dims, require_sizes(op, checked));
    op.output(0, expanded(x, std::move(target)));
}

void expand(Op& op) { expand_to(op, int_list(op, 1, "shape")); }

void expand_as(Op& op) {
    const Shape exported = as_dims(op.integers("target_shape", {}));
    const Shape target = op.has_input(1) ? op.shape(1) : exported;
    if (op.has("target_shape") && op.branch(is_empty(joined(op.shape(0), target)))) {
        // The kernel returns before it looks at the other tensor.
        op.require(op.input(0).rank() <= exported.count(), "an input of rank {} can't expand to rank {}",
                   op.input(0).rank(), exported.count());
        op.output(0, require_sizes(op, exported, "an input is empty, so the shape must be static, but axis {} is {}"));
        return;
    }
    expand_to(op, target);
}

void broadcast_tensors(Op& op) {
    List<Tensor> tensors = tensor_list(op, 0);
    Shape shape;
    for (const Tensor& tensor : tensors) shape = broadcast(op, shape, tensor.shape());
    require_rank_at_most(op, shape.count(), 6);
    for (Tensor& tensor : tensors) tensor = expanded(tensor, shape);
    op.output(0, listed_sequence(std::move(tensors)));
}

void meshgrid(Op& op) {
    List<Tensor> grids = tensor_list(op, 0);
    op.require(!grids.empty() && grids.count() <= 6, "there must be 1 to 6 inputs, but there are {}", grids.count());
    Shape shape;
    for (const Tensor& line : grids) {
        require_rank_at_most(op, line.rank(), 1);
        shape.push_back(product(line.dims));
    }
    for (Int axis = 0; axis < grids.count(); ++axis) {
        Shape along(shape.size(), 1);
        along[axis] = shape[axis];
        grids[axis] = expanded(reshaped(grids[axis], along), shape);
    }
    op.output(0, listed_sequence(std::move(grids)));
}

void output_repeated(Op& op, Int axis, Dim length) {
    const Int stated = op.integer("output_size", -1);
    Tensor result = op.input(0).without_contents();
    result.dims[axis] = stated > 0 ? stated : length;
    op.require(stated <= 0 || length == stated || is_empty(result.dims), "output_size is {}, but the repeats give {}",
               stated, length);
    if (const auto bounds = element_bounds_of(op.input(0))) {
        result.bounds = ElementBounds{bounds->least, bounds->greatest, bounds->attained && !op.has_input(1)};
    }
    op.output(0, std::move(result));
}

void repeat_interleave(Op& op) {
    const Int axis = op.axis(op.integer("axis"), op.input(0).rank());
    const Int repeats = op.integer("repeats");
    op.require(repeats > 0, "repeats must be positive, but is {}", repeats);
    output_repeated(op, axis, op.shape(0)[axis] * repeats);
}

void repeat_each(Op& op) {
    const Int axis = op.axis(op.integer("axis"), op.input(0).rank());
    const Tensor& repeats = op.input(1);
    const Cond is_list = repeats.rank() == 2 ? repeats.dims[1] == 1 : Cond(repeats.rank() == 1);
    op.require(is_list, "the repeats must have rank 1, or be a column");
    const Dim count = repeats.dims[0];
    const Dim length = op.shape(0)[axis];
    op.require(count == length, "there must be {} repeats, but there are {}", length, count);

    op.inexact("Paddle accepts an empty list of repeats for some inputs only", count == 0);
    op.require_within(repeats, 0, int_max, "each repeat must be from {} to {}, but one is {}");
    output_repeated(op, axis, repeats.elements ? sum(*repeats.elements) : op.number_from(repeats, 0, int_max));
}

}  // namespace

void register_repeating_ops(Registry& registry) {
    add_ops(registry, {"tile"}, tile).pure().may_copy();
    add_ops(registry, {"expand"}, expand).pure().may_copy();
    add_ops(registry, {"expand_as"}, expand_as).pure();
    add_ops(registry, {"broadcast_tensors"}, broadcast_tensors).pure();
    add_ops(registry, {"meshgrid"}, meshgrid).pure();
    add_ops(registry, {"repeat_interleave"}, repeat_interleave).pure();
    add_ops(registry, {"repeat_interleave_with_tensor_index"}, repeat_each).pure();
}

}  // namespace shapeproof::core::paddle

// Ops that rearrange or repeat all of a tensor's elements.
#include <algorithm>

#include "rules/onnx/families.h"
#include "rules/onnx/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reshape.h"
#include "rules/tensor/tile.h"
#include "rules/values/contents.h"

namespace shapeproof::core::onnx {
namespace {

/// With nothing known of the target, cases for each entry that may be 0 or -1 would say no more than this.
void reshape_to_untracked(Op& op) {
    const Tensor& target = op.input(1);
    Shape shape = op.elements(1);
    for (Dim& dim : shape) dim = op.number_from(target, 0, int_max);
    op.require_of_contents(target, "the target shape has as many elements as the input");
    op.output(0, std::move(shape));
}

/// The dims that the target spells out are known even so, which lets the analysis recover.
void reshape_unranked(Op& op, Shape shape) {
    constexpr std::string_view reason = "the input's shape is unknown";
    op.inexact(reason, true);
    for (Dim& dim : shape) {
        if (!op.proves(dim >= 1)) dim = op.symbols().unknown_number(reason, 0, int_max, {});
    }
    op.output(0, std::move(shape));
}

void reshape(Op& op) {
    const Tensor& x = op.input(0);
    const Dim entries = op.shape(1, 1)[0];
    if (!op.input(1).elements && !op.input(1).bounds && !entries.is(0)) return reshape_to_untracked(op);
    if (!x.ranked) return reshape_unranked(op, op.elements(1));
    const ZeroInTarget zero = is_one(op, "allowzero") ? ZeroInTarget::is_zero : ZeroInTarget::copies_axis;
    op.output(0, reshaped(x, reshape_target(op, x.dims, op.elements(1), zero)));
}

void flatten(Op& op) {
    const Shape& x = op.shape(0);
    const Int written = op.integer("axis", 1);
    op.require(written >= 0 || op.version() >= 11, "before opset 11 the axis must not be negative, but is {}", written);
    const Int axis = written == x.count() ? written : op.axis(written, x.count());
    op.output(0, reshaped(op.input(0), {product(x.slice(0, axis)), product(x.from(axis))}));
}

void squeeze(Op& op) {
    const Tensor& x = op.input(0);
    const Ints axes = op.has_input(1) ? op.constants(list_input(op, 1)) : op.integers("axes", {});
    op.require_portable(!axes.empty() || !(op.has_input(1) || op.has("axes")), "the list of axes must not be empty");
    op.output(0, axes.empty() ? squeezed_where_one(op, x, all_axes(x.rank())) : squeezed(op, x, axes));
}

void unsqueeze_by_attribute(Op& op) { op.output(0, unsqueezed(op, op.input(0), op.integers("axes"))); }

void unsqueeze(Op& op) {
    op.require(op.input(1).rank() <= 1, "the axes must be a list, but have rank {}", op.input(1).rank());
    op.output(0, unsqueezed(op, op.input(0), op.constants(1)));
}

void transpose(Op& op) {
    const Tensor& x = op.input(0);
    Ints permutation = op.integers("perm", {});
    if (!op.has("perm")) {
        permutation = all_axes(x.rank());
        std::ranges::reverse(permutation);
    }
    for (const Int axis : permutation) op.require(axis >= 0, "an axis in perm must not be negative, but is {}", axis);
    op.output(0, transposed(op, x, permutation));
}

void expand(Op& op) {
    const Shape target = require_sizes(op, shape_input(op, 1));
    op.output(0, expanded(op.input(0), broadcast(op, op.shape(0), target)));
}

void tile(Op& op) { op.output(0, tiled(op, op.input(0), list_input(op, 1))); }

Dim block_size(Op& op) {
    const Int block = op.integer("blocksize");
    op.require(block >= 1, "blocksize must be positive, but is {}", block);
    choice(op, "mode", {"DCR", "CRD"}, "the mode must be DCR or CRD");
    return block;
}

void depth_to_space(Op& op) {
    const Shape& x = op.shape(0, 4);
    const Dim block = block_size(op);
    const Dim area = block * block;
    op.require(divides(area, x[1]), "the {} channels must be a multiple of {}, the square of blocksize", x[1], area);
    op.output(0, {x[0], exact_div(x[1], area), x[2] * block, x[3] * block});
}

void space_to_depth(Op& op) {
    const Shape& x = op.shape(0, 4);
    const Dim block = block_size(op);
    for (const Int axis : {2, 3}) {
        op.require(divides(block, x[axis]), "axis {} is {}, but must be a multiple of blocksize, {}", axis, x[axis],
                   block);
    }
    op.output(0, {x[0], x[1] * block * block, exact_div(x[2], block), exact_div(x[3], block)});
}

void reverse_sequence(Op& op) {
    const Shape& x = op.shape(0);
    const Int batch = op.integer("batch_axis", 1);
    const Int time = op.integer("time_axis", 0);
    op.require((batch == 0 && time == 1) || (batch == 1 && time == 0),
               "batch_axis and time_axis must be 0 and 1, in either order");
    op.require(x.count() >= 2, "the input must have rank 2 or more, but has rank {}", x.count());
    const Dim lengths = op.shape(1, 1)[0];
    op.require(lengths == x[batch], "there are {} lengths for a batch of {}", lengths, x[batch]);
    op.require_within(op.input(1), 0, x[time], "the lengths must lie in {}..{}, but one is {}");
    op.output(0, x);
}

}  // namespace

void register_layout_ops(Registry& registry) {
    registry.add("ai.onnx", "Reshape", 5, reshape).pure().may_copy();
    registry.add("ai.onnx", "Flatten", 1, flatten).pure().may_copy();
    registry.add("ai.onnx", "Squeeze", 1, squeeze).pure().may_copy();
    registry.add("ai.onnx", "Unsqueeze", 1, unsqueeze_by_attribute).pure().may_copy();
    registry.add("ai.onnx", "Unsqueeze", 13, unsqueeze).pure().may_copy();
    registry.add("ai.onnx", "Transpose", 1, transpose).pure();
    registry.add("ai.onnx", "Expand", 8, expand).pure().may_copy();
    registry.add("ai.onnx", "Tile", 6, tile).pure().may_copy();
    registry.add("ai.onnx", "DepthToSpace", 1, depth_to_space).pure();
    registry.add("ai.onnx", "SpaceToDepth", 1, space_to_depth).pure();
    registry.add("ai.onnx", "ReverseSequence", 10, reverse_sequence).pure();
}

}  // namespace shapeproof::core::onnx

#include <algorithm>

#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/broadcast.h"
#include "rules/tensor/concat.h"
#include "rules/tensor/reshape.h"
#include "rules/values/elementwise.h"

namespace shapeproof::core::aten {
namespace {

List<Tensor> parts_to_join(Op& op) {
    List<Tensor> parts = tensors(op, "tensors");
    op.require(!parts.empty(), "there must be an input to join");
    const ElementType type = result_type(op, parts[0].type);
    for (Tensor& part : parts) {
        const Layout layout = part.layout;
        part = cast(op, part, type);
        part.layout = layout;
    }
    return parts;
}

/// The channels are last only if they are so in every part.
Layout joined_layout(Op& op, const List<Tensor>& parts, const Shape& dims) {
    ImageFormat format{true};
    for (const Tensor& part : parts) {
        const ImageFormat own = image_format(op, part);
        if (!own.has_channels_last && own.doubt.is_false()) return nullptr;
        format = {format.has_channels_last && own.has_channels_last, format.doubt || own.doubt};
    }
    return layout_in(format, dims);
}

void give_joined(Op& op, const List<Tensor>& all, Int axis) {
    List<Tensor> parts = all;
    // An empty list is left out, whatever the rank of the others and the axis.
    const bool has_others = std::ranges::any_of(parts, [](const Tensor& part) { return part.rank() != 1; });
    if (has_others || (axis != 0 && axis != -1)) {
        for (const Tensor& part : parts) {
            if (part.rank() == 1)
                op.require(part.dims[0] == 0, "an input of rank 1 must be empty to be joined on axis {}", axis);
        }
        std::erase_if(parts, [](const Tensor& part) { return part.rank() == 1; });
    }
    if (parts.empty()) return give_shape(op, 0, {0});
    Tensor result = concatenated(op, operands_of(parts), axis);
    Layout layout = joined_layout(op, all, result.dims);
    give(op, 0, std::move(result), std::move(layout));
}

void cat(Op& op) { give_joined(op, parts_to_join(op), fixed(op, "dim", 0)); }

void stack(Op& op) {
    const List<Tensor> parts = parts_to_join(op);
    Tensor result = stacked(op, operands_of(parts), fixed(op, "dim", 0));
    const bool may_be_image = result.rank() == 4 || result.rank() == 5 || parts[0].rank() == 5;
    give(op, 0, std::move(result), may_be_image ? row_major_if_all_are(parts) : nullptr);
}

void stack_along(Op& op) {
    List<Tensor> parts = parts_to_join(op);
    const Int least_rank = base_name(op) == "hstack" ? 1 : 2;
    for (Tensor& part : parts) {
        if (part.rank() < least_rank) part = reshaped(part, with_leading_ones(part.dims, least_rank));
    }
    give_joined(op, parts, least_rank == 1 && parts[0].rank() > 1 ? 1 : 0);
}

}  // namespace

void register_joining(Ops& ops) {
    ops.add("cat concat concatenate", cat).pure();
    ops.add("stack", stack).pure();
    ops.add("hstack vstack", stack_along).pure();
}

}  // namespace shapeproof::core::aten

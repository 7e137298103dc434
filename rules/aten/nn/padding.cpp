#include "rules/aten/families.h"
#include "rules/aten/nn/images.h"
#include "rules/tensor/fill.h"
#include "rules/tensor/pad.h"
#include "rules/values/elementwise.h"

namespace shapeproof::core::aten {
namespace {

/// An entry for each axis. The op lists pairs, from the last axis backwards.
struct Pads {
    Shape before;
    Shape after;
    Int count = 0;
};

Pads pads_of(Op& op, Int rank) {
    const Shape list = numbers(op, has_argument(op, "pad") ? "pad" : "padding");
    op.require(list.count() % 2 == 0 && list.count() <= 2 * rank, "{} pads don't make pairs for rank {}", list.count(),
               rank);
    Pads pads{Shape(static_cast<std::size_t>(rank), 0), Shape(static_cast<std::size_t>(rank), 0), list.count() / 2};
    for (Int i = 0; i < pads.count; ++i) {
        pads.before[-1 - i] = list[2 * i];
        pads.after[-1 - i] = list[(2 * i) + 1];
    }
    return pads;
}

void constant_pad(Op& op) {
    const Tensor x = tensor(op, "self");
    const Pads pads = pads_of(op, x.rank());
    Cond only_crops = true;
    for (Int axis = -pads.count; axis < 0; ++axis) {
        const Dim cropped = -min(pads.before[axis], 0) - min(pads.after[axis], 0);
        op.require(cropped <= x.dims[axis], "axis {} is {}, too short to crop {}", axis, x.dims[axis], cropped);
        only_crops = only_crops && pads.before[axis] <= 0 && pads.after[axis] <= 0;
    }
    leave_out_overflow(op, "value", x.type);
    const Tensor value = has_argument(op, "value") ? cast(op, tensor(op, "value"), x.type) : scalar_tensor(x.type, 0);
    Tensor result = padded(op, x, pads.before, pads.after, value);
    // With nothing to add, it is a copy that keeps the order of the axes.
    List<Shape> options;
    Cond doubt = only_crops;
    for (const bool is_copy : {false, true}) {
        Tensor like(x.type, result.dims);
        like.layout = is_copy ? dense_in_order_of(op, x, result.dims) : image_layout(op, x, result.dims);
        if (op.proves(is_copy ? !only_crops : only_crops)) continue;
        const List<Shape> strides = possible_strides(op, like);
        if (strides.empty()) return give(op, 0, std::move(result), unknown_layout());
        options.append(strides);
        doubt = doubt || doubt_of(like);
    }
    Layout layout = x.layout ? layout_with(result.dims, std::move(options), doubt) : nullptr;
    give(op, 0, std::move(result), std::move(layout));
}

void pad_with_contents(Op& op, std::string_view mode) {
    const Tensor x = tensor(op, "self");
    const Pads pads = pads_of(op, x.rank());
    op.require(base_name(op) == "pad" ? pads.count >= 1 && pads.count <= 3 : pads.count == spatial_rank(op),
               "this padding can't be on {} axes", pads.count);
    require_images(op, x.dims, pads.count);
    leave_out_empty(op, x.dims.from(-pads.count - 1));
    const Shape dims = padded_shape(op, x.dims, pads.before, pads.after);
    for (Int axis = -pads.count; axis < 0; ++axis) {
        const Dim most = mode == "reflect" ? x.dims[axis] - 1 : x.dims[axis];
        for (const Dim pad : {pads.before[axis], pads.after[axis]}) {
            if (mode != "replicate")
                op.require(pad <= most, "a pad of {} is too long for axis {}, which is {}", pad, axis, x.dims[axis]);
            op.inexact("the rule doesn't cover such a crop", mode == "circular" ? pad < 0 : pad + x.dims[axis] <= 0);
        }
        op.inexact("only some kernels give an empty output", dims[axis] == 0);
    }
    give_shape(op, 0, dims, mode == "circular" ? nullptr : kept_format(op, x, dims, pads.count));
}

void pad(Op& op) {
    const std::string_view name = base_name(op);
    const std::string_view mode = name.starts_with("reflection")    ? "reflect"
                                  : name.starts_with("replication") ? "replicate"
                                                                    : op.text("mode", "constant");
    mode == "constant" ? constant_pad(op) : pad_with_contents(op, mode);
}

}  // namespace

void register_padding(Ops& ops) {
    ops.add(
           "pad constant_pad_nd reflection_pad1d reflection_pad2d reflection_pad3d replication_pad1d replication_pad2d "
           "replication_pad3d",
           pad)
        .pure();
}

}  // namespace shapeproof::core::aten

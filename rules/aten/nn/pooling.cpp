#include "rules/aten/families.h"
#include "rules/aten/nn/images.h"
#include "rules/shape/window.h"
#include "rules/tensor/reduce.h"

namespace shapeproof::core::aten {
namespace {

Dim pooled_size(Op& op, Dim length, const Window& window, bool rounds_up) {
    require_positive_steps(op, window);
    const Dim pad = window.pad_before;
    op.require(pad >= 0 && 2 * pad <= window.kernel, "the padding is {}, but must lie in 0..{}", pad,
               floor_div(window.kernel, 2));
    Dim size = rounds_up ? ceiled_positions(length, window) : floor_div(window.slack(length), window.stride) + 1;
    // The last window must not start in the padding.
    if (rounds_up && !op.proves(pad + window.stride <= window.span()))
        size = min(size, ceil_div(length + pad, window.stride));
    op.require(size >= 1, "a window of {} doesn't fit an axis of {}", window.span(), length + 2 * pad);
    return size;
}

Shape pooled(Op& op, const Shape& x) {
    const Int spatial = spatial_rank(op);
    require_images(op, x, spatial);
    op.require(has_elements(x.from(-spatial - 1)), "only the batch may be empty");
    const Shape kernel = per_axis(op, "kernel_size", spatial, {});
    const Shape strides = per_axis(op, "stride", spatial, kernel);
    const Shape pads = per_axis(op, "padding", spatial, {0});
    const Shape dilations = per_axis(op, "dilation", spatial, {1});
    op.require(number(op, "divisor_override", 1) != 0, "the divisor must not be 0");
    Shape result = x;
    for (Int i = -spatial; i < 0; ++i) {
        if (base_name(op) == "avg_pool3d")
            op.require(x[i] >= kernel[i], "the kernel is {}, longer than an axis of {}", kernel[i], x[i]);
        result[i] =
            pooled_size(op, x[i], {kernel[i], strides[i], dilations[i], pads[i], pads[i]}, flag(op, "ceil_mode"));
    }
    return result;
}

void give_pooled(Op& op, const Tensor& x, const Shape& dims) {
    const bool is_volume = spatial_rank(op) == 3;
    op.inexact("the kernel refuses some layouts of a volume without a batch", is_volume && x.rank() == 4 && x.layout);
    const Layout layout = is_volume ? row_major_if_all_are({x}) : kept_format(op, x, dims, spatial_rank(op));
    give_shape(op, 0, dims, layout);
    give(op, 1, Tensor(ElementType::i64, dims), layout);
}

void pool(Op& op) {
    const Tensor x = tensor(op, "self");
    give_pooled(op, x, pooled(op, x.shape()));
}

void pool_backward(Op& op) {
    const Shape x = shape(op, "self");
    const Shape forward = pooled(op, x);
    for (const char* name : {"grad_output", "indices"}) {
        if (has_argument(op, name))
            require_dims(op, shape(op, name), forward, "axis {} of the gradient and the indices must be {}, but is {}");
    }
    give_shape(op, 0, x, row_major_if_all_are(all_operands(op)));
}

void adaptive_pool(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int spatial = spatial_rank(op);
    const Shape sizes = require_sizes(op, per_axis(op, "output_size", spatial, {}));
    const bool is_average = base_name(op).find("avg") != std::string_view::npos;
    op.require(x.rank() >= spatial, "the input must have {} axes to pool, but has rank {}", spatial, x.rank());
    if (is_average && x.rank() != spatial + 1 && x.rank() != spatial + 2) {
        op.require(product(sizes) == 1, "only a pool to one element takes an input of rank {}", x.rank());
        op.inexact("only some pools to one element take an input of any rank", true);
    } else {
        require_images(op, x.dims, spatial);
    }
    leave_out_empty(op, joined(x.dims.from(x.rank() > spatial + 1 ? 1 : 0), sizes));
    give_pooled(op, x, joined(x.dims.slice(0, -spatial), sizes));
}

void adaptive_pool_backward(Op& op) {
    const Shape x = shape(op, "self");
    const Shape gradient = ranked_shape(op, "grad_output", x.count());
    require_images(op, x, 2);
    leave_out_empty(op, joined(x, gradient));
    require_dims(op, gradient.slice(0, -2), x.slice(0, -2), "axis {} of the gradient must be {}, but is {}");
    give_shape(op, 0, x, row_major_if_all_are(all_operands(op)));
}

}  // namespace

void register_pooling(Ops& ops) {
    ops.add(
           "max_pool1d max_pool2d max_pool3d max_pool1d_with_indices max_pool2d_with_indices max_pool3d_with_indices "
           "avg_pool1d avg_pool2d avg_pool3d",
           pool)
        .pure();
    ops.add("max_pool2d_with_indices_backward avg_pool2d_backward", pool_backward).pure();
    ops.add(
           "adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d _adaptive_avg_pool2d _adaptive_avg_pool3d "
           "adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d",
           adaptive_pool)
        .pure();
    ops.add("_adaptive_avg_pool2d_backward", adaptive_pool_backward).pure();
}

}  // namespace shapeproof::core::aten

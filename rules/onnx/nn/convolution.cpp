#include "rules/onnx/families.h"
#include "rules/onnx/nn/shapes.h"
#include "rules/onnx/nn/windows.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::onnx {
namespace {

List<Window> filter_windows(Op& op, const Shape& x, const Shape& filters, AutoPad padding) {
    op.require(x.count() == filters.count(), "the input and the filters must have the same rank, but have {} and {}",
               x.count(), filters.count());
    op.require(x.count() >= 2, "the input needs a batch axis and a channel axis");
    op.require_portable(x.count() >= 3, "the spec needs a spatial axis");
    op.require(padding == AutoPad::explicit_pads || !op.has("pads"), "auto_pad and pads exclude each other");
    const Shape kernel = filters.from(2);
    if (op.has("kernel_shape")) {
        op.require(same_dims(as_dims(op.integers("kernel_shape")), kernel), "kernel_shape must match the filters");
    }
    return windows_of(op, kernel, padding);
}

/// For the kernels that can't make a result out of padding alone. They do nothing if a dim of `work` is 0.
void require_image(Op& op, const Shape& x, const Shape& work) {
    op.require(has_elements(x.from(2)) || !has_elements(work), "the runtime fails on an empty spatial axis");
}

void conv(Op& op) {
    Shape y = conv_shape(op, op.shape(0), op.shape(1));
    require_bias(op, 2, y[1]);
    op.output(0, std::move(y));
}

void conv_transpose(Op& op) {
    Shape y = conv_transpose_shape(op, op.shape(0), op.shape(1));
    require_bias(op, 2, y[1]);
    op.output(0, std::move(y));
}

void deform_conv(Op& op) {
    const Shape& x = op.shape(0);
    const Shape& filters = op.shape(1);
    const List<Window> windows = filter_windows(op, x, filters, AutoPad::explicit_pads);
    const Dim offset_groups = op.integer("offset_group", 1);
    op.require(x[1] >= 1 && filters[0] >= 1, "there must be input and output channels, but there are {} and {}", x[1],
               filters[0]);
    require_grouped_channels(op, x[1], filters[0], filters[1], op.integer("group", 1));
    op.require(offset_groups >= 1 && floor_mod(x[1], offset_groups) == 0,
               "the {} channels must divide into {} offset groups", x[1], offset_groups);
    Shape y = {x[0], filters[0]};
    for (Int axis = 2; axis < x.count(); ++axis) {
        const Window& window = windows[axis - 2];
        require_positive_steps(op, window);
        op.require(window.pad_before >= 0 && window.pad_after >= 0, "pads must not be negative");
        y.push_back(truncated_positions(op, x[axis], window));
        op.require_portable(window.slack(x[axis]) >= 0, "the kernel must fit the padded input on axis {}", axis);
    }
    require_image(op, x, y);
    const Dim taps = offset_groups * product(filters.from(2));
    const auto per_position = [&](Dim channels) { return joined({x[0], channels}, y.from(2)); };
    op.require(same_dims(op.shape(2), per_position(taps * windows.count())),
               "the offsets must have the result's shape, with {} channels", taps * windows.count());
    require_bias(op, 3, filters[0]);
    if (op.has_input(4)) {
        op.require(same_dims(op.shape(4), per_position(taps)),
                   "the mask must have the result's shape, with {} channels", taps);
    }
    op.output(0, y);
}

// The runtime doesn't check the input and reads out of bounds, so the rule follows the spec.
void col2im(Op& op) {
    const Shape& x = op.shape(0, 3);
    const Dim axes = op.shape(1, 1)[0];
    op.require(axes >= 1 && axes == op.shape(2, 1)[0], "the image and the block must have the same, positive rank");
    const Shape image = op.elements(1);
    const Shape block = op.elements(2);
    const List<Window> windows = windows_of(op, block);
    Shape positions;
    for (Int axis = 0; axis < image.count(); ++axis) {
        require_positive_steps(op, windows[axis]);
        op.require(image[axis] >= 1, "the image's sizes must be positive, but one is {}", image[axis]);
        op.require(image.count() == 2 || !has_elements(x.slice(0, 2)) || windows[axis].span() <= image[axis],
                   "unless there are 2 axes, the runtime needs a block that spans {} to fit the unpadded {}",
                   windows[axis].span(), image[axis]);
        positions.push_back(fitting_positions(op, image[axis], windows[axis], axis + 2));
    }
    op.require(divides(product(block), x[1]), "axis 1 is {}, which is no multiple of the block's {} elements", x[1],
               product(block));
    op.require(same_product({x[2]}, positions), "there are {} columns for {} blocks", x[2], product(positions));
    op.output(0, joined({x[0], exact_div(x[1], product(block))}, image));
}

}  // namespace

void require_bias(Op& op, Int index, Dim channels) {
    if (!op.has_input(index)) return;
    const Dim biases = op.shape(index, 1)[0];
    op.require(biases == channels, "there are {} biases for {} output channels", biases, channels);
}

Shape conv_shape(Op& op, const Shape& x, const Shape& filters) {
    const AutoPad padding = auto_pad_of(op);
    const List<Window> windows = filter_windows(op, x, filters, padding);
    require_grouped_channels(op, x[1], filters[0], filters[1], op.integer("group", 1));
    Shape y = x;
    y[1] = filters[0];
    for (Int axis = 2; axis < x.count(); ++axis) {
        const Window& window = windows[axis - 2];
        require_positive_steps(op, window);
        if (padding == AutoPad::same) {
            op.require(window.dilation == 1, "the runtime has no SAME padding with dilation");
            op.require(x[axis] >= 1, "axis {} must not be empty", axis);
            y[axis] = ceil_div(x[axis], window.stride);
        } else {
            y[axis] = fitting_positions(op, x[axis], window, axis);
        }
    }
    if (windows.count() > 3) require_image(op, x, y);
    return y;
}

Shape conv_transpose_shape(Op& op, const Shape& x, const Shape& filters) {
    const AutoPad padding = auto_pad_of(op);
    const List<Window> windows = filter_windows(op, x, filters, padding);
    const Int axes = windows.count();
    const Dim groups = op.integer("group", 1);
    op.require(x[1] == filters[0], "the input has {} channels, but the filters take {}", x[1], filters[0]);
    op.require(groups >= 1 && floor_mod(x[1], groups) == 0, "the {} channels must divide into {} groups", x[1], groups);
    const Ints extra = op.integers("output_padding", Ints(windows.size(), 0));
    const Ints given = op.integers("output_shape", {});
    op.require(extra.count() == axes, "output_padding has {} entries for {} axes", extra.count(), axes);
    op.require(given.empty() || given.count() == axes || given.count() == x.count(),
               "output_shape has {} entries for {} axes", given.count(), axes);
    Shape y = x;
    y[1] = filters[1] * groups;
    for (Int axis = 2; axis < x.count(); ++axis) {
        const Window& window = windows[axis - 2];
        const Dim output_padding = extra[axis - 2];
        const Dim natural = transposed_length(x[axis], window, output_padding);
        op.require_portable(output_padding >= 0 && output_padding < max(window.stride, window.dilation),
                            "output_padding is {}, but must be below the stride or the dilation", output_padding);
        y[axis] = natural;
        if (!given.empty()) {
            y[axis] = given[axis - x.count()];
        } else if (padding == AutoPad::same) {
            y[axis] = x[axis] * window.stride + min(window.span() + output_padding - window.stride, 0);
            op.require_portable(output_padding == 0 && window.span() >= window.stride,
                                "runtimes differ on SAME padding with output_padding or a stride beyond the kernel");
        }
        op.require(y[axis] >= 1, "axis {} of the result must be positive, but is {}", axis, y[axis]);
    }
    if (axes != 2) require_image(op, x, joined(y, filters.from(2)));
    for (Int i = 0; axes == 2 && i < axes; ++i) {
        if (given.empty() && extra[i] == 0) continue;
        op.inexact("with output_shape or output_padding, the runtime may read past an empty spatial axis",
                   x[i + 2] == 0);
    }
    return y;
}

void register_convolutions(Registry& registry) {
    registry.add("ai.onnx", "Conv", 1, conv).pure();
    registry.add("ai.onnx", "ConvTranspose", 1, conv_transpose).pure();
    registry.add("ai.onnx", "DeformConv", 19, deform_conv).pure();
    registry.add("ai.onnx", "Col2Im", 18, col2im).pure();
}

}  // namespace shapeproof::core::onnx

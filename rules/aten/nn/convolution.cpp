#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/checks.h"
#include "rules/shape/window.h"

namespace shapeproof::core::aten {
namespace {

List<Window> windows_of(Op& op, const Shape& kernel) {
    const Int count = kernel.count();
    const Shape strides = per_axis(op, "stride", count, {1});
    const Shape dilations = per_axis(op, "dilation", count, {1});
    const bool is_worded = overload_of(op) == "padding";
    const Shape pads = is_worded ? Shape(kernel.size(), 0) : per_axis(op, "padding", count, {0});
    List<Window> windows;
    for (Int i = 0; i < count; ++i) {
        Window& window = windows.emplace_back(Window{kernel[i], strides[i], dilations[i], pads[i], pads[i]});
        require_positive_steps(op, window);
        op.require(pads[i] >= 0, "the padding must not be negative, but is {}", pads[i]);
        if (!is_worded || op.text("padding", "valid") != "same") continue;
        op.require(strides[i] == 1, "padding to the same size needs a stride of 1, but it is {}", strides[i]);
        window.pad_after = window.span() - 1;
    }
    return windows;
}

Dim transposed_size(Op& op, Dim length, const Window& window, Dim extra, Dim batch) {
    op.require(extra >= 0, "the output's padding must not be negative, but is {}", extra);
    op.inexact("only some kernels take an output padding as large as the stride", extra >= window.stride);
    const Dim size = transposed_length(length, window, extra);
    op.require(size >= 0, "the output would have a size of {}", size);
    op.inexact("only some kernels give an empty output", size == 0 && batch != 0);
    return size;
}

/// For an input with a batch axis.
Shape convolved(Op& op, const Shape& x, const Shape& filters, bool is_transposed) {
    op.require(x.count() >= 3 && x.count() <= 5 && filters.count() == x.count(),
               "an input of rank {} doesn't suit filters of rank {}", x.count(), filters.count());
    leave_out_empty(op, filters);
    const Dim groups = number(op, "groups", 1);
    require_grouped_channels(op, is_transposed ? filters[1] * groups : x[1], filters[0], filters[1], groups);
    if (is_transposed)
        op.require(x[1] == filters[0], "the input has {} channels, but the filters take {}", x[1], filters[0]);
    op.require(x[0] == 0 || has_elements(x.from(2)), "only the batch may be empty");
    Shape result{x[0], is_transposed ? filters[1] * groups : filters[0]};
    if (has_argument(op, "bias"))
        require_dims(op, shape(op, "bias"), {result[1]}, "axis {} of the bias must be {}, but is {}");
    const List<Window> windows = windows_of(op, filters.from(2));
    const Shape extra = per_axis(op, "output_padding", windows.count(), {0});
    for (Int i = 0; i < windows.count(); ++i) {
        op.inexact("PyTorch may refuse an output padding that it has no use for", !is_transposed && extra[i] != 0);
        result.push_back(is_transposed ? transposed_size(op, x[i + 2], windows[i], extra[i], x[0])
                                       : fitting_positions(op, x[i + 2], windows[i], i + 2));
    }
    return result;
}

Layout convolved_layout(Op& op, const Tensor& x, const Tensor& filters, const Shape& dims) {
    if (dims.count() == 3) return row_major_if_all_are({filters});
    const ImageFormat a = image_format(op, x);
    const ImageFormat b = image_format(op, filters);
    const auto is_sure = [](const ImageFormat& format) {
        return format.has_channels_last ? !format.doubt : Cond(false);
    };
    ImageFormat format{a.has_channels_last || b.has_channels_last, (a.doubt || b.doubt) && !is_sure(a) && !is_sure(b)};
    // Only some kernels for volumes keep the channels last.
    if (dims.count() == 5 && format.has_channels_last) format.doubt = true;
    return layout_in(format, dims);
}

void convolution(Op& op) {
    const Tensor x = tensor(op, "input");
    const Tensor filters = tensor(op, "weight");
    const std::string_view name = base_name(op);
    const bool is_transposed = name.starts_with("conv_transpose") || flag(op, "transposed");
    if (name.ends_with('d')) {
        const Int rank = name[name.size() - 2] - '0' + 2;
        op.require(x.rank() == rank || x.rank() == rank - 1, "the input must have rank {} or one less, but has rank {}",
                   rank, x.rank());
        if (x.rank() < rank) {
            return give_shape(op, 0, convolved(op, joined({1}, x.dims), filters.shape(), is_transposed).from(1),
                              row_major_if_all_are({x, filters}));
        }
    }
    const Shape dims = convolved(op, x.shape(), filters.shape(), is_transposed);
    give_shape(op, 0, dims, convolved_layout(op, x, filters, dims));
}

void convolution_backward(Op& op) {
    const Shape x = shape(op, "input");
    const Shape filters = shape(op, "weight");
    leave_out_empty(op, x);
    const Shape forward = convolved(op, x, filters, flag(op, "transposed"));
    require_dims(op, shape(op, "grad_output"), forward, "axis {} of the gradient must be {}, but is {}");
    const List<Shape> gradients{x, filters, {forward[1]}};
    const Ints wanted = fixed_list(op, "output_mask");
    for (Int i = 0; i < gradients.count(); ++i) {
        if (wanted[i] != 0) give_shape(op, i, gradients[i], row_major_if_all_are(all_operands(op)));
    }
}

/// The number of blocks of `im2col` in an image of that size.
Dim block_count(Op& op, const Shape& image, const Shape& kernel) {
    const List<Window> windows = windows_of(op, kernel);
    return fitting_positions(op, image[0], windows[0], -2) * fitting_positions(op, image[1], windows[1], -1);
}

void im2col(Op& op) {
    const Shape x = shape(op, "self");
    op.require(x.count() == 3 || x.count() == 4, "the input must have rank 3 or 4, but has rank {}", x.count());
    op.require(has_elements(x.from(-3)), "only the batch may be empty");
    const Shape kernel = per_axis(op, "kernel_size", 2, {});
    give_shape(op, 0, joined(x.slice(0, -3), {x[-3] * product(kernel), block_count(op, x.from(-2), kernel)}));
}

void col2im(Op& op) {
    const Shape x = shape(op, "self");
    op.require(x.count() == 2 || x.count() == 3, "the input must have rank 2 or 3, but has rank {}", x.count());
    const Shape kernel = per_axis(op, "kernel_size", 2, {});
    const Shape image = require_sizes(op, per_axis(op, "output_size", 2, {}));
    const Dim blocks = block_count(op, image, kernel);
    op.require(x[-2] >= 1 && divides(product(kernel), x[-2]), "the {} rows must divide into kernels of {}", x[-2],
               product(kernel));
    op.require(x[-1] == blocks, "the image has {} blocks, but the input has {}", blocks, x[-1]);
    give_shape(op, 0, joined(joined(x.slice(0, -2), {exact_div(x[-2], product(kernel))}), image));
}

}  // namespace

void register_convolution(Ops& ops) {
    ops.add(
           "convolution _convolution conv1d conv2d conv3d conv1d.padding conv2d.padding conv3d.padding "
           "conv_transpose1d "
           "conv_transpose2d.input conv_transpose3d.input",
           convolution)
        .pure();
    ops.add("convolution_backward", convolution_backward).pure();
    ops.add("im2col", im2col).pure();
    ops.add("col2im", col2im).pure();
}

}  // namespace shapeproof::core::aten

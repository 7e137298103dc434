#include "rules/paddle/families.h"
#include "rules/paddle/nn/image.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

struct Convolution {
    Image image;
    Shape filter;
    List<Window> windows;
    Int groups = 1;
    /// The kernel returns zeros at once.
    Cond idle;
};

Convolution convolution_of(Op& op, bool last) {
    const Shape& x = op.shape(0);
    op.require(x.count() == 4 || x.count() == 5, "the input must have rank 4 or 5, but has rank {}", x.count());
    const Shape& filter = op.shape(1, x.count());
    const Image image = Image::of(x, last);
    const Ints dilations = op.integers("dilations", Ints(image.lengths.size(), 1));
    op.require(dilations.count() >= image.lengths.count(), "there must be {} dilations, not {}", image.lengths.count(),
               dilations.count());
    return {image, filter, padded_windows(op, image.lengths, filter.from(2), dilations), op.integer("groups", 1),
            is_empty(x) || is_empty(filter)};
}

/// The kernels work with channels first, and can't turn an empty result back.
void require_transposable(Op& op, const Image& image, Int index, Dim length, Cond idle) {
    if (!image.channels_last) return;
    op.require(idle || length >= 1, "with channels last the result can't be empty, but axis {} is 0",
               image.axis(index));
}

void conv(Op& op) {
    auto [image, filter, windows, groups, idle] = convolution_of(op, channels_last(op));
    for (const Int dilation : op.integers("dilations", {})) {
        op.require(dilation >= 1, "the dilation must be positive, but is {}", dilation);
    }
    require_grouped_channels(op, image.channels, filter[0], filter[1], groups);
    op.require(filter[0] >= 1, "there must be a filter");
    const bool same = op.text("padding_algorithm", "EXPLICIT") == "SAME";
    for (Int i = 0; i < windows.count(); ++i) {
        Dim& length = image.lengths[i];
        length = same && op.proves(!idle) ? ceil_div(length, windows[i].stride)
                                          : window_positions(op, length, windows[i], image.axis(i));
        require_transposable(op, image, i, length, idle);
    }
    image.channels = select(image.channels == 0, 0, filter[0]);
    op.output(0, image.shape());
}

void conv_transpose(Op& op) {
    // Even with three axes, only this name puts the channels last.
    auto [image, filter, windows, groups, idle] = convolution_of(op, op.text("data_format", "NCHW") == "NHWC");
    const Shape wanted = op.has_input(2) || op.has("output_size") ? int_list(op, 2, "output_size") : Shape();
    const Ints extra = op.integers("output_padding", {});
    const Int count = windows.count();
    op.require(wanted.empty() || wanted.count() == count, "the output size must have {} entries, not {}", count,
               wanted.count());
    op.require(extra.empty() || extra.count() == count, "there must be {} output paddings, not {}", count,
               extra.count());
    op.require(image.channels == filter[0], "the input has {} channels, but the filters take {}", image.channels,
               filter[0]);
    op.require(groups >= 1, "the number of groups must be positive, but is {}", groups);
    op.require(floor_mod(image.channels, groups) == 0, "the {} channels must divide into {} groups", image.channels,
               groups);
    for (Int i = 0; i < count; ++i) {
        const Window& window = windows[i];
        const Dim least = transposed_length(image.lengths[i], window);
        Dim length = least;
        if (!wanted.empty()) {
            length = wanted[i];
            op.require(least <= length && (length < least + window.stride || is_empty(op.shape(0))),
                       "the output size on axis {} must be from {} to {}, but is {}", image.axis(i), least,
                       least + window.stride - 1, length);
        } else if (!extra.empty()) {
            const Dim padding = extra[i];
            op.require(padding >= 0 && (padding < window.stride || (idle && padding < window.dilation)),
                       "the output padding must be from 0 to {}, but is {}", window.stride - 1, padding);
            length += padding;
        }
        op.require(length >= 0, "the padding must leave a result, but axis {} would be {}", image.axis(i), length);
        require_transposable(op, image, i, length, idle);
        image.lengths[i] = length;
    }
    image.channels = filter[1] * groups;
    op.output(0, image.shape());
}

/// The kernel takes the batch in steps: 64 images or all if it can, else `im2col_step`.
void require_whole_steps(Op& op, Dim batch) {
    constexpr Int preferred = 64;
    const Int step = op.integer("im2col_step", preferred);
    op.require(step >= 1, "im2col_step must be positive, but is {}", step);
    const Cond one_step = batch <= min(step, preferred);
    const Cond preferred_steps = batch <= step && floor_mod(batch, preferred) == 0;
    op.require(one_step || preferred_steps || floor_mod(batch, step) == 0,
               "the batch of {} must be a multiple of im2col_step, which is {}", batch, step);
}

void deformable_conv(Op& op) {
    const Shape& x = op.shape(0, 4);
    const Shape& filter = op.shape(2, 4);
    const Ints strides = sized_attribute(op, "strides", 2, {1, 1}, "there must be {} strides, not {}");
    const Ints paddings = sized_attribute(op, "paddings", 2, {0, 0}, "there must be {} paddings, not {}");
    const Ints dilations = sized_attribute(op, "dilations", 2, {1, 1}, "there must be {} dilations, not {}");
    const Int deformable_groups = op.integer("deformable_groups", 1);
    require_grouped_channels(op, x[1], filter[0], filter[1], op.integer("groups", 1));
    op.require(deformable_groups >= 1, "the number of deformable groups must be positive, but is {}",
               deformable_groups);
    op.require(floor_mod(filter[0], deformable_groups) == 0, "the {} filters must divide into {} deformable groups",
               filter[0], deformable_groups);
    op.require(floor_mod(x[1], deformable_groups) == 0, "the {} channels must divide into {} deformable groups", x[1],
               deformable_groups);
    require_whole_steps(op, x[0]);
    Shape result = {x[0], filter[0]};
    for (Int i = 0; i < 2; ++i) {
        const Window window{filter[i + 2], strides[i], dilations[i], paddings[i], paddings[i]};
        require_positive_steps(op, window);
        result.push_back(positive_positions(op, x[i + 2], window, i + 2));
    }
    const Dim points = deformable_groups * filter[2] * filter[3];
    require_dims(op, op.shape(1), {x[0], 2 * points, result[2], result[3]},
                 "axis {} of the offsets must be {}, but is {}");
    if (op.has_input(3)) {
        require_dims(op, op.shape(3), {x[0], points, result[2], result[3]},
                     "axis {} of the mask must be {}, but is {}");
    }
    op.output(0, result);
}

}  // namespace

void register_convolution(Registry& registry) {
    add_ops(registry, {"conv2d", "conv3d", "depthwise_conv2d"}, conv).pure();
    add_ops(registry, {"conv2d_transpose", "conv3d_transpose", "depthwise_conv2d_transpose"}, conv_transpose).pure();
    add_ops(registry, {"deformable_conv"}, deformable_conv).pure();
}

}  // namespace shapeproof::core::paddle

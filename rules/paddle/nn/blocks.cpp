#include "rules/paddle/families.h"
#include "rules/paddle/nn/image.h"
#include "rules/paddle/operands.h"

namespace shapeproof::core::paddle {
namespace {

/// The windows of `fold` and `unfold`, whose paddings are top, left, bottom, right.
List<Window> block_windows(Op& op) {
    const Ints kernel = sized_attribute(op, "kernel_sizes", 2, {}, "there must be {} kernel sizes, not {}");
    const Ints strides = sized_attribute(op, "strides", 2, {1, 1}, "there must be {} strides, not {}");
    const Ints paddings = sized_attribute(op, "paddings", 4, {0, 0, 0, 0}, "there must be {} paddings, not {}");
    const Ints dilations = sized_attribute(op, "dilations", 2, {1, 1}, "there must be {} dilations, not {}");
    List<Window> windows;
    for (Int i = 0; i < 2; ++i) {
        windows.push_back({kernel[i], strides[i], dilations[i], paddings[i], paddings[i + 2]});
        require_positive_steps(op, windows.back());
    }
    return windows;
}

void unfold(Op& op) {
    const Shape& x = op.shape(0, 4);
    const List<Window> windows = block_windows(op);
    const Dim rows = positive_positions(op, x[2], windows[0], 2);
    const Dim columns = positive_positions(op, x[3], windows[1], 3);
    op.output(0, {x[0], x[1] * windows[0].kernel * windows[1].kernel, rows * columns});
}

void fold(Op& op) {
    const Shape& x = op.shape(0, 3);
    const Ints sizes = sized_attribute(op, "output_sizes", 2, {}, "there must be {} output sizes, not {}");
    const List<Window> windows = block_windows(op);
    Dim blocks = 1;
    for (Int i = 0; i < 2; ++i) {
        op.require(sizes[i] >= 1, "an output size must be positive, but one is {}", sizes[i]);
        // The shape check takes the first padding twice; the kernel then counts again with both.
        Window symmetric = windows[i];
        symmetric.pad_after = symmetric.pad_before;
        const Dim count = positive_positions(op, sizes[i], symmetric, i + 2);
        const Dim recount = truncated_positions(op, sizes[i], windows[i]);
        op.require(x[0] == 0 || recount == count,
                   "uneven paddings must not change the number of blocks, but on axis {} it goes from {} to {}", i + 2,
                   count, recount);
        blocks *= count;
    }
    const Dim area = windows[0].kernel * windows[1].kernel;
    op.require(x[2] == blocks, "the output has {} blocks, but the input has {}", blocks, x[2]);
    op.require(floor_mod(x[1], area) == 0, "axis 1 is {}, which must be a multiple of the kernel's area, {}", x[1],
               area);
    op.require(x[0] == 0 || x[1] >= 1, "there must be a channel");
    op.output(0, {x[0], floor_div(x[1], area), sizes[0], sizes[1]});
}

Image planar_image(Op& op) { return Image::of(op.shape(0, 4), is_nhwc(op)); }

Dim positive_factor(Op& op, std::string_view name) {
    const Int factor = op.integer(name);
    op.require(factor >= 1, "the factor or number of groups must be positive, but is {}", factor);
    return factor;
}

Dim channels_per_group(Op& op, Dim channels, Dim groups) {
    op.require(floor_mod(channels, groups) == 0, "the {} channels must be a multiple of {}", channels, groups);
    return floor_div(channels, groups);
}

void pixel_shuffle(Op& op) {
    Image image = planar_image(op);
    const Dim factor = positive_factor(op, "upscale_factor");
    image.channels = channels_per_group(op, image.channels, factor * factor);
    for (Dim& length : image.lengths) length *= factor;
    op.output(0, image.shape());
}

void pixel_unshuffle(Op& op) {
    Image image = planar_image(op);
    const Dim factor = positive_factor(op, "downscale_factor");
    image.channels *= factor * factor;
    for (Dim& length : image.lengths) {
        op.require(floor_mod(length, factor) == 0, "the length {} must be a multiple of {}", length, factor);
        length = floor_div(length, factor);
    }
    op.output(0, image.shape());
}

void channel_shuffle(Op& op) {
    const Image image = planar_image(op);
    static_cast<void>(channels_per_group(op, image.channels, positive_factor(op, "groups")));
    op.output(0, op.shape(0));
}

void temporal_shift(Op& op) {
    const Shape& x = op.shape(0, 4);
    const Dim segments = positive_factor(op, "seg_num");
    const double ratio = op.real("shift_ratio", 0.25);
    op.require(ratio > 0 && ratio < 0.5, "the shift ratio must lie between 0 and 0.5");
    op.require(floor_mod(x[0], segments) == 0, "axis 0 is {}, which must be a multiple of the {} segments", x[0],
               segments);
    op.output(0, x);
}

void maxout(Op& op) {
    const Int axis = op.integer("axis", 1);
    const Int groups = op.integer("groups");
    op.require(axis == 1 || axis == 3 || axis == -1, "the axis must be 1, 3 or -1, but is {}", axis);
    op.require(groups >= 2, "there must be 2 groups at least, not {}", groups);
    Shape x = op.shape(0, 4);
    x[axis] = channels_per_group(op, x[axis], groups);
    op.output(0, x);
}

}  // namespace

void register_blocks(Registry& registry) {
    add_ops(registry, {"fold"}, fold).pure();
    add_ops(registry, {"unfold"}, unfold).pure();
    add_ops(registry, {"pixel_shuffle"}, pixel_shuffle).pure();
    add_ops(registry, {"pixel_unshuffle"}, pixel_unshuffle).pure();
    add_ops(registry, {"channel_shuffle"}, channel_shuffle).pure();
    add_ops(registry, {"temporal_shift"}, temporal_shift).pure();
    add_ops(registry, {"maxout"}, maxout).pure();
}

}  // namespace shapeproof::core::paddle

#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

void unpool(Op& op) {
    const Int axes = op.type() == "unpool" ? 2 : 3;
    const Shape& x = op.shape(0, axes + 2);
    require_operand(op, 1, x);
    const Shape lengths = int_list(op, 2, "output_size");
    op.require(lengths.count() >= axes, "there must be {} output sizes, not {}", axes, lengths.count());
    const Shape image = require_sizes(op, lengths.slice(0, axes));
    op.require_within(op.input(1), 0, product(image) - 1, "the indices must be from {} to {}, but one is {}");
    op.output(0, joined(x.slice(0, 2), image));
}

void fractional_max_pool(Op& op) {
    const Int axes = op.type() == "fractional_max_pool2d" ? 2 : 3;
    const Shape& x = op.shape(0, axes + 2);
    const Ints lengths = sized_attribute(op, "output_size", axes, {}, "there must be {} output sizes, not {}");
    const Ints kernel = op.integers("kernel_size", Ints(lengths.size(), 0));
    for (Int i = 0; i < axes; ++i) {
        const Dim least = Dim(lengths[i]) - 1 + kernel[i];
        op.require(lengths[i] >= 0 && x[i + 2] >= least, "for {} windows axis {} must be {} at least, but is {}",
                   lengths[i], i + 2, least, x[i + 2]);
    }
    const Shape result = joined(x.slice(0, 2), as_dims(lengths));
    op.output(0, data_tensor(op.input(0).type, result));
    op.output(1, data_tensor(ElementType::i32, result));
}

void position_sensitive_pool(Op& op) {
    const Dim channels = op.integer("output_channels", 1);
    Shape result = results_of(op, "roi_pool", {0, 1, 2})[0].shape();
    const Dim needed = channels * result[2] * result[3];
    op.require(channels >= 2, "there must be 2 output channels at least, not {}", channels);
    op.require(result[1] == needed, "the input must have {} channels, but has {}", needed, result[1]);
    result[1] = channels;
    op.output(0, result);
}

void local_response_norm(Op& op) {
    const Int size = op.integer("n", 5);
    op.require(size >= 1 && size % 2 == 1, "the window must be odd and positive, but is {}", size);
    op.output(0, op.shape(0, 4));
    op.output(1, op.shape(0));
}

void shuffle_channel(Op& op) {
    const Shape& x = op.shape(0, 4);
    const Dim groups = op.integer("group", 1);
    op.require(groups >= 1 && divides(groups, x[1]), "the {} channels must divide into {} groups", x[1], groups);
    op.output(0, x);
}

void antialiased_resize(Op& op) { follow(op, "bilinear_interp"); }

void box_clip(Op& op) {
    const Shape& boxes = op.shape(0);
    op.require(boxes.empty() ? Cond(false) : boxes[-1] == 4, "a box must have 4 coordinates");
    require_operand(op, 1, {op.shape(1, 2)[0], 3});
    require_offsets(op, 0, "the boxes must carry level-of-detail offsets, with a sequence for each image");
    op.output(0, boxes);
}

void bipartite_match(Op& op) {
    const Shape result = {1, op.shape(0, 2)[1]};
    op.take_for_granted("the distances of bipartite_match carry no level-of-detail offsets");
    op.output(0, result, ElementType::i32);
    op.output(1, result);
}

void yolo_box_head(Op& op) { op.output(0, op.shape(0)); }

void yolo_box_post(Op& op) {
    const Shape& sizes = op.shape(3);
    require_rank_at_least(op, sizes.count(), 1);
    op.output(0, data_tensor(ElementType::f32, {op.symbols().data_dependent(0, int_max), 6}));
    op.output(1, data_tensor(ElementType::i32, {sizes[0]}));
}

void read_file(Op& op) {
    op.take_for_granted("the file of read_file can be read");
    op.output(0, data_tensor(ElementType::u8, {op.symbols().data_dependent(0, int_max)}));
}

void decode_jpeg(Op& op) {
    const std::string_view mode =
        choice(op, "mode", {"unchanged", "gray", "rgb"}, "the mode must be unchanged, gray or rgb");
    NewSymbols& symbols = op.symbols();
    const Dim channels = mode == "unchanged" ? symbols.data_dependent(1, 3) : Dim(mode == "gray" ? 1 : 3);
    op.output(0, {channels, symbols.data_dependent(1, int_max), symbols.data_dependent(1, int_max)});
}

}  // namespace

void register_vision(Registry& registry) {
    add_ops(registry, {"unpool", "unpool3d"}, unless_empty<unpool>).pure();
    add_ops(registry, {"fractional_max_pool2d", "fractional_max_pool3d"}, unless_empty<fractional_max_pool>);
    add_ops(registry, {"psroi_pool"}, unless_empty<position_sensitive_pool>).pure();
    add_ops(registry, {"lrn"}, unless_empty<local_response_norm>).pure();
    add_ops(registry, {"shuffle_channel"}, unless_empty<shuffle_channel>).pure();
    add_ops(registry, {"interp_antialias"}, unless_empty<antialiased_resize>).pure();
    add_ops(registry, {"box_clip"}, unless_empty<box_clip>).pure();
    add_ops(registry, {"bipartite_match"}, unless_empty<bipartite_match>).pure();
    add_ops(registry, {"yolo_box_head"}, off_cpu<yolo_box_head>).pure();
    add_ops(registry, {"yolo_box_post"}, off_cpu<yolo_box_post>).pure();
    add_ops(registry, {"read_file"}, read_file);
    add_ops(registry, {"decode_jpeg"}, off_cpu<decode_jpeg>).pure();
}

}  // namespace shapeproof::core::paddle

#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"
#include "rules/tensor/reduce.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core::paddle {
namespace {

Dim box_count(Op& op, Int index) {
    const Shape& boxes = op.shape(index, 2);
    op.require(boxes[1] == 4, "a box must have 4 coordinates, not {}", boxes[1]);
    return boxes[0];
}

/// Operand `index` says how many of the boxes belong to each image. Returns the number of images.
Dim counted_images(Op& op, Int index, Dim boxes, Cond idle = false) {
    if (!op.has_input(index)) op.give_up("without the counts of boxes, the op needs a level-of-detail tensor");
    const Dim images = op.shape(index, 1)[0];
    const Tensor& counts = op.input(index);
    if (counts.elements) {
        op.require(idle || sum(*counts.elements) == boxes, "the images' counts of boxes add up to {}, but there are {}",
                   sum(*counts.elements), boxes);
    } else {
        op.require_of_contents(counts, "the images' counts of boxes must add up to the number of boxes");
    }
    return images;
}

/// A limit that is not positive is no limit.
Dim at_most(Dim count, Int limit) { return limit > 0 ? min(count, limit) : count; }

void roi_pooling(Op& op) {
    const Shape& x = op.shape(0, 4);
    const Dim boxes = box_count(op, 1);
    const Dim height = op.integer("pooled_height", 1);
    const Dim width = op.integer("pooled_width", 1);
    op.require(height >= 1 && width >= 1, "the pooled size must be positive, but is {} by {}", height, width);
    op.require(op.real("spatial_scale", 1) > 0, "the spatial scale must be positive");
    const Cond idle = boxes == 0 || is_empty(x);
    const Dim images = counted_images(op, 2, boxes, idle);
    op.require(idle || images == x[0], "there are {} images, but counts of boxes for {}", x[0], images);
    op.output(0, {boxes, x[1], height, width});
    op.output(1, {boxes, x[1], height, width}, ElementType::i64);
}

void generate_proposals(Op& op) {
    const Shape& scores = op.shape(0, 4);
    if (op.branch(is_empty(scores))) {
        op.output(0, {0, 4});
        op.output(1, {0, 1});
        op.output(2, Shape(), ElementType::i64);
        return;
    }
    const Dim images = scores[0];
    const Dim anchors = product(scores.from(1));
    require_dims(op, op.shape(1), {images, 4 * scores[1], scores[2], scores[3]},
                 "axis {} of the deltas must be {}, but is {}");
    const Shape& sizes = op.shape(2, 2);
    op.require(sizes[0] >= images && sizes[1] >= 2,
               "each of {} images needs a height and a width, but the sizes are {} by {}", images, sizes[0], sizes[1]);
    for (const Int index : {3, 4}) {
        op.require(same_product(op.shape(index), joined(scores.from(1), {4})),
                   "input {} must have 4 numbers for each of {} anchors, but has {}", index, anchors,
                   product(op.shape(index)));
    }
    Dim kept = at_most(anchors, op.integer("pre_nms_top_n", 0));
    if (op.real("nms_thresh", 0) > 0) kept = at_most(kept, op.integer("post_nms_top_n", 0));
    // An image with no proposal left gets one box of zeros.
    const Dim proposals = op.symbols().data_dependent(images, images * kept);
    op.output(0, {proposals, 4});
    op.output(1, {proposals, 1});
    op.output(2, images.is(1) ? integer_tensor(ElementType::i32, {proposals}) : Tensor(ElementType::i32, {images}));
}

void distribute_fpn_proposals(Op& op) {
    const Dim boxes = box_count(op, 0);
    const Dim levels = Dim(op.integer("max_level")) - op.integer("min_level") + 1;
    op.require(levels >= 1, "the greatest level can't be below the least");
    const Int level_count = op.constant(levels);
    if (level_count > limits::tracked_integers) op.give_up("there are too many levels");
    const Dim images = counted_images(op, 1, boxes);
    op.require(boxes != 1 || images <= 1, "the kernel counts a single box once for each of the {} images", images);
    List<Tensor> level_boxes;
    List<Tensor> level_counts;
    Dim left = boxes;
    for (Int level = 1; level <= level_count; ++level) {
        const Dim count = level == level_count ? left : op.symbols().data_dependent(0, left);
        left -= count;
        level_boxes.emplace_back(op.input(0).type, Shape{count, 4});
        level_counts.push_back(images.is(1) ? integer_tensor(ElementType::i32, {count})
                                            : Tensor(ElementType::i32, {images}));
    }
    op.output(0, listed_sequence(std::move(level_boxes)));
    op.output(1, listed_sequence(std::move(level_counts)));
    op.output(2, positions_tensor(ElementType::i32, {boxes, 1}, boxes));
}

void nms(Op& op) {
    const Dim boxes = box_count(op, 0);
    op.output(0, positions_tensor(ElementType::i64, {op.symbols().data_dependent(min(boxes, 1), boxes)}, boxes));
}

/// A detection is a class, a score and a box.
void output_detections(Op& op, Dim images, Dim candidates, Dim coordinates) {
    const Int keep = op.integer("keep_top_k", -1);
    const Dim count = op.symbols().data_dependent(0, keep >= 0 ? min(candidates, images * keep) : candidates);
    op.output(0, {count, coordinates + 2});
    op.output(1, {count, 1}, ElementType::i32);
    op.output(2, images.is(1) ? integer_tensor(ElementType::i32, {count}) : Tensor(ElementType::i32, {images}));
}

/// Boxes are `[images, boxes, coordinates]` and scores `[images, classes, boxes]`.
void suppress_by_class(Op& op) {
    const Shape& boxes = op.shape(0, 3);
    const Shape& scores = op.shape(1, 3);
    const Dim coordinates = boxes[2];
    const Cond polygon = coordinates == 8 || coordinates == 16 || coordinates == 24 || coordinates == 32;
    op.require(coordinates == 4 || (op.type() != "matrix_nms" && polygon), "a box can't have {} coordinates",
               coordinates);
    require_dims(op, scores, {boxes[0], scores[1], boxes[1]}, "axis {} of the scores must be {}, but is {}");
    output_detections(op, boxes[0], product(scores), coordinates);
}

void multiclass_nms(Op& op) {
    if (op.shape(1).count() != 2) return suppress_by_class(op);
    // The boxes of all images in one list, with a box for each class.
    const Shape& scores = op.shape(1);
    require_dims(op, op.shape(0), {scores[0], scores[1], 4}, "axis {} of the boxes must be {}, but is {}");
    output_detections(op, counted_images(op, 2, scores[0]), product(scores), 4);
}

}  // namespace

void register_proposals(Registry& registry) {
    add_ops(registry, {"roi_align", "roi_pool"}, roi_pooling).pure();
    add_ops(registry, {"generate_proposals"}, generate_proposals).pure();
    add_ops(registry, {"distribute_fpn_proposals"}, distribute_fpn_proposals).pure();
    add_ops(registry, {"nms"}, nms).pure();
    add_ops(registry, {"multiclass_nms3"}, multiclass_nms).pure();
    add_ops(registry, {"matrix_nms"}, suppress_by_class).pure();
}

}  // namespace shapeproof::core::paddle

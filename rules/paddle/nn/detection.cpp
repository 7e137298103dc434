#include <algorithm>
#include <cmath>

#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

constexpr Int box_and_objectness = 5;

Int anchor_count(Op& op) {
    const Int sides = op.integers("anchors").count();
    op.require(sides >= 2 && sides % 2 == 0, "the anchors must be pairs of width and height, but there are {} numbers",
               sides);
    return sides / 2;
}

/// Requires that the head has, for each anchor, a score for each class and `others` more channels.
Dim head_classes(Op& op, Int anchors, Int others) {
    const Dim classes = op.integer("class_num", 1);
    const Dim channels = op.shape(0, 4)[1];
    op.require(classes >= 1, "the number of classes must be positive, but is {}", classes);
    op.require(channels == anchors * (classes + others), "{} anchors and {} classes need {} channels, but there are {}",
               anchors, classes, anchors * (classes + others), channels);
    return classes;
}

void yolo_box(Op& op) {
    const Int anchors = anchor_count(op);
    const Dim classes = head_classes(op, anchors, box_and_objectness + (op.flag("iou_aware") ? 1 : 0));
    const Shape& x = op.shape(0);
    const double factor = op.real("iou_aware_factor", 0);
    op.require(!op.flag("iou_aware") || (factor >= 0 && factor <= 1), "iou_aware_factor must be from 0 to 1");
    require_dims(op, op.shape(1), {x[0], 2}, "axis {} of the image sizes must be {}, but is {}");
    const Dim boxes = anchors * x[2] * x[3];
    op.output(0, {x[0], boxes, 4});
    op.output(1, {x[0], boxes, classes});
}

void yolo_loss(Op& op) {
    const Int anchors = anchor_count(op);
    const Ints mask = op.integers("anchor_mask");
    for (const Int anchor : mask) {
        op.require(anchor >= 0 && anchor < anchors, "the anchor mask must be from 0 to {}, but has {}", anchors - 1,
                   anchor);
    }
    static_cast<void>(head_classes(op, mask.count(), box_and_objectness));
    const Shape& x = op.shape(0);
    op.require(x[2] == x[3], "the feature map must be square, but is {} by {}", x[2], x[3]);
    const Shape& boxes = op.shape(1, 3);
    const Shape each_box = {x[0], boxes[1]};
    require_dims(op, boxes, {x[0], boxes[1], 4}, "axis {} of the boxes must be {}, but is {}");
    require_dims(op, op.shape(2), each_box, "axis {} of the labels must be {}, but is {}");
    if (op.has_input(3)) require_dims(op, op.shape(3), each_box, "axis {} of the scores must be {}, but is {}");
    op.require(x[2] >= 1 || is_empty(each_box), "the feature map needs a cell for the boxes to fall in");
    op.output(0, {x[0]});
    op.output(1, {x[0], mask.count(), x[2], x[3]});
    op.output(2, each_box, ElementType::i32);
}

/// The ratio 1 comes first; one that is already there, to within 1e-6, is dropped with its flip.
Int aspect_ratio_count(Op& op) {
    const List<double> given = op.reals("aspect_ratios");
    if (given.count() > limits::tracked_integers) op.give_up("there are too many aspect ratios");
    List<float> ratios = {1};
    for (const double exact : given) {
        const auto ratio = static_cast<float>(exact);
        if (std::ranges::any_of(ratios, [&](float known) { return std::fabs(known - ratio) < 1e-6F; })) continue;
        ratios.push_back(ratio);
        if (op.flag("flip", true)) ratios.push_back(1 / ratio);
    }
    return ratios.count();
}

void prior_box(Op& op) {
    const Shape& features = op.shape(0, 4);
    static_cast<void>(op.shape(1, 4));
    const List<double> least = op.reals("min_sizes");
    const List<double> greatest = op.reals("max_sizes");
    op.require(greatest.empty() || greatest.count() == least.count(), "there are {} least sizes, but {} greatest",
               least.count(), greatest.count());
    for (Int i = 0; i < greatest.count(); ++i)
        op.require(greatest[i] > least[i], "greatest size {} must be above the least", i);
    const Int variances = op.reals("variances").count();
    op.require(variances == 4, "there must be 4 variances, not {}", variances);
    const Shape boxes = {features[2], features[3], Dim(aspect_ratio_count(op)) * least.count() + greatest.count(), 4};
    op.output(0, boxes);
    op.output(1, boxes);
}

void box_coder(Op& op) {
    const Dim priors = op.shape(0, 2)[0];
    require_dims(op, op.shape(0), {priors, 4}, "axis {} of the prior boxes must be {}, but is {}");
    if (op.has_input(1)) require_dims(op, op.shape(1), {priors, 4}, "axis {} of the variances must be {}, but is {}");
    const Int variances = op.reals("variance").count();
    op.require(variances == 0 || (variances == 4 && !op.has_input(1)),
               "the variances must be an operand or 4 numbers, but there are {} numbers", variances);
    const std::string_view code = op.text("code_type", "encode_center_size");
    const bool encodes = code == "encode_center_size";
    op.require(encodes || code == "decode_center_size",
               "the code type must be encode_center_size or decode_center_size");
    const Shape& targets = op.shape(2, encodes ? 2 : 3);
    op.require(targets[-1] == 4, "a target box must have 4 coordinates, not {}", targets[-1]);
    if (!encodes) {
        const Int axis = op.integer("axis", 0);
        op.require(axis == 0 || axis == 1, "the axis must be 0 or 1, but is {}", axis);
        op.require(targets[1 - axis] == priors, "there are {} prior boxes, but axis {} of the targets is {}", priors,
                   1 - axis, targets[1 - axis]);
    }
    op.output(0, encodes ? Shape{targets[0], priors, 4} : targets, op.input(2).type);
}

}  // namespace

void register_detection(Registry& registry) {
    add_ops(registry, {"yolo_box"}, yolo_box).pure();
    add_ops(registry, {"yolo_loss"}, yolo_loss).pure();
    add_ops(registry, {"prior_box"}, prior_box).pure();
    add_ops(registry, {"box_coder"}, box_coder).pure();
}

}  // namespace shapeproof::core::paddle

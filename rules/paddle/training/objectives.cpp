#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

void require_blank(Op& op, Dim classes) {
    const Dim blank = op.integer("blank", 0);
    op.require(blank >= 0 && blank < classes, "the blank must be one of {} classes, but is {}", classes, blank);
}

void require_labels(Op& op, Int index, Dim classes, Phrase at = "the labels must be from {} to {}, but one is {}") {
    op.require_within(op.input(index), 0, classes - 1, at);
}

/// The logits are `[steps, batch, classes]`.
void ctc_loss(Op& op) {
    if (!op.has_input(2)) op.give_up("without the lengths, the op needs level-of-detail tensors");
    const Shape& x = op.shape(0, 3);
    const Dim longest = op.shape(1, 2)[1];
    require_blank(op, x[2]);
    require_operand(op, 1, {x[1], longest});
    require_lengths(op, 2, x[1], 0, x[0]);
    require_lengths(op, 3, x[1], 0, longest);
    op.require_of_contents(op.input(1), "each label within its sequence's length must be a class");
    op.output(0, {x[1], 1});
    op.output(1, x);
}

/// The logits are `[batch, steps, labels + 1, classes]`.
void transducer_loss(Op& op) {
    const Shape& x = op.shape(0, 4);
    require_blank(op, x[3]);
    require_operand(op, 1, {x[0], x[2] - 1});
    for (const Int index : {2, 3}) require_operand(op, index, {x[0]});
    require_lengths(op, 2, x[0], 1, x[1]);
    require_lengths(op, 3, x[0], 0, x[2] - 1);
    op.require_of_contents(op.input(1), "each label within its sequence's length must be a class");
    op.output(0, Shape{x[0]});
    op.output(1, x);
}

void hierarchical_sigmoid_loss(Op& op) {
    const Shape& x = op.shape(0, 2);
    const Dim nodes = op.shape(2, 2)[0];
    require_count(op, 1, x[0]);
    require_operand(op, 2, {nodes, x[1]});
    require_count(op, 3, nodes);
    if (op.has_input(4)) {
        for (const Int index : {4, 5}) require_operand(op, index, {x[0], op.shape(4, 2)[1]});
        op.require_of_contents(op.input(4), "each node of a path must be a row of the weight");
    } else {
        const Dim classes = op.integer("num_classes");
        op.require(classes >= 2 && nodes >= classes - 1, "{} classes don't fit a tree of {} nodes", classes, nodes);
        require_labels(op, 1, classes);
    }
    op.output(0, {x[0], 1});
    op.output(1, scratch_tensor());
    op.output(2, scratch_tensor());
}

void noise_contrastive_loss(Op& op) {
    const Shape& x = op.shape(0, 2);
    const Dim classes = op.integer("num_total_classes");
    require_operand(op, 1, {x[0], op.shape(1, 2)[1]});
    require_operand(op, 2, {classes, x[1]});
    require_count(op, 3, classes);
    require_count(op, 4, x[0]);
    require_labels(op, 1, classes);
    op.inexact("a custom distribution of noise is not followed", op.integer("sampler", 0) == 2);
    op.output(0, data_tensor(op.input(0).type, {x[0], 1}));
    op.output(1, scratch_tensor());
    op.output(2, scratch_tensor());
}

void margin_cross_entropy(Op& op) {
    const Shape& x = op.shape(0, 2);
    require_operand(op, 1, op.input(1).rank() == 1 ? Shape{x[0]} : Shape{x[0], 1});
    op.output(0, x);
    op.output(1, {x[0], 1});
}

/// Every class that has a label is kept, and others are drawn until there are enough.
void class_center_sample(Op& op) {
    const Shape& labels = op.shape(0, 1);
    const Dim samples = op.integer("num_samples");
    const Dim classes = op.integer("num_classes");
    op.require(samples >= 1 && samples <= classes, "there must be 1 to {} samples, not {}", classes, samples);
    op.output(0, labels);
    op.output(1, data_tensor(op.input(0).type, {op.number_from(op.input(0), samples, max(samples, labels[0]))}));
}

void identity_loss(Op& op) { op.output(0, op.integer("reduction", 1) == 2 ? op.shape(0) : Shape()); }

void accuracy(Op& op) {
    const Dim rows = op.shape(0, 2)[0];
    require_operand(op, 1, op.shape(0));
    require_operand(op, 2, {rows, 1});
    op.require_within(op.input(2), 0, int_max, "the labels must be from {} to {}, but one is {}");
    for (Int i = 0; i < 3; ++i) op.output(i, Shape(), i == 0 ? ElementType::f32 : ElementType::i32);
}

void area_under_curve(Op& op) {
    const Shape& x = op.shape(0, 2);
    const Dim buckets = Dim(op.integer("num_thresholds", 8191)) + 1;
    const Int steps = op.integer("slide_steps", 1);
    const Shape counts = steps == 0 ? Shape{1, buckets} : Shape{(Dim(steps) + 1) * buckets + 1};
    op.require(x[0] >= 1 && x[1] >= 1 && x[1] <= 2, "the predictions must have rows of 1 or 2, but are {} by {}", x[0],
               x[1]);
    require_operand(op, 1, op.input(1).rank() == 1 ? Shape{x[0]} : Shape{x[0], 1});
    op.require_of_contents(op.input(0), "the predictions must be from 0 to 1");
    op.output(0, Shape(), ElementType::f64);
    for (const Int index : {2, 3}) {
        require_count(op, index, product(counts));
        op.output(index - 1, counts, ElementType::i64);
    }
}

void accuracy_check(Op& op) {
    require_operand(op, 1, op.shape(0));
    op.require_of_contents(op.input(0), "the two inputs must be close");
    op.output(0, op.shape(0), ElementType::boolean);
}

void check_numerics(Op& op) {
    if (op.integer("check_nan_inf_level", 0) == 0) op.require_of_contents(op.input(0), "every number must be finite");
    op.output(0, {3}, ElementType::i64);
    op.output(1, {3}, ElementType::f32);
}

}  // namespace

void register_objectives(Registry& registry) {
    add_ops(registry, {"warpctc"}, unless_empty<ctc_loss>).pure();
    add_ops(registry, {"warprnnt"}, unless_empty<transducer_loss>).pure();
    add_ops(registry, {"hsigmoid_loss"}, unless_empty<hierarchical_sigmoid_loss>).pure();
    add_ops(registry, {"nce"}, unless_empty<noise_contrastive_loss>);
    add_ops(registry, {"margin_cross_entropy"}, off_cpu<margin_cross_entropy>).pure();
    add_ops(registry, {"class_center_sample"}, unless_empty<class_center_sample>);
    add_ops(registry, {"identity_loss_"}, unless_empty<identity_loss>).pure();
    add_ops(registry, {"accuracy"}, unless_empty<accuracy>).pure();
    add_ops(registry, {"auc"}, unless_empty<area_under_curve>).pure();
    add_ops(registry, {"accuracy_check"}, unless_empty<accuracy_check>).pure();
    add_ops(registry, {"check_numerics"}, unless_empty<check_numerics>).pure();
}

}  // namespace shapeproof::core::paddle

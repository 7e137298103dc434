#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

const Shape& shape_shared_with_label(Op& op) {
    const Shape& x = op.shape(0);
    require_dims(op, op.shape(1), x, "axis {} of the labels must be {}, but is {}");
    return x;
}

Shape after_reduction(Op& op, const Shape& losses) {
    const std::string_view reduction = op.text("reduction", "mean");
    op.require(reduction == "none" || reduction == "mean" || reduction == "sum" ||
                   (reduction == "batchmean" && op.type() == "kldiv_loss"),
               "the reduction must be none, mean or sum");
    return reduction == "none" ? losses : Shape();
}

/// Labels that equal `ignore_index` are exempt, so only labels known to miss it can be held to a range.
void require_classes(Op& op, const Tensor& labels, Dim classes, Cond applies) {
    const Dim ignored = op.integer("ignore_index", -100);
    const std::optional<ElementBounds> bounds = element_bounds_of(labels);
    if (bounds && op.proves(ignored < bounds->least || ignored > bounds->greatest)) {
        op.require_within(labels, 0, classes - 1, "the labels must be from {} to {}, but one is {}", applies);
    } else {
        op.require_of_contents(labels, "each label must be a class or the ignored index");
    }
}

void pointwise_loss(Op& op) {
    const Shape& x = shape_shared_with_label(op);
    op.output(0, x);
    op.output(1, x);
}

void bce_loss(Op& op) {
    pointwise_loss(op);
    op.require_of_contents(op.input(0), "the probabilities must be from 0 to 1");
}

void sigmoid_cross_entropy_with_logits(Op& op) {
    const Shape& x = shape_shared_with_label(op);
    if (op.has_input(2)) require_dims(op, op.shape(2), x, "axis {} of the weights must be {}, but is {}");
    op.output(0, x);
}

void kldiv_loss(Op& op) { op.output(0, after_reduction(op, shape_shared_with_label(op))); }

void log_loss(Op& op) {
    const Shape& x = op.shape(0, 2);
    op.require(x[1] == 1, "there must be one prediction a row, not {}", x[1]);
    pointwise_loss(op);
}

void nll_loss(Op& op) {
    const Shape& x = op.shape(0);
    op.require(x.count() == 2 || x.count() == 4, "the input must have rank 2 or 4, but has rank {}", x.count());
    const Shape losses = joined({x[0]}, x.from(2));
    require_dims(op, op.shape(1), losses, "axis {} of the labels must be {}, but is {}");
    if (op.has_input(2)) require_dims(op, op.shape(2), {x[1]}, "axis {} of the weights must be {}, but is {}");
    require_classes(op, op.input(1), x[1], true);
    op.output(0, after_reduction(op, losses));
    op.output(1, Shape());
}

void cross_entropy_with_softmax(Op& op) {
    const Shape& x = op.shape(0);
    const Int axis = op.axis(op.integer("axis", -1), x.count());
    op.require(axis == x.count() - 1 || op.flag("numeric_stable_mode", true),
               "only the numerically stable mode takes an axis other than the last");
    Shape losses = x;
    losses[axis] = 1;
    const bool soft = op.flag("soft_label");
    require_dims(op, op.shape(1), soft ? x : losses, "axis {} of the labels must be {}, but is {}");
    if (!soft) require_classes(op, op.input(1), x[axis], !is_empty(x));
    op.output(0, x);
    op.output(1, losses);
}

void label_smooth(Op& op) {
    const Shape& labels = op.shape(0);
    op.require(!labels.empty(), "the labels can't be a scalar");
    if (op.has_input(1)) {
        const Dim classes = product(op.shape(1));
        op.require(classes == labels[-1], "the prior must have an entry for each of {} classes, but has {}", labels[-1],
                   classes);
    }
    op.output(0, labels);
}

}  // namespace

void register_loss(Registry& registry) {
    add_ops(registry, {"huber_loss"}, pointwise_loss).pure();
    add_ops(registry, {"bce_loss_"}, bce_loss).pure();
    add_ops(registry, {"sigmoid_cross_entropy_with_logits_"}, sigmoid_cross_entropy_with_logits).pure();
    add_ops(registry, {"kldiv_loss"}, kldiv_loss).pure();
    add_ops(registry, {"log_loss"}, log_loss).pure();
    add_ops(registry, {"nll_loss"}, nll_loss).pure();
    add_ops(registry, {"cross_entropy_with_softmax_"}, cross_entropy_with_softmax).pure();
    add_ops(registry, {"label_smooth"}, label_smooth).pure();
}

}  // namespace shapeproof::core::paddle

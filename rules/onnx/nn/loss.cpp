// The runtime has no kernels for these and runs the spec's function bodies, which gather by the targets.
#include <algorithm>

#include "rules/onnx/families.h"
#include "rules/onnx/loading.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::onnx {
namespace {

void require_targets_below(Op& op, Dim classes) {
    const Tensor& targets = op.input(1);
    op.require(classes >= 1 || !has_elements(targets.dims), "there must be a class and a weight for the targets");
    if (!op.has("ignore_index")) {
        return op.require_within(targets, -classes, classes - 1, "a target must lie in {}..{}, but is {}");
    }
    if (!targets.elements) return op.require_of_contents(targets, "each target must be a class or ignore_index");
    for (const Dim target : *targets.elements) {
        op.require(target == op.integer("ignore_index") || (target >= -classes && target < classes),
                   "a target is {}, but there are {} classes", target, classes);
    }
}

void likelihood_loss(Op& op, bool with_softmax) {
    const Shape& x = op.shape(0);
    op.require(x.count() >= 2, "the input needs a batch axis and a class axis");
    const Shape& targets = op.shape(1, x.count() - 1);
    for (Int axis = 0; axis < targets.count(); ++axis) {
        const Dim length = x[axis == 0 ? 0 : axis + 1];
        op.require(targets[axis] <= length, "axis {} of the targets is {}, but the input has {}", axis, targets[axis],
                   length);
        const bool is_static = (with_softmax ? product(x) : length).is_constant() && targets[axis].is_constant();
        check_on_loading(op, !is_static || targets[axis].is(length), "axis {} of the targets is {}", axis, length);
        op.require_portable(targets[axis] == length, "axis {} of the targets must be {}", axis, length);
        op.warn_if_accidental(targets[axis] == length,
                              "axis {} of the targets is {}, so part of the input's {} is left out", axis,
                              targets[axis], length);
    }
    Dim classes = x[1];
    if (op.has_input(2)) {
        if (with_softmax && op.shape(2).count() != 1) op.give_up("the runtime broadcasts weights that aren't a list");
        const Dim weights = op.shape(2, 1)[0];
        op.require_portable(weights == classes, "there are {} weights for {} classes", weights, classes);
        classes = min(classes, weights);
    }
    require_targets_below(op, classes);
    op.output(0, op.text("reduction", "mean") == "none" ? targets : Shape());
}

void negative_log_likelihood_loss(Op& op) { likelihood_loss(op, false); }

void softmax_cross_entropy_loss(Op& op) {
    likelihood_loss(op, true);
    const Shape& x = op.shape(0);
    op.require(x[0] >= 1 && x[1] >= 1, "the batch and the classes must not be empty");
    op.require(has_elements(x.from(std::min<Int>(3, x.count()))), "only axis 2 of the scores may be empty");
    op.output(1, x);
}

}  // namespace

void register_losses(Registry& registry) {
    registry.add("ai.onnx", "NegativeLogLikelihoodLoss", 12, negative_log_likelihood_loss).pure();
    registry.add("ai.onnx", "SoftmaxCrossEntropyLoss", 12, softmax_cross_entropy_loss).pure();
}

}  // namespace shapeproof::core::onnx

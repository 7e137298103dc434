#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::aten {
namespace {

void give_loss(Op& op, Shape each) {
    const bool reduces = fixed(op, "reduction", 1) != 0;
    give_shape(op, 0, reduces ? Shape() : std::move(each), reduces ? nullptr : row_major_if_all_are(all_operands(op)));
}

void distance_loss(Op& op) { give_loss(op, broadcast(op, shape(op, "self"), shape(op, "target"))); }

void class_loss(Op& op) {
    const Shape scores = shape(op, "self");
    const Tensor target = tensor(op, "target");
    if (scores.count() < 2) op.give_up("the rule doesn't cover scores without a batch");
    leave_out_empty(op, scores);
    Shape each = scores;
    each.erase_at(1);
    require_dims(op, target.shape(), is_float(target.type) ? scores : each,
                 "axis {} of the target must be {}, but is {}");
    if (has_argument(op, "weight"))
        require_dims(op, shape(op, "weight"), {scores[1]}, "axis {} of the weights must be {}, but is {}");
    const std::optional<ElementBounds> classes = element_bounds_of(target);
    if (!is_float(target.type) && !(classes && op.proves(classes->least >= 0 && classes->greatest < scores[1])))
        op.require_of_contents(target, "each target is a class, or is ignored");
    give_loss(op, std::move(each));
}

}  // namespace

void register_losses(Ops& ops) {
    ops.add("mse_loss l1_loss smooth_l1_loss huber_loss", distance_loss).pure();
    ops.add("cross_entropy_loss nll_loss_nd", class_loss).pure();
}

}  // namespace shapeproof::core::aten

#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/tensor/concat.h"

namespace shapeproof::core::paddle {
namespace {

/// The compiler takes as attributes what `pd_op` takes as operands, and the rules read either.
void like_plain_op(Op& op) {
    const std::string_view type = op.type();
    follow(op,
           type == "uniform_random" ? "uniform" : type.substr(type.starts_with("reduce_") ? type.find('_') + 1 : 0));
}

void cinn_concat(Op& op) { op.output(0, concatenated(op, inputs_of(op), op.integer("axis", 0))); }

void cinn_split(Op& op) {
    const Ints sections = op.integers("num_or_sections");
    const List<Tensor> parts = split(op, op.input(0), op.integer("axis", 0), as_dims(sections));
    op.require(parts.count() == op.output_count(), "there are {} sections, but {} results", parts.count(),
               op.output_count());
    for (Int i = 0; i < parts.count(); ++i) op.output(i, parts[i]);
}

/// Axis `i` of the input becomes axis `broadcast_axes[i]` of the result.
void cinn_broadcast(Op& op) {
    const Shape& x = op.shape(0);
    const Shape result = as_dims(op.integers("out_shape"));
    if (!op.proves(has_elements(result))) op.give_up("the shape to broadcast to is not static");
    const Ints axes = sized_attribute(op, "broadcast_axes", x.count(), {}, "there must be {} axes, not {}");
    Shape placed(result.size(), 1);
    for (Int i = 0; i < x.count(); ++i) placed[op.axis(axes[i], result.count())] = x[i];
    require_broadcasts_to(op, placed, result);
    op.output(0, result);
}

void cinn_pool(Op& op) {
    List<Attribute> renamed;
    for (const auto& [own, plain] : {std::pair{"stride_size", "strides"}, {"padding_size", "paddings"}}) {
        if (!op.has(own)) continue;
        renamed.push_back(*op.attribute(own));
        renamed.back().name = plain;
    }
    op.output(0, results_of(op, "pool2d", {0}, 1, renamed)[0]);
}

void shape_broadcast(Op& op) {
    for (const Int index : {0, 1}) require_rank_at_most(op, op.input(index).rank(), 1);
    op.output(0, integer_tensor(op.input(0).type, broadcast(op, op.elements(0), op.elements(1))));
}

/// These mark the ends of a group of ops for the compiler.
void fusion_mark(Op& op) { op.output(0, Shape(), ElementType::boolean); }

}  // namespace

void register_compiler_ops(Registry& registry) {
    registry
        .add("cinn_op",
             {"argmax", "argmin", "gather", "reduce_max", "reduce_min", "reduce_prod", "reduce_sum", "reshape"}, 1,
             off_cpu<like_plain_op>)
        .pure();
    registry.add("cinn_op", "uniform_random", 1, off_cpu<like_plain_op>);
    registry.add("cinn_op", "concat", 1, off_cpu<cinn_concat>).pure();
    registry.add("cinn_op", "split", 1, off_cpu<cinn_split>).pure();
    registry.add("cinn_op", "broadcast", 1, off_cpu<cinn_broadcast>).pure();
    registry.add("cinn_op", "pool2d", 1, off_cpu<cinn_pool>).pure();
    add_ops(registry, {"shape_broadcast"}, shape_broadcast).pure();
    add_ops(registry, {"ap_trivial_fusion_begin", "ap_trivial_fusion_end"}, off_cpu<fusion_mark>);
}

}  // namespace shapeproof::core::paddle

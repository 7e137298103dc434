#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/matmul.h"

namespace shapeproof::core::paddle {
namespace {

void fused_feedforward(Op& op) {
    const Shape& x = op.shape(0);
    require_rank_at_least(op, x.count(), 1);
    const Dim inner = op.shape(3, 2)[1];
    op.require(x[-1] >= 2, "the width must be 2 at least, but is {}", x[-1]);
    require_operand(op, 3, {x[-1], inner});
    require_count(op, 4, inner);
    require_operand(op, 5, {inner, x[-1]});
    for (Int index = 6; index <= 10; ++index) require_count(op, index, x[-1]);
    op.output(0, x);
    for (Int i = 1; i < op.output_count(); ++i) op.output(i, scratch_tensor());
}

void fused_gemm_epilogue(Op& op) {
    require_rank_at_least(op, op.input(0).rank(), 2);
    const Shape x = op.flag("trans_x") ? transposed_matrix(op.shape(0, 2)) : op.shape(0);
    const Shape result = matmul_shape(op, x, transposed_matrix(op.shape(1, 2), op.flag("trans_y")));
    require_operand(op, 2, {result[-1]});
    op.output(0, result);
    op.output(1, scratch_tensor());
}

/// Channels come last. One form adds a second image, which comes before the parameters.
void fused_batch_norm(Op& op) {
    const Int first = op.type().starts_with("fused_bn_add") ? 2 : 1;
    const Shape& x = op.shape(0);
    op.require(x.count() >= 2 && x.count() <= 5, "the input must have rank 2 to 5, but has rank {}", x.count());
    require_operand(op, first - 1, x);
    op.output(0, x);
    for (Int i = 0; i < 4; ++i) {
        require_operand(op, first + i, {x[-1]});
        op.output(i + 1, {x[-1]}, op.input(first).type);
    }
    op.output(5, scratch_tensor());
}

void fused_rms_norm(Op& op) {
    const Shape& x = op.shape(0);
    const Int axis = op.integer("begin_norm_axis");
    op.require(axis >= 1 && axis < x.count(), "the first normalised axis must be from 1 to {}, but is {}",
               x.count() - 1, axis);
    for (const Int index : {1, 3, 4}) require_optional(op, index, {product(x.from(axis))});
    require_optional(op, 2, x);
    op.output(0, x, op.real("quant_scale", 0) > 0 ? ElementType::unknown : op.input(0).type);
    op.output(1, op.has_input(2) ? Tensor(op.input(0).type, x) : scratch_tensor());
    op.output(2, scratch_tensor());
}

void convolution_with_bias(Op& op) {
    const bool is_transposed = op.type() == "conv2d_transpose_bias";
    const Tensor result = results_of(op, is_transposed ? "conv2d_transpose" : "conv2d", {0, 1, 3})[0];
    require_count(op, 2, result.shape()[op.text("data_format", "NCHW").ends_with('C') ? -1 : 1]);
    op.output(0, result);
}

void same_as_input(Op& op) { op.output(0, op.input(0).without_contents()); }

}  // namespace

void register_fused_layers(Registry& registry) {
    add_ops(registry, {"fused_feedforward"}, off_cpu<fused_feedforward>).pure_if(is_in_test_mode);
    add_ops(registry, {"fused_gemm_epilogue"}, off_cpu<fused_gemm_epilogue>).pure();
    add_ops(registry, {"fused_batch_norm_act_", "fused_bn_add_activation_"}, off_cpu<fused_batch_norm>).pure();
    add_ops(registry, {"fused_rms_norm_quant"}, unless_empty<fused_rms_norm>).pure();
    add_ops(registry, {"conv2d_transpose_bias", "depthwise_conv2d_bias", "depthwise_conv3d_bias"},
            off_cpu<convolution_with_bias>)
        .pure();
    add_ops(registry, {"soft_relu"}, unless_empty<same_as_input>).pure();
}

}  // namespace shapeproof::core::paddle

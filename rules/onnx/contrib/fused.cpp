#include "rules/onnx/families.h"
#include "rules/onnx/layers/channels_last.h"
#include "rules/onnx/layers/quantized.h"
#include "rules/onnx/nn/shapes.h"
#include "rules/onnx/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/matmul.h"

// Products, convolutions and activations fused with their neighbours.
namespace shapeproof::core::onnx {
namespace {

void activation(Op& op) { op.output(0, op.shape(0)); }

void fast_gelu(Op& op) {
    const Shape& x = op.shape(0);
    op.require(!x.empty(), "the input must have an axis");
    if (op.has_input(1)) {
        require_shape(op, 1, {x[-1]}, "the bias");
        op.require(x[-1] >= 1, "the runtime crashes on an empty bias");
    }
    op.output(0, x);
}

void bias_gelu(Op& op) {
    require_inputs(op, 2);
    fast_gelu(op);
}

const Shape& biased_tokens(Op& op) {
    require_inputs(op, 2);
    const Shape& x = op.shape(0, 3);
    require_shape(op, 1, {x[2]}, "the bias");
    return x;
}

void bias_add(Op& op) {
    const Shape& x = biased_tokens(op);
    require_inputs(op, 3);
    require_shape(op, 2, {x[0], x[1], x[2]}, "the skip");
    op.output(0, x);
}

void bias_split_gelu(Op& op) {
    const Shape& x = biased_tokens(op);
    op.require(divides(2, x[2]), "the last axis must be even, but is {}", x[2]);
    op.output(0, Shape{x[0], x[1], exact_div(x[2], 2)});
}

void gemm_fast_gelu(Op& op) {
    const Shape& weight = op.shape(1, 2);
    require_shape(op, 2, {weight[1]}, "the bias");
    op.output(0, matmul_shape(op, op.shape(0), weight));
}

void fused_conv(Op& op) {
    Shape y = conv_shape(op, op.shape(0), op.shape(1));
    require_bias(op, 2, y[1]);
    if (op.has_input(3)) op.require(same_dims(op.shape(3), y), "the summand must have the result's shape");
    op.output(0, std::move(y));
}

void nhwc_conv(Op& op) {
    const Shape y = conv_shape(op, channels_first(op, op.shape(0)), channels_first(op, op.shape(1)));
    require_bias(op, 2, y[1]);
    op.output(0, channels_last(y));
}

void nhwc_max_pool(Op& op) { op.output(0, channels_last(pool_shape(op, channels_first(op, op.shape(0))))); }

void fused_gemm(Op& op) {
    op.output(0, gemm_shape(op, op.shape(0, 2), op.shape(1, 2), op.has_input(2) ? &op.shape(2) : nullptr));
}

/// A transposed batch comes after the matrix's first axis.
Shape fused_operand(Shape shape, bool batch_transposed, bool transposed) {
    if (batch_transposed) {
        const Dim first = shape[0];
        shape.erase_at(0);
        shape.insert_at(-1, first);
    }
    return transposed_matrix(std::move(shape), transposed);
}

void fused_matmul(Op& op) {
    const Shape& a = op.shape(0);
    const Shape& b = op.shape(1);
    const bool batch_a = op.flag("transBatchA");
    const bool batch_b = op.flag("transBatchB");
    if (batch_a || batch_b) {
        op.require(a.count() >= 3 && a.count() == b.count(),
                   "a transposed batch needs equal ranks of 3 or more, but they are {} and {}", a.count(), b.count());
        op.require((!batch_a || a[0] >= 1) && (!batch_b || b[0] >= 1),
                   "the runtime crashes on an empty axis before a transposed batch");
    }
    op.output(
        0, mat_mul_shape(op, fused_operand(a, batch_a, op.flag("transA")), fused_operand(b, batch_b, op.flag("transB")),
                         {.left_or_batch = batch_a || batch_b || (op.flag("transA") && a.count() >= 2),
                          .right = op.flag("transB")}));
}

/// A scale that isn't applied to the columns multiplies the result.
void require_scales_result(Op& op, const Shape& scale, Cond is_applied_earlier, const Shape& y) {
    if (!op.branch(is_applied_earlier)) require_broadcasts_to(op, scale, y);
}

Shape dequantized_product(Op& op, Int scale, Int zero_point, Int bias, ElementType type) {
    const Shape& b = op.shape(1);
    Shape y = mat_mul_shape(op, op.shape(0), b);
    require_scales_result(op, op.shape(scale), suits_columns(op.shape(scale), b), y);
    if (op.shape(scale).count() >= 2 && b.count() >= 2) {
        op.require(!suits_columns(op.shape(scale), b) || b[-2] >= 1,
                   "the runtime crashes on column scales for no rows");
    }
    // A list is looked at only once there is something to compute.
    require_suits_columns(op, zero_point, b,
                          product(y) >= 1 || (op.has_input(zero_point) && op.shape(zero_point).count() >= 2));
    require_shape(op, bias, {b.count() >= 2 ? b[-1] : 1}, "the bias");
    op.output(0, y, type);
    return y;
}

void dynamic_quantize_matmul(Op& op) { dequantized_product(op, 2, 3, 4, op.input(0).type); }

void matmul_integer_to_float(Op& op) {
    const Shape y = dequantized_product(op, 3, 5, 6, op.input(2).type);
    require_scales_result(op, op.shape(2), is_single(op.shape(2)), y);
    require_per_tensor(op, {4});
}

}  // namespace

void register_fused_layers(Registry& registry) {
    registry.add(microsoft, {"Gelu", "QuickGelu"}, 1, activation).pure();
    registry.add(microsoft, "FastGelu", 1, fast_gelu).pure();
    registry.add(microsoft, "BiasGelu", 1, bias_gelu).pure();
    registry.add(microsoft, "BiasAdd", 1, bias_add).pure();
    registry.add(microsoft, "BiasSplitGelu", 1, bias_split_gelu).pure();
    registry.add(microsoft, "GemmFastGelu", 1, gemm_fast_gelu).pure();
    registry.add(microsoft, "FusedConv", 1, fused_conv).pure();
    registry.add(microsoft, "NhwcConv", 1, nhwc_conv).pure();
    registry.add(microsoft, "NhwcMaxPool", 1, nhwc_max_pool).pure();
    registry.add(microsoft, "FusedGemm", 1, fused_gemm).pure();
    registry.add(microsoft, {"FusedMatMul", "TransposeMatMul"}, 1, fused_matmul).pure();
    registry.add(microsoft, "DynamicQuantizeMatMul", 1, dynamic_quantize_matmul).pure();
    registry.add(microsoft, "MatMulIntegerToFloat", 1, matmul_integer_to_float).pure();
}

}  // namespace shapeproof::core::onnx

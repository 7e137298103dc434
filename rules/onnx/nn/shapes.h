#pragma once

#include "op/op.h"

// The shape logic of ONNX's layers, for their quantised and fused forms too. Each function reads the node's
// attributes, states the requirements, and returns the result's shape. Channels come first.
namespace shapeproof::core::onnx {

Shape conv_shape(Op& op, const Shape& x, const Shape& filters);
Shape conv_transpose_shape(Op& op, const Shape& x, const Shape& filters);
/// Requires that the input at `index`, if there is one, has a value for each of `channels`.
void require_bias(Op& op, Int index, Dim channels);

Shape pool_shape(Op& op, const Shape& x);
/// What the runtime infers on loading, which is not always what its kernel gives.
Shape inferred_pool_shape(Op& op, const Shape& x);
Shape global_pool_shape(Op& op, const Shape& x);

/// What a fused op did to get the operands. It decides which of the runtime's shortcuts apply.
struct Transposes {
    bool left_or_batch = false;
    bool right = false;
};

/// NumPy's matmul, but for the runtime's ways with empty operands.
Shape mat_mul_shape(Op& op, const Shape& a, const Shape& b, Transposes transposes = {});
/// Reads `transA` and `transB`. `c` may be null.
Shape gemm_shape(Op& op, const Shape& a, const Shape& b, const Shape* c);

/// The rule of LayerNormalization and RMSNormalization.
void layer_normalization(Op& op);

}  // namespace shapeproof::core::onnx

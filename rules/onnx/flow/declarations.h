#pragma once

#include "op/op.h"

// ONNX Runtime allocates the results of If and Scan by their declared shapes, which makes those requirements.
// It drops a declaration that its own inference contradicts, and we can't tell how much it infers.
namespace shapeproof::core::onnx {

/// If allocates a result only where every dim is static.
void require_declared_branch_result(Op& op, BlockId branch, Int index, const Tensor& result);
/// Scan checks each static dim.
void require_declared_scan_result(Op& op, BlockId body, Int index, const Tensor& result);
/// A declared argument counts on loading, and through what the runtime infers from it.
void check_declared_scan_argument(Op& op, BlockId body, Int index, const Shape& argument);

}  // namespace shapeproof::core::onnx

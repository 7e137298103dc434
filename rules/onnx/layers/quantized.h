#pragma once

#include "op/op.h"

namespace shapeproof::core::onnx {

/// A scale or zero point suits the right operand of a matmul: there is one, or one for each column of each matrix.
Cond suits_columns(const Shape& parameter, const Shape& matrix);
/// Requires that of an input where `applies`, unless it is absent.
void require_suits_columns(Op& op, Int index, const Shape& matrix, Cond applies = true,
                           Phrase at = "input {} must hold one number, or one for each column, but holds {}");
/// Requires that each of the inputs is absent, a scalar or a list of one.
void require_per_tensor(Op& op, std::initializer_list<Int> inputs, Phrase name = "a scale or zero point");

}  // namespace shapeproof::core::onnx

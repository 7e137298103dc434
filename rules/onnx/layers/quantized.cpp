#include "rules/onnx/layers/quantized.h"

#include "rules/onnx/families.h"
#include "rules/onnx/layers/channels_last.h"
#include "rules/onnx/nn/shapes.h"
#include "rules/onnx/operands.h"

// Matrix products and convolutions of integers.
namespace shapeproof::core::onnx {

Cond suits_columns(const Shape& parameter, const Shape& matrix) {
    if (parameter.empty() || matrix.count() < 2) return is_single(parameter);
    if (parameter.count() == 1) return parameter[0] == 1 || (matrix.count() == 2 && parameter[0] == matrix[1]);
    Shape one_row = matrix;
    one_row[-2] = 1;
    return same_dims(parameter, one_row);
}

void require_suits_columns(Op& op, Int index, const Shape& matrix, Cond applies, Phrase at) {
    if (!op.has_input(index)) return;
    const Shape& parameter = op.shape(index);
    op.require(implies(applies, suits_columns(parameter, matrix)), at, index, product(parameter));
    if (parameter.count() >= 2) op.require(matrix[-2] >= 1, "the runtime crashes on column parameters for no rows");
}

void require_per_tensor(Op& op, std::initializer_list<Int> inputs, Phrase name) {
    for (const Int index : inputs) require_single(op, index, name);
}

namespace {

void matmul_integer(Op& op) {
    const Shape& b = op.shape(1);
    op.output(0, mat_mul_shape(op, op.shape(0), b), ElementType::i32);
    require_per_tensor(op, {2});
    require_suits_columns(op, 3, b);
}

void qlinear_matmul(Op& op) {
    require_inputs(op, 8);
    const Shape& b = op.shape(3);
    op.output(0, mat_mul_shape(op, op.shape(0), b), op.input(7).type);
    require_per_tensor(op, {1, 2, 6, 7});
    for (const Int index : {4, 5}) require_suits_columns(op, index, b);
    op.require_portable(same_product(op.shape(4), op.shape(5)), "a scale and its zero point must be equally many");
}

void conv_integer(Op& op) {
    op.output(0, conv_shape(op, op.shape(0), op.shape(1)), ElementType::i32);
    require_per_tensor(op, {2, 3});
}

void qlinear_conv(Op& op) {
    require_inputs(op, 8);
    const bool last = op.flag("channels_last");
    const Shape y = conv_shape(op, channels_first(op, op.shape(0), last), op.shape(3));
    require_per_tensor(op, {1, 2, 6, 7});
    for (const Int index : {4, 5}) require_single_or_list(op, index, y[1], "the filters' scale or zero point");
    require_bias(op, 8, y[1]);
    op.output(0, channels_last(y, last), op.input(7).type);
}

}  // namespace

void register_quantized_layers(Registry& registry) {
    registry.add("ai.onnx", "MatMulInteger", 10, matmul_integer).pure();
    registry.add("ai.onnx", "QLinearMatMul", 10, qlinear_matmul).pure();
    registry.add("ai.onnx", "ConvInteger", 10, conv_integer).pure();
    registry.add("ai.onnx", "QLinearConv", 10, qlinear_conv).pure();
    registry.add(microsoft, "QLinearConv", 1, qlinear_conv).pure();
    registry.add(microsoft, "MatMulInteger16", 1, matmul_integer).pure();
}

}  // namespace shapeproof::core::onnx

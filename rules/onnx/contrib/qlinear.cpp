#include "rules/onnx/families.h"
#include "rules/onnx/layers/channels_last.h"
#include "rules/onnx/layers/quantized.h"
#include "rules/onnx/loading.h"
#include "rules/onnx/nn/shapes.h"
#include "rules/onnx/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/tensor/concat.h"

// Ordinary ops on quantised tensors, each of which comes with a scale and a zero point.
namespace shapeproof::core::onnx {
namespace {

/// The one operand's and the result's.
void require_unary_parameters(Op& op) { require_per_tensor(op, {1, 2, 3, 4}); }

void quantized_activation(Op& op) {
    require_unary_parameters(op);
    op.output(0, op.shape(0));
}

void softmax(Op& op) {
    require_unary_parameters(op);
    const Shape& x = op.shape(0);
    op.axis(op.integer("axis", -1), x.count());
    op.require(product(x) >= 1, "the runtime gives no result for an empty input");
    op.output(0, x);
}

/// Some ops refuse a list of one when the model is loaded.
void require_scalars(Op& op, std::initializer_list<Int> inputs) {
    for (const Int index : inputs) require_shape(op, index, {}, "a scale or zero point");
}

void arithmetic(Op& op) {
    require_scalars(op, {1, 2, 4, 5, 6, 7});
    op.output(0, broadcast(op, op.shape(0), op.shape(3)));
}

void choose(Op& op) {
    require_per_tensor(op, {2, 3, 5, 6, 7, 8});
    op.output(0, broadcast(op, broadcast(op, op.shape(0), op.shape(1)), op.shape(4)), op.input(1).type);
}

void concat(Op& op) {
    const Int count = op.input_count();
    op.require(count >= 5 && count % 3 == 2, "each operand needs a scale and a zero point, but there are {} inputs",
               count);
    require_inputs(op, count);
    Operands parts;
    for (Int index = 0; index < count; ++index) {
        if (index % 3 == 2) {
            parts.push_back(&op.input(index));
        } else {
            require_per_tensor(op, {index});
        }
    }
    const Int joined_axis = op.axis(op.integer("axis"), op.shape(2).count());
    const Shape y = concatenated(op, parts, joined_axis, EmptyOperands::unchecked).shape();
    check_joined_on_loading(op, parts, joined_axis);
    op.output(0, y, op.input(1).type);
}

void average_pool(Op& op) {
    require_scalars(op, {1, 2, 3, 4});
    const bool last = op.flag("channels_last");
    Shape y = pool_shape(op, channels_first(op, op.shape(0), last));
    if (last) op.require(product(y.from(2)) >= 1, "with channels last, the runtime crashes on an empty result");
    op.output(0, channels_last(std::move(y), last));
}

void global_average_pool(Op& op) {
    require_unary_parameters(op);
    const bool last = op.flag("channels_last");
    Shape y = channels_first(op, op.shape(0), last);
    op.require(y.count() >= 3, "the input must have rank 3 or more, but has rank {}", y.count());
    op.require(product(y.from(2)) >= 1, "the image must not be empty");
    for (Int axis = 2; axis < y.count(); ++axis) y[axis] = 1;
    op.output(0, channels_last(std::move(y), last));
}

void gemm(Op& op) {
    require_inputs(op, 6);
    const Shape y = gemm_shape(op, op.shape(0, 2), op.shape(3, 2), op.has_input(6) ? &op.shape(6) : nullptr);
    require_per_tensor(op, {1, 2, 7, 8});
    require_single_or_list(op, 4, y[1], "the second operand's scale");
    op.require(same_dims(op.shape(4), op.shape(5)), "the second operand's scale and zero point must have one shape");
    op.output(0, y, op.has_input(8) ? op.input(8).type : ElementType::f32);
}

}  // namespace

void register_qlinear(Registry& registry) {
    registry.add(microsoft, {"QLinearSigmoid", "QLinearLeakyRelu"}, 1, quantized_activation).pure();
    registry.add(microsoft, "QLinearSoftmax", 1, softmax).pure();
    registry.add(microsoft, {"QLinearAdd", "QLinearMul"}, 1, arithmetic).pure();
    registry.add(microsoft, "QLinearWhere", 1, choose).pure();
    registry.add(microsoft, "QLinearConcat", 1, concat).pure();
    registry.add(microsoft, "QLinearAveragePool", 1, average_pool).pure();
    registry.add(microsoft, "QLinearGlobalAveragePool", 1, global_average_pool).pure();
    registry.add(microsoft, "QGemm", 1, gemm).pure();
}

}  // namespace shapeproof::core::onnx

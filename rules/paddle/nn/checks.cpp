#include "rules/paddle/nn/checks.h"

namespace shapeproof::core::paddle {

void require_shape(Op& op, const Shape& actual, const Shape& expected, Phrase phrase) {
    op.require(actual.count() == expected.count(), "an operand must have rank {}, but has rank {}", expected.count(),
               actual.count());
    for (Int axis = 0; axis < expected.count(); ++axis) {
        op.require(actual[axis] == expected[axis], phrase, axis, expected[axis], actual[axis]);
    }
}

ElementType statistics_type(ElementType type) {
    return type == ElementType::f16 || type == ElementType::bf16 ? ElementType::f32 : type;
}

Tensor scratch_tensor() {
    Tensor tensor;
    tensor.origin = Origin::data;
    return tensor;
}

}  // namespace shapeproof::core::paddle

#include "rules/shape/matmul.h"

#include <utility>

#include "rules/shape/broadcast.h"

namespace shapeproof::core {
namespace {

Shape batch_of(const Shape& operand) { return operand.count() > 2 ? operand.slice(0, -2) : Shape(); }

}  // namespace

Shape matmul_shape(Op& op, const Shape& a, const Shape& b) {
    op.require(!a.empty() && !b.empty(), "a matrix product takes no scalars");
    const Dim rows = b[b.count() == 1 ? 0 : -2];
    op.require(a[-1] == rows, "the inner dimensions must agree, but are {} and {}", a[-1], rows);
    Shape result = b.count() <= 2 ? batch_of(a) : broadcast(op, batch_of(a), batch_of(b));
    if (a.count() > 1) result.push_back(a[-2]);
    if (b.count() > 1) result.push_back(b[-1]);
    return result;
}

Shape transposed_matrix(Shape shape, bool transpose) {
    if (transpose && shape.count() >= 2) std::swap(shape[-1], shape[-2]);
    return shape;
}

}  // namespace shapeproof::core

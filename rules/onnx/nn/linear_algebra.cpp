#include <algorithm>

#include "rules/onnx/families.h"
#include "rules/onnx/nn/shapes.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/shape/einsum.h"
#include "rules/shape/matmul.h"

namespace shapeproof::core::onnx {
namespace {

constexpr int gemm_bias_is_optional_since = 11;
constexpr int gemm_takes_any_rank_since = 29;

/// Counted from the last batch axis, which is 0.
Dim batch_dim(const Shape& operand, Int from_end) {
    return from_end + 2 < operand.count() ? operand[-3 - from_end] : 1;
}

void mat_mul(Op& op) { op.output(0, mat_mul_shape(op, op.shape(0), op.shape(1))); }

void gemm(Op& op) {
    const bool has_bias = op.has_input(2) || op.version() < gemm_bias_is_optional_since;
    const Shape& a = op.version() >= gemm_takes_any_rank_since ? op.shape(0) : op.shape(0, 2);
    op.output(0, gemm_shape(op, a, op.shape(1, 2), has_bias ? &op.shape(2) : nullptr));
}

void einsum(Op& op) {
    const std::string_view equation = op.text("equation");
    List<Shape> operands;
    for (Int index = 0; index < op.input_count(); ++index) operands.push_back(op.shape(index));
    constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const auto is_free = [&](char label) { return std::ranges::count(equation, label) == 1; };
    op.require(equation.find('>') != std::string_view::npos || std::ranges::none_of(capitals, is_free),
               "the runtime needs `->` where the result has a capital letter");
    op.output(0, einsum_shape(op, equation, operands, {.equal_ellipses = true, .keeps_ellipsis = true}));
    for (const Shape& operand : operands)
        op.inexact("the runtime crashes on some empty operands", !has_elements(operand));
}

void determinant(Op& op) {
    const Shape& x = op.shape(0);
    op.require(x.count() >= 2, "the input must have rank 2 or more, but has rank {}", x.count());
    op.require(x[-2] == x[-1], "the matrices must be square, but are {} by {}", x[-2], x[-1]);
    op.output(0, x.slice(0, -2));
}

}  // namespace

Shape mat_mul_shape(Op& op, const Shape& a, const Shape& b, Transposes transposes) {
    if (b.count() == 1 && !a.empty()) {
        op.require(has_elements(a.slice(0, -1)), "the runtime can't multiply a vector by no rows");
    }
    if (b.count() < 2 || (b.count() == 2 && !transposes.left_or_batch)) return matmul_shape(op, a, b);
    // The runtime sees a single matrix on the right if its batch adds no elements, and then doesn't broadcast.
    const bool may_be_single = a.count() >= b.count() && !transposes.left_or_batch;
    const Cond has_no_rows = b[transposes.right ? -1 : -2] == 0;
    const Int batch_rank = std::max(a.count(), b.count()) - 2;
    Cond single = may_be_single;
    Cond same_batch = true;
    for (Int i = 0; i < batch_rank; ++i) {
        single = single && batch_dim(b, i) == 1;
        same_batch = same_batch && (batch_dim(b, i) == 1 || batch_dim(a, i) == batch_dim(b, i));
    }
    if (may_be_single && !same_batch.is_true() && op.branch(has_no_rows)) {
        op.require_portable(same_batch, "the runtime ignores the right operand's batch when the inner dimension is 0");
        return matmul_shape(op, a, b.from(-2));
    }
    Shape y = matmul_shape(op, a, b);
    for (Int i = 0; i < batch_rank; ++i) {
        const Dim left = batch_dim(a, i);
        const Dim right = batch_dim(b, i);
        if (left.is(right)) continue;
        op.require(single || (may_be_single && has_no_rows) || (left >= 1 && right >= 1) || left == right,
                   "the runtime doesn't broadcast an empty batch, but has {} and {}", left, right);
    }
    return y;
}

Shape gemm_shape(Op& op, const Shape& a, const Shape& b, const Shape* c) {
    Shape y = matmul_shape(op, transposed_matrix(a, op.flag("transA")), transposed_matrix(b, op.flag("transB")));
    if (c != nullptr) require_broadcasts_to(op, *c, y);
    return y;
}

void register_linear_algebra(Registry& registry) {
    registry.add("ai.onnx", "MatMul", 1, mat_mul).pure();
    registry.add("ai.onnx", "Gemm", 1, gemm).pure();
    registry.add("ai.onnx", "Einsum", 12, einsum).pure();
    registry.add("ai.onnx", "Det", 11, determinant).pure();
}

}  // namespace shapeproof::core::onnx

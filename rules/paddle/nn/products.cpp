#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/shape/einsum.h"
#include "rules/shape/matmul.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core::paddle {
namespace {

void require_inner_match(Op& op, Dim columns, Dim rows) {
    op.require(columns == rows, "the inner dims must match, but are {} and {}", columns, rows);
}

/// The kernel does the broadcasting, and it returns at once on an empty operand. This is the shape check's guess.
Shape empty_product_shape(Op& op, const Shape& a, const Shape& b) {
    require_inner_match(op, a[-1], b[-2]);
    Shape result = (a.count() >= b.count() ? a : b).slice(0, -2);
    for (Int i = 0; a.count() == b.count() && i < result.count(); ++i) {
        result[i] = select(a[i] == 0 || b[i] == 0, 0, max(a[i], b[i]));
    }
    return joined(result, {a[-2], b[-1]});
}

void matmul(Op& op) {
    const Shape a = transposed_matrix(op.shape(0), op.flag("transpose_x"));
    const Shape b = transposed_matrix(op.shape(1), op.flag("transpose_y"));
    const bool may_broadcast = a.count() > 2 && b.count() > 2 && !op.proves(same_dims(a.slice(0, -2), b.slice(0, -2)));
    const bool guessed = may_broadcast && op.branch(is_empty(a) || is_empty(b));
    op.output(0, guessed ? empty_product_shape(op, a, b) : matmul_shape(op, a, b));
}

// The matmul of Paddle 1, which doesn't broadcast one batch to another.
void legacy_matmul(Op& op) {
    const Shape a = transposed_matrix(op.shape(0), op.flag("transpose_x"));
    const Shape b = transposed_matrix(op.shape(1), op.flag("transpose_y"));
    const bool both_batched = a.count() > 2 && b.count() > 2;
    if (a.count() < 2 || b.count() < 2 || (both_batched && a.count() != b.count()))
        op.give_up("the old matmul has rules of its own for vectors and for batches of unequal rank");
    require_inner_match(op, a[-1], b[-2]);
    if (both_batched) {
        const Shape batch = a.slice(0, -2);
        op.require(same_product(batch, b.slice(0, -2)), "the batches must match, but are {} and {}", product(batch),
                   product(b.slice(0, -2)));
    }
    op.inexact("the old matmul has rules of its own for empty operands", is_empty(a) || is_empty(b));
    op.output(0, joined((a.count() > 2 ? a : b).slice(0, -2), {a[-2], b[-1]}));
}

/// The product of operands `first` and `first + 1`, both of rank 3.
Shape batched_product_shape(Op& op, Int first) {
    const Shape& a = op.shape(first, 3);
    const Shape& b = op.shape(first + 1, 3);
    op.require(a[0] == b[0], "the batches must match, but are {} and {}", a[0], b[0]);
    require_inner_match(op, a[2], b[1]);
    return {a[0], a[1], b[2]};
}

void bmm(Op& op) { op.output(0, batched_product_shape(op, 0)); }

void mv(Op& op) {
    const Shape& matrix = op.shape(0, 2);
    require_inner_match(op, matrix[1], op.shape(1, 1)[0]);
    op.output(0, {matrix[0]});
}

void dot(Op& op) {
    const Shape& x = op.shape(0);
    op.require(x.count() == 1 || x.count() == 2, "the inputs must have rank 1 or 2, not {}", x.count());
    const Shape& y = op.shape(1, x.count());
    for (Int i = 0; i < x.count(); ++i) {
        op.require(x[i] == y[i] || x[i] == 0 || y[i] == 0, "the inputs must agree, but axis {} is {} and {}", i, x[i],
                   y[i]);
    }
    op.output(0, x.count() == 1 ? Shape() : Shape{select(y[0] == 0, 0, x[0])});
}

void addmm(Op& op) {
    const Shape& addend = op.shape(0);
    const Shape& a = op.shape(1, 2);
    const Shape& b = op.shape(2, 2);
    op.require(addend.count() == 1 || addend.count() == 2, "the addend must have rank 1 or 2, not {}", addend.count());
    require_inner_match(op, a[1], b[0]);
    require_broadcasts_to(op, addend, {a[0], b[1]});
    op.output(0, {a[0], b[1]});
}

void baddbmm(Op& op) {
    const Shape& addend = op.shape(0, 3);
    const Shape result = batched_product_shape(op, 1);
    op.require(!is_empty(op.shape(1)) && !is_empty(result), "the matrices can't be empty");
    require_broadcasts_to(op, addend, result);
    op.output(0, result);
}

void linear(Op& op) {
    Shape x = op.shape(0);
    const Shape weight = transposed_matrix(op.shape(1, 2), op.flag("transpose_weight"));
    op.require(!x.empty(), "the input can't be a scalar");
    require_inner_match(op, x[-1], weight[0]);
    op.require(x.count() > 1 || x[0] >= 1 || weight[1] == 0, "a single vector can't be empty");
    require_broadcasts_to(op, op.shape(2), {weight[1]});
    x[-1] = weight[1];
    op.output(0, x);
}

void bilinear(Op& op) {
    const Shape& x = op.shape(0, 2);
    const Shape& weight = op.shape(2, 3);
    require_inner_match(op, x[1], weight[1]);
    require_dims(op, op.shape(1), {x[0], weight[2]}, "axis {} of the second input must be {}, but is {}");
    if (op.has_input(3)) require_dims(op, op.shape(3), {1, weight[0]}, "axis {} of the bias must be {}, but is {}");
    op.output(0, {x[0], weight[0]});
}

void kron(Op& op) {
    Shape result = with_leading_ones(op.shape(0), op.shape(1).count());
    const Shape b = with_leading_ones(op.shape(1), result.count());
    for (Int i = 0; i < result.count(); ++i) result[i] *= b[i];
    op.output(0, result);
}

void cross(Op& op) {
    const Shape& x = op.shape(0);
    require_dims(op, op.shape(1), x, "axis {} of the second input must be {}, but is {}");
    const Int axis = op.integer("axis", greatest_rank);  // that value means the first axis of 3
    Cond has_vectors = false;
    for (const Dim dim : axis == greatest_rank ? x : Shape{x[op.axis(axis, x.count())]})
        has_vectors = has_vectors || dim == 3;
    op.require(has_vectors, "the vectors must lie along an axis of 3");
    op.output(0, x);
}

void einsum(Op& op) {
    const List<Tensor>& operands = tensor_list(op, 0);
    const std::string_view equation = op.text("equation");
    // Python splits larger products into pairs, spells an ellipsis out and adds the output's labels.
    op.require(operands.count() == 1 || operands.count() == 2, "there must be 1 or 2 operands, not {}",
               operands.count());
    op.require(equation.find("->") != std::string_view::npos, "the equation must name the output's labels");
    if (equation.find('.') != std::string_view::npos)
        op.inexact("the equation has an ellipsis, which Paddle 3.3 misreads", true);
    List<Shape> shapes;
    for (const Tensor& operand : operands) shapes.push_back(operand.shape());
    op.output(0, einsum_shape(op, equation, shapes), operands[0].type);
    op.output(1, listed_sequence(List<Tensor>(operands.size(), scratch_tensor())));
    op.output(2, with_new_contents(op.input(0)));
}

}  // namespace

void register_products(Registry& registry) {
    add_ops(registry, {"matmul"}, matmul).pure();
    add_ops(registry, {"legacy_matmul"}, legacy_matmul).pure();
    add_ops(registry, {"bmm"}, bmm).pure();
    add_ops(registry, {"mv"}, mv).pure();
    add_ops(registry, {"dot"}, dot).pure();
    add_ops(registry, {"addmm_"}, addmm).pure();
    add_ops(registry, {"baddbmm_"}, baddbmm).pure();
    add_ops(registry, {"linear_v2"}, linear).pure();
    add_ops(registry, {"bilinear"}, bilinear).pure();
    add_ops(registry, {"kron"}, kron).pure();
    add_ops(registry, {"cross"}, cross).pure();
    add_ops(registry, {"einsum"}, einsum).pure();
}

}  // namespace shapeproof::core::paddle

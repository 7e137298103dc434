#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/matmul.h"

namespace shapeproof::core::paddle {
namespace {

const Shape& square_matrices(Op& op, Int index) {
    const Shape& x = op.shape(index);
    require_rank_at_least(op, x.count(), 2);
    op.require(x[-2] == x[-1], "the matrices must be square, but are {} by {}", x[-2], x[-1]);
    return x;
}

void require_invertible(Op& op) { op.require_of_contents(op.input(0), "the matrices must be invertible"); }

void inverse(Op& op) {
    op.output(0, square_matrices(op, 0));
    if (op.integer("n", -1) < 0) require_invertible(op);  // `matrix_power` has an exponent
}

void cholesky(Op& op) {
    op.output(0, square_matrices(op, 0));
    op.require_of_contents(op.input(0), "the matrices must be positive definite");
}

void determinant(Op& op) {
    const Shape batch = square_matrices(op, 0).slice(0, -2);
    op.output(0, op.type() == "slogdet" ? joined({2}, batch) : batch);
    op.output(1, batch, real_type(op.input(0).type));
}

void eigenvalues(Op& op) {
    const Shape& x = square_matrices(op, 0);
    const ElementType type = op.input(0).type;
    const bool hermitian = op.type().ends_with('h');
    op.output(0, x.slice(0, -1), hermitian ? real_type(type) : complex_type(type));
    op.output(1, x, hermitian ? type : complex_type(type));
}

Shape solution_shape(Op& op, const Shape& matrices, const Shape& sides) {
    require_rank_at_least(op, sides.count(), 2);
    op.require(sides[-2] == matrices[-1], "there are {} equations, but the right-hand sides have {} rows", matrices[-1],
               sides[-2]);
    return joined(broadcast(op, matrices.slice(0, -2), sides.slice(0, -2)), sides.from(-2));
}

void solve(Op& op) {
    const Shape& a = square_matrices(op, 0);
    const Shape& b = op.shape(1);
    const bool vectors = b.count() == 1 || op.branch(same_dims(b, a.slice(0, -1)));
    op.output(0, vectors ? solution_shape(op, a, joined(b, {1})).slice(0, -1) : solution_shape(op, a, b));
    require_invertible(op);
}

void triangular_solve(Op& op) { op.output(0, solution_shape(op, square_matrices(op, 0), op.shape(1))); }

void cholesky_solve(Op& op) { op.output(0, solution_shape(op, square_matrices(op, 1), op.shape(0))); }

/// Python broadcasts the operands, and the kernel relies on that.
void lu_solve(Op& op) {
    const Shape& factors = square_matrices(op, 1);
    const Shape& b = op.shape(0, factors.count());
    require_operand(op, 0, joined(factors.slice(0, -1), {b[-1]}));
    require_operand(op, 2, factors.slice(0, -1));
    op.require_within(op.input(2), 1, factors[-1], "the pivots must be from {} to {}, but one is {}");
    op.output(0, b);
}

void multi_dot(Op& op) {
    const List<Tensor>& factors = tensor_list(op, 0);
    op.require(factors.count() >= 2, "there must be 2 factors at least, not {}", factors.count());
    Shape result;
    for (Int i = 0; i < factors.count(); ++i) {
        const Shape& factor = factors[i].shape();
        const bool at_end = i == 0 || i == factors.count() - 1;
        op.require(factor.count() == 2 || (at_end && factor.count() == 1), "factor {} can't have rank {}", i,
                   factor.count());
        result = i == 0 ? factor : matmul_shape(op, result, factor);
    }
    op.output(0, result, factors[0].type);
}

void matmul_with_flatten(Op& op) {
    const Shape& x = op.shape(0);
    const Shape& y = op.shape(1);
    const Int rows = op.integer("x_num_col_dims", 1);
    const Int inner = op.integer("y_num_col_dims", 1);
    op.require(rows >= 1 && rows < x.count() && inner >= 1 && inner < y.count(),
               "inputs of ranks {} and {} can't be cut into matrices at axes {} and {}", x.count(), y.count(), rows,
               inner);
    op.require(same_product(x.from(rows), y.slice(0, inner)), "the inner dims must match, but are {} and {}",
               product(x.from(rows)), product(y.slice(0, inner)));
    op.output(0, joined(x.slice(0, rows), y.from(inner)));
}

void spectral_norm(Op& op) {
    Shape weight = op.shape(0);
    const Int axis = op.integer("dim", 0);
    op.require(weight.count() >= 2 && weight.count() <= 5, "the weight must have rank 2 to 5, not {}", weight.count());
    op.require(axis == 0 || axis == 1, "the axis must be 0 or 1, but is {}", axis);
    op.output(0, weight);
    require_operand(op, 1, op.input(1).rank() == 2 ? Shape{weight[axis], 1} : Shape{weight[axis]});
    weight.erase_at(axis);
    require_operand(op, 2, op.input(2).rank() == 2 ? Shape{product(weight), 1} : Shape{product(weight)});
}

}  // namespace

void register_linear_algebra(Registry& registry) {
    add_ops(registry, {"inverse", "matrix_power"}, unless_empty<inverse>).pure();
    add_ops(registry, {"cholesky"}, unless_empty<cholesky>).pure();
    add_ops(registry, {"det", "slogdet", "slogdet_v2"}, unless_empty<determinant>).pure();
    add_ops(registry, {"eig", "eigvals", "eigh", "eigvalsh"}, unless_empty<eigenvalues>).pure();
    add_ops(registry, {"solve"}, unless_empty<solve>).pure();
    add_ops(registry, {"triangular_solve"}, unless_empty<triangular_solve>).pure();
    add_ops(registry, {"cholesky_solve"}, unless_empty<cholesky_solve>).pure();
    add_ops(registry, {"lu_solve"}, unless_empty<lu_solve>).pure();
    add_ops(registry, {"multi_dot"}, unless_empty<multi_dot>).pure();
    add_ops(registry, {"matmul_with_flatten"}, unless_empty<matmul_with_flatten>).pure();
    add_ops(registry, {"spectral_norm"}, unless_empty<spectral_norm>).pure();
}

}  // namespace shapeproof::core::paddle

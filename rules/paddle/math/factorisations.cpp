#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

struct Matrices {
    Shape batch;
    Dim rows;
    Dim columns;

    [[nodiscard]] Dim diagonal() const { return min(rows, columns); }
    [[nodiscard]] Shape each(const Shape& dims) const { return joined(batch, dims); }
};

Matrices matrices_of(Op& op) {
    const Shape& x = op.shape(0);
    require_rank_at_least(op, x.count(), 2);
    return {x.slice(0, -2), x[-2], x[-1]};
}

void qr(Op& op) {
    const Matrices x = matrices_of(op);
    const std::string_view mode =
        choice(op, "mode", {"reduced", "complete", "r"}, "the mode must be reduced, complete or r");
    const Dim inner = mode == "complete" ? x.rows : x.diagonal();
    op.output(0, mode == "r" ? Shape{0} : x.each({x.rows, inner}));
    op.output(1, x.each({inner, x.columns}));
}

void svd(Op& op) {
    const Matrices x = matrices_of(op);
    const bool full = op.flag("full_matrices");
    op.output(0, x.each({x.rows, full ? x.rows : x.diagonal()}));
    op.output(1, x.each({x.diagonal()}), real_type(op.input(0).type));
    op.output(2, x.each({full ? x.columns : x.diagonal(), x.columns}));
}

void lu(Op& op) {
    const Matrices x = matrices_of(op);
    op.require(op.flag("pivot", true), "the CPU kernel can't factorise without pivoting");
    op.output(0, op.shape(0));
    op.output(1, x.each({x.diagonal()}), ElementType::i32);
    op.output(2, x.batch, ElementType::i32);
}

void lu_unpack(Op& op) {
    const Matrices x = matrices_of(op);
    if (op.flag("unpack_pivots", true)) {
        require_operand(op, 1, x.each({x.diagonal()}));
        op.require_within(op.input(1), 1, x.rows, "the pivots must be from {} to {}, but one is {}");
        op.output(0, x.each({x.rows, x.rows}));
    }
    if (!op.flag("unpack_ludata", true)) return;
    op.output(1, x.each({x.rows, x.diagonal()}));
    op.output(2, x.each({x.diagonal(), x.columns}));
}

void least_squares(Op& op) {
    const Matrices x = matrices_of(op);
    const Dim sides = op.shape(1, x.batch.count() + 2)[-1];
    require_operand(op, 1, x.each({x.rows, sides}));
    const bool drops_batch = !x.batch.empty() && op.branch(product(x.batch) == 1);
    op.output(0, drops_batch ? Shape{x.columns, sides} : x.each({x.columns, sides}));
    op.output(1, scratch_tensor());  // whether there are residuals depends on the driver and on the matrices' ranks
    op.output(2, x.batch, ElementType::i32);
    op.output(3, x.each({x.diagonal()}));
}

void matrix_rank(Op& op) {
    const Matrices x = matrices_of(op);
    op.require(!op.flag("hermitian") || x.rows == x.columns, "Hermitian matrices must be square, but are {} by {}",
               x.rows, x.columns);
    op.output(0, op.has_input(1) ? broadcast(op, x.batch, op.shape(1)) : x.batch, ElementType::i64);
}

}  // namespace

void register_factorisations(Registry& registry) {
    add_ops(registry, {"qr"}, unless_empty<qr>).pure();
    add_ops(registry, {"svd"}, unless_empty<svd>).pure();
    add_ops(registry, {"lu_"}, unless_empty<lu>).pure();
    add_ops(registry, {"lu_unpack"}, unless_empty<lu_unpack>).pure();
    add_ops(registry, {"lstsq"}, unless_empty<least_squares>).pure();
    add_ops(registry, {"matrix_rank", "matrix_rank_tol"}, unless_empty<matrix_rank>).pure();
}

}  // namespace shapeproof::core::paddle

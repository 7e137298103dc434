#include <algorithm>
#include "rules/paddle/checks.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"
#include "rules/shape/checks.h"

namespace shapeproof::core::paddle {
namespace {

/// Negative where the diagonal lies well outside the matrix.
Dim diagonal_length(Dim rows, Dim columns, Dim offset) { return min(rows + min(offset, 0), columns - max(offset, 0)); }

/// The other axes of `x`, then the length of the diagonal.
Shape diagonal_shape(Op& op, Shape x, Int row_axis, Int column_axis, bool clamps = true) {
    const Ints axes = distinct_axes(op, {row_axis, column_axis}, x.count());
    const Dim length = diagonal_length(x[axes[0]], x[axes[1]], op.integer("offset", 0));
    x.push_back(clamps ? max(length, 0) : length);
    x.erase_at(std::max(axes[0], axes[1]));
    x.erase_at(std::min(axes[0], axes[1]));
    return x;
}

void triangle(Op& op) {
    require_rank_at_least(op, op.input(0).rank(), 2);
    op.output(0, op.shape(0));
}

void diag(Op& op) {
    const Shape& x = op.shape(0);
    require_rank_at_most(op, x.count(), 2);
    const Dim side = product(x) + abs(Dim(op.integer("offset", 0)));
    op.output(0, x.count() == 2 ? diagonal_shape(op, x, 0, 1) : Shape{side, side});
}

void diag_embed(Op& op) {
    const Shape& x = op.shape(0);
    require_rank_at_least(op, x.count(), 1);
    const Ints axes = distinct_axes(op, {op.integer("dim1", -2), op.integer("dim2", -1)}, x.count() + 1);
    const Dim side = x[-1] + abs(Dim(op.integer("offset", 0)));
    Shape shape = x.slice(0, -1);
    shape.insert_at(std::min(axes[0], axes[1]), side);
    shape.insert_at(std::max(axes[0], axes[1]), side);
    op.output(0, shape);
}

void diagonal(Op& op) { op.output(0, diagonal_shape(op, op.shape(0), op.integer("axis1", 0), op.integer("axis2", 1))); }

void fill_diagonal(Op& op) { op.output(0, op.shape(0)); }

void fill_diagonal_tensor(Op& op) {
    const Shape line = diagonal_shape(op, op.shape(0), op.integer("dim1", 0), op.integer("dim2", 1), false);
    const Shape& y = op.shape(1);
    require_rank_at_least(op, y.count(), 1);
    op.require(same_product(line.slice(0, -1), y.slice(0, -1)) && line[-1] == y[-1],
               "the values must be {} rows of {}, but are {} rows of {}", product(line.slice(0, -1)), line[-1],
               product(y.slice(0, -1)), y[-1]);
    op.output(0, op.shape(0));
}

/// The number of elements on and below the diagonal `offset`.
Dim lower_count(Dim rows, Dim columns, Dim offset) {
    const auto staircase = [](Dim height) { return floor_div(max(height, 0) * (max(height, 0) + 1), 2); };
    const Dim shift = clamp(offset, -rows, columns);
    return staircase(rows + shift) - staircase(shift) - staircase(rows + shift - columns);
}

void triangle_indices(Op& op) {
    const bool lower = op.type() == "tril_indices";
    const Shape sides = require_sizes(op, {op.integer(lower ? "rows" : "row"), op.integer(lower ? "cols" : "col")});
    if (is_empty(sides).is_true()) op.give_up("Paddle miscounts the triangle of an empty matrix");
    const Dim offset = op.integer("offset", 0);
    const Dim count = lower ? lower_count(sides[0], sides[1], offset) : lower_count(sides[1], sides[0], -offset);
    Tensor result(dtype(op, "dtype", ElementType::i64), {2, count});
    result.bounds = ElementBounds{0, max(sides[0], sides[1]) - 1};
    op.output(0, std::move(result));
}

}  // namespace

void register_diagonal_ops(Registry& registry) {
    add_ops(registry, {"tril_", "triu_"}, triangle).pure();
    add_ops(registry, {"diag"}, diag).pure();
    add_ops(registry, {"diag_embed"}, diag_embed).pure();
    add_ops(registry, {"diagonal"}, diagonal).pure();
    add_ops(registry, {"fill_diagonal_"}, fill_diagonal).pure();
    add_ops(registry, {"fill_diagonal_tensor_"}, fill_diagonal_tensor).pure();
    add_ops(registry, {"tril_indices", "triu_indices"}, triangle_indices).pure();
}

}  // namespace shapeproof::core::paddle

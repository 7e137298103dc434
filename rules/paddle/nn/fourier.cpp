#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"

namespace shapeproof::core::paddle {
namespace {

/// Checks the axes, and returns the last one, along which a real transform is one-sided.
Int last_transformed_axis(Op& op) {
    const Shape& x = op.shape(0);
    const Ints axes = op.integers("axes");
    op.require(!axes.empty(), "there must be an axis to transform");
    Ints uses(x.size(), 0);
    for (const Int axis : axes) {
        op.require(axis >= 0 && axis < x.count(), "the axes must be from 0 to {}, but one is {}", x.count() - 1, axis);
        op.require(++uses[axis] == 1, "axis {} is transformed twice", axis);
    }
    return axes.back();
}

void fft_c2c(Op& op) {
    last_transformed_axis(op);
    op.output(0, op.shape(0));
}

void fft_r2c(Op& op) {
    const Int axis = last_transformed_axis(op);
    Shape shape = op.shape(0);
    if (op.flag("onesided")) shape[axis] = floor_div(shape[axis], 2) + 1;
    op.output(0, shape, complex_type(op.input(0).type));
}

void fft_c2r(Op& op) {
    const Int axis = last_transformed_axis(op);
    Shape shape = op.shape(0);
    const Int wanted = op.integer("last_dim_size", 0);
    const Dim points = wanted > 0 ? wanted : 2 * (shape[axis] - 1);
    op.require(floor_div(points, 2) < shape[axis] && points >= 0, "axis {} is {}, which is too few frequencies", axis,
               shape[axis]);
    shape[axis] = points;
    op.output(0, shape, real_type(op.input(0).type));
}

}  // namespace

void register_fourier(Registry& registry) {
    add_ops(registry, {"fft_c2c"}, fft_c2c).pure();
    add_ops(registry, {"fft_r2c"}, fft_r2c).pure();
    add_ops(registry, {"fft_c2r"}, fft_c2r).pure();
}

}  // namespace shapeproof::core::paddle

#include "rules/tensor/pad.h"

#include "rules/values/contents.h"

namespace shapeproof::core {
namespace {

/// For each element of the result, its position in `x`, or the one just past the end of `x` if it is padding.
Shape padded_positions(const Shape& dims, const Shape& before, const Shape& result) {
    const Shape strides = strides_of(dims);
    const Dim padding = product(dims);
    Shape positions = affine_values(result, 0, Shape(dims.size(), 0));
    List<Cond> inside(positions.size(), true);
    for (Int axis = 0; axis < dims.count(); ++axis) {
        Shape unit(dims.size(), 0);
        unit[axis] = 1;
        const Shape coordinates = affine_values(result, -before[axis], unit);
        for (Int i = 0; i < positions.count(); ++i) {
            inside[i] = inside[i] && coordinates[i] >= 0 && coordinates[i] < dims[axis];
            positions[i] += coordinates[i] * strides[axis];
        }
    }
    for (Int i = 0; i < positions.count(); ++i) positions[i] = select(inside[i], positions[i], padding);
    return positions;
}

}  // namespace

Shape padded_shape(Op& op, const Shape& shape, const Shape& before, const Shape& after) {
    Shape result = shape;
    for (Int axis = 0; axis < shape.count(); ++axis) {
        result[axis] += before[axis] + after[axis];
        op.require(result[axis] >= 0, "axis {} is {}, too short for pads of {} and {}", axis, shape[axis], before[axis],
                   after[axis]);
    }
    return result;
}

Tensor padded(Op& op, const Tensor& x, const Shape& before, const Shape& after, const Tensor& value) {
    Tensor result(x.type, padded_shape(op, x.shape(), before, after));
    if (x.elements && value.elements && tracked_count(result.dims, x.type)) {
        const Tensor both = integer_tensor(x.type, joined(*x.elements, *value.elements));
        if (pick_elements(both, padded_positions(x.dims, before, result.dims), result)) return result;
    }
    if (const auto inner = element_bounds_of(x)) {
        if (const auto outer = element_bounds_of(value)) set_bounds(result, hull(*inner, *outer));
    }
    return result;
}

}  // namespace shapeproof::core

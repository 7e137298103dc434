#include "rules/tensor/tile.h"

#include "rules/values/contents.h"

namespace shapeproof::core {

Tensor tiled(Op& op, const Tensor& x, const Shape& repeats) {
    const Shape& dims = x.shape();
    op.require(repeats.size() == dims.size(), "there must be one repeat count for each of the {} axes, not {}",
               dims.count(), repeats.count());
    Tensor result(x.type, dims);
    result.origin = x.origin;
    for (Int axis = 0; axis < dims.count(); ++axis) {
        op.require(repeats[axis] >= 0, "a repeat count must not be negative, but is {}", repeats[axis]);
        result.dims[axis] *= repeats[axis];
    }
    if (is_tracked(x) && tracked_count(result.dims, x.type).value_or(0) > 0) {
        const Shape strides = strides_of(dims);
        Shape interleaved;
        Shape steps;
        for (Int axis = 0; axis < dims.count(); ++axis) {
            interleaved.append({repeats[axis], dims[axis]});
            steps.append({0, strides[axis]});
        }
        if (pick_elements(x, affine_values(interleaved, 0, steps), result)) return result;
    }
    auto bounds = element_bounds_of(x);
    if (!bounds) return result;
    bool stays_affine = bounds->affine;
    for (Int axis = 0; stays_affine && axis < dims.count(); ++axis) {
        if (dims[axis].is(1)) bounds->steps[axis] = 0;
        stays_affine = repeats[axis].is(1) || bounds->steps[axis].is(0);
    }
    bounds->column_least = bounds->column_greatest = {};
    set_bounds(result, stays_affine ? *bounds : shuffled(*bounds));
    return result;
}

}  // namespace shapeproof::core

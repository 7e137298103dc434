#include "rules/tensor/tile.h"

#include "rules/values/contents.h"

namespace shapeproof::core {

Tensor expanded(const Tensor& x, Shape shape) {
    Tensor result(x.type, std::move(shape));
    result.origin = x.origin;
    if (is_tracked(x) && tracked_count(result.dims, x.type) &&
        pick_elements(x, broadcast_positions(x.dims, result.dims), result)) {
        return result;
    }
    if (auto extent = extent_of(x)) set_extent(result, broadcast_extent(std::move(*extent), x.dims, result.dims));
    return result;
}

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
    auto extent = extent_of(x);
    if (!extent) return result;
    bool stays_affine = extent->affine;
    for (Int axis = 0; stays_affine && axis < dims.count(); ++axis) {
        if (dims[axis].is(1)) extent->steps[axis] = 0;
        stays_affine = repeats[axis].is(1) || extent->steps[axis].is(0);
    }
    extent->column_least = extent->column_greatest = {};
    set_extent(result, stays_affine ? *extent : shuffled(*extent));
    return result;
}

}  // namespace shapeproof::core

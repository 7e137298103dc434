#include "rules/tensor/slice.h"

#include "rules/values/columns.h"
#include "rules/values/contents.h"
#include "rules/values/derivation.h"

namespace shapeproof::core {
namespace {

// No axis is this long. Exporters write "to the end" as numbers beyond it, on which arithmetic would overflow.
constexpr Int beyond = Int{1} << 62;

bool is_past_end(Dim bound) { return bound.is_constant() && bound.offset() >= beyond; }
bool is_before_start(Dim bound) { return bound.is_constant() && bound.offset() <= -beyond; }

/// The position that a bound stands for, raised to `lo` if it counts from the end, else lowered to `hi`.
/// Each is left out where it could only matter to a slice that is empty anyway.
Dim position(Op& op, Dim bound, Dim length, std::optional<Dim> lo, std::optional<Dim> hi) {
    if (is_past_end(bound)) return hi.value_or(length);
    if (is_before_start(bound)) return lo.value_or(-1);
    const auto from_end = [&] {
        return lo && !op.proves(length + bound >= *lo) ? max(length + bound, *lo) : length + bound;
    };
    const auto from_start = [&] { return hi && !op.proves(bound <= *hi) ? min(bound, *hi) : bound; };
    if (op.proves(bound >= 0)) return from_start();
    if (op.proves(bound < 0)) return from_end();
    return select(bound < 0, from_end(), from_start());
}

Dim steps_in(Op& op, Dim span, Dim step) {
    const Dim count = ceil_div(span, step);
    return op.proves(count >= 0) ? count : max(count, 0);
}

/// Bounds on some of the elements, by those of the columns that they come from.
ElementBounds part_of(const ElementBounds& whole, const Shape& dims, Int axis, const Stride& stride) {
    ElementBounds part = stride.count.is(dims[axis]) ? shuffled(whole) : subset(whole);
    if (!dims.back().is(whole.column_least.count())) return part;
    if (axis != dims.count() - 1) {
        part.column_least = whole.column_least;
        part.column_greatest = whole.column_greatest;
        part.attained = whole.attained && stride.count.is(dims[axis]);
    } else if (const auto column = stride.first.constant(); column && stride.count.is(1)) {
        part = {whole.column_least[*column], whole.column_greatest[*column], whole.attained};
    }
    return part;
}

}  // namespace

Stride slice_stride(Op& op, Dim length, Dim start, Dim end, Dim step) {
    op.require(step != 0, "a step must not be 0");
    const bool takes_one = is_past_end(step) || is_before_start(step);
    if (takes_one) step = step.offset() > 0 ? 1 : -1;
    Stride stride{0, 0, step};
    if (op.branch(step > 0)) {
        stride.first = position(op, start, length, 0, std::nullopt);
        stride.count = steps_in(op, position(op, end, length, std::nullopt, length) - stride.first, step);
    } else {
        stride.first = min(position(op, start, length, 0, length - 1), length - 1);
        stride.count = steps_in(op, stride.first - position(op, end, length, -1, std::nullopt), -step);
    }
    if (takes_one) stride.count = min(stride.count, 1);
    return stride;
}

Tensor sliced(const Tensor& x, Int axis, const Stride& stride) {
    Tensor result(x.type, x.shape());
    result.dims[axis] = stride.count;
    if (is_tracked(x) && tracked_count(result.dims, x.type)) {
        Shape steps = strides_of(x.dims);
        const Dim first = stride.first * steps[axis];
        steps[axis] *= stride.step;
        if (pick_elements(x, affine_values(result.dims, first, steps), result)) return result;
    }
    auto bounds = element_bounds_of(x);
    if (!bounds) {
        if (axis != x.rank() - 1) {
            keep_columns(result, x);
        } else if (stride.count.is(1)) {
            bound_by_columns(result, x, {stride.first});
        }
        return result;
    }
    const Shape space = axis == 0 && stride.count.is(1) ? coordinate_space(x) : Shape();
    if (const Int row = stride.first.constant().value_or(-1); row >= 0 && row < space.count()) {
        set_bounds(result, {0, space[row] - 1});
    } else if (bounds->affine) {
        const Dim first = bounds->first + stride.first * bounds->steps[axis];
        bounds->steps[axis] *= stride.step;
        set_bounds(result, affine_bounds(result.dims, first, std::move(bounds->steps)));
    } else {
        set_bounds(result, part_of(*bounds, x.dims, axis, stride));
    }
    return result;
}

Tensor reversed(const Tensor& x, Int axis) {
    const Dim length = x.shape()[axis];
    return sliced(x, axis, {length - 1, length, -1});
}

}  // namespace shapeproof::core

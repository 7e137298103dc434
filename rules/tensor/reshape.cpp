#include "rules/tensor/reshape.h"

#include <algorithm>

#include "rules/shape/checks.h"
#include "rules/values/contents.h"
#include "rules/values/derivation.h"

namespace shapeproof::core {
namespace {

/// The steps under a shape that differs only in axes of 1.
std::optional<Shape> steps_around_ones(const Shape& steps, const Shape& from, const Shape& to) {
    Shape result(to.size(), 0);
    Int source = 0;
    for (Int axis = 0; axis < to.count(); ++axis) {
        if (to[axis].is(1)) continue;
        while (source < from.count() && from[source].is(1)) ++source;
        if (source == from.count() || !from[source].is(to[axis])) return std::nullopt;
        result[axis] = steps[source++];
    }
    return result;
}

/// The steps of elements that rise evenly in row-major order.
std::optional<Shape> steps_of_sequence(const Shape& steps, const Shape& from, const Shape& to) {
    std::optional<Dim> unit;
    Dim stride = 1;
    for (Int axis = from.count() - 1; axis >= 0; --axis) {
        if (from[axis].is(1)) continue;
        if (!unit) unit = steps[axis];
        if (!steps[axis].is(*unit * stride)) return std::nullopt;
        stride *= from[axis];
    }
    Shape result = strides_of(to);
    for (Dim& step : result) step *= unit.value_or(0);
    return result;
}

ElementBounds reshaped_bounds(const ElementBounds& bounds, const Shape& from, const Shape& to) {
    ElementBounds result = shuffled(bounds);
    if (!from.empty() && !to.empty() && from.back().is(to.back())) {
        result.column_least = bounds.column_least;
        result.column_greatest = bounds.column_greatest;
    }
    if (!bounds.affine) return result;
    auto steps = steps_around_ones(bounds.steps, from, to);
    if (!steps) steps = steps_of_sequence(bounds.steps, from, to);
    if (steps) {
        result.affine = true;
        result.first = bounds.first;
        result.steps = std::move(*steps);
    }
    return result;
}

/// An entry of a Reshape target that is not -1.
Dim written_dim(Op& op, const Shape& input, Int axis, Dim entry, ZeroInTarget zero) {
    op.require(entry >= 0, "entry {} of the target shape is {}, but must be -1 or more", axis, entry);
    if (zero == ZeroInTarget::is_zero || (axis < input.count() && entry.is(input[axis]))) return entry;
    if (entry.range().lo >= 1 || op.proves(entry != 0)) return entry;
    if (axis < input.count()) return select(entry == 0, input[axis], entry);
    op.require(entry != 0, "entry {} of the target shape is 0, which copies an axis, but the input has rank {}", axis,
               input.count());
    return entry;
}

/// What the -1 stands for. Shared dims are cancelled first: multiplied out, they would be hard to find again.
Dim inferred_dim(Op& op, const Shape& input, const Shape& others) {
    Shape dividend = input;
    Shape divisor;
    Cond fits = true;
    for (const Dim dim : others) {
        const auto shared = std::ranges::find_if(dividend, [&](Dim factor) { return factor.is(dim); });
        if (shared == dividend.end()) {
            divisor.push_back(dim);
        } else {
            dividend.erase(shared);
            fits = fits && dim != 0;
        }
    }
    const Dim count = product(dividend);
    const Dim unit = product(divisor);
    fits = fits && divides(unit, count);
    if (!fits.is_true()) {
        op.require(fits, "the input's {} elements must divide into rows of {} for the -1 in the target shape",
                   product(input), product(others));
    }
    return exact_div(count, unit);
}

Tensor without_axes(const Tensor& x, const List<char>& dropped) {
    Shape shape;
    for (Int axis = 0; axis < x.rank(); ++axis) {
        if (dropped[axis] == 0) shape.push_back(x.dims[axis]);
    }
    return reshaped(x, std::move(shape));
}

/// For the transpose of a matrix of index tuples.
void keep_columns_as_rows(const ElementBounds& bounds, Tensor& result) {
    const auto is_position = [](Dim least) { return least.range().lo >= 0; };
    const auto has_successor = [](Dim greatest) { return greatest.range().has_hi(); };
    if (bounds.attained || bounds.column_least.empty() || !std::ranges::all_of(bounds.column_least, is_position) ||
        !std::ranges::all_of(bounds.column_greatest, has_successor))
        return;
    Shape lengths;
    for (const Dim greatest : bounds.column_greatest) lengths.push_back(greatest + 1);
    derive_coordinates(result, lengths);
}

}  // namespace

Tensor reshaped(const Tensor& x, Shape shape) {
    Tensor result(x.type, std::move(shape));
    result.origin = x.origin;
    if (is_tracked(x) && tracked_count(result.dims, x.type) == (x.elements ? x.elements->count() : x.reals->count())) {
        result.elements = x.elements;
        result.reals = x.reals;
    } else if (const auto bounds = element_bounds_of(x)) {
        set_bounds(result, reshaped_bounds(*bounds, x.dims, result.dims));
    }
    set_nonzeros(result, named_nonzeros(x));
    return result;
}

Shape reshape_target(Op& op, const Shape& input, const Shape& target, ZeroInTarget zero) {
    Shape result;
    result.reserve(target.size());
    std::optional<Int> inferred;
    for (Int axis = 0; axis < target.count(); ++axis) {
        const Dim entry = target[axis];
        if (entry.is(-1) || (entry.range().lo < 0 && !op.proves(entry >= 0) && op.branch(entry == -1))) {
            op.require(!inferred, "only one entry of the target shape may be -1");
            inferred = axis;
        } else {
            result.push_back(written_dim(op, input, axis, entry, zero));
        }
    }
    if (inferred) {
        result.insert_at(*inferred, inferred_dim(op, input, result));
    } else if (const Cond same = same_product(input, result); !same.is_true()) {
        op.require(same, "the input has {} elements, but the target shape has {}", product(input), product(result));
    }
    return result;
}

Tensor flattened(const Tensor& x, Int first, Int last) {
    Shape shape = x.shape().slice(0, first);
    shape.push_back(product(x.dims.slice(first, last)));
    return reshaped(x, joined(std::move(shape), x.dims.from(last)));
}

Tensor squeezed(Op& op, const Tensor& x, const Ints& axes) {
    List<char> dropped(x.shape().size(), 0);
    for (const Int written : axes) {
        const Int axis = op.axis(written, x.rank());
        op.require(x.dims[axis] == 1, "axis {} must be 1 to be squeezed, but is {}", axis, x.dims[axis]);
        dropped[axis] = 1;
    }
    return without_axes(x, dropped);
}

Tensor squeezed_where_one(Op& op, const Tensor& x, const Ints& axes) {
    List<char> dropped(x.shape().size(), 0);
    for (const Int written : axes) {
        const Int axis = op.axis(written, x.rank());
        if (op.branch(x.dims[axis] == 1)) dropped[axis] = 1;
    }
    return without_axes(x, dropped);
}

Tensor unsqueezed(Op& op, const Tensor& x, const Ints& axes) {
    Shape shape = x.shape();
    Ints places = distinct_axes(op, axes, shape.count() + axes.count());
    std::ranges::sort(places);
    for (const Int axis : places) shape.insert_at(axis, 1);
    return reshaped(x, std::move(shape));
}

Tensor transposed(Op& op, const Tensor& x, const Ints& permutation) {
    op.require(permutation.count() == x.rank(), "the permutation has {} axes, but the input has rank {}",
               permutation.count(), x.rank());
    const Ints axes = distinct_axes(op, permutation, x.rank());
    const auto permuted = [&](const Shape& values) {
        Shape result;
        result.reserve(axes.size());
        for (const Int axis : axes) result.push_back(values[axis]);
        return result;
    };
    Tensor result(x.type, permuted(x.dims));
    result.origin = x.origin;
    if (is_tracked(x) && tracked_count(result.dims, x.type)) {
        pick_elements(x, affine_values(result.dims, 0, permuted(strides_of(x.dims))), result);
    } else if (x.bounds) {
        result.bounds = x.bounds;
        result.bounds->column_least = result.bounds->column_greatest = {};
        if (x.bounds->affine) result.bounds->steps = permuted(x.bounds->steps);
        for (const Dim length : axes == Ints{1, 0} ? coordinate_space(x) : Shape()) {
            result.bounds->column_least.push_back(0);
            result.bounds->column_greatest.push_back(length - 1);
        }
        if (axes == Ints{1, 0}) keep_columns_as_rows(*x.bounds, result);
    }
    set_nonzeros(result, named_nonzeros(x));
    return result;
}

}  // namespace shapeproof::core

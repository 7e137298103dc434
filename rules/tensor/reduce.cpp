#include "rules/tensor/reduce.h"

#include "rules/values/contents.h"
#include "rules/values/real.h"

namespace shapeproof::core {
namespace {

/// For each element of a tensor of constant shape, in row-major order, the element of the result that it goes to.
Ints destinations(const Shape& shape, const AxisSet& axes) {
    Ints places = {0};
    for (Int axis = 0; axis < shape.count(); ++axis) {
        const Int length = shape[axis].offset();
        Ints finer;
        for (const Int place : places) {
            for (Int i = 0; i < length; ++i) finer.push_back(axes.has(axis) ? place : (place * length) + i);
        }
        places = std::move(finer);
    }
    return places;
}

/// Folds the items that go to each place. There is at least one for each.
template <class Item, class Combine>
List<Item> folded(const List<Item>& items, const Ints& places, Combine combine) {
    List<Item> results;
    for (Int i = 0; i < items.count(); ++i) {
        if (places[i] == results.count()) {
            results.push_back(items[i]);
        } else {
            results[places[i]] = combine(results[places[i]], items[i]);
        }
    }
    return results;
}

Dim combined(Reduction reduction, Dim a, Dim b) {
    switch (reduction) {
        case Reduction::sum: return a + b;
        case Reduction::product: return a * b;
        case Reduction::min: return min(a, b);
        default: return max(a, b);
    }
}

RealBinary real_operation(Reduction reduction) {
    switch (reduction) {
        case Reduction::sum: return RealBinary::add;
        case Reduction::product: return RealBinary::multiply;
        case Reduction::min: return RealBinary::min;
        default: return RealBinary::max;
    }
}

bool picks_an_element(Reduction reduction) { return reduction == Reduction::min || reduction == Reduction::max; }
bool is_arithmetic(Reduction reduction) { return reduction == Reduction::sum || reduction == Reduction::product; }

/// Narrower and unsigned types wrap around too readily for sums and products to be followed.
bool is_wide_integer(ElementType type) { return type == ElementType::i64 || type == ElementType::i32; }

void assume_no_overflow(Op& op, const Tensor& result) {
    if (result.type != ElementType::i32) return;
    const auto bounds = element_bounds_of(result);
    if (bounds && !op.proves(bounds->least >= INT32_MIN && bounds->greatest <= INT32_MAX)) {
        op.take_for_granted("sizes held in 32-bit integers fit them");
    }
}

Dim count_along(const Shape& shape, const AxisSet& axes) {
    Dim count = 1;
    for (Int axis = 0; axis < shape.count(); ++axis) {
        if (axes.has(axis)) count *= shape[axis];
    }
    return count;
}

void reduce_bounds(Op& op, const Tensor& input, const AxisSet& axes, Reduction reduction, Tensor& result) {
    const auto bounds = element_bounds_of(input);
    if (!bounds) return;
    const bool uniform = bounds->least.is(bounds->greatest);
    const bool integral = !is_float(input.type);
    const bool single = product(result.dims).is(1);
    if (reduction == Reduction::sum && is_wide_integer(input.type)) {
        const Dim count = count_along(input.dims, axes);
        result.bounds = ElementBounds{count * bounds->least, count * bounds->greatest, uniform};
        if (uniform && single) result.elements = Shape{count * bounds->least};
        const auto ones = named_nonzeros(input);
        if (ones && single && bounds->least.is(0) && bounds->greatest.is(1)) result.elements = Shape{*ones};
        return;
    }
    const bool stays_within = picks_an_element(reduction) || (reduction == Reduction::bounded && integral);
    if (!stays_within || !op.proves(has_elements_along(input.dims, axes))) return;
    if (single && integral && (uniform || (bounds->attained && picks_an_element(reduction)))) {
        result.elements = Shape{reduction == Reduction::min ? bounds->least : bounds->greatest};
    } else {
        result.bounds = ElementBounds{bounds->least, bounds->greatest, uniform};
    }
}

Shape running_totals(const Tensor& input, Int axis, Reduction reduction, bool exclusive, bool reverse) {
    const Shape& elements = *input.elements;
    const Int length = input.dims[axis].offset();
    const Int stride = product(input.dims.from(axis + 1)).offset();
    Shape totals = elements;
    for (Int start = 0; start < elements.count(); ++start) {
        if (start / stride % length != 0) continue;
        Dim total = reduction == Reduction::sum ? 0 : 1;
        for (Int i = 0; i < length; ++i) {
            const Int at = start + (stride * (reverse ? length - 1 - i : i));
            const Dim next = combined(reduction, total, elements[at]);
            totals[at] = exclusive ? total : next;
            total = next;
        }
    }
    return totals;
}

ElementBounds running_sum_bounds(const ElementBounds& terms, const Shape& shape, Int axis, bool exclusive,
                                 bool reverse) {
    const Dim fewest = exclusive ? 0 : 1;
    const Dim most = shape[axis] - 1 + fewest;
    const auto times = [&](Cond many, Dim term) { return select(many, most, fewest) * term; };
    ElementBounds sums = {times(terms.least < 0, terms.least), times(terms.greatest > 0, terms.greatest)};
    if (!terms.least.is(terms.greatest)) return sums;
    sums.attained = sums.affine = true;
    sums.first = (reverse ? most : fewest) * terms.least;
    sums.steps = Shape(shape.size(), 0);
    sums.steps[axis] = reverse ? -terms.least : terms.least;
    return sums;
}

}  // namespace

AxisSet::AxisSet(Op& op, const Ints& axes, Int rank) : members_(static_cast<std::size_t>(rank), 0) {
    for (const Int axis : axes) members_[op.axis(axis, rank)] = 1;
}

AxisSet AxisSet::all(Int rank) {
    AxisSet axes;
    axes.members_.assign(static_cast<std::size_t>(rank), 1);
    return axes;
}

Shape reduced_shape(const Shape& shape, const AxisSet& axes, bool keep_dims) {
    Shape result;
    result.reserve(shape.size());
    for (Int axis = 0; axis < shape.count(); ++axis) {
        if (keep_dims || !axes.has(axis)) result.push_back(axes.has(axis) ? 1 : shape[axis]);
    }
    return result;
}

Cond has_elements_along(const Shape& shape, const AxisSet& axes) {
    Cond result = true;
    for (Int axis = 0; axis < shape.count(); ++axis) {
        if (axes.has(axis)) result = result && shape[axis] >= 1;
    }
    return result;
}

Tensor reduced(Op& op, const Tensor& input, const AxisSet& axes, bool keep_dims, Reduction reduction) {
    Tensor result(input.type, reduced_shape(input.shape(), axes, keep_dims));
    if (reduction == Reduction::other) return result;
    const bool arithmetic = is_arithmetic(reduction);
    if (input.elements && (picks_an_element(reduction) || (arithmetic && is_wide_integer(input.type)))) {
        if (!input.elements->empty()) {
            result.elements = folded(*input.elements, destinations(input.dims, axes),
                                     [&](Dim a, Dim b) { return combined(reduction, a, b); });
        } else if (arithmetic && product(result.dims).is(1)) {
            result.elements = Shape{reduction == Reduction::sum ? 0 : 1};
        }
    } else if (input.reals && !input.reals->empty()) {
        // The order in which a runtime adds three floats is its own affair.
        if (picks_an_element(reduction) || (arithmetic && count_along(input.dims, axes).offset() <= 2)) {
            result.reals = folded(*input.reals, destinations(input.dims, axes), [&](const Real& a, const Real& b) {
                return real_binary(real_operation(reduction), a, b, input.type);
            });
        }
    } else {
        reduce_bounds(op, input, axes, reduction, result);
    }
    if (arithmetic) assume_no_overflow(op, result);
    return result;
}

Tensor accumulated(Op& op, const Tensor& input, Int axis, Reduction reduction, bool exclusive, bool reverse) {
    Tensor result(input.type, input.shape());
    if (!is_wide_integer(input.type) || !is_arithmetic(reduction)) return result;
    if (input.elements) {
        if (!input.elements->empty()) result.elements = running_totals(input, axis, reduction, exclusive, reverse);
    } else if (input.bounds && reduction == Reduction::sum) {
        result.bounds = running_sum_bounds(*input.bounds, input.dims, axis, exclusive, reverse);
    }
    assume_no_overflow(op, result);
    return result;
}

Tensor positions_tensor(ElementType type, Shape shape, Dim length) {
    Tensor positions(type, std::move(shape));
    positions.bounds = ElementBounds{0, length - 1};
    return positions;
}

}  // namespace shapeproof::core

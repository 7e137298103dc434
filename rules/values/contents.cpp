#include "rules/values/contents.h"

#include "rules/values/real.h"

namespace shapeproof::core {
namespace {

// A symbolic position becomes a chain of conditionals, one for each element.
constexpr Int longest_choice = 16;

Dim choose(Cond condition, Dim then, Dim otherwise) { return select(condition, then, otherwise); }
Real choose(Cond condition, const Real& then, const Real& otherwise) { return real_select(condition, then, otherwise); }

template <class Element>
std::optional<List<Element>> picked(const List<Element>& elements, const Shape& positions) {
    List<Element> result;
    result.reserve(positions.size());
    for (const Dim position : positions) {
        if (const auto fixed = position.constant()) {
            if (*fixed < 0 || *fixed >= elements.count()) return std::nullopt;
            result.push_back(elements[*fixed]);
            continue;
        }
        if (elements.empty() || elements.count() > longest_choice) return std::nullopt;
        Element element = elements.back();
        for (Int i = elements.count() - 2; i >= 0; --i) element = choose(position == i, elements[i], element);
        result.push_back(element);
    }
    return result;
}

}  // namespace

std::optional<Int> tracked_count(const Shape& shape, ElementType type) {
    const Int limit = is_float(type) ? limits::tracked_reals : limits::tracked_integers;
    Int count = 1;
    for (const Dim dim : shape) {
        if (!dim.is_constant() || dim.offset() < 0 || dim.offset() > limit) return std::nullopt;
        count *= dim.offset();
        if (count > limit) return std::nullopt;
    }
    return count;
}

Shape strides_of(const Shape& shape) {
    Shape strides(shape.size(), 1);
    for (Int axis = shape.count() - 1; axis > 0; --axis) strides[axis - 1] = strides[axis] * shape[axis];
    return strides;
}

Shape affine_values(const Shape& shape, Dim first, const Shape& steps) {
    Shape values{first};
    for (Int axis = 0; axis < shape.count(); ++axis) {
        const Int length = shape[axis].offset();
        if (length == 1) continue;
        Shape longer;
        longer.reserve(values.size() * static_cast<std::size_t>(length));
        for (const Dim value : values) {
            for (Int i = 0; i < length; ++i) longer.push_back(value + steps[axis] * i);
        }
        values = std::move(longer);
    }
    return values;
}

Shape broadcast_positions(const Shape& from, const Shape& to) {
    Shape steps(to.size(), 0);
    Dim stride = 1;
    for (Int back = 1; back <= from.count(); ++back) {
        if (!from[-back].is(1)) steps[-back] = stride;
        stride *= from[-back];
    }
    return affine_values(to, 0, steps);
}

bool pick_elements(const Tensor& x, const Shape& positions, Tensor& result) {
    if (x.elements) result.elements = picked(*x.elements, positions);
    if (x.reals) result.reals = picked(*x.reals, positions);
    return is_tracked(result);
}

ElementBounds affine_bounds(const Shape& shape, Dim first, Shape steps) {
    ElementBounds bounds{first, first, true, true, first};
    for (Int axis = 0; axis < shape.count(); ++axis) {
        if (shape[axis].is(1)) steps[axis] = 0;
        if (steps[axis].is(0)) continue;
        const Interval step = steps[axis].range();
        const Dim last = shape[axis] - 1;
        if (step.lo < 0) bounds.least += (step.hi <= 0 ? steps[axis] : min(steps[axis], 0)) * last;
        if (step.hi > 0) bounds.greatest += (step.lo >= 0 ? steps[axis] : max(steps[axis], 0)) * last;
    }
    bounds.steps = std::move(steps);
    return bounds;
}

ElementBounds uniform_bounds(Int rank, Dim value) {
    return {value, value, true, true, value, Shape(static_cast<std::size_t>(rank), 0)};
}

std::optional<Dim> uniform_value(const std::optional<ElementBounds>& bounds) {
    return bounds && bounds->least.is(bounds->greatest) ? std::optional(bounds->least) : std::nullopt;
}

ElementBounds hull(const ElementBounds& a, const ElementBounds& b) {
    return {min(a.least, b.least), max(a.greatest, b.greatest)};
}

ElementBounds broadcast_bounds(ElementBounds bounds, const Shape& from, const Shape& to) {
    if (bounds.least.is(bounds.greatest)) return uniform_bounds(to.count(), bounds.least);
    if (from.empty() || !from.back().is(to.back())) bounds.column_least = bounds.column_greatest = {};
    if (!bounds.affine) return bounds;
    Shape steps(to.size(), 0);
    for (Int back = 1; back <= from.count(); ++back) {
        const Dim step = bounds.steps[-back];
        steps[-back] = from[-back].is(to[-back]) ? step : select(from[-back] == 1, 0, step);
    }
    bounds.steps = std::move(steps);
    return bounds;
}

void set_bounds(Tensor& tensor, ElementBounds bounds) {
    if (!bounds.affine && bounds.least.is(bounds.greatest)) bounds = uniform_bounds(tensor.rank(), bounds.least);
    if (!bounds.affine || !tracked_count(tensor.dims, tensor.type)) {
        tensor.bounds = std::move(bounds);
        return;
    }
    Shape values = affine_values(tensor.dims, bounds.first, bounds.steps);
    if (!is_float(tensor.type)) {
        tensor.elements = std::move(values);
        return;
    }
    tensor.reals.emplace();
    for (const Dim value : values) tensor.reals->push_back(real_of(value, tensor.type));
}

Tensor with_some_of(const Tensor& x, Tensor result) {
    if (const auto bounds = element_bounds_of(x)) set_bounds(result, subset(*bounds));
    return result;
}

Tensor expanded(const Tensor& x, Shape shape) {
    Tensor result(x.type, std::move(shape));
    result.origin = x.origin;
    if (is_tracked(x) && tracked_count(result.dims, x.type) &&
        pick_elements(x, broadcast_positions(x.dims, result.dims), result)) {
        return result;
    }
    if (auto bounds = element_bounds_of(x))
        set_bounds(result, broadcast_bounds(std::move(*bounds), x.dims, result.dims));
    if (named_nonzeros(x) && product(x.dims).is(product(result.dims))) set_nonzeros(result, named_nonzeros(x));
    return result;
}

Tensor retyped(const Tensor& x, ElementType type) {
    Tensor result = x.without_contents();
    result.type = type;
    return result;
}

void set_nonzeros(Tensor& tensor, std::optional<Dim> count) {
    if (!count) return;
    Derivation derivation = tensor.derivation ? *tensor.derivation : Derivation{};
    derivation.nonzeros = count;
    tensor.derivation = std::make_shared<const Derivation>(std::move(derivation));
}

Dim nonzero_count(Op& op, const Tensor& x, Dim limit) {
    if (x.elements) {
        Dim count = 0;
        for (Int i = 0; i < x.elements->count(); ++i) count += select(limit > i && (*x.elements)[i] != 0, 1, 0);
        return count;
    }
    const Dim total = product(x.shape());
    if (const auto named = named_nonzeros(x); named && (limit.is(int_max) || op.proves(total <= limit)))
        return op.simplify(*named);
    const Dim most = min(total, limit);
    const auto value = uniform_value(x.bounds);
    return value ? select(*value != 0, most, 0) : op.number_from(x, 0, most);
}

}  // namespace shapeproof::core

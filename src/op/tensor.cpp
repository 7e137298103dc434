#include "op/tensor.h"

#include <algorithm>

#include "dim/arithmetic.h"
#include "graph/limits.h"
#include "op/reasons.h"

namespace shapeproof::core {
namespace {

/// The steps of each axis, if the numbers change by a fixed step along every one.
std::optional<Shape> steps_of(std::span<const Int> numbers, const Ints& dims) {
    Shape steps(dims.size());
    std::size_t stride = 1;
    for (Int axis = dims.count() - 1; axis >= 0; --axis) {
        const auto length = static_cast<std::size_t>(dims[axis]);
        if (length == 1) continue;
        if (stride * length > numbers.size()) return std::nullopt;
        const Wide step = Wide{numbers[stride]} - numbers[0];
        if (magnitude(step) > INT32_MAX) return std::nullopt;
        for (std::size_t i = stride; i < stride * length; ++i) {
            if (numbers[i] != numbers[i - stride] + step) return std::nullopt;
        }
        steps[axis] = static_cast<Int>(step);
        stride *= length;
    }
    return steps;
}

ElementBounds element_bounds_of(std::span<const Int> numbers, const Ints& dims) {
    const auto [least, greatest] = std::minmax_element(numbers.begin(), numbers.end());
    ElementBounds bounds{.least = *least, .greatest = *greatest, .attained = true};
    if (std::optional<Shape> steps = steps_of(numbers, dims)) {
        bounds.affine = true;
        bounds.first = numbers[0];
        bounds.steps = std::move(*steps);
    }
    return bounds;
}

std::optional<Ints> constants_of(const Shape& dims) {
    Ints numbers;
    for (const Dim dim : dims) {
        if (!dim.is_constant()) return std::nullopt;
        numbers.push_back(dim.offset());
    }
    return numbers;
}

}  // namespace

const Shape& Tensor::shape() const {
    if (kind != ValueKind::tensor) throw_undecided("an operand is not a tensor");
    if (!ranked) throw_undecided(unknown_rank);
    return dims;
}

Tensor Tensor::without_contents() const {
    Tensor result(type, dims);
    result.kind = kind;
    result.ranked = ranked;
    result.layout = layout;
    if (kind == ValueKind::tensor) return result;
    result.length = length;
    result.uniform = uniform;
    result.surely_varies = surely_varies;
    result.varying_axes = varying_axes;
    for (const Tensor& item : items) result.items.push_back(item.without_contents());
    return result;
}

Tensor tensor_of(const Literal& literal) {
    Tensor tensor(literal.type, Shape(literal.dims.begin(), literal.dims.end()));
    tensor.origin = literal.has_contents || literal.contents_missing ? Origin::sizes : Origin::data;
    if (!literal.has_contents) return tensor;
    if (is_float(literal.type)) {
        tensor.reals.emplace();
        for (const double value : literal.reals) tensor.reals->push_back({value, nullptr});
    } else if (static_cast<Int>(literal.integers.size()) <= limits::tracked_integers) {
        tensor.elements.emplace(literal.integers.begin(), literal.integers.end());
    } else {
        tensor.bounds = element_bounds_of(literal.integers, Ints(literal.dims.begin(), literal.dims.end()));
    }
    return tensor;
}

Tensor integer_tensor(ElementType type, Shape elements) {
    Shape shape{elements.count()};
    return integer_tensor(type, std::move(shape), std::move(elements));
}

Tensor integer_tensor(ElementType type, Shape shape, Shape elements) {
    Tensor tensor(type, std::move(shape));
    tensor.elements = std::move(elements);
    return tensor;
}

std::optional<ElementBounds> element_bounds_of(const Tensor& tensor) {
    if (!tensor.elements || tensor.elements->empty()) return tensor.bounds;
    const Shape& elements = *tensor.elements;
    const std::optional<Ints> numbers = constants_of(elements);
    if (const std::optional<Ints> dims = constants_of(tensor.dims); numbers && dims)
        return element_bounds_of(*numbers, *dims);
    ElementBounds bounds{.least = elements[0], .greatest = elements[0], .attained = true};
    for (const Dim element : elements) {
        bounds.least = min(bounds.least, element);
        bounds.greatest = max(bounds.greatest, element);
    }
    if (bounds.least.is(bounds.greatest)) {
        bounds.affine = true;
        bounds.first = elements[0];
        bounds.steps = Shape(tensor.dims.size());
    }
    return bounds;
}

}  // namespace shapeproof::core

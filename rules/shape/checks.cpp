#include "rules/shape/checks.h"

#include <algorithm>
#include <numeric>

namespace shapeproof::core {

Cond is_empty(const Shape& shape) {
    Cond empty = false;
    for (const Dim dim : shape) {
        if (dim.range().lo < 1) empty = empty || dim == 0;
    }
    return empty;
}

Cond has_elements(const Shape& shape) {
    Cond result = true;
    for (const Dim dim : shape) result = result && dim >= 1;
    return result;
}

void require_dims(Op& op, const Shape& actual, const Shape& expected, Phrase phrase) {
    op.require(actual.count() == expected.count(), "an operand must have rank {}, but has rank {}", expected.count(),
               actual.count());
    for (Int axis = 0; axis < expected.count(); ++axis) {
        op.require(actual[axis] == expected[axis], phrase, axis, expected[axis], actual[axis]);
    }
}

Shape require_sizes(Op& op, Shape dims, Phrase at) {
    for (Int axis = 0; axis < dims.count(); ++axis) op.require(dims[axis] >= 0, at, axis, dims[axis]);
    return dims;
}

Ints all_axes(Int rank) {
    Ints axes(static_cast<std::size_t>(rank));
    std::iota(axes.begin(), axes.end(), 0);
    return axes;
}

Ints distinct_axes(Op& op, const Ints& axes, Int rank) {
    if (rank > limits::rank) op.give_up("a result passes the limit on rank");
    Ints result;
    result.reserve(axes.size());
    for (const Int written : axes) {
        const Int axis = op.axis(written, rank);
        op.require(std::ranges::find(result, axis) == result.end(), "axis {} is given twice", axis);
        result.push_back(axis);
    }
    return result;
}

std::string_view choice(Op& op, std::string_view name, std::initializer_list<std::string_view> choices, Phrase phrase) {
    const std::string_view value = op.text(name, *choices.begin());
    op.require(std::ranges::find(choices, value) != choices.end(), phrase);
    return value;
}

}  // namespace shapeproof::core

#include "rules/onnx/operands.h"

#include <algorithm>
#include <string>

#include "rules/tensor/reshape.h"

namespace shapeproof::core::onnx {
namespace {

/// The requirement belongs to the place where `name` was written.
template <class... Shown>
void require_of(Op& op, Cond condition, Phrase name, const char* predicate, Shown... shown) {
    if (condition.is_true()) return;
    const std::string words = std::string(name.text) + predicate;
    op.require(condition, Phrase(words.c_str(), name.file, name.line), shown...);
}

}  // namespace

void require_shape(Op& op, Int index, Dims expected, Phrase name) {
    if (!op.has_input(index)) return;
    const Shape& actual = op.shape(index);
    require_of(op, actual.size() == expected.size(), name, " must have rank {}, but has rank {}", expected.size(),
               actual.count());
    Int axis = 0;
    for (const Dim dim : expected) {
        require_of(op, actual[axis] == dim, name, " must have size {} on axis {}, but has {}", dim, axis, actual[axis]);
        ++axis;
    }
}

void require_single(Op& op, Int index, Phrase name) {
    if (!op.has_input(index)) return;
    const Shape& actual = op.shape(index);
    require_of(op, is_single(actual), name, " must be a single number, but has rank {} and {} elements", actual.count(),
               product(actual));
}

void require_single_or_list(Op& op, Int index, Dim count, Phrase name) {
    if (!op.has_input(index)) return;
    const Shape& actual = op.shape(index);
    require_of(op, is_single(actual) || has_dims(actual, {count}), name,
               " must be a single number or a list of {}, but has rank {} and {} elements", count, actual.count(),
               product(actual));
}

void require_inputs(Op& op, Int count) {
    for (Int index = 0; index < count; ++index) op.input(index);
}

Cond has_dims(const Shape& shape, Dims expected) {
    if (shape.size() != expected.size()) return false;
    Cond equal = true;
    Int axis = 0;
    for (const Dim dim : expected) equal = equal && shape[axis++] == dim;
    return equal;
}

Cond is_single(const Shape& shape) { return shape.empty() ? Cond(true) : has_dims(shape, {1}); }

Int positive_attribute(Op& op, Phrase name) {
    const Int value = op.integer(name.text);
    require_of(op, value >= 1, name, " must be positive, but is {}", value);
    return value;
}

Dim head_size(Op& op, Dim hidden, Dim heads, Phrase at) {
    op.require(divides(heads, hidden), at, hidden, heads);
    return exact_div(hidden, heads);
}

void warn_of_missing_kernel(Op& op, bool missing, Phrase feature) {
    if (!missing) return;
    const std::string words = std::string("ONNX Runtime has no CPU kernel for ") + feature.text;
    op.warn_unless(false, Phrase(words.c_str(), feature.file, feature.line));
}

Shape list_input(Op& op, Int index) {
    op.shape(index, 1);
    return op.elements(index);
}

bool is_fixed(const Tensor& x) {
    if (x.reals) return std::ranges::all_of(*x.reals, [](const Real& real) { return !real.expression; });
    return x.elements && std::ranges::all_of(*x.elements, &Dim::is_constant);
}

Shape shape_input(Op& op, Int index) {
    if (op.input(index).rank() == 1 || !is_fixed(op.input(index))) return list_input(op, index);
    // The kernels take any rank, but such a model loads only if the shape is written in the file.
    op.inexact("a constant shape is not a list", true);
    return op.elements(index);
}

Tensor single_input(Op& op, Int index) {
    const Shape& shape = op.shape(index);
    if (shape.empty()) return op.input(index);
    op.require(shape.size() == 1, "input {} must be a scalar or a list of one, but has rank {}", index, shape.count());
    op.require(shape[0] == 1, "input {} must have one element, but has {}", index, shape[0]);
    return reshaped(op.input(index), {});
}

Shape listed_dims(Op& op) {
    const Shape& shape = op.shape(0);
    const auto position = [&](Int axis) {
        return std::clamp<Int>(axis < 0 ? axis + shape.count() : axis, 0, shape.count());
    };
    const Int first = position(op.integer("start", 0));
    return shape.slice(first, position(op.integer("end", shape.count())));
}

ElementType type_attribute(Op& op, std::string_view name, ElementType fallback) {
    return op.has(name) ? element_type_numbered(op.integer(name)) : fallback;
}

}  // namespace shapeproof::core::onnx

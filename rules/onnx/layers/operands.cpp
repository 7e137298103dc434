#include "rules/onnx/layers/operands.h"

#include <string>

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

Cond all_positive(Dims dims) {
    Cond positive = true;
    for (const Dim dim : dims) positive = positive && dim >= 1;
    return positive;
}

Int positive_attribute(Op& op, Phrase name) {
    const Int value = op.integer(name.text);
    require_of(op, value >= 1, name, " must be positive, but is {}", value);
    return value;
}

Dim head_size(Op& op, Dim hidden, Dim heads, Phrase at) {
    op.require(divides(heads, hidden), at, hidden, heads);
    return exact_div(hidden, heads);
}

void advise_of_missing_kernel(Op& op, bool missing, Phrase feature) {
    if (!missing) return;
    const std::string words = std::string("ONNX Runtime has no CPU kernel for ") + feature.text;
    op.advise(false, Phrase(words.c_str(), feature.file, feature.line));
}

}  // namespace shapeproof::core::onnx

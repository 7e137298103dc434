#include <algorithm>

#include "api/access.h"
#include "dim/syntax/print.h"
#include "graph/limits.h"
#include "shapeproof/error.h"

namespace shapeproof {
namespace {

using core::Access;
using core::TermPtr;
using Kind = core::Term::Kind;

TermPtr shape_term(std::string value) { return core::make_leaf(Kind::shape, 0, std::move(value)); }

TermPtr tuple_term(const Shape& shape, std::size_t rank) {
    std::vector<TermPtr> dims;
    dims.reserve(rank);
    while (dims.size() + shape.size() < rank) dims.push_back(core::number_term(1));
    for (const Dim& dim : shape) dims.push_back(Access::term(dim));
    return core::make_term(Kind::tuple, std::move(dims));
}

Condition equal(TermPtr a, TermPtr b) {
    return Access::condition(core::make_term(Kind::equal, {std::move(a), std::move(b)}));
}

}  // namespace

Condition same_shape(std::string a, std::string b) { return equal(shape_term(std::move(a)), shape_term(std::move(b))); }

Condition has_shape(std::string value, const Shape& shape) {
    return equal(shape_term(std::move(value)), tuple_term(shape, shape.size()));
}

Condition same_element_count(std::string a, std::string b) {
    return element_count(std::move(a)) == element_count(std::move(b));
}

// A claim is false where it divides by zero, but its negation must be true there.
Condition divisible(const Dim& dim, const Dim& divisor) {
    return divisor.constant().value_or(0) != 0 ? dim % divisor == 0 : divisor != 0 && dim % divisor == 0;
}

Condition broadcast_free(const Shape& a, const Shape& b) {
    const std::size_t rank = std::max(a.size(), b.size());
    return equal(tuple_term(a, rank), tuple_term(b, rank));
}

Dim element_count(std::string value) { return Access::dim(core::make_leaf(Kind::numel, 0, std::move(value))); }

Dim product(const std::string& value, std::int64_t first, std::int64_t last) {
    if (first < 0 || first > last || last > core::limits::rank) {
        throw Error("a product needs axes 0 <= first <= last <= " + std::to_string(core::limits::rank) + ", not " +
                    std::to_string(first) + " and " + std::to_string(last));
    }
    if (first == last) return 1;
    Dim result = Dim::of(value, first);
    for (std::int64_t axis = first + 1; axis < last; ++axis) result = result * Dim::of(value, axis);
    return result;
}

}  // namespace shapeproof

#include "op/identity.h"

#include <bit>

namespace shapeproof::core {

bool identical(const Real& a, const Real& b) {
    return std::bit_cast<std::uint64_t>(a.constant) == std::bit_cast<std::uint64_t>(b.constant) &&
           a.expression == b.expression;
}

bool identical(const Cut& a, const Cut& b) { return a.chunk.is(b.chunk) && a.total.is(b.total); }

bool identical(const ElementBounds& a, const ElementBounds& b) {
    return a.least.is(b.least) && a.greatest.is(b.greatest) && a.attained == b.attained && a.affine == b.affine &&
           a.first.is(b.first) && identical(a.steps, b.steps) && identical(a.column_least, b.column_least) &&
           identical(a.column_greatest, b.column_greatest);
}

bool identical(const std::shared_ptr<const MemoryLayout>& a, const std::shared_ptr<const MemoryLayout>& b) {
    return a == b || (a && b && a->doubt.is(b->doubt) && identical(a->strides, b->strides));
}

bool identical(const Tensor& a, const Tensor& b) {
    return a.kind == b.kind && a.type == b.type && a.origin == b.origin && a.ranked == b.ranked &&
           identical(a.dims, b.dims) && identical(a.elements, b.elements) && identical(a.reals, b.reals) &&
           identical(a.bounds, b.bounds) && a.derivation == b.derivation && a.length.is(b.length) &&
           a.uniform == b.uniform && a.surely_varies == b.surely_varies && a.varying_axes == b.varying_axes &&
           identical(a.cut, b.cut) && identical(a.items, b.items) && identical(a.layout, b.layout);
}

}  // namespace shapeproof::core

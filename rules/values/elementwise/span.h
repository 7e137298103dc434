#pragma once

#include "rules/values/elementwise.h"

// Interval arithmetic on elements, with rounding and overflow taken into account.
namespace shapeproof::core {

/// The numbers from `lo` to `hi`. For a float type, an infinite span includes NaN.
struct Span {
    double lo = 0;
    double hi = 0;
};

Span whole_span(ElementType type);
Span span_of(Interval interval, ElementType type);
Span hull(Span a, Span b);
Span intersect(Span a, Span b);

// `type` is that of the operands.
Span unary_span(Unary kind, Span x, ElementType type);
Span binary_span(Binary kind, Span a, Span b, ElementType type);
Span cast_span(Span x, ElementType to);

}  // namespace shapeproof::core

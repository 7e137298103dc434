#pragma once

#include <optional>

#include "rules/values/elementwise.h"

// The elementwise ops on single elements. An empty result is one that can't be followed.
namespace shapeproof::core {

inline Dim indicator(Cond condition) { return select(condition, 1, 0); }

// Exact arithmetic: `as_stored` fits the result to its type.
std::optional<Dim> integer_unary(Unary kind, Dim x);
std::optional<Dim> integer_binary(Binary kind, Dim a, Dim b);
/// The value wrapped into the type, but that a size is taken to fit 32 bits.
std::optional<Dim> as_stored(Op& op, Dim value, ElementType type);
/// The bounds of exact results, once they are stored likewise.
std::optional<ElementBounds> as_stored(Op& op, std::optional<ElementBounds> bounds, ElementType type);

std::optional<Real> float_unary(Unary kind, const Real& x, ElementType type);
std::optional<Real> float_binary(Binary kind, const Real& a, const Real& b, ElementType type);
std::optional<Dim> float_comparison(Op& op, Binary kind, const Real& a, const Real& b);

}  // namespace shapeproof::core

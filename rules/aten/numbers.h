#pragma once

#include <optional>
#include <string_view>

#include "op/op.h"

// Python's arithmetic on numbers, which the graph and the guards both use.
namespace shapeproof::core::aten {

/// An int, or a bool as 0 or 1, unless it is a float.
struct Number {
    Dim whole;
    std::optional<Real> real;
};

Cond truth_of(Op& op, const Number& value);

/// Applies the function of that name in `operator`, `math` or `torch`, or the built-in one. Where `reached`, it
/// requires that Python raises no error. Nothing if the function is not known for such operands.
std::optional<Number> apply_function(Op& op, std::string_view name, const List<Number>& operands, Cond reached = true);

}  // namespace shapeproof::core::aten

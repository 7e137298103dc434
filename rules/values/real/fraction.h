#pragma once

#include "rules/values/real/expression.h"

// Error analysis: how far a float lies from the fraction that exact arithmetic would give.
namespace shapeproof::core {

/// The float is within `error / denominator` of `numerator / denominator`, with `error < 1`. So no integer lies
/// between the two, unless the fraction is that integer: a tie.
struct Fraction {
    Dim numerator = 0;
    Dim denominator = 1;  // positive
    double error = 0;
    /// Upper bounds on the magnitudes.
    double numerator_bound = 0;
    double denominator_bound = 1;
    /// Where the fraction is an integer over a power of two, the float equals it.
    bool faithful = true;
    /// Where it is, the float's magnitude is at least the fraction's.
    bool never_short = false;
};

/// A restriction to small sizes, under which errors are small too. It records what was restricted.
struct SizeCap {
    enum class Scope : std::uint8_t { none, symbols, integers };

    Scope scope = Scope::none;
    Int greatest = int_max;
    /// The input symbols, or the integers that became floats, which must not exceed `greatest` in magnitude.
    Shape capped = {};
};

/// Empty if the error can reach 1, or a step has no rational meaning. Roundings to integers must be resolved already.
std::optional<Fraction> fraction_of(Op& op, const Real& value, SizeCap& cap);
/// `a - b` with no rounding of its own, to compare them.
std::optional<Fraction> difference_of(const Fraction& a, const Fraction& b);

}  // namespace shapeproof::core

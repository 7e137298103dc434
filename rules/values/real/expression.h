#pragma once

#include <cmath>
#include <functional>
#include <string>

#include "rules/values/real.h"

// What rules/values/real.cpp and this folder share. Rules use rules/values/real.h.
namespace shapeproof::core {

inline constexpr const char* rounding_reason = "the size depends on floating-point rounding";
inline constexpr const char* narrowing_reason = "beyond that, floating-point rounding can change a size";
inline constexpr RealRange any_float = {-HUGE_VAL, HUGE_VAL};

struct RealExpression {
    enum class Kind : std::uint8_t {
        opaque,   // nothing is known
        integer,  // `integer`, rounded
        cast,
        unary,
        binary,
        select,  // `a` where `integer` is 1, `b` where it is 0
        less,    // 1 or 0, like the next two
        less_equal,
        equal,
    };

    Kind kind = Kind::opaque;
    ElementType type = ElementType::f64;
    RealUnary unary = RealUnary::negate;
    RealBinary binary = RealBinary::add;
    Dim integer = 0;
    Real a = {};
    Real b = {};
    /// Nodes in the tree, shared ones counted each time. It is capped, which bounds every walk.
    int size = 1;
};

/// Folds constants, and gives an opaque value for what is too large or of a type that we don't follow.
Real make_real(RealExpression expression);

/// Significant bits; 0 for a type that we don't follow.
int precision_of(ElementType type);
double rounded_to(ElementType type, double value);
double rounded_to(ElementType type, Int value);
/// One step, given the values of its operands. Not for `integer` and `select`.
double evaluate_step(const RealExpression& step, double a, double b);

/// From these bounds on its integers. Even for one value of each, it has some width where kernels differ: in the last
/// bits of a logarithm, and in whether a float16 result is rounded or kept in float32 for the next op.
RealRange range_of(const Real& value, const std::function<Interval(Dim)>& bounds);
/// Whether it has a step in which kernels may differ.
bool depends_on_kernel(const Real& value);
/// The symbols in the value, or nothing if part of it is opaque.
std::optional<Shape> symbols_in(const Real& value);
/// Where it doesn't depend on the kernel: its values at `first`, `first + 1`... of its only symbol.
List<double> tabulate(const Real& value, Dim symbol, Int first, Int count);
/// Equal keys mean equal values. Empty if part of it is opaque.
std::string key_of(const Real& value);

}  // namespace shapeproof::core

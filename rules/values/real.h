#pragma once

#include <optional>

#include "op/op.h"

// Floats as shape data, decided by forward error analysis. A Real records how it was computed, and `type` is the float
// type that each step rounds to. Building one never fails: what can't be followed becomes a Real of which nothing is
// known. The work is done when it turns back into an integer or a condition.
//
// Invariant: a closed form equals what the runtime computes, rounding included, within the stated ranges.
// Example: in float32, `ceil(n / 3)` becomes `(n + 2) // 3`, and the range of n is narrowed to end at 2^23.
namespace shapeproof::core {

/// Floats of a smaller magnitude convert to Int safely.
inline constexpr double greatest_integer = 0x1p62;

enum class RealUnary : std::uint8_t {
    negate,
    abs,
    floor,
    ceil,
    round,  // half to even
    trunc,
    sqrt,
    reciprocal,
    log,
};
enum class RealBinary : std::uint8_t { add, subtract, multiply, divide, min, max, power };
enum class RealOrder : std::uint8_t { equal, less, less_equal, greater, greater_equal };

/// The nearest value of `type`.
Real real_of(Dim integer, ElementType type);
Real real_constant(double value, ElementType type);
Real real_cast(const Real& value, ElementType type);
Real real_unary(RealUnary operation, const Real& value, ElementType type);
Real real_binary(RealBinary operation, const Real& a, const Real& b, ElementType type);
Real real_select(Cond condition, const Real& then, const Real& otherwise);

std::optional<double> constant_of(const Real& value);

/// Closed bounds, which are both infinite where a value may be NaN.
struct RealRange {
    double lo;
    double hi;

    friend bool operator==(RealRange, RealRange) = default;
    /// Every value converts to Int, with room to spare.
    [[nodiscard]] bool fits() const { return lo > -greatest_integer && hi < greatest_integer; }
    /// No value does.
    [[nodiscard]] bool overflows() const { return lo >= 0x1p63 || hi <= -0x1p63; }
};

/// With `op`, from what is known at its node; without, from the symbols' ranges alone.
RealRange range_of(const Real& value, Op* op);

/// The value as an integer: in closed form where that is exact, which may narrow a symbol's range, and otherwise an
/// unknown number with bounds. `truncated` is what a cast does. They split into cases where a divisor may be 0.
Dim truncated(Op& op, const Real& value);
Dim floored(Op& op, const Real& value);
/// What they give for NaN, an infinity or any other float beyond int64. That is the least integer, on which arithmetic
/// wraps around, so it is a symbol that is known only to be hugely negative.
Dim overflowed_integer(Op& op);
/// The dim with nothing known of such a symbol, for arithmetic that would wrap around.
Dim with_overflow_unknown(Op& op, Dim dim);
/// Where it can't be worked out, a condition on an unknown number.
Cond real_compare(Op& op, RealOrder order, const Real& a, const Real& b);

/// `length * scale` with both in `type`, truncated: how runtimes resize.
Dim scaled_length(Op& op, Dim length, const Real& scale, ElementType type = ElementType::f32);

/// The contents of a float tensor, or of an integer one as if cast to `type`. Empty where they aren't tracked.
std::optional<List<Real>> reals_of(const Tensor& tensor, ElementType type);

}  // namespace shapeproof::core

#pragma once

#include "dim/interval.h"
#include "dim/undecided.h"

// Integer helpers. The checked ones throw `Undecided` on overflow.
namespace shapeproof::core {

inline constexpr const char* overflow_reason = "a number does not fit 64 bits";

inline Int checked(Wide value) {
    if (value < int_min || value > int_max) throw_undecided(overflow_reason);
    return static_cast<Int>(value);
}
inline Int checked_add(Int a, Int b) { return checked(Wide{a} + b); }
inline Int checked_mul(Int a, Int b) { return checked(Wide{a} * b); }

/// Rounds down; 0 for a divisor of 0.
template <class Number>
Number floor_quotient(Number a, Number b) {
    if (b == 0) return 0;
    const Number quotient = a / b;
    return (a % b != 0 && (a < 0) != (b < 0)) ? quotient - 1 : quotient;
}
inline Wide ceil_quotient(Wide a, Wide b) { return -floor_quotient<Wide>(-a, b); }
/// For a positive modulus.
inline Int residue_of(Wide value, Int modulus) {
    const auto remainder = static_cast<Int>(value % modulus);
    return remainder < 0 ? remainder + modulus : remainder;
}

inline Wide magnitude(Wide value) { return value < 0 ? -value : value; }
Wide common_divisor(Wide a, Wide b);

/// Stands for "no bound" among wide numbers: far beyond int64, with room left for sums.
inline constexpr Wide unbounded = Wide{1} << 100;
inline bool is_open_end(Wide end) { return magnitude(end) >= unbounded / 2; }
inline Wide low_end(Interval interval) { return interval.has_lo() ? interval.lo : -unbounded; }
inline Wide high_end(Interval interval) { return interval.has_hi() ? interval.hi : unbounded; }
/// The least interval that holds `lo..hi`.
Interval widened(Wide lo, Wide hi);
/// The members of `interval` at its ends that are also in `congruence`.
Interval aligned(Interval interval, Congruence congruence);

inline std::size_t mix(std::size_t seed, std::uint64_t value) {
    const std::uint64_t product = (seed ^ value) * 0x9E3779B97F4A7C15ULL;
    return product ^ (product >> 29U);
}

}  // namespace shapeproof::core

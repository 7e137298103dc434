#pragma once

#include <cstdint>

namespace shapeproof::core {

using Int = std::int64_t;
__extension__ using Wide = __int128;

inline constexpr Int int_max = INT64_MAX;
inline constexpr Int int_min = INT64_MIN;

/// The integers from `lo` to `hi`. `int_min` and `int_max` stand for "no bound", and overflow widens to them.
struct Interval {
    Int lo = int_min;
    Int hi = int_max;

    [[nodiscard]] bool has_lo() const { return lo != int_min; }
    [[nodiscard]] bool has_hi() const { return hi != int_max; }
    [[nodiscard]] bool is_point() const { return lo == hi && has_lo() && has_hi(); }
    [[nodiscard]] bool empty() const { return lo > hi; }
    [[nodiscard]] bool contains(Int value) const { return lo <= value && value <= hi; }
    friend bool operator==(Interval, Interval) = default;

    static Interval point(Int value);
};

Interval operator+(Interval a, Interval b);
Interval operator*(Interval a, Interval b);
Interval floor_div(Interval a, Interval b);
Interval floor_mod(Interval a, Interval b);
Interval intersect(Interval a, Interval b);
Interval hull(Interval a, Interval b);

/// The integers `modulus * k + residue`. Modulus 0 is the residue alone; modulus 1 is every integer.
struct Congruence {
    Int modulus = 1;
    Int residue = 0;
};

Congruence operator+(Congruence a, Congruence b);
Congruence operator*(Congruence a, Congruence b);
Congruence hull(Congruence a, Congruence b);

}  // namespace shapeproof::core

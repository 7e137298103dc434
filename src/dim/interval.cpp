#include "dim/interval.h"

#include <algorithm>
#include <array>

#include "dim/arithmetic.h"

namespace shapeproof::core {
namespace {

bool is_unbounded(Wide value) { return magnitude(value) >= unbounded; }

Wide end_product(Wide a, Wide b) {
    if (a == 0 || b == 0) return 0;
    if (is_unbounded(a) || is_unbounded(b)) return (a < 0) == (b < 0) ? unbounded : -unbounded;
    return a * b;
}

/// For a positive divisor.
Wide end_quotient(Wide a, Wide b) { return is_unbounded(a) ? a : floor_quotient(a, b); }

Interval quotient_by_positive(Wide lo, Wide hi, Wide least, Wide greatest) {
    return widened(std::min(end_quotient(lo, least), end_quotient(lo, greatest)),
                   std::max(end_quotient(hi, least), end_quotient(hi, greatest)));
}

Congruence normalised(Wide modulus, Wide residue) {
    if (modulus > int_max) return {};
    if (modulus != 0) return {static_cast<Int>(modulus), residue_of(residue, static_cast<Int>(modulus))};
    return magnitude(residue) > int_max ? Congruence{} : Congruence{0, static_cast<Int>(residue)};
}

}  // namespace

Wide common_divisor(Wide a, Wide b) {
    a = magnitude(a);
    b = magnitude(b);
    while (b != 0 && a != 1) {
        a %= b;
        std::swap(a, b);
    }
    return a;
}

Interval widened(Wide lo, Wide hi) {
    return {static_cast<Int>(std::clamp<Wide>(lo, int_min, int_max - 1)),
            static_cast<Int>(std::clamp<Wide>(hi, int_min + 1, int_max))};
}

Interval aligned(Interval interval, Congruence congruence) {
    const auto [modulus, residue] = congruence;
    if (modulus == 1) return interval;
    if (modulus == 0) return intersect(interval, Interval::point(residue));
    Wide lo = low_end(interval);
    Wide hi = high_end(interval);
    if (interval.has_lo()) lo += residue_of(residue - lo, modulus);
    if (interval.has_hi()) hi -= residue_of(hi - residue, modulus);
    return widened(lo, hi);
}

Interval Interval::point(Int value) { return widened(value, value); }

Interval operator+(Interval a, Interval b) { return widened(low_end(a) + low_end(b), high_end(a) + high_end(b)); }

Interval operator*(Interval a, Interval b) {
    // Sizes and their coefficients, which are most of the cases.
    if (0 <= a.lo && a.lo <= a.hi && 0 <= b.lo && b.lo <= b.hi) return widened(Wide{a.lo} * b.lo, Wide{a.hi} * b.hi);
    if (a.is_point()) std::swap(a, b);
    if (b.is_point()) {
        const Wide first = end_product(low_end(a), b.lo);
        const Wide last = end_product(high_end(a), b.lo);
        return widened(std::min(first, last), std::max(first, last));
    }
    const auto [lo, hi] = std::minmax({end_product(low_end(a), low_end(b)), end_product(low_end(a), high_end(b)),
                                       end_product(high_end(a), low_end(b)), end_product(high_end(a), high_end(b))});
    return widened(lo, hi);
}

Interval floor_div(Interval a, Interval b) {
    Interval result = b.contains(0) ? Interval{0, 0} : Interval{1, 0};
    if (b.hi > 0)
        result = hull(result, quotient_by_positive(low_end(a), high_end(a), std::max<Int>(b.lo, 1), high_end(b)));
    if (b.lo < 0) {
        result = hull(result, quotient_by_positive(-high_end(a), -low_end(a), -std::min<Int>(b.hi, -1), -low_end(b)));
    }
    return result;
}

Interval floor_mod(Interval a, Interval b) {
    Interval result = widened(std::min<Wide>(low_end(b) + 1, 0), std::max<Wide>(high_end(b) - 1, 0));
    if (a.lo >= 0 && b.lo >= 0) result.hi = std::min(result.hi, a.hi);
    return b.contains(0) ? hull(result, a) : result;
}

Interval intersect(Interval a, Interval b) { return {std::max(a.lo, b.lo), std::min(a.hi, b.hi)}; }

Interval hull(Interval a, Interval b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    return {std::min(a.lo, b.lo), std::max(a.hi, b.hi)};
}

Congruence operator+(Congruence a, Congruence b) {
    if (a.modulus == 1 || b.modulus == 1) return {};
    return normalised(common_divisor(a.modulus, b.modulus), Wide{a.residue} + b.residue);
}

// (m k + r)(n l + s) = m n k l + m s k + n r l + r s
Congruence operator*(Congruence a, Congruence b) {
    const Wide cross = common_divisor(Wide{a.modulus} * b.residue, Wide{b.modulus} * a.residue);
    return normalised(common_divisor(Wide{a.modulus} * b.modulus, cross), Wide{a.residue} * b.residue);
}

Congruence hull(Congruence a, Congruence b) {
    return normalised(common_divisor(common_divisor(a.modulus, b.modulus), Wide{a.residue} - b.residue), a.residue);
}

}  // namespace shapeproof::core

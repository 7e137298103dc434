#include "rules/values/elementwise/span.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace shapeproof::core {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr Span anything{-infinity, infinity};
// Doubles hold every integer below this.
constexpr double exact_integers = 0x1p53;

bool is_finite(Span x) { return std::isfinite(x.lo) && std::isfinite(x.hi); }
bool has_zero(Span x) { return x.lo <= 0 && x.hi >= 0; }
bool is_point(Span x) { return x.lo == x.hi && std::abs(x.lo) < exact_integers; }

/// Wide enough for a few units of rounding, as a kernel's Log or reciprocal may be off by.
Span rounded(Span x, ElementType type) {
    const bool wide = type == ElementType::f32 || type == ElementType::f64;
    if (!is_finite(x) || (!wide && bit_width(type) != 16)) return anything;
    const double error = wide ? 0x1p-21 : 0x1p-6;
    const double underflow = wide ? 0x1p-126 : 0x1p-14;
    const double overflow = wide ? 0x1p127 : 0x1p15;
    const auto slack = [&](double end) { return end == 0 ? 0 : std::max(std::abs(end) * error, underflow); };
    const Span result{x.lo - slack(x.lo), x.hi + slack(x.hi)};
    return result.lo < -overflow || result.hi > overflow ? anything : result;
}

/// The exact results of an operation as the type stores them.
Span stored(Span x, ElementType type) {
    if (is_float(type)) return rounded(x, type);
    const Span whole = whole_span(type);
    const bool too_great = x.hi > whole.hi || x.hi >= 0x1p63;
    if (!is_finite(x) || x.lo < whole.lo || x.lo <= -0x1p63 || too_great) return whole;
    return {std::abs(x.lo) < exact_integers ? std::trunc(x.lo) : std::nextafter(x.lo, -infinity),
            std::abs(x.hi) < exact_integers ? std::trunc(x.hi) : std::nextafter(x.hi, infinity)};
}

Span corners(double a, double b, double c, double d) { return {std::min({a, b, c, d}), std::max({a, b, c, d})}; }
Span quotient(Span a, Span b) {
    return has_zero(b) ? anything : corners(a.lo / b.lo, a.lo / b.hi, a.hi / b.lo, a.hi / b.hi);
}

Span truth(bool always, bool never) { return {always ? 1.0 : 0.0, never ? 0.0 : 1.0}; }
Span truth(Span x) { return truth(!has_zero(x), x.lo == 0 && x.hi == 0); }
Span negation(Span x) { return {1 - x.hi, 1 - x.lo}; }
Span less(Span a, Span b) { return truth(a.hi < b.lo, a.lo >= b.hi && std::abs(a.lo) < exact_integers); }
Span equal(Span a, Span b) { return truth(is_point(a) && is_point(b) && a.lo == b.lo, a.hi < b.lo || b.hi < a.lo); }

Span boolean_span(Binary kind, Span a, Span b) {
    switch (kind) {
        case Binary::equal: return equal(a, b);
        case Binary::not_equal: return negation(equal(a, b));
        case Binary::less: return less(a, b);
        case Binary::less_equal: return negation(less(b, a));
        case Binary::greater: return less(b, a);
        case Binary::greater_equal: return negation(less(a, b));
        case Binary::logical_and: return {truth(a).lo * truth(b).lo, truth(a).hi * truth(b).hi};
        case Binary::logical_or: return {std::max(truth(a).lo, truth(b).lo), std::max(truth(a).hi, truth(b).hi)};
        default: return {0, 1};
    }
}

Span remainder_span(Binary kind, Span a, Span b, ElementType type) {
    if (b.lo <= 0) return anything;
    const double greatest = is_float(type) ? b.hi : b.hi - 1;
    if (a.lo >= 0) return {0, std::min(a.hi, greatest)};
    return {kind == Binary::floor_mod ? 0 : -greatest, greatest};
}

double sign(double x) { return x > 0 ? 1 : (x < 0 ? -1 : 0); }

}  // namespace

Span whole_span(ElementType type) {
    if (type == ElementType::boolean) return {0, 1};
    if (!is_integer(type)) return anything;
    const double count = std::ldexp(1, bit_width(type));
    return is_unsigned(type) ? Span{0, count - 1} : Span{-count / 2, count / 2 - 1};
}

Span span_of(Interval interval, ElementType type) {
    const auto lo = static_cast<double>(interval.lo);
    const auto hi = static_cast<double>(interval.hi);
    const Span span{interval.has_lo() ? lo : -infinity, interval.has_hi() ? hi : infinity};
    if (is_float(type)) return is_finite(span) ? span : anything;
    return intersect({std::abs(lo) < exact_integers ? lo : std::nextafter(span.lo, -infinity),
                      std::abs(hi) < exact_integers ? hi : std::nextafter(span.hi, infinity)},
                     whole_span(type));
}

Span hull(Span a, Span b) { return {std::min(a.lo, b.lo), std::max(a.hi, b.hi)}; }

Span intersect(Span a, Span b) {
    // Disjoint spans describe no element at all, so either will do.
    return a.hi < b.lo || b.hi < a.lo ? b : Span{std::max(a.lo, b.lo), std::min(a.hi, b.hi)};
}

Span unary_span(Unary kind, Span x, ElementType type) {
    if (kind == Unary::logical_not) return negation(truth(x));
    if (!is_finite(x)) return anything;
    switch (kind) {
        case Unary::negate: return stored({-x.hi, -x.lo}, type);
        case Unary::absolute: return stored({std::max({x.lo, -x.hi, 0.0}), std::max(-x.lo, x.hi)}, type);
        case Unary::sign: return {sign(x.lo), sign(x.hi)};
        case Unary::relu: return {std::max(x.lo, 0.0), std::max(x.hi, 0.0)};
        case Unary::floor: return {std::floor(x.lo), std::floor(x.hi)};
        case Unary::ceil: return {std::ceil(x.lo), std::ceil(x.hi)};
        case Unary::round: return {std::nearbyint(x.lo), std::nearbyint(x.hi)};
        case Unary::sqrt: return stored({std::sqrt(x.lo), std::sqrt(x.hi)}, type);
        case Unary::reciprocal: return stored(quotient({1, 1}, x), type);
        case Unary::log: return stored({std::log(x.lo), std::log(x.hi)}, type);
        default: return whole_span(type);
    }
}

Span binary_span(Binary kind, Span a, Span b, ElementType type) {
    const bool finite = is_finite(a) && is_finite(b);
    if (kind >= Binary::equal) return finite ? boolean_span(kind, a, b) : Span{0, 1};
    if (!finite) return whole_span(type);
    switch (kind) {
        case Binary::add: return stored({a.lo + b.lo, a.hi + b.hi}, type);
        case Binary::subtract: return stored({a.lo - b.hi, a.hi - b.lo}, type);
        case Binary::multiply: return stored(corners(a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi), type);
        case Binary::divide:
        case Binary::floor_divide: {
            if (std::max(-a.lo, a.hi) >= exact_integers) return whole_span(type);
            const Span exact = is_float(type) ? rounded(quotient(a, b), type) : quotient(a, b);
            return stored(kind == Binary::divide ? exact : Span{std::floor(exact.lo), std::floor(exact.hi)}, type);
        }
        case Binary::floor_mod:
        case Binary::trunc_mod: return stored(remainder_span(kind, a, b, type), type);
        case Binary::min: return {std::min(a.lo, b.lo), std::min(a.hi, b.hi)};
        case Binary::max: return {std::max(a.lo, b.lo), std::max(a.hi, b.hi)};
        case Binary::shift_right: return a.lo >= 0 ? Span{0, a.hi} : whole_span(type);
        case Binary::bitwise_and:
            if (a.lo < 0 && b.lo < 0) return whole_span(type);
            return {0, std::min(a.lo < 0 ? infinity : a.hi, b.lo < 0 ? infinity : b.hi)};
        default: return whole_span(type);
    }
}

Span cast_span(Span x, ElementType to) { return to == ElementType::boolean ? truth(x) : stored(x, to); }

}  // namespace shapeproof::core

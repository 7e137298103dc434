#include "rules/values/elementwise/scalar.h"

#include <cmath>

#include "rules/values/real.h"

namespace shapeproof::core {
namespace {

constexpr Int greatest_symbolic_power = 4;

std::optional<Dim> power(Dim base, Dim exponent) {
    const auto times = exponent.constant();
    if (!times || *times < 0 || *times > greatest_symbolic_power) return std::nullopt;
    return product(Shape(static_cast<std::size_t>(*times), base));
}

std::optional<Dim> shifted(Binary kind, Dim value, Dim amount) {
    const auto bits = amount.constant();
    if (!bits || *bits < 0 || *bits > 31) return std::nullopt;
    const Int factor = Int{1} << *bits;
    return kind == Binary::shift_left ? value * factor : floor_div(value, factor);
}

std::optional<Dim> bitwise(Binary kind, Dim a, Dim b) {
    if (a.is_constant() && !b.is_constant()) std::swap(a, b);
    if (!b.is_constant()) return std::nullopt;
    const Int mask = b.offset();
    if (!a.is_constant()) {
        const bool low_bits = mask >= 0 && mask < int_max && (mask & (mask + 1)) == 0;
        return kind == Binary::bitwise_and && low_bits ? std::optional(floor_mod(a, mask + 1)) : std::nullopt;
    }
    if (kind == Binary::bitwise_and) return a.offset() & mask;
    return kind == Binary::bitwise_or ? a.offset() | mask : a.offset() ^ mask;
}

/// For an integer type of fewer than 64 bits.
Interval values_of(ElementType type) {
    const Int count = Int{1} << bit_width(type);
    return is_unsigned(type) ? Interval{0, count - 1} : Interval{-count / 2, count / 2 - 1};
}

bool fits(Op& op, Dim least, Dim greatest, ElementType type, bool is_size) {
    if (type == ElementType::i64) return true;
    if (type == ElementType::u64) return op.proves(least >= 0);
    const Interval values = values_of(type);
    if (least.range().lo >= values.lo && greatest.range().hi <= values.hi) return true;
    if (!is_size || bit_width(type) != 32 || (is_unsigned(type) && !op.proves(least >= 0))) return false;
    if (greatest.range().lo > values.hi || least.range().hi < values.lo) return false;
    op.take_for_granted("sizes held in 32-bit integers fit them");
    return true;
}

}  // namespace

std::optional<Dim> integer_unary(Unary kind, Dim x) {
    switch (kind) {
        case Unary::negate: return -x;
        case Unary::absolute: return abs(x);
        case Unary::sign: return clamp(x, -1, 1);
        case Unary::relu: return max(x, 0);
        case Unary::floor:
        case Unary::ceil:
        case Unary::round: return x;
        case Unary::logical_not: return indicator(x == 0);
        case Unary::bitwise_not: return -1 - x;
        default: return std::nullopt;
    }
}

std::optional<Dim> integer_binary(Binary kind, Dim a, Dim b) {
    switch (kind) {
        case Binary::add: return a + b;
        case Binary::subtract: return a - b;
        case Binary::multiply: return a * b;
        case Binary::divide: return trunc_div(a, b);
        case Binary::floor_divide: return floor_div(a, b);
        case Binary::floor_mod: return floor_mod(a, b);
        case Binary::trunc_mod: return trunc_mod(a, b);
        case Binary::power: return power(a, b);
        case Binary::min: return min(a, b);
        case Binary::max: return max(a, b);
        case Binary::shift_left:
        case Binary::shift_right: return shifted(kind, a, b);
        case Binary::bitwise_and:
        case Binary::bitwise_or:
        case Binary::bitwise_xor: return bitwise(kind, a, b);
        case Binary::equal: return indicator(a == b);
        case Binary::not_equal: return indicator(a != b);
        case Binary::less: return indicator(a < b);
        case Binary::less_equal: return indicator(a <= b);
        case Binary::greater: return indicator(a > b);
        case Binary::greater_equal: return indicator(a >= b);
        case Binary::logical_and: return indicator(a != 0 && b != 0);
        case Binary::logical_or: return indicator(a != 0 || b != 0);
        case Binary::logical_xor: return indicator((a != 0 && b == 0) || (a == 0 && b != 0));
    }
    return std::nullopt;
}

std::optional<Dim> as_stored(Op& op, Dim value, ElementType type) {
    if (type == ElementType::boolean) {
        const Interval range = value.range();
        return range.lo >= 0 && range.hi <= 1 ? value : indicator(value != 0);
    }
    if (fits(op, value, value, type, true)) return value;
    // Casts to the packed types saturate in some runtimes and wrap in others.
    if (bit_width(type) == 64 || bit_width(type) < 8) return std::nullopt;
    const Interval values = values_of(type);
    const Int count = values.hi - values.lo + 1;
    return floor_mod(floor_mod(value, count) - values.lo, count) + values.lo;
}

std::optional<ElementBounds> as_stored(Op& op, std::optional<ElementBounds> bounds, ElementType type) {
    if (!bounds || !is_integer(type) || !fits(op, bounds->least, bounds->greatest, type, bounds->attained)) return {};
    return bounds;
}

std::optional<Real> float_unary(Unary kind, const Real& x, ElementType type) {
    switch (kind) {
        case Unary::negate: return real_unary(RealUnary::negate, x, type);
        case Unary::absolute: return real_unary(RealUnary::abs, x, type);
        case Unary::relu: return real_binary(RealBinary::max, x, Real{}, type);
        case Unary::floor: return real_unary(RealUnary::floor, x, type);
        case Unary::ceil: return real_unary(RealUnary::ceil, x, type);
        case Unary::round: return real_unary(RealUnary::round, x, type);
        case Unary::sqrt: return real_unary(RealUnary::sqrt, x, type);
        case Unary::reciprocal: return real_unary(RealUnary::reciprocal, x, type);
        case Unary::sign: {
            const auto value = constant_of(x);
            if (!value || std::isnan(*value)) return std::nullopt;
            return real_constant(*value == 0 ? 0 : std::copysign(1, *value), type);
        }
        case Unary::log: return real_unary(RealUnary::log, x, type);
        default: return std::nullopt;
    }
}

std::optional<Real> float_binary(Binary kind, const Real& a, const Real& b, ElementType type) {
    switch (kind) {
        case Binary::add: return real_binary(RealBinary::add, a, b, type);
        case Binary::subtract: return real_binary(RealBinary::subtract, a, b, type);
        case Binary::multiply: return real_binary(RealBinary::multiply, a, b, type);
        case Binary::divide: return real_binary(RealBinary::divide, a, b, type);
        case Binary::power: return real_binary(RealBinary::power, a, b, type);
        case Binary::min: return real_binary(RealBinary::min, a, b, type);
        case Binary::max: return real_binary(RealBinary::max, a, b, type);
        case Binary::trunc_mod: {
            const auto dividend = constant_of(a);
            const auto divisor = constant_of(b);
            if (!dividend || !divisor) return std::nullopt;
            return real_constant(std::fmod(*dividend, *divisor), type);
        }
        default: return std::nullopt;
    }
}

std::optional<Dim> float_comparison(Op& op, Binary kind, const Real& a, const Real& b) {
    switch (kind) {
        case Binary::equal: return indicator(real_compare(op, RealOrder::equal, a, b));
        case Binary::not_equal: return indicator(!real_compare(op, RealOrder::equal, a, b));
        case Binary::less: return indicator(real_compare(op, RealOrder::less, a, b));
        case Binary::less_equal: return indicator(real_compare(op, RealOrder::less_equal, a, b));
        case Binary::greater: return indicator(real_compare(op, RealOrder::greater, a, b));
        case Binary::greater_equal: return indicator(real_compare(op, RealOrder::greater_equal, a, b));
        default: return std::nullopt;
    }
}

}  // namespace shapeproof::core

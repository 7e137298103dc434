#include "rules/values/real/fraction.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace shapeproof::core {
namespace {

using Kind = RealExpression::Kind;

/// A constant such as 0.7f stands for a fraction with a denominator up to this.
constexpr Int greatest_denominator = 4096;
/// Keeps every product of bounds far from overflow and underflow, in int64 and in float32.
constexpr double greatest_bound = 0x1p53;
constexpr double greatest_half_bound = 0x1p14;

double magnitude(Interval range) {
    return std::max(std::abs(static_cast<double>(range.lo)), std::abs(static_cast<double>(range.hi)));
}

bool is_power_of_two(Dim dim) {
    const Int value = dim.constant().value_or(0);
    return value > 0 && std::has_single_bit(static_cast<std::uint64_t>(value));
}

bool is_exact(const Fraction& x) { return x.error == 0; }
bool is_exact_power_of_two(const Fraction& x) {
    return is_exact(x) && is_power_of_two(x.numerator) && is_power_of_two(x.denominator);
}

/// The simplest fraction that rounds to the constant: the first such convergent of its continued fraction.
std::optional<Fraction> simple_fraction(double value, ElementType type) {
    const double size = std::abs(value);
    if (!(size < greatest_bound)) return std::nullopt;
    double numerator = std::floor(size);
    double denominator = 1;
    double last_numerator = 1;
    double last_denominator = 0;
    double rest = size - numerator;
    while (rounded_to(type, numerator / denominator) != size) {
        if (rest == 0) return std::nullopt;
        const double term = std::floor(1 / rest);
        rest = 1 / rest - term;
        last_numerator = std::exchange(numerator, term * numerator + last_numerator);
        last_denominator = std::exchange(denominator, term * denominator + last_denominator);
        if (denominator > greatest_denominator || numerator >= greatest_bound) return std::nullopt;
    }
    const double excess = std::fma(size, denominator, -numerator);
    return Fraction{.numerator = static_cast<Int>(std::copysign(numerator, value)),
                    .denominator = static_cast<Int>(denominator),
                    .error = std::abs(excess),
                    .numerator_bound = numerator,
                    .denominator_bound = denominator,
                    .faithful = excess == 0,
                    .never_short = excess >= 0};
}

std::optional<Fraction> fraction_of_constant(double value, ElementType type) {
    if (auto simple = simple_fraction(value, type)) return simple;
    for (int bits = 0; bits < precision_of(ElementType::f64); ++bits) {
        const double denominator = std::ldexp(1, bits);
        const double numerator = value * denominator;
        if (!(std::abs(numerator) < greatest_bound)) break;
        if (numerator == std::floor(numerator)) {
            return Fraction{static_cast<Int>(numerator), static_cast<Int>(denominator), 0, std::abs(numerator),
                            denominator};
        }
    }
    return std::nullopt;
}

Fraction negated(Fraction x) {
    x.numerator = -x.numerator;
    return x;
}

/// The same value with numerator and denominator multiplied by `factor`.
Fraction expanded(Fraction x, Dim factor, double bound) {
    x.numerator *= factor;
    x.denominator *= factor;
    x.error *= bound;
    x.numerator_bound *= bound;
    x.denominator_bound *= bound;
    return x;
}

void to_common_denominator(Fraction& a, Fraction& b) {
    if (a.denominator.is(b.denominator)) return;
    const Int shared = std::gcd(a.denominator.constant().value_or(1), b.denominator.constant().value_or(1));
    const auto part = static_cast<double>(shared);
    const Fraction old_a = a;
    a = expanded(a, exact_div(b.denominator, shared), b.denominator_bound / part);
    b = expanded(b, exact_div(old_a.denominator, shared), old_a.denominator_bound / part);
}

Fraction sum_of(Fraction a, Fraction b) {
    const bool faithful = (is_exact(a) && b.faithful) || (is_exact(b) && a.faithful);
    to_common_denominator(a, b);
    return {a.numerator + b.numerator, a.denominator, a.error + b.error, a.numerator_bound + b.numerator_bound,
            a.denominator_bound,       faithful};
}

/// `then` or `otherwise`, which have the same denominator.
Fraction either_of(Dim numerator, const Fraction& then, const Fraction& otherwise) {
    return {numerator,
            then.denominator,
            std::max(then.error, otherwise.error),
            std::max(then.numerator_bound, otherwise.numerator_bound),
            then.denominator_bound,
            then.faithful && otherwise.faithful};
}

/// Moves a factor out of the numerator of `exact` and the denominator of `other`, which keeps their product.
void cancel(Fraction& exact, Fraction& other) {
    if (!is_exact(exact)) return;
    if (exact.numerator.is(other.denominator)) {
        exact.numerator = other.denominator = 1;
        exact.numerator_bound = other.denominator_bound = 1;
    } else if (exact.numerator.is_constant() && other.denominator.is_constant()) {
        const Int shared = std::gcd(exact.numerator.offset(), other.denominator.offset());
        exact.numerator = exact.numerator.offset() / shared;
        other.denominator = other.denominator.offset() / shared;
        exact.numerator_bound /= static_cast<double>(shared);
        other.denominator_bound /= static_cast<double>(shared);
    }
}

Fraction product_of(Fraction a, Fraction b) {
    cancel(a, b);
    cancel(b, a);
    return {a.numerator * b.numerator,
            a.denominator * b.denominator,
            (a.error * b.numerator_bound) + (b.error * a.numerator_bound) + (a.error * b.error),
            a.numerator_bound * b.numerator_bound,
            a.denominator_bound * b.denominator_bound,
            is_exact(a) && is_exact(b)};
}

/// Whether a constant's error is below half the least relative gap between floats, so that rounding undoes it.
bool is_close_constant(const Fraction& x, ElementType type) {
    return x.numerator.is_constant() && x.denominator.is_constant() &&
           x.error <= std::ldexp(x.numerator_bound, -precision_of(type) - 1);
}

class ErrorAnalysis {
public:
    ErrorAnalysis(Op& op, SizeCap& cap) : op_(&op), cap_(&cap) {}

    /// `type` is that of the step which uses the value; it says how finely a constant was rounded.
    std::optional<Fraction> of(const Real& value, ElementType type) {
        if (!value.expression) return fraction_of_constant(value.constant, type);
        const RealExpression& step = *value.expression;
        if (step.kind == Kind::integer) return rounded(of_integer(step.integer), step.type);
        if (step.kind == Kind::opaque) return std::nullopt;
        auto a = of(step.a, step.type);
        auto b = a ? of(step.b, step.type) : std::nullopt;
        if (!a || !b) return std::nullopt;
        switch (step.kind) {
            case Kind::cast: return rounded(*a, step.type);
            case Kind::unary: return of_unary(step.unary, *a);
            case Kind::binary: return of_binary(step, *a, *b);
            case Kind::select:
                to_common_denominator(*a, *b);
                return checked(either_of(select(step.integer == 1, a->numerator, b->numerator), *a, *b), step.type);
            default: return std::nullopt;
        }
    }

private:
    Fraction of_integer(Dim integer) {
        const double bound = magnitude(op_->bounds(integer));
        const auto greatest = static_cast<double>(cap_->greatest);
        if (cap_->scope == SizeCap::Scope::integers && bound > greatest) {
            cap_->capped.push_back(integer);
            return {.numerator = integer, .numerator_bound = greatest};
        }
        if (cap_->scope != SizeCap::Scope::symbols) return {.numerator = integer, .numerator_bound = bound};
        Dim small = integer;
        Shape capped;
        for (const Dim symbol : symbols_of(integer)) {
            const Interval range = op_->bounds(symbol);
            if (!op_->symbols().is_input_symbol(symbol) || range.lo > cap_->greatest || range.hi <= cap_->greatest)
                continue;
            small = substitute(small, symbol, min(symbol, cap_->greatest));
            capped.push_back(symbol);
        }
        const double small_bound = magnitude(small.range());
        if (small_bound < bound) cap_->capped.append(capped);
        return {.numerator = integer, .numerator_bound = std::min(bound, small_bound)};
    }

    static std::optional<Fraction> of_unary(RealUnary operation, Fraction a) {
        if (operation == RealUnary::negate) return negated(a);
        if (operation != RealUnary::abs) return std::nullopt;
        a.numerator = abs(a.numerator);
        return a;
    }

    std::optional<Fraction> of_binary(const RealExpression& step, Fraction a, Fraction b) {
        switch (step.binary) {
            case RealBinary::add: return rounded(sum_of(a, b), step.type);
            case RealBinary::subtract: return rounded(sum_of(a, negated(b)), step.type);
            case RealBinary::multiply:
                return step.a.expression ? of_product(a, b, !step.b.expression, step.type)
                                         : of_product(b, a, true, step.type);
            case RealBinary::divide: return of_quotient(a, b, step.type);
            case RealBinary::min:
                to_common_denominator(a, b);
                return checked(either_of(min(a.numerator, b.numerator), a, b), step.type);
            case RealBinary::max:
                to_common_denominator(a, b);
                return checked(either_of(max(a.numerator, b.numerator), a, b), step.type);
            default: return std::nullopt;
        }
    }

    std::optional<Fraction> of_product(const Fraction& a, const Fraction& b, bool by_constant, ElementType type) {
        Fraction product = product_of(a, b);
        if (is_exact_power_of_two(b)) {
            product.faithful = a.faithful;
            return checked(product, type);
        }
        if (by_constant && is_exact(a)) {
            product.faithful = is_close_constant(b, type);
            product.never_short = b.never_short;
        }
        return rounded(product, type);
    }

    std::optional<Fraction> of_quotient(Fraction a, Fraction b, ElementType type) {
        if (op_->proves(b.numerator < 0)) {
            a = negated(a);
            b = negated(b);
        }
        const Int least = op_->bounds(b.numerator).lo;
        if (least < 1) return std::nullopt;
        // d / (n + e) is (d + e') / n, with |e'| at most d * |e| / (n - |e|).
        const double error = b.denominator_bound * b.error / (static_cast<double>(least) - b.error);
        const Fraction inverse = {b.denominator, b.numerator, error, b.denominator_bound, b.numerator_bound};
        Fraction quotient = product_of(a, inverse);
        quotient.faithful = is_exact(b) ? a.faithful : is_exact(a) && is_close_constant(inverse, type);
        return is_exact_power_of_two(b) ? checked(quotient, type) : rounded(quotient, type);
    }

    std::optional<Fraction> rounded(Fraction x, ElementType type) {
        x.numerator_bound = std::min(x.numerator_bound, magnitude(op_->bounds(x.numerator)));
        const int precision = precision_of(type);
        const bool fits = is_power_of_two(x.denominator) && x.numerator_bound <= std::ldexp(1, precision);
        if (!is_exact(x) || !fits) x.error += std::ldexp(std::max(x.numerator_bound, 1.0) + x.error, -precision);
        return checked(x, type);
    }

    static std::optional<Fraction> checked(const Fraction& x, ElementType type) {
        const double limit = type == ElementType::f16 ? greatest_half_bound : greatest_bound;
        const bool small = x.error < 1 && x.numerator_bound <= limit && x.denominator_bound <= limit;
        return small ? std::optional(x) : std::nullopt;
    }

    Op* op_;
    SizeCap* cap_;
};

}  // namespace

std::optional<Fraction> fraction_of(Op& op, const Real& value, SizeCap& cap) {
    try {
        return ErrorAnalysis(op, cap).of(value, ElementType::f32);
    } catch (const Undecided&) {
        return std::nullopt;  // A coefficient left int64, so the error would have been too large as well.
    }
}

std::optional<Fraction> difference_of(const Fraction& a, const Fraction& b) {
    const double spread = (a.numerator_bound + 1) * b.denominator_bound + (b.numerator_bound + 1) * a.denominator_bound;
    if (spread > greatest_bound || a.denominator_bound * b.denominator_bound > greatest_bound) return std::nullopt;
    const Fraction difference = sum_of(a, negated(b));
    return difference.error < 1 ? std::optional(difference) : std::nullopt;
}

}  // namespace shapeproof::core

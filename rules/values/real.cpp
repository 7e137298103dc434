#include "rules/values/real.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "rules/values/real/expression.h"

namespace shapeproof::core {
namespace {

using Kind = RealExpression::Kind;

constexpr int largest_expression = 200;
constexpr double greatest_half = 65504;
constexpr int least_half_exponent = -13;

int size_of(const Real& value) { return value.expression ? value.expression->size : 0; }

bool is_integer_in(const Real& value, ElementType type) {
    return value.expression && value.expression->kind == Kind::integer && value.expression->type == type;
}

double evaluate_unary(RealUnary operation, double a) {
    switch (operation) {
        case RealUnary::negate: return -a;
        case RealUnary::abs: return std::abs(a);
        case RealUnary::floor: return std::floor(a);
        case RealUnary::ceil: return std::ceil(a);
        case RealUnary::round: return std::nearbyint(a);
        case RealUnary::trunc: return std::trunc(a);
        case RealUnary::sqrt: return std::sqrt(a);
        case RealUnary::reciprocal: return 1 / a;
        case RealUnary::log: return std::log(a);
    }
    return a;
}

double evaluate_binary(RealBinary operation, double a, double b) {
    if (operation != RealBinary::power && (std::isnan(a) || std::isnan(b))) return a + b;
    switch (operation) {
        case RealBinary::add: return a + b;
        case RealBinary::subtract: return a - b;
        case RealBinary::multiply: return a * b;
        case RealBinary::divide: return a / b;
        case RealBinary::min: return std::min(a, b);
        case RealBinary::max: return std::max(a, b);
        case RealBinary::power: return std::pow(a, b);
    }
    return a;
}

}  // namespace

int precision_of(ElementType type) {
    switch (type) {
        case ElementType::f64: return std::numeric_limits<double>::digits;
        case ElementType::f32: return std::numeric_limits<float>::digits;
        case ElementType::f16: return 11;
        case ElementType::bf16: return 8;
        default: return 0;
    }
}

double rounded_to(ElementType type, double value) {
    if (type == ElementType::f64 || !std::isfinite(value)) return value;
    // Runtimes reach the 16-bit types by way of float32.
    const double single = static_cast<float>(value);
    if (type == ElementType::f32 || !std::isfinite(single)) return single;
    int exponent = 0;
    std::frexp(single, &exponent);
    if (type == ElementType::f16) exponent = std::max(exponent, least_half_exponent);
    const int shift = precision_of(type) - exponent;
    const double nearest = std::ldexp(std::nearbyint(std::ldexp(single, shift)), -shift);
    return type == ElementType::f16 && std::abs(nearest) > greatest_half ? nearest * HUGE_VAL : nearest;
}

double rounded_to(ElementType type, Int value) {
    if (type == ElementType::f64) return static_cast<double>(value);
    return rounded_to(type, static_cast<double>(static_cast<float>(value)));
}

// A double holds over twice the bits of the smaller types, so rounding twice gives what rounding once would.
double evaluate_step(const RealExpression& step, double a, double b) {
    switch (step.kind) {
        case Kind::unary: return rounded_to(step.type, evaluate_unary(step.unary, a));
        case Kind::binary: return rounded_to(step.type, evaluate_binary(step.binary, a, b));
        case Kind::less: return a < b ? 1 : 0;
        case Kind::less_equal: return a <= b ? 1 : 0;
        case Kind::equal: return a == b ? 1 : 0;
        default: return rounded_to(step.type, a);
    }
}

Real make_real(RealExpression expression) {
    expression.size = 1 + size_of(expression.a) + size_of(expression.b);
    if (precision_of(expression.type) == 0 || expression.size > largest_expression) expression = {};
    const bool is_constant = expression.size == 1 && expression.integer.is_constant() &&
                             expression.kind != Kind::opaque && expression.kind != Kind::select;
    Real value{0, std::make_shared<const RealExpression>(std::move(expression))};
    if (!is_constant) return value;
    if (depends_on_kernel(value)) {
        const RealRange range = range_of(value, nullptr);
        if (range.lo != range.hi) return value;
    }
    const RealExpression& step = *value.expression;
    if (step.kind == Kind::integer) return {rounded_to(step.type, step.integer.offset()), nullptr};
    return {evaluate_step(step, step.a.constant, step.b.constant), nullptr};
}

Real real_of(Dim integer, ElementType type) {
    return make_real({.kind = Kind::integer, .type = type, .integer = integer});
}

Real real_constant(double value, ElementType type) {
    return precision_of(type) == 0 ? make_real({}) : Real{rounded_to(type, value), nullptr};
}

Real real_cast(const Real& value, ElementType type) {
    if (value.expression && value.expression->type == type) return value;
    return make_real({.kind = Kind::cast, .type = type, .a = value});
}

Real real_unary(RealUnary operation, const Real& value, ElementType type) {
    if (operation == RealUnary::reciprocal) return real_binary(RealBinary::divide, {1, nullptr}, value, type);
    return make_real({.kind = Kind::unary, .type = type, .unary = operation, .a = value});
}

Real real_binary(RealBinary operation, const Real& a, const Real& b, ElementType type) {
    if ((operation == RealBinary::min || operation == RealBinary::max) && is_integer_in(a, type) &&
        is_integer_in(b, type)) {
        // Rounding keeps order, so the choice can be made among the integers.
        const Dim x = a.expression->integer;
        const Dim y = b.expression->integer;
        return real_of(operation == RealBinary::min ? min(x, y) : max(x, y), type);
    }
    if (operation == RealBinary::power && constant_of(b) == 0.5 && range_of(a, nullptr).lo >= 0)
        return real_unary(RealUnary::sqrt, a, type);
    if (operation == RealBinary::power && constant_of(b) == 1) return real_cast(a, type);
    if (operation == RealBinary::power && constant_of(b) == 2) return real_binary(RealBinary::multiply, a, a, type);
    return make_real({.kind = Kind::binary, .type = type, .binary = operation, .a = a, .b = b});
}

Real real_select(Cond condition, const Real& then, const Real& otherwise) {
    if (condition.is_true()) return then;
    if (condition.is_false()) return otherwise;
    return make_real({.kind = Kind::select, .integer = select(condition, 1, 0), .a = then, .b = otherwise});
}

std::optional<double> constant_of(const Real& value) {
    return value.expression ? std::nullopt : std::optional(value.constant);
}

Dim scaled_length(Op& op, Dim length, const Real& scale, ElementType type) {
    return truncated(op, real_binary(RealBinary::multiply, real_of(length, type), real_cast(scale, type), type));
}

std::optional<List<Real>> reals_of(const Tensor& tensor, ElementType type) {
    if (tensor.reals) return tensor.reals;
    if (!tensor.elements || tensor.elements->count() > limits::tracked_reals) return std::nullopt;
    List<Real> reals;
    for (const Dim element : *tensor.elements) reals.push_back(real_of(element, type));
    return reals;
}

}  // namespace shapeproof::core

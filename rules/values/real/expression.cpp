#include "rules/values/real/expression.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace shapeproof::core {
namespace {

using Kind = RealExpression::Kind;

bool has_zero(RealRange range) { return range.lo <= 0 && range.hi >= 0; }

/// For a step that is monotonic in each operand.
RealRange range_of_corners(const RealExpression& step, RealRange a, RealRange b) {
    RealRange range = {HUGE_VAL, -HUGE_VAL};
    for (const double x : {a.lo, a.hi}) {
        for (const double y : {b.lo, b.hi}) {
            const double corner = evaluate_step(step, x, y);
            if (std::isnan(corner)) return any_float;
            range = {std::min(range.lo, corner), std::max(range.hi, corner)};
        }
    }
    return range;
}

RealRange hull_of(RealRange a, RealRange b) { return {std::min(a.lo, b.lo), std::max(a.hi, b.hi)}; }

bool is_logarithm(const RealExpression& step) { return step.kind == Kind::unary && step.unary == RealUnary::log; }

/// Kernels are up to two units off in the last place, but all round the logarithms of small powers of two correctly.
RealRange range_of_logarithm(const RealExpression& step, RealRange a) {
    constexpr double greatest_exact_power = 4096;
    if (a.lo < 0) return any_float;
    const auto end = [&](double x, double direction) {
        const double nearest = evaluate_step(step, x, 0);
        const bool is_exact = x >= 1 && x <= greatest_exact_power && x == std::ldexp(1, std::ilogb(x));
        if (is_exact || std::isinf(nearest)) return nearest;
        return nearest + direction * std::ldexp(std::abs(nearest), 2 - precision_of(step.type));
    };
    return {end(a.lo, -1), end(a.hi, 1)};
}

RealRange range_of_step(const RealExpression& step, Interval integer, RealRange a, RealRange b) {
    if (step.kind == Kind::integer) return {rounded_to(step.type, integer.lo), rounded_to(step.type, integer.hi)};
    // NaN passes even through a minimum or a maximum.
    if (a == any_float || b == any_float) return step.kind >= Kind::less ? RealRange{0, 1} : any_float;
    if (is_logarithm(step)) return range_of_logarithm(step, a);
    if (a.lo == a.hi && b.lo == b.hi) return range_of_corners(step, a, b);
    if (step.kind == Kind::equal) return {0, a.hi < b.lo || b.hi < a.lo ? 0.0 : 1.0};
    if (step.kind == Kind::unary && step.unary == RealUnary::abs && has_zero(a)) return {0, std::max(-a.lo, a.hi)};
    if (step.kind == Kind::binary && step.binary == RealBinary::divide && has_zero(b) && (b.lo != b.hi || has_zero(a)))
        return any_float;
    if (step.kind == Kind::binary && step.binary == RealBinary::power && a.lo < 0) return any_float;
    return range_of_corners(step, a, b);
}

bool collect_symbols(const Real& value, Shape& symbols) {
    if (!value.expression) return true;
    const RealExpression& step = *value.expression;
    for (const Dim symbol : symbols_of(step.integer)) {
        if (std::ranges::none_of(symbols, [&](Dim seen) { return seen.is(symbol); })) symbols.push_back(symbol);
    }
    return step.kind != Kind::opaque && collect_symbols(step.a, symbols) && collect_symbols(step.b, symbols);
}

bool append_key(const Real& value, std::string& key) {
    const auto append = [&](auto number) { key += std::to_string(number) + ','; };
    key += value.expression ? '(' : '#';
    if (!value.expression) {
        append(std::bit_cast<std::uint64_t>(value.constant));
        return true;
    }
    const RealExpression& step = *value.expression;
    key +=
        {static_cast<char>('a' + static_cast<int>(step.kind)), static_cast<char>('A' + static_cast<int>(step.type)),
         static_cast<char>('a' + static_cast<int>(step.unary)), static_cast<char>('a' + static_cast<int>(step.binary))};
    // Dims are interned, so the address identifies one.
    append(std::bit_cast<std::uintptr_t>(step.integer.poly()));
    append(step.integer.offset());
    return step.kind != Kind::opaque && append_key(step.a, key) && append_key(step.b, key);
}

}  // namespace

RealRange range_of(const Real& value, const std::function<Interval(Dim)>& bounds) {
    if (!value.expression) return std::isnan(value.constant) ? any_float : RealRange{value.constant, value.constant};
    const RealExpression& step = *value.expression;
    if (step.kind == Kind::opaque) return any_float;
    const Interval integer = bounds(step.integer);
    const RealRange a = range_of(step.a, bounds);
    const RealRange b = range_of(step.b, bounds);
    if (step.kind == Kind::select) return integer.is_point() ? (integer.lo == 1 ? a : b) : hull_of(a, b);
    const RealRange range = range_of_step(step, integer, a, b);
    if (step.type != ElementType::f16) return range;
    RealExpression unrounded = step;
    unrounded.type = ElementType::f32;
    return hull_of(range, range_of_step(unrounded, integer, a, b));
}

RealRange range_of(const Real& value, Op* op) {
    return range_of(value, [&](Dim integer) {
        return op != nullptr && !integer.is_constant() ? op->bounds(integer) : integer.range();
    });
}

bool depends_on_kernel(const Real& value) {
    if (!value.expression) return false;
    const RealExpression& step = *value.expression;
    return step.type == ElementType::f16 || is_logarithm(step) || depends_on_kernel(step.a) ||
           depends_on_kernel(step.b);
}

std::optional<Shape> symbols_in(const Real& value) {
    Shape symbols;
    return collect_symbols(value, symbols) ? std::optional(symbols) : std::nullopt;
}

List<double> tabulate(const Real& value, Dim symbol, Int first, Int count) {
    if (!value.expression) return List<double>(static_cast<std::size_t>(count), value.constant);
    const RealExpression& step = *value.expression;
    List<double> values = tabulate(step.a, symbol, first, count);
    const List<double> others = tabulate(step.b, symbol, first, count);
    if (step.kind != Kind::integer && step.kind != Kind::select) {
        for (Int i = 0; i < count; ++i) values[i] = evaluate_step(step, values[i], others[i]);
        return values;
    }
    const Ints integers = tabulate(step.integer, symbol, first, count);
    for (Int i = 0; i < count; ++i) {
        if (step.kind == Kind::integer) {
            values[i] = rounded_to(step.type, integers[i]);
        } else if (integers[i] == 0) {
            values[i] = others[i];
        }
    }
    return values;
}

std::string key_of(const Real& value) {
    std::string key;
    return append_key(value, key) ? key : std::string();
}

}  // namespace shapeproof::core

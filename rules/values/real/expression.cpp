#include "rules/values/real/expression.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace shapeproof::core {
namespace {

using Kind = RealExpression::Kind;

constexpr RealRange anything = {-HUGE_VAL, HUGE_VAL};

bool has_zero(RealRange range) { return range.lo <= 0 && range.hi >= 0; }

/// For a step that is monotonic in each operand.
RealRange range_of_corners(const RealExpression& step, RealRange a, RealRange b) {
    RealRange range = {HUGE_VAL, -HUGE_VAL};
    for (const double x : {a.lo, a.hi}) {
        for (const double y : {b.lo, b.hi}) {
            const double corner = evaluate_step(step, x, y);
            if (std::isnan(corner)) return anything;
            range = {std::min(range.lo, corner), std::max(range.hi, corner)};
        }
    }
    return range;
}

RealRange range_of_step(const RealExpression& step, RealRange a, RealRange b) {
    if (a.lo == a.hi && b.lo == b.hi) return range_of_corners(step, a, b);
    if (step.kind == Kind::equal) return {0, a.hi < b.lo || b.hi < a.lo ? 0.0 : 1.0};
    if (step.kind == Kind::unary && step.unary == RealUnary::abs && has_zero(a)) return {0, std::max(-a.lo, a.hi)};
    if (step.kind == Kind::binary && step.binary == RealBinary::divide && has_zero(b)) return anything;
    if (step.kind == Kind::binary && step.binary == RealBinary::power && a.lo < 0) return anything;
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

RealRange range_of(const Real& value, Op* op) {
    if (!value.expression) return std::isnan(value.constant) ? anything : RealRange{value.constant, value.constant};
    const RealExpression& step = *value.expression;
    if (step.kind == Kind::opaque) return anything;
    const Interval integer = op != nullptr ? op->bounds(step.integer) : step.integer.range();
    if (step.kind == Kind::integer) return {rounded_to(step.type, integer.lo), rounded_to(step.type, integer.hi)};
    const RealRange a = range_of(step.a, op);
    const RealRange b = range_of(step.b, op);
    if (step.kind != Kind::select) return range_of_step(step, a, b);
    if (integer.is_point()) return integer.lo == 1 ? a : b;
    return {std::min(a.lo, b.lo), std::max(a.hi, b.hi)};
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

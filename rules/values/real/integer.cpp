// Turns floats back into integers and conditions. docs/runtime/network-ops.md describes the method.
#include <algorithm>
#include <cmath>

#include "rules/values/real/fraction.h"
#include "rules/values/real/ratio.h"

namespace shapeproof::core {
namespace {

using Kind = RealExpression::Kind;
using Scope = SizeCap::Scope;

constexpr int least_cap_bits = 16;
constexpr int greatest_cap_bits = 30;
constexpr Int longest_table = Int{1} << 14;
constexpr Int most_table_runs = 130;

/// A closed form. Where `doubtful` holds, rounding may also give `alternative`.
struct ClosedForm {
    Dim value;
    Cond doubtful = false;
    Dim alternative = 0;
};

bool is_comparison(const RealExpression& step) {
    return step.kind == Kind::less || step.kind == Kind::less_equal || step.kind == Kind::equal;
}

bool is_rounding(const RealExpression& step) {
    return step.kind == Kind::unary && (step.unary == RealUnary::floor || step.unary == RealUnary::ceil ||
                                        step.unary == RealUnary::round || step.unary == RealUnary::trunc);
}

Cond unless_refuted(Op& op, Cond condition) { return op.proves(!condition) ? Cond(false) : condition; }

std::optional<ClosedForm> rounded_fraction(Op& op, RealUnary rounding, const Fraction& x) {
    const Dim n = x.numerator;
    const Dim d = x.denominator;
    if (rounding == RealUnary::round) {
        if (x.error >= 0.5) return std::nullopt;
        const Dim up = floor_div(2 * n + d, 2 * d);
        const Cond tie = unless_refuted(op, floor_mod(2 * n + d, 2 * d) == 0);
        if (!x.faithful) return ClosedForm{up, tie, up - 1};
        return ClosedForm{select(tie && floor_mod(up, 2) == 1, up - 1, up)};
    }
    const bool non_negative = op.proves(n >= 0);
    const bool down = rounding == RealUnary::floor || (rounding == RealUnary::trunc && non_negative);
    const Dim value = down ? floor_div(n, d) : rounding == RealUnary::ceil ? ceil_div(n, d) : trunc_div(n, d);
    if (x.faithful || (x.never_short && down && non_negative)) return ClosedForm{value};
    const Cond tie = unless_refuted(op, floor_mod(n, d) == 0);
    if (down) return ClosedForm{value, tie, value - 1};
    if (rounding == RealUnary::ceil) return ClosedForm{value, tie, value + 1};
    return ClosedForm{value, tie && n != 0, select(n > 0, value - 1, value + 1)};
}

std::optional<ClosedForm> compared_fractions(Op& op, const RealExpression& step, SizeCap& cap) {
    const auto a = fraction_of(op, step.a, cap);
    const auto b = fraction_of(op, step.b, cap);
    const auto difference = a && b ? difference_of(*a, *b) : std::nullopt;
    if (!difference) return std::nullopt;
    const Dim n = difference->numerator;
    const Dim value = select(step.kind == Kind::less ? n < 0 : step.kind == Kind::equal ? n == 0 : n <= 0, 1, 0);
    return ClosedForm{value, difference->faithful ? Cond(false) : unless_refuted(op, n == 0), 1 - value};
}

/// The floor of a float32 product with any positive constant. Rounding lifts it to the next integer when that is
/// within half a unit in the last place, and that unit doubles at each power of two.
std::optional<ClosedForm> floor_of_product(Op& op, const RealExpression& step, SizeCap& cap) {
    constexpr int precision = 24;
    if (step.unary != RealUnary::floor && step.unary != RealUnary::trunc) return std::nullopt;
    const RealExpression* product = step.a.expression.get();
    if (product == nullptr || product->kind != Kind::binary || product->binary != RealBinary::multiply ||
        product->type != ElementType::f32) {
        return std::nullopt;
    }
    const bool constant_first = !product->a.expression;
    const double factor = constant_of(constant_first ? product->a : product->b).value_or(0);
    const auto x = fraction_of(op, constant_first ? product->b : product->a, cap);
    if (!(factor > 0x1p-16) || !x || x->error != 0 || !x->denominator.is(1) || !op.proves(x->numerator >= 0)) {
        return std::nullopt;
    }
    const double greatest = std::max(x->numerator_bound, 1.0) * factor;
    if (greatest >= std::ldexp(1, precision - 1)) return std::nullopt;
    const int shift = precision - 1 - std::ilogb(factor);
    const Dim scaled = x->numerator * static_cast<Int>(std::ldexp(factor, shift));
    Dim half_unit = 0;
    for (int bits = precision; bits - shift <= std::ilogb(greatest); ++bits) {
        half_unit = select(scaled >= Int{1} << bits, Int{1} << (bits - precision), half_unit);
    }
    return ClosedForm{floor_div(scaled + half_unit, Int{1} << shift)};
}

std::optional<ClosedForm> by_error_analysis(Op& op, const RealExpression& step, SizeCap& cap) {
    if (is_comparison(step)) return compared_fractions(op, step, cap);
    const auto x = fraction_of(op, step.a, cap);
    return x ? rounded_fraction(op, step.unary, *x) : std::nullopt;
}

using Method = std::optional<ClosedForm> (*)(Op&, const RealExpression&, SizeCap&);

struct CappedForm {
    ClosedForm form;
    SizeCap cap;
};

/// The form under the loosest cap of this scope that allows one.
std::optional<CappedForm> loosest_form(Op& op, const RealExpression& step, Method method, Scope scope) {
    const auto attempt = [&](SizeCap cap) -> std::optional<CappedForm> {
        const auto form = method(op, step, cap);
        return form ? std::optional(CappedForm{*form, cap}) : std::nullopt;
    };
    if (auto uncapped = attempt({})) return uncapped;
    int works = scope == Scope::symbols ? least_cap_bits : least_cap_bits / 2;
    int fails = greatest_cap_bits + 1;
    auto best = attempt({scope, Int{1} << works});
    while (best && works + 1 < fails) {
        const int bits = (works + fails) / 2;
        auto found = attempt({scope, Int{1} << bits});
        (found ? works : fails) = bits;
        if (found) best = std::move(found);
    }
    return best;
}

bool is_certain(const std::optional<CappedForm>& found) { return found && found->form.doubtful.is_false(); }

/// `baseline` plus a table of what it misses, for a value of one symbol with a small range.
std::optional<Dim> by_table(Op& op, const Real& value, Dim baseline) {
    const auto symbols = symbols_in(value);
    if (!symbols || symbols->count() != 1) return std::nullopt;
    const Dim symbol = symbols->front();
    const Interval range = op.bounds(symbol);
    if (range.empty() || Wide{range.hi} - range.lo >= longest_table) return std::nullopt;
    const Int count = range.hi - range.lo + 1;
    const List<double> actual = tabulate(value, symbol, range.lo, count);
    Ints misses = tabulate(baseline, symbol, range.lo, count);
    for (Int i = 0; i < count; ++i) {
        if (!(std::abs(actual[i]) < greatest_integer)) return std::nullopt;
        misses[i] = static_cast<Int>(actual[i]) - misses[i];
    }
    List<std::pair<Int, Cond>> rows;
    Int runs = 0;
    for (Int first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && misses[last + 1] == misses[first]) ++last;
        if (++runs > most_table_runs) return std::nullopt;
        if (misses[first] == 0) continue;
        const Cond within = symbol >= range.lo + first && symbol <= range.lo + last;
        auto row = std::ranges::find(rows, misses[first], &std::pair<Int, Cond>::first);
        if (row == rows.end()) row = rows.emplace(row, misses[first], false);
        row->second = row->second || (first == last ? symbol == range.lo + first : within);
    }
    Dim miss = 0;
    for (const auto& [amount, where] : rows) miss = select(where, amount, miss);
    return baseline + miss;
}

Dim as_unknown(Op& op, const Real& value) {
    // The key makes the symbol outlive this node, so its bounds mustn't rest on what holds only here.
    const RealRange range = range_of(value, nullptr);
    const Int lo = std::abs(range.lo) < greatest_integer ? static_cast<Int>(range.lo) : int_min;
    const Int hi = std::abs(range.hi) < greatest_integer ? static_cast<Int>(range.hi) : int_max;
    return op.symbols().unknown_number(rounding_reason, lo, hi, key_of(value));
}

Dim settled(Op& op, const Real& value, const ClosedForm& form) {
    if (form.doubtful.is_false()) return form.value;
    const std::string key = key_of(value);
    const Dim off = op.symbols().unknown_number(rounding_reason, 0, 1, key.empty() ? key : "tie" + key);
    return select(form.doubtful, select(off == 1, form.alternative, form.value), form.value);
}

Dim narrowed(Op& op, const Real& value, const CappedForm& found) {
    for (const Dim symbol : found.cap.capped) {
        op.narrow(symbol, found.cap.greatest, narrowing_reason);
    }
    return settled(op, value, found.form);
}

/// A size that depends on data has no range to narrow, so a generous cap on it is taken for granted.
bool can_be_granted(Op& op, const SizeCap& cap) {
    return cap.greatest >= Int{1} << least_cap_bits && std::ranges::all_of(cap.capped, [&](Dim integer) {
               const Shape symbols = symbols_of(integer);
               return op.bounds(integer).lo <= cap.greatest &&
                      std::ranges::any_of(symbols, [&](Dim symbol) { return op.symbols().is_data_symbol(symbol); });
           });
}

Dim integer_of(Op& op, const Real& value);

/// With each inner rounding to an integer replaced by that integer.
Real with_roundings_resolved(Op& op, const Real& value) {
    if (!value.expression || value.expression->size == 1) return value;
    if (is_rounding(*value.expression)) return real_of(integer_of(op, value), ElementType::f64);
    RealExpression step = *value.expression;
    step.a = with_roundings_resolved(op, step.a);
    step.b = with_roundings_resolved(op, step.b);
    return make_real(std::move(step));
}

/// For a rounding or a comparison.
Dim integer_of(Op& op, const Real& value) {
    const RealRange range = range_of(value, &op);
    if (range.lo == range.hi && std::abs(range.lo) < greatest_integer) return static_cast<Int>(range.lo);
    if (!value.expression || value.expression->kind == Kind::opaque) return as_unknown(op, value);

    RealExpression step = *value.expression;
    step.a = with_roundings_resolved(op, step.a);
    step.b = with_roundings_resolved(op, step.b);
    const auto simple = loosest_form(op, step, by_error_analysis, Scope::symbols);
    if (is_certain(simple)) return narrowed(op, value, *simple);
    if (const auto table = by_table(op, make_real(step), simple ? simple->form.value : 0)) return *table;
    if (const auto product = loosest_form(op, step, floor_of_product, Scope::symbols)) {
        return narrowed(op, value, *product);
    }
    if (simple) return narrowed(op, value, *simple);
    if (is_rounding(step) && (step.unary == RealUnary::floor || step.unary == RealUnary::trunc)) {
        if (const auto chosen = floor_of_chosen_ratio(op, step.a)) return *chosen;
    }
    const auto guarded = loosest_form(op, step, by_error_analysis, Scope::integers);
    if (!guarded) return as_unknown(op, value);
    if (can_be_granted(op, guarded->cap)) {
        op.take_for_granted("sizes that depend on data and pass through floats are at most " +
                            std::to_string(guarded->cap.greatest));
        return settled(op, value, guarded->form);
    }
    Cond small = true;
    for (const Dim integer : guarded->cap.capped) small = small && abs(integer) <= guarded->cap.greatest;
    return select(small, settled(op, value, guarded->form), as_unknown(op, value));
}

Dim rounded_integer(Op& op, RealUnary rounding, const Real& value) {
    if (value.expression && is_rounding(*value.expression)) return integer_of(op, value);
    return integer_of(op, real_unary(rounding, value, ElementType::f64));
}

}  // namespace

Dim truncated(Op& op, const Real& value) { return rounded_integer(op, RealUnary::trunc, value); }

Dim floored(Op& op, const Real& value) { return rounded_integer(op, RealUnary::floor, value); }

Cond real_compare(Op& op, RealOrder order, const Real& a, const Real& b) {
    const bool swapped = order == RealOrder::greater || order == RealOrder::greater_equal;
    const bool strict = order == RealOrder::greater || order == RealOrder::less;
    const Kind kind = order == RealOrder::equal ? Kind::equal : strict ? Kind::less : Kind::less_equal;
    return integer_of(op, make_real({.kind = kind, .a = swapped ? b : a, .b = swapped ? a : b})) == 1;
}

}  // namespace shapeproof::core

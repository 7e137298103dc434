// Turns floats back into integers and conditions. docs/runtime/network-ops.md describes the method.
#include <algorithm>
#include <cmath>

#include "rules/values/real/fraction.h"
#include "rules/values/real/ratio.h"
#include "rules/values/real/root.h"
#include "rules/values/real/staircase.h"

namespace shapeproof::core {
namespace {

using Kind = RealExpression::Kind;
using Scope = SizeCap::Scope;

constexpr const char* overflow_reason = "a float that is infinite, NaN or too large was cast to an integer";
constexpr int least_cap_bits = 16;
constexpr int greatest_cap_bits = 30;
constexpr Int longest_table = Int{1} << 14;
constexpr Int most_table_runs = 130;
/// No tensor that fits in memory has as many elements.
constexpr Int beyond_memory = Int{1} << 40;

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

std::optional<ClosedForm> rounded_root(Op& op, const RealExpression& step, SizeCap& cap) {
    const Real* radicand = is_rounding(step) ? radicand_of(step.a) : nullptr;
    const auto x = radicand != nullptr ? fraction_of(op, *radicand, cap) : std::nullopt;
    if (!x || x->error != 0 || !x->denominator.is(1) || !op.proves(x->numerator >= 0)) return std::nullopt;
    // To the nearest, the root must be told from a half, which takes more accuracy.
    const Int room = step.unary == RealUnary::round ? 16 : 1;
    if (x->numerator_bound * static_cast<double>(room) > greatest_radicand) return std::nullopt;
    const Dim square = x->numerator;
    const Dim root = integer_root(square, static_cast<Int>(x->numerator_bound));
    if (step.unary == RealUnary::ceil) return ClosedForm{select(root * root == square, root, root + 1)};
    if (step.unary == RealUnary::round) return ClosedForm{select(root * root + root >= square, root, root + 1)};
    return ClosedForm{root};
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
    if (!symbols || symbols->count() != 1 || depends_on_kernel(value)) return std::nullopt;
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

void grant_cap(Op& op, const char* sizes, Int greatest) {
    op.take_for_granted(std::string(sizes) + " are at most " + std::to_string(greatest));
}

/// The value's range where its integers are also at most `greatest` in magnitude.
RealRange range_under_cap(Op& op, const Real& value, Int greatest) {
    return range_of(value, [&](Dim integer) {
        const Interval capped = intersect(op.bounds(integer), {-greatest, greatest});
        return capped.empty() ? op.bounds(integer) : capped;
    });
}

/// A float that overflows becomes the least integer, so a bound on one side holds only with one on the other.
Dim as_unknown(Op& op, const Real& value) {
    const auto bounded = [&](RealRange range, const char* reason) {
        const bool fits = range.fits();
        return op.symbols().unknown_number(reason, fits ? static_cast<Int>(range.lo) : int_min,
                                           fits ? static_cast<Int>(range.hi) : int_max, key_of(value));
    };
    // The key makes the symbol outlive this node, so its own bounds mustn't rest on what holds only here.
    const RealRange anywhere = range_of(value, nullptr);
    if (anywhere.fits()) return bounded(anywhere, rounding_reason);
    RealRange here = range_of(value, &op);
    if (!here.fits()) {
        here = range_under_cap(op, value, beyond_memory);
        if (!here.fits()) return bounded(anywhere, "the size comes from a float that may overflow or be NaN");
        grant_cap(op, "sizes that pass through floats", beyond_memory);
    }
    return clamp(bounded(anywhere, rounding_reason), static_cast<Int>(here.lo), static_cast<Int>(here.hi));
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
bool grants_cap_on_data(Op& op, const Real& value, const SizeCap& cap) {
    const bool all_from_data = std::ranges::all_of(cap.capped, [&](Dim integer) {
        const Shape symbols = symbols_of(integer);
        return op.bounds(integer).lo <= cap.greatest &&
               std::ranges::any_of(symbols, [&](Dim symbol) { return op.symbols().is_data_symbol(symbol); });
    });
    if (!all_from_data) return false;
    Int greatest = cap.greatest;
    if (greatest < Int{1} << least_cap_bits && cap.capped.count() == 1) {
        // A large scale needs a low cap, which a generous one on the result implies.
        const Dim size = cap.capped[0];
        const auto beyond = [&](Dim integer) {
            return integer.is(size) ? Interval{cap.greatest + 1, int_max} : op.bounds(integer);
        };
        const double least = op.proves(size >= 0) ? range_of(value, beyond).lo : 0;
        if (least >= 2 && least < greatest_integer) greatest = Int{1} << std::ilogb(least - 1);
    }
    if (greatest < Int{1} << least_cap_bits) return false;
    grant_cap(op, "sizes that depend on data and pass through floats", greatest);
    return true;
}

std::optional<Dim> by_root(Op& op, const Real& value, const RealExpression& step) {
    if (const auto root = loosest_form(op, step, rounded_root, Scope::symbols)) return narrowed(op, value, *root);
    // A count of patches is a product, so no generous range of its symbols keeps it small enough.
    const auto root = loosest_form(op, step, rounded_root, Scope::integers);
    const auto can_be_small = [&](Dim integer) { return op.bounds(integer).lo <= root->cap.greatest; };
    if (!root || !std::ranges::all_of(root->cap.capped, can_be_small)) return std::nullopt;
    grant_cap(op, "sizes whose square root is taken", root->cap.greatest);
    return root->form.value;
}

/// Whether a step has no rational meaning, so that error analysis can't follow it.
bool is_irrational(const Real& value) {
    if (!value.expression) return false;
    const RealExpression& step = *value.expression;
    return (step.kind == Kind::unary && (step.unary == RealUnary::sqrt || step.unary == RealUnary::log)) ||
           (step.kind == Kind::binary && step.binary == RealBinary::power) || is_irrational(step.a) ||
           is_irrational(step.b);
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
    if (!value.expression || range.overflows()) return overflowed_integer(op);
    if (value.expression->kind == Kind::opaque) return as_unknown(op, value);
    const bool irrational = is_irrational(value);
    if (const auto stairs = irrational ? staircase_of(op, value) : std::nullopt) return *stairs;

    RealExpression step = *value.expression;
    step.a = with_roundings_resolved(op, step.a);
    step.b = with_roundings_resolved(op, step.b);
    if (const auto root = irrational ? by_root(op, value, step) : std::nullopt) return *root;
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
    if (grants_cap_on_data(op, make_real(step), guarded->cap)) return settled(op, value, guarded->form);
    Cond small = true;
    for (const Dim integer : guarded->cap.capped) small = small && abs(integer) <= guarded->cap.greatest;
    return select(small, settled(op, value, guarded->form), as_unknown(op, value));
}

/// Splits into cases on whether each divisor is 0. Where one is, the quotient becomes an infinity or NaN.
Real with_poles_split(Op& op, const Real& value) {
    if (!value.expression || value.expression->size == 1 || range_of(value, &op) != any_float) return value;
    RealExpression step = *value.expression;
    step.a = with_poles_split(op, step.a);
    step.b = with_poles_split(op, step.b);
    if (step.kind != Kind::binary || step.binary != RealBinary::divide) return make_real(std::move(step));
    const RealRange divisor = range_of(step.b, &op);
    // Only the zero that sums and differences give is sure to be positive.
    const RealExpression* sum = step.b.expression.get();
    const bool is_sum = sum != nullptr && (sum->kind == Kind::integer || sum->kind == Kind::cast ||
                                           (sum->kind == Kind::binary && sum->binary <= RealBinary::subtract));
    if (is_sum && divisor.lo == 0 && divisor.fits() && op.branch(real_compare(op, RealOrder::equal, step.b, {}))) {
        step.b = {};
        if (op.branch(real_compare(op, RealOrder::equal, step.a, {}))) step.a = {};
    }
    return make_real(std::move(step));
}

Dim rounded_integer(Op& op, RealUnary rounding, const Real& given) {
    const Real value = with_poles_split(op, given);
    if (value.expression && is_rounding(*value.expression)) return integer_of(op, value);
    return integer_of(op, real_unary(rounding, value, ElementType::f64));
}

}  // namespace

Dim truncated(Op& op, const Real& value) { return rounded_integer(op, RealUnary::trunc, value); }

Dim floored(Op& op, const Real& value) { return rounded_integer(op, RealUnary::floor, value); }

Dim overflowed_integer(Op& op) {
    op.take_for_granted("a float that overflows an integer type becomes its least value, as on x86");
    return op.symbols().unknown_number(overflow_reason, int_min, -static_cast<Int>(greatest_integer), "overflow");
}

Dim with_overflow_unknown(Op& op, Dim dim) {
    if (dim.range().has_lo()) return dim;
    for (const Dim symbol : symbols_of(dim)) {
        if (symbol.range().hi > -static_cast<Int>(greatest_integer)) continue;
        dim = substitute(dim, symbol, op.symbols().unknown_number(overflow_reason, int_min, int_max, {}));
    }
    return dim;
}

Cond real_compare(Op& op, RealOrder order, const Real& a, const Real& b) {
    const bool swapped = order == RealOrder::greater || order == RealOrder::greater_equal;
    const bool strict = order == RealOrder::greater || order == RealOrder::less;
    const Kind kind = order == RealOrder::equal ? Kind::equal : strict ? Kind::less : Kind::less_equal;
    const Real left = with_poles_split(op, swapped ? b : a);
    const Real right = with_poles_split(op, swapped ? a : b);
    return integer_of(op, make_real({.kind = kind, .a = left, .b = right})) == 1;
}

}  // namespace shapeproof::core

#include "dim/arithmetic.h"
#include "dim/audit/recording.h"
#include "dim/context.h"
#include "dim/polynomial.h"

namespace shapeproof::core {
namespace {

Dim by_constant(Dim a, Int k);

/// (a // m + rest) // k = (a + m rest) // (m k), and -(a // m) = (m - 1 - a) // m.
std::optional<Dim> flattened(Dim numerator, Int k) {
    const Addend* nested = nullptr;
    for (const Addend& addend : numerator.poly()->addends) {
        const Atom* atom = addend.monomial->linear();
        if (atom == nullptr || atom->constant_divisor() == 0) continue;
        if (nested != nullptr || magnitude(addend.coefficient) != 1) return std::nullopt;
        nested = &addend;
    }
    if (nested == nullptr) return std::nullopt;
    const Atom& inner = *nested->monomial->linear();
    const Int m = inner.constant_divisor();
    constexpr Wide largest_divisor = Wide{1} << 60;
    if (Wide{m} * k > largest_divisor) return std::nullopt;
    const Dim top = nested->coefficient == 1 ? inner.a : Dim(m - 1) - inner.a;
    return by_constant(top + (numerator - dim_of(*nested)) * m, m * k);
}

/// For a numerator whose coefficients lie strictly between -k and k, and whose constant lies in 0..k-1.
Dim reduced_quotient(Dim numerator, Int k) {
    const Poly& poly = *numerator.poly();
    if (poly.content < 0) return -by_constant(Dim(k - 1) - numerator, k);
    if (const auto g = static_cast<Int>(common_divisor(poly.content, k)); g > 1) {
        return by_constant(Dim(poly.primitive, 0) * (poly.content / g) + numerator.offset() / g, k / g);
    }
    if (const std::optional<Dim> flat = flattened(numerator, k)) return *flat;
    return poly.context->atom(Atom::Kind::quotient, numerator, k);
}

Dim by_constant(Dim a, Int k) {
    if (k == 0) return 0;
    if (a.is_constant()) return checked(floor_quotient<Wide>(a.offset(), k));
    if (k == 1) return a;
    if (k < 0) return by_constant(-a, checked(-Wide{k}));
    const Dim shifted(a.poly(), residue_of(a.offset(), k));
    const Dim quotient = context_of(a).memoised(Context::Operation::floor_div, shifted, k, [&] {
        Sum whole;
        Sum rest;
        rest.add(shifted.offset());
        for (const Addend& addend : a.poly()->addends) {
            whole.add(addend.coefficient / k, addend.monomial);
            rest.add(addend.coefficient % k, addend.monomial);
        }
        const Dim numerator = rest.total();
        return whole.total() + (numerator.is_constant() ? Dim(0) : reduced_quotient(numerator, k));
    });
    return quotient + floor_quotient(a.offset(), k);
}

Dim by_symbolic(Dim a, Dim b) {
    if (a.is(0)) return 0;
    const auto [numerator, denominator] = reduce_fraction(a, b);
    if (denominator.is_constant()) return select(b == 0, 0, by_constant(numerator, denominator.offset()));
    const bool nonzero = (b != 0).is_true();
    if (nonzero && (a >= 0 && a < b).is_true()) return 0;
    if (!nonzero) return context_of(b).atom(Atom::Kind::quotient, a, b);
    return context_of(b).atom(Atom::Kind::quotient, numerator, denominator);
}

}  // namespace

Dim floor_div(Dim a, Dim b) {
    if (b.is_constant()) return audited(Step::Kind::quotient, a, b, by_constant(a, b.offset()));
    return context_of(b).memoised(Context::Operation::floor_div, a, b,
                                  [&] { return audited(Step::Kind::quotient, a, b, by_symbolic(a, b)); });
}

Dim floor_mod(Dim a, Dim b) {
    if (a.is_constant() && b.is_constant()) {
        return checked(a.offset() - (floor_quotient<Wide>(a.offset(), b.offset()) * b.offset()));
    }
    if (b.is_constant() || reduce_fraction(a, b).denominator.is_constant()) {
        return audited(Step::Kind::remainder, a, b, a - b * floor_div(a, b));
    }
    if ((a >= 0 && a < b).is_true()) return audited(Step::Kind::remainder, a, b, a);
    return context_of(b).atom(Atom::Kind::remainder, a, b);
}

Dim ceil_div(Dim a, Dim b) {
    if (b.range().lo > 0) return floor_div(a + (b - 1), b);
    return -floor_div(-a, b);
}

Dim trunc_div(Dim a, Dim b) {
    const Cond same_sign = (a >= 0 && b >= 0) || (a <= 0 && b <= 0);
    return same_sign.is_true() ? floor_div(a, b) : select(same_sign, floor_div(a, b), ceil_div(a, b));
}

Dim trunc_mod(Dim a, Dim b) { return select(a >= 0, floor_mod(a, abs(b)), -floor_mod(-a, abs(b))); }

Dim exact_div(Dim a, Dim b) {
    const auto [numerator, denominator] = reduce_fraction(a, b);
    return audited(Step::Kind::exact_quotient, a, b, floor_div(numerator, denominator));
}

Cond divides(Dim divisor, Dim dividend) {
    auto [numerator, denominator] = reduce_fraction(dividend, divisor);
    const auto content = [](Dim dim) {
        return common_divisor(dim.is_constant() ? 0 : dim.poly()->content, dim.offset());
    };
    if (const Wide shared = common_divisor(content(numerator), content(denominator)); shared > 1) {
        numerator = floor_div(numerator, checked(shared));
        denominator = floor_div(denominator, checked(shared));
    }
    const Cond result = divisor != 0 && floor_mod(numerator, denominator) == 0;
    if (AuditLog* audit_log = audit_log_of(divisor.is_constant() ? dividend : divisor)) {
        audit_log->add({.kind = Step::Kind::divides, .operands = {dividend, divisor}, .cond = result});
    }
    return result;
}

}  // namespace shapeproof::core

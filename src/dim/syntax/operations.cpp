#include "dim/syntax/operations.h"

#include <algorithm>

#include "dim/arithmetic.h"
#include "dim/large.h"
#include "dim/logic.h"
#include "dim/rewrite.h"

namespace shapeproof::core {
namespace {

Dim plain_result(Term::Kind kind, Dim a, Dim b) {
    switch (kind) {
        case Term::Kind::add: return a + b;
        case Term::Kind::subtract: return a - b;
        case Term::Kind::multiply: return a * b;
        case Term::Kind::floor_div: return floor_div(a, b);
        case Term::Kind::floor_mod: return floor_mod(a, b);
        default: return extreme_of(kind == Term::Kind::min ? Atom::Kind::min : Atom::Kind::max, a, b);
    }
}

Cond plain_comparison(Term::Kind kind, Dim a, Dim b) {
    switch (kind) {
        case Term::Kind::equal: return equals(a, b);
        case Term::Kind::not_equal: return !equals(a, b);
        case Term::Kind::less: return !at_most(b, a);
        case Term::Kind::less_equal: return at_most(a, b);
        case Term::Kind::greater: return !at_most(a, b);
        default: return at_most(b, a);
    }
}

}  // namespace

/// Tries the operands as they are, then with their large constants held, and last held whole.
template <class Operation>
auto Operations::with_room(Dim a, Dim b, Operation operation) {
    try {
        return operation(a, b);
    } catch (const Undecided&) {
        if (!a.is_constant() || !b.is_constant()) context_ = &context_of(a, b);
        if (context_ == nullptr) throw;
    }
    try {
        const auto spread = [&](Dim dim) { return Dim(dim.poly(), 0) + large_constant(*context_, dim.offset()); };
        return operation(spread(a), spread(b));
    } catch (const Undecided&) {
        return operation(held(*context_, a), held(*context_, b));
    }
}

/// Gives each constant one form.
Dim Operations::folded(Dim dim) {
    if (dim.is_constant() || dim.poly()->summary.symbol_kinds != 0) return dim;
    const std::optional<Wide> value = Evaluator().value(dim);
    if (!value || magnitude(*value) > unbounded) return dim;
    return *value >= int_min && *value <= int_max ? checked(*value) : large_constant(context_of(dim), *value);
}

Dim Operations::apply(Term::Kind kind, Dim a, Dim b) {
    using Kind = Term::Kind;
    switch (kind) {
        case Kind::power: return power(a, b.offset());
        case Kind::trunc_div: return truncated_quotient(a, b);
        case Kind::trunc_mod: return apply(Kind::subtract, a, apply(Kind::multiply, b, truncated_quotient(a, b)));
        case Kind::shift_left:
        case Kind::shift_right: {
            if (b.is_constant()) return shifted(kind, a, b, b.offset(), b.offset());
            const Interval counts = b.range();
            return shifted(kind, a, b, std::clamp<Int>(counts.lo, 0, longest_shift),
                           std::clamp<Int>(counts.hi, 0, longest_shift));
        }
        default: return folded(with_room(a, b, [kind](Dim x, Dim y) { return plain_result(kind, x, y); }));
    }
}

Dim Operations::choice(Cond condition, Dim then, Dim otherwise) {
    return with_room(then, otherwise, [&](Dim x, Dim y) { return select(condition, x, y); });
}

Cond Operations::compare(Term::Kind kind, Dim a, Dim b) {
    return with_room(a, b, [kind](Dim x, Dim y) { return plain_comparison(kind, x, y); });
}

Dim Operations::power(Dim base, Int exponent) {
    if (exponent <= 1) return exponent == 1 ? base : 1;
    const Dim half = power(base, exponent / 2);
    const Dim square = apply(Term::Kind::multiply, half, half);
    return exponent % 2 == 0 ? square : apply(Term::Kind::multiply, square, base);
}

/// Each count gets a branch of its own, in which the shift is linear.
Dim Operations::shifted(Term::Kind kind, Dim a, Dim count, Int least, Int greatest) {
    if (least == greatest) {
        return apply(kind == Term::Kind::shift_left ? Term::Kind::multiply : Term::Kind::floor_div, a, power(2, least));
    }
    const Int middle = (least + greatest) / 2;
    const Cond is_short = at_most(count, middle);
    const Dim shorter = shifted(kind, a, count, least, middle);
    return choice(is_short, shorter, shifted(kind, a, count, middle + 1, greatest));
}

/// Where the signs differ, it is the negative of a quotient that is not negative.
Dim Operations::truncated_quotient(Dim a, Dim b) {
    const Cond same_sign = (at_most(0, a) && at_most(0, b)) || (at_most(a, 0) && at_most(b, 0));
    const Dim down = apply(Term::Kind::floor_div, a, b);
    return same_sign.is_true() ? down : choice(same_sign, down, negated(apply(Term::Kind::floor_div, negated(a), b)));
}

}  // namespace shapeproof::core

#include <algorithm>
#include <utility>

#include "dim/arithmetic.h"
#include "dim/audit/recording.h"
#include "dim/context.h"
#include "dim/large.h"
#include "dim/logic.h"
#include "dim/polynomial.h"

namespace shapeproof::core {
namespace {

constexpr int most_pieces = 6;

/// Splits on the newest minimum, maximum or conditional, where that gives few cases.
std::optional<Cond> by_cases(Dim dim, Interval interval) {
    if (dim.poly()->summary.pieces > most_pieces) return std::nullopt;
    const Addend* newest = nullptr;
    for (const Addend& addend : dim.poly()->addends) {
        const Atom* atom = addend.monomial->linear();
        if (atom != nullptr && atom->is_piecewise()) newest = &addend;
    }
    if (newest == nullptr) return std::nullopt;
    const Atom& atom = *newest->monomial->linear();
    const Dim rest = dim - dim_of(*newest);
    const Dim a = atom.a * newest->coefficient + rest;
    const Dim b = atom.b * newest->coefficient + rest;
    if (atom.kind == Atom::Kind::select) {
        const Cond then = within(a, interval);
        const Cond otherwise = within(b, interval);
        if (then.is(otherwise)) return then;
        return (atom.condition && then) || (!atom.condition && otherwise);
    }
    // Both operands of a minimum are above its lower bound, and one of them is below its upper bound.
    Interval both{interval.lo, int_max};
    Interval either{int_min, interval.hi};
    if ((atom.kind == Atom::Kind::min) != (newest->coefficient > 0)) std::swap(both, either);
    const Cond cases = within(a, both) && within(b, both) && (within(a, either) || within(b, either));
    // `x == max(y, z)` reads better as it is.
    const Conds parts = conjuncts_of(cases);
    const auto is_nested = [](Cond part) { return !part.formula()->is_literal(); };
    const bool tangled = parts.size() > 2 && std::any_of(parts.begin(), parts.end(), is_nested);
    return tangled && dim.poly()->summary.sole_symbol == nullptr ? std::nullopt : std::optional(cases);
}

std::optional<Cond> product_is_zero(Dim dim) {
    const Factors split = factorise(dim);
    if (split.factors.size() > 1) {
        Conds zeros;
        for (const Dim factor : split.factors) zeros.push_back(factor == 0);
        return any_of(zeros);
    }
    const auto addends = dim.poly()->addends;
    if (addends.size() != 2 || dim.offset() != 0) return std::nullopt;
    return equal_by_factors(dim_of(addends[0]), -dim_of(addends[1]));
}

/// `dim >= least`, for a least of 0 or 1, without the factors whose sign is known.
std::optional<Cond> product_at_least(Dim dim, Int least) {
    const Factors split = factorise(dim);
    if (split.factors.size() < 2) return std::nullopt;
    Dim rest = split.constant > 0 ? 1 : -1;
    Conds nonzero;
    Int removed = 0;
    for (const Dim factor : split.factors) {
        const Interval range = factor.range();
        if (range.lo < 0 && range.hi > 0) {
            rest *= factor;
            continue;
        }
        if (range.lo < 0) rest = -rest;
        nonzero.push_back(factor != 0);
        ++removed;
    }
    if (removed == 0) return std::nullopt;
    return least == 0 ? !all_of(nonzero) || rest >= 0 : all_of(nonzero) && rest >= 1;
}

std::optional<Cond> by_factors(Dim dim, Interval interval) {
    const Interval values = intersect(interval, dim.range());
    if (values.is_point()) {
        const auto addends = dim.poly()->addends;
        const auto atoms = addends[0].monomial->atoms;
        const auto natural = [](const Atom* atom) { return atom->range.lo >= 0; };
        if (values.lo == 1 && addends.size() == 1 && std::all_of(atoms.begin(), atoms.end(), natural)) {
            Conds ones;
            for (const Atom* atom : atoms) ones.push_back(atom->self == 1);
            return all_of(ones);
        }
        if (const std::optional<Cond> zero = product_is_zero(dim - values.lo)) return zero;
    }
    if (interval.has_lo() == interval.has_hi()) return std::nullopt;
    const Dim excess = interval.has_lo() ? dim - interval.lo : Dim(interval.hi) - dim;
    if (const std::optional<Cond> positive = product_at_least(excess + 1, 1)) return positive;
    return product_at_least(excess, 0);
}

Cond primitive_within(const Poly& poly, Interval interval) {
    const Dim dim(&poly, 0);
    if (const Atom* atom = poly.atom(); atom != nullptr && atom->constant_divisor() != 0) {
        const Int k = atom->constant_divisor();
        const Wide lo = interval.has_lo() ? Wide{interval.lo} * k : 0;
        const Wide hi = interval.has_hi() ? (Wide{interval.hi} * k) + k - 1 : 0;
        if (std::max(magnitude(lo), magnitude(hi)) < int_max / 2) {
            return within(atom->a, interval.has_lo() ? lo : -unbounded, interval.has_hi() ? hi : unbounded);
        }
    }
    if (poly.summary.pieces > 1) {
        if (const std::optional<Cond> cases = by_cases(dim, interval)) return *cases;
    }
    if (!poly.linear) {
        if (const std::optional<Cond> factors = by_factors(dim, interval)) return *factors;
    }
    return plain_literal(poly, interval);
}

/// Whether a literal and its negation can have this bound.
bool fits_literal(Wide end) { return is_open_end(end) || magnitude(end) < int_max - 2; }

/// Moves the bounds that are too large for a literal into its polynomial.
Cond beyond_int64(const Poly& poly, Wide lo, Wide hi) {
    const auto shifted = [&](Wide by, Wide from, Wide to) {
        const Dim large(large_constant(*poly.context, by).poly(), 0);
        const Wide shift = Evaluator().value(large).value_or(0);
        return within(Dim(&poly, 0) - large, from - shift, to - shift);
    };
    if (is_open_end(lo)) return shifted(hi, -unbounded, hi);
    if (is_open_end(hi) || hi - lo < int_max / 4) return shifted(lo, lo, hi);
    return within(Dim(&poly, 0), lo, unbounded) && within(Dim(&poly, 0), -unbounded, hi);
}

Cond simplified_within(Dim dim, Wide lo, Wide hi) {
    if (dim.is_constant()) return lo <= dim.offset() && dim.offset() <= hi;
    lo -= dim.offset();
    hi -= dim.offset();
    Wide content = dim.poly()->content;
    if (content < 0) {
        lo = -std::exchange(hi, -lo);
        content = -content;
    }
    if (content != 1 && !is_open_end(lo)) lo = ceil_quotient(lo, content);
    if (content != 1 && !is_open_end(hi)) hi = floor_quotient(hi, content);

    const Poly& poly = *dim.poly()->primitive;
    const Interval range = Dim(&poly, 0).range();
    if (lo > hi || lo > high_end(range) || hi < low_end(range)) return false;
    if (is_open_end(lo) || lo <= low_end(range)) lo = -unbounded;
    if (is_open_end(hi) || hi >= high_end(range)) hi = unbounded;
    if (poly.summary.has_held || !fits_literal(lo) || !fits_literal(hi)) {
        if (const std::optional<bool> truth = within_by_large_range(Dim(&poly, 0), lo, hi)) return *truth;
        if (!fits_literal(lo) || !fits_literal(hi)) return beyond_int64(poly, lo, hi);
    }
    const Interval interval{is_open_end(lo) ? int_min : static_cast<Int>(lo),
                            is_open_end(hi) ? int_max : static_cast<Int>(hi)};
    if (!interval.has_lo() && !interval.has_hi()) return true;
    return poly.context->memoised({Context::Operation::within, &poly, nullptr, interval.lo, interval.hi},
                                  [&] { return primitive_within(poly, interval); });
}

}  // namespace

Cond plain_literal(const Poly& poly, Interval interval) {
    const Interval range = Dim(&poly, 0).range();
    interval = aligned(interval, poly.congruence);
    if (intersect(interval, range).empty()) return false;
    if (interval.lo <= range.lo) interval.lo = int_min;
    if (interval.hi >= range.hi) interval.hi = int_max;
    if (!interval.has_lo() && !interval.has_hi()) return true;
    return Cond(poly.context->literal(Formula::Kind::within, &poly, interval));
}

Cond within(Dim dim, Wide lo, Wide hi) {
    const Cond result = simplified_within(dim, lo, hi);
    if (AuditLog* audit_log = audit_log_of(dim))
        audit_log->add({.kind = Step::Kind::within, .operands = {dim}, .cond = result, .lo = lo, .hi = hi});
    return result;
}

Cond within(Dim dim, Interval interval) { return within(dim, low_end(interval), high_end(interval)); }

Cond difference_within(Dim a, Dim b, Wide lo, Wide hi) {
    const Wide offset = Wide{a.offset()} - b.offset();
    if (a.poly() == b.poly()) return lo <= offset && offset <= hi;
    if (a.is_constant()) return within(Dim(b.poly(), 0), offset - hi, offset - lo);
    return within(Dim(a.poly(), 0) - Dim(b.poly(), 0), lo - offset, hi - offset);
}

Cond at_most(Dim a, Dim b) { return difference_within(a, b, -unbounded, 0); }
Cond equals(Dim a, Dim b) { return difference_within(a, b, 0, 0); }

// What a graph computes lies strictly inside int64. Slices rely on that for their open ends.
Cond operator<=(Dim a, Dim b) {
    if (b.is(int_max) || a.is(int_min)) return true;
    if (a.is(int_max) || b.is(int_min)) return false;
    return at_most(a, b);
}

Cond operator==(Dim a, Dim b) {
    if (is_end(a) || is_end(b)) return a.is(b);
    return equals(a, b);
}

Cond operator>=(Dim a, Dim b) { return b <= a; }
Cond operator<(Dim a, Dim b) { return !(b <= a); }
Cond operator>(Dim a, Dim b) { return !(a <= b); }
Cond operator!=(Dim a, Dim b) { return !(a == b); }

Cond same_dims(const Shape& a, const Shape& b) {
    if (a.size() != b.size()) return false;
    Cond result = true;
    for (Int i = 0; i < a.count(); ++i) result = result && a[i] == b[i];
    return result;
}

}  // namespace shapeproof::core

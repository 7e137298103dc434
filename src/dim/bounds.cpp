#include "dim/bounds.h"

#include <algorithm>

#include "dim/arithmetic.h"
#include "dim/context.h"
#include "dim/polynomial.h"

namespace shapeproof::core {
namespace {

/// The `x` with `factor * x` in `interval`, for a positive factor.
Interval divided(Interval interval, Int factor) {
    return {interval.has_lo() ? static_cast<Int>(ceil_quotient(interval.lo, factor)) : int_min,
            interval.has_hi() ? floor_quotient(interval.hi, factor) : int_max};
}

/// Replaces one atom at a time by what it is made of, so that terms cancel.
class Refiner {
public:
    explicit Refiner(RangeSource& source) : source_(source) {}

    Interval range(Dim dim) {
        if (dim.is_constant()) return Interval::point(dim.offset());
        const Poly& poly = *dim.poly();
        Interval result = term_by_term(poly);
        constexpr std::size_t most_addends = 32;
        if (poly.addends.size() > 1 && poly.addends.size() <= most_addends && !result.is_point() && fuel_-- > 0) {
            try {
                result = intersect(result, expanded(Dim(&poly, 0)));
            } catch (const Undecided&) {
                fuel_ = 0;  // The plain bounds stand.
            }
        }
        return aligned(result, poly.congruence) + Interval::point(dim.offset());
    }

private:
    Interval term_by_term(const Poly& poly) {
        Interval total{0, 0};
        for (const Addend& addend : poly.addends) {
            const auto atoms = addend.monomial->atoms;
            Interval term = source_.of_atom(*atoms[0]);
            if (addend.coefficient != 1 || term.empty()) term = Interval::point(addend.coefficient) * term;
            for (const Atom* atom : atoms.subspan(1)) term = term * source_.of_atom(*atom);
            total = total + term;
        }
        const Interval whole = source_.of_primitive(*poly.primitive);
        return whole == Interval{} ? total : intersect(total, whole * Interval::point(poly.content));
    }

    static bool is_expandable(const Atom& atom) {
        if (atom.is_symbol()) return !atom.a.is_constant() || !atom.b.is_constant();
        return atom.constant_divisor() != 0 || atom.is_piecewise();
    }

    Interval expanded(Dim dim) {
        const Addend* newest = nullptr;
        const Atom* factor = nullptr;
        for (const Addend& addend : dim.poly()->addends) {
            const Atom* atom = addend.monomial->linear();
            if (atom == nullptr) {
                factor = addend.monomial->atoms[0];
            } else if (is_expandable(*atom) && (newest == nullptr || newest->monomial->linear()->id < atom->id)) {
                newest = &addend;
            }
        }
        Interval result;
        if (factor != nullptr) result = shifted(dim, *factor);
        if (newest == nullptr) return result;
        return intersect(result, replaced(*dim.poly(), *newest));
    }

    // x p + q = (x - lo) p + (lo p + q)
    Interval shifted(Dim dim, const Atom& x) {
        const Interval own = source_.of_atom(x);
        if (!own.has_lo()) return {};
        const auto [p, q] = split_by(dim, x);
        return widened(0, high_end(own) - own.lo) * range(p) + range(p * own.lo + q);
    }

    /// The range of the polynomial, by what the atom of that addend is made of.
    Interval replaced(const Poly& poly, const Addend& addend) {
        const Atom& atom = *addend.monomial->linear();
        const Int coefficient = addend.coefficient;
        const Int k = atom.constant_divisor();
        // The same sums come up after each new fact, and in every nest that holds this one.
        Context::Expansion& known = poly.context->expansion_of(poly);
        const auto with = [&](Dim operand, std::optional<Dim>& sum) -> Interval {
            if (sum) return range(*sum);
            const Dim rest = Dim(&poly, 0) - dim_of(addend);
            if (atom.is_symbol() && is_end(operand)) return {};
            const Dim made = operand * coefficient + rest * (k != 0 ? k : 1);
            if (!poly.context->forgetful) sum = made;
            return range(made);
        };
        const Interval a = with(atom.a, known[0]);
        // k (a // k) = a - r, with 0 <= r < k
        if (k != 0) return divided(a + Interval{1 - k, 0} * Interval::point(coefficient), k);
        const Interval b = with(atom.b, known[1]);
        if (atom.is_symbol()) return coefficient > 0 ? Interval{a.lo, b.hi} : Interval{b.lo, a.hi};
        if (atom.kind == Atom::Kind::select) return hull(a, b);
        if ((atom.kind == Atom::Kind::min) == (coefficient > 0)) return {std::min(a.lo, b.lo), std::min(a.hi, b.hi)};
        return {std::max(a.lo, b.lo), std::max(a.hi, b.hi)};
    }

    RangeSource& source_;
    int fuel_ = 40;
};

/// Narrows the range of a branch by its condition, where that bounds the same polynomial.
Interval under(Cond condition, Dim branch, Interval range) {
    const Formula* literal = condition.formula();
    if (branch.is_constant() || literal == nullptr || literal->kind != Formula::Kind::within ||
        literal->poly != branch.poly()->primitive) {
        return range;
    }
    const Interval implied = literal->interval * Interval::point(branch.poly()->content);
    return intersect(range, implied + Interval::point(branch.offset()));
}

}  // namespace

Interval refined_range(Dim dim, RangeSource& source) { return Refiner(source).range(dim); }

Interval Dim::range() const {
    if (poly_ == nullptr) return Interval::point(offset_);
    if (!poly_->has_range) {
        RangeSource declared;
        poly_->range = refined_range(Dim(poly_, 0), declared);
        // Only where a symbol's bounds cross; no run gets there.
        if (poly_->range.empty()) poly_->range = {};
        poly_->has_range = true;
    }
    return offset_ == 0 ? poly_->range : poly_->range + Interval::point(offset_);
}

Interval range_from_operands(const Atom& atom, Interval a, Interval b) {
    switch (atom.kind) {
        case Atom::Kind::quotient: return floor_div(a, b);
        case Atom::Kind::remainder: return floor_mod(a, b);
        case Atom::Kind::held: return a;
        case Atom::Kind::min: return {std::min(a.lo, b.lo), std::min(a.hi, b.hi)};
        case Atom::Kind::max: return {std::max(a.lo, b.lo), std::max(a.hi, b.hi)};
        case Atom::Kind::select: return hull(under(atom.condition, atom.a, a), under(!atom.condition, atom.b, b));
        case Atom::Kind::symbol: break;
    }
    return atom.range;
}

Congruence congruence_of(Dim dim) {
    const Congruence constant{0, dim.offset()};
    return dim.is_constant() ? constant : dim.poly()->congruence + constant;
}

}  // namespace shapeproof::core

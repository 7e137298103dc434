#include "plan/upper_bounds.h"

#include "dim/logic.h"
#include "dim/polynomial.h"

namespace shapeproof::core::planning {
namespace {

using End = std::optional<Dim>;

/// No tensor has so many elements, so such an end only says which type a number has.
constexpr Int beyond_any_size = Int{1} << 48;

template <class Combine>
End of_both(const End& a, const End& b, Combine combine) {
    return a && b ? End(combine(*a, *b)) : std::nullopt;
}

template <class Combine>
End of_either(const End& a, const End& b, Combine combine) {
    if (!a || !b) return a ? a : b;
    return combine(*a, *b);
}

End if_useful(const End& end) {
    return end && end->offset() > -beyond_any_size && end->offset() < beyond_any_size ? end : std::nullopt;
}

}  // namespace

UpperBounds::UpperBounds(const Conds& conditions) {
    facts_.assume(conditions);
    for (const Cond condition : conditions) {
        for (const Cond part : conjuncts_of(condition)) {
            const Formula* formula = part.formula();
            if (formula != nullptr && formula->kind == Formula::Kind::within) note_limits(*formula);
        }
    }
}

void UpperBounds::note_limits(const Formula& literal) {
    if (literal.summary.inputs_only()) return;
    for (const Addend& addend : literal.poly->addends) {
        const Atom* atom = addend.monomial->linear();
        if (atom == nullptr || atom->summary.inputs_only()) continue;
        const Dim rest = literal.dim() - core::dim_of(addend);
        const Int end = addend.coefficient > 0 ? literal.interval.hi : literal.interval.lo;
        if (rest.is_constant() || !summary_of(rest).inputs_only() || !if_useful(Dim(end))) continue;
        limits_.try_emplace(atom, addend.coefficient > 0 ? floor_div(Dim(end) - rest, addend.coefficient)
                                                         : floor_div(rest - end, -Dim(addend.coefficient)));
    }
}

UpperBounds::Ends UpperBounds::numeric_ends(Dim dim) {
    const Interval values = facts_.range(dim);
    return {if_useful(Dim(values.lo)), if_useful(Dim(values.hi))};
}

UpperBounds::Ends UpperBounds::ends_of(Dim dim) {
    if (summary_of(dim).inputs_only()) return {if_useful(dim), if_useful(dim)};
    Ends total{dim.offset(), dim.offset()};
    for (const Addend& addend : dim.poly()->addends) {
        Ends term = ends_of(*addend.monomial);
        if (addend.coefficient < 0) std::swap(term.lo, term.hi);
        const auto add = [&](Dim sum, Dim end) { return sum + (end * addend.coefficient); };
        total = {of_both(total.lo, term.lo, add), of_both(total.hi, term.hi, add)};
    }
    const Ends numeric = numeric_ends(dim);
    return {total.lo ? total.lo : numeric.lo, total.hi ? total.hi : numeric.hi};
}

UpperBounds::Ends UpperBounds::ends_of(const Monomial& monomial) {
    if (const Atom* atom = monomial.linear()) return ends_of(*atom);
    Ends total{1, 1};
    for (const Atom* atom : monomial.atoms) {
        const Ends factor = ends_of(*atom);
        if (!is_nonnegative(factor.lo)) return numeric_ends(dim_of({1, &monomial}));
        total = {of_both(total.lo, factor.lo, std::multiplies()), of_both(total.hi, factor.hi, std::multiplies())};
    }
    return total;
}

UpperBounds::Ends UpperBounds::ends_of(const Atom& atom) {
    if (atom.summary.inputs_only()) return {atom.self, atom.self};
    if (const auto known = known_.find(&atom); known != known_.end()) return known->second;
    Ends ends = by_operands(atom);
    if (const auto limit = limits_.find(&atom); !ends.hi && limit != limits_.end()) ends.hi = limit->second;
    const Ends numeric = numeric_ends(atom.self);
    if (!ends.lo || (is_nonnegative(numeric.lo) && !is_nonnegative(ends.lo))) ends.lo = numeric.lo;
    // An assumption may say more than a symbol's own bound does.
    if (!ends.hi || (atom.is_symbol() && numeric.hi && numeric.hi->offset() < facts_.range(*ends.hi).hi))
        ends.hi = of_either(ends.hi, numeric.hi, min);
    return known_[&atom] = ends;
}

UpperBounds::Ends UpperBounds::by_operands(const Atom& atom) {
    const Ends a = ends_of(atom.a);
    const Ends b = ends_of(atom.b);
    switch (atom.kind) {
        case Atom::Kind::symbol: return facts_.simplify(atom.a <= atom.b).is_true() ? Ends{a.lo, b.hi} : Ends{};
        case Atom::Kind::min: return {of_both(a.lo, b.lo, min), of_either(a.hi, b.hi, min)};
        case Atom::Kind::max: return {of_either(a.lo, b.lo, max), of_both(a.hi, b.hi, max)};
        case Atom::Kind::select: {
            if (!summary_of(atom.condition).inputs_only()) return {of_both(a.lo, b.lo, min), of_both(a.hi, b.hi, max)};
            const auto choose = [&](Dim then, Dim otherwise) { return select(atom.condition, then, otherwise); };
            return {of_both(a.lo, b.lo, choose), of_both(a.hi, b.hi, choose)};
        }
        case Atom::Kind::quotient: {
            const auto divide = [](Dim dividend, Dim divisor) { return floor_div(dividend, divisor); };
            if (atom.constant_divisor() != 0) return {of_both(a.lo, atom.b, divide), of_both(a.hi, atom.b, divide)};
            if (!is_nonnegative(a.lo) || !is_nonnegative(b.lo)) return {};
            return {0, of_both(a.hi, max(*b.lo, 1), divide)};
        }
        default: return {};
    }
}

}  // namespace shapeproof::core::planning

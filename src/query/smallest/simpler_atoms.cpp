#include "query/smallest/simpler_atoms.h"

#include <algorithm>

#include "dim/polynomial.h"
#include "dim/rewrite.h"

namespace shapeproof::core {
namespace {

bool divides_by_symbol(const Atom& atom) {
    return (atom.kind == Atom::Kind::quotient || atom.kind == Atom::Kind::remainder) && !atom.b.is_constant();
}

class AtomReplacer final : public Rewriter {
public:
    AtomReplacer(const Atom& atom, Dim replacement) : atom_(atom), replacement_(replacement) {}

private:
    Dim of_atom(const Atom& atom) override { return &atom == &atom_ ? replacement_ : Rewriter::of_atom(atom); }

    const Atom& atom_;
    Dim replacement_;
};

/// Takes one branch of all the conditionals that test a condition or its opposite.
class BranchTaker final : public Rewriter {
public:
    explicit BranchTaker(Cond holding) : holding_(holding) {}

private:
    Dim of_atom(const Atom& atom) override {
        if (atom.kind == Atom::Kind::select && atom.condition.is(holding_)) return (*this)(atom.a);
        if (atom.kind == Atom::Kind::select && atom.condition.is(!holding_)) return (*this)(atom.b);
        return Rewriter::of_atom(atom);
    }

    Cond holding_;
};

/// `a // b` for a positive b, in lowest terms, with whole multiples taken out and a quotient inside merged.
Dim plain_quotient(Dim a, Dim b) {
    const auto [numerator, denominator] = reduce_fraction(a, b);
    const auto [whole, rest] = denominator.is_constant() ? Division{0, numerator} : divide(numerator, denominator);
    const Atom* inner = atom_of(rest);
    if (inner != nullptr && inner->kind == Atom::Kind::quotient)
        return whole + floor_div(inner->a, inner->b * denominator);
    return whole + floor_div(rest, denominator);
}

/// Leaves no remainder by a symbol.
class DivisionExpander final : public Rewriter {
    Dim of_atom(const Atom& atom) override {
        if (!divides_by_symbol(atom)) return Rewriter::of_atom(atom);
        const Dim a = (*this)(atom.a);
        const Dim b = (*this)(atom.b);
        return atom.kind == Atom::Kind::quotient ? plain_quotient(a, b) : a - b * plain_quotient(a, b);
    }
};

/// Puts `a - a % b` in place of each `b * (a // b)`, and also just `a`, as for an exact division.
void add_without_multiples(Dim dim, Shape& guesses) {
    for (const Atom* atom : compound_atoms_in(dim)) {
        if (atom->kind != Atom::Kind::quotient || atom->b.is_constant()) continue;
        const auto [multiple, rest] = split_by(dim, *atom);
        const auto [count, left] = divide(multiple, atom->b);
        if (count.is(0)) continue;
        const Dim exact = rest + left * atom->self + count * atom->a;
        guesses.append({exact, exact - count * floor_mod(atom->a, atom->b)});
    }
}

/// A factor or a divisor that both branches have moves out. If it is negative, a minimum becomes a maximum.
Shape with_shared_part_outside(const Atom& atom) {
    Shape forms;
    if (atom.a.is_constant() || atom.b.is_constant()) return forms;
    const auto add = [&](Dim a, Dim b, auto outer) {
        if (atom.kind == Atom::Kind::select) return forms.push_back(outer(rebuilt(atom.kind, a, b, atom.condition)));
        for (const Atom::Kind kind : {Atom::Kind::min, Atom::Kind::max}) forms.push_back(outer(extreme_of(kind, a, b)));
    };
    if (const Reduced rest = reduce_fraction(atom.a, atom.b); !rest.denominator.is(atom.b))
        add(rest.numerator, rest.denominator, [&](Dim inner) { return inner * exact_div(atom.b, rest.denominator); });
    const Atom* a = atom_of(atom.a);
    const Atom* b = atom_of(atom.b);
    if (a != nullptr && b != nullptr && divides_by_symbol(*a) && a->kind == b->kind && a->b.is(b->b))
        add(a->a, b->a, [&](Dim inner) { return rebuilt(a->kind, inner, a->b, true); });
    return forms;
}

/// One division's dividend with another's divisor, as `n // a` is for `n // b * (b // a)` along a chain of divisors.
void add_crossed_divisions(Dim dim, Shape& guesses) {
    constexpr std::size_t most_crossed = 4;
    std::vector<const Atom*> divisions = compound_atoms_in(dim);
    std::erase_if(divisions, [](const Atom* atom) { return !divides_by_symbol(*atom); });
    if (divisions.size() > most_crossed) return;
    for (const Atom* first : divisions) {
        for (const Atom* second : divisions) {
            if (first != second) guesses.append({floor_div(first->a, second->b), floor_mod(first->a, second->b)});
        }
    }
}

}  // namespace

std::vector<const Atom*> compound_atoms_in(Dim dim) {
    std::vector<const Atom*> atoms;
    const auto add_those_of = [&](Dim part) {
        if (part.is_constant()) return;
        for (const Addend& addend : part.poly()->addends) {
            for (const Atom* atom : addend.monomial->atoms) {
                if (!atom->is_symbol() && atom->kind != Atom::Kind::held && std::ranges::count(atoms, atom) == 0)
                    atoms.push_back(atom);
            }
        }
    };
    add_those_of(dim);
    for (std::size_t i = 0; i < atoms.size(); ++i) {  // NOLINT(modernize-loop-convert): the list grows
        add_those_of(atoms[i]->a);
        add_those_of(atoms[i]->b);
    }
    return atoms;
}

Dim with_atom_replaced(Dim dim, const Atom& atom, Dim replacement) { return AtomReplacer(atom, replacement)(dim); }

Shape simpler_forms_of(const Atom& atom) {
    if (atom.is_piecewise()) {
        Shape forms{atom.a, atom.b};
        forms.append(with_shared_part_outside(atom));
        return forms;
    }
    const auto with_dividend = [&](Dim dividend) { return rebuilt(atom.kind, dividend, atom.b, true); };
    Shape forms{0, atom.kind == Atom::Kind::remainder ? atom.a : Dim(1), with_dividend(Dim(atom.a.poly(), 0))};
    if (atom.a.is_constant()) return forms;
    for (const Addend& addend : atom.a.poly()->addends)
        forms.append({with_dividend(atom.a - dim_of(addend)), with_dividend(dim_of(addend))});
    // The two halves of a number add up to it.
    if (atom.constant_divisor() == 2) forms.push_back(atom.a - floor_div(atom.a + 1, 2));
    if (!divides_by_symbol(atom)) return forms;
    const auto [numerator, denominator] = reduce_fraction(atom.a, atom.b);
    if (atom.kind == Atom::Kind::quotient) {
        forms.push_back(plain_quotient(atom.a, atom.b));
    } else {
        forms.append({with_dividend(divide(atom.a, atom.b).remainder),
                      floor_mod(numerator, denominator) * exact_div(atom.b, denominator)});
    }
    // In `(x % m + y) % b`, the inner remainder changes nothing if b divides m.
    for (const Atom* inner : compound_atoms_in(atom.a)) {
        if (inner->kind == Atom::Kind::remainder)
            forms.push_back(with_dividend(with_atom_replaced(atom.a, *inner, inner->a)));
    }
    return forms;
}

Shape with_conditionals_merged(Dim dim) {
    Shape guesses;
    for (const Atom* atom : compound_atoms_in(dim)) {
        if (atom->kind != Atom::Kind::select) continue;
        const Cond test = atom->condition;
        guesses.push_back(rebuilt(Atom::Kind::select, BranchTaker(test)(dim), BranchTaker(!test)(dim), test));
    }
    return guesses;
}

Shape with_divisions_related(Dim dim) {
    Shape guesses{DivisionExpander()(dim)};
    add_without_multiples(guesses[0], guesses);
    if (!guesses[0].is(dim)) add_without_multiples(dim, guesses);
    add_crossed_divisions(dim, guesses);
    return guesses;
}

}  // namespace shapeproof::core

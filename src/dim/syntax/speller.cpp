#include "dim/syntax/speller.h"

#include <algorithm>

#include "dim/arithmetic.h"
#include "dim/polynomial.h"
#include "dim/rewrite.h"

namespace shapeproof::core {
namespace {

TermPtr operation(Term::Kind kind, TermPtr a, TermPtr b) { return make_term(kind, {std::move(a), std::move(b)}); }

TermPtr multiple_of(Int coefficient, const TermPtr& term) {
    if (coefficient == 1) return term;
    return coefficient == -1 ? make_term(Term::Kind::negate, {term})
                             : operation(Term::Kind::multiply, number_term(coefficient), term);
}

std::span<const Addend> addends_of(Dim dim) {
    return dim.is_constant() ? std::span<const Addend>() : dim.poly()->addends;
}

Wide content_of(Dim dim) { return common_divisor(dim.is_constant() ? 0 : dim.poly()->content, dim.offset()); }

Dim shared_addends(Dim a, Dim b) {
    Sum shared;
    for (const Addend& addend : addends_of(a)) {
        if (std::ranges::count(addends_of(b), addend) != 0) shared.add(addend.coefficient, addend.monomial);
    }
    return shared.total();
}

/// The dividend of `sign * quotient + rest` as one quotient by the same divisor.
Dim whole_dividend(const Atom& quotient, Int sign, Dim rest) {
    const Int k = quotient.constant_divisor();
    return (sign > 0 ? quotient.a : Dim(k - 1) - quotient.a) + rest * k;
}

/// The dim as one quotient, by way of its first quotient with the coefficient 1 or -1, and by that divisor if one is
/// given.
std::optional<std::pair<Dim, Int>> as_quotient(Dim dim, Int divisor = 0) {
    for (const Addend& addend : addends_of(dim)) {
        const Atom* atom = addend.monomial->linear();
        const Int k = atom != nullptr ? atom->constant_divisor() : 0;
        if (k != 0 && magnitude(addend.coefficient) == 1 && (divisor == 0 || k == divisor))
            return std::pair(whole_dividend(*atom, addend.coefficient, dim - dim_of(addend)), k);
    }
    return std::nullopt;
}

}  // namespace

int operator_count(const Term& term) {
    if (term.operands.empty()) return 0;
    int count = term.kind == Term::Kind::min || term.kind == Term::Kind::max || term.kind == Term::Kind::all ||
                        term.kind == Term::Kind::any
                    ? static_cast<int>(term.operands.size()) - 1
                    : 1;
    for (const TermPtr& operand : term.operands) count += operator_count(*operand);
    return count;
}

/// The first of the shortest terms that it is offered.
class Speller::Shortest {
public:
    explicit Shortest(TermPtr first) : term_(std::move(first)), count_(operator_count(*term_)) {}

    void offer(TermPtr term) {
        const int count = operator_count(*term);
        if (count >= count_) return;
        term_ = std::move(term);
        count_ = count;
    }

    [[nodiscard]] const TermPtr& term() const { return term_; }
    [[nodiscard]] int count() const { return count_; }

private:
    TermPtr term_;
    int count_;
};

TermPtr Speller::term(Dim dim) {
    constexpr int most_dims = 300;
    fuel_ = most_dims;
    return shortest(dim);
}

TermPtr Speller::shortest(Dim dim) {
    constexpr int deepest = 12;
    if (dim.is_constant()) return number_term(dim.offset());
    if (const auto known = known_.find(dim); known != known_.end()) return known->second;
    Shortest best(printer_.term(dim));
    for (const auto& [suggested, term] : suggestions_) {
        if (suggested.poly() == dim.poly() && magnitude(Wide{dim.offset()} - suggested.offset()) < int_max)
            offer_sum(best, 1, term, dim - suggested);
    }
    if (best.count() <= 1 || fuel_ <= 0 || depth_ >= deepest || best.term()->size > term_size_limit) return best.term();
    --fuel_;
    // A way that leads back to this dim finds the plain term.
    known_[dim] = best.term();
    ++depth_;
    try {
        offer_last_addend(best, dim);
        offer_factors(best, dim);
        for (const Addend& addend : dim.poly()->addends) {
            const Atom* atom = addend.monomial->linear();
            if (atom != nullptr && (atom->kind == Atom::Kind::min || atom->kind == Atom::Kind::max)) {
                offer_extreme(best, *atom, addend.coefficient, dim - dim_of(addend));
            } else if (atom != nullptr && atom->kind == Atom::Kind::select) {
                offer_choice(best, *atom, addend.coefficient, dim - dim_of(addend));
            } else if (atom != nullptr && atom->constant_divisor() != 0) {
                offer_quotient(best, *atom, addend.coefficient, dim - dim_of(addend));
            }
        }
    } catch (const Undecided&) {
        fuel_ = 0;  // A coefficient overflowed. The ways before it stand.
    }
    --depth_;
    return known_[dim] = best.term();
}

/// `coefficient * term + rest`.
void Speller::offer_sum(Shortest& best, Int coefficient, const TermPtr& term, Dim rest) {
    if (operator_count(*term) + (rest.is(0) ? 0 : 1) >= best.count()) return;
    const TermPtr first = multiple_of(coefficient, term);
    if (rest.is(0)) return best.offer(first);
    const bool is_negative = rest.is_constant() ? rest.offset() < 0 : rest.poly()->content < 0;
    const auto offer_difference = [&] { best.offer(operation(Term::Kind::subtract, first, shortest(-rest))); };
    if (coefficient < 0 && coefficient != int_min)
        best.offer(operation(Term::Kind::subtract, shortest(rest), multiple_of(-coefficient, term)));
    if (is_negative && !rest.is(int_min)) offer_difference();
    best.offer(operation(Term::Kind::add, first, shortest(rest)));
    if (!is_negative && !rest.is_constant()) offer_difference();
}

/// Each atom in its own shortest form.
void Speller::offer_last_addend(Shortest& best, Dim dim) {
    if (const Atom* atom = atom_of(dim)) return offer_atom(best, *atom);
    const auto addends = dim.poly()->addends;
    const auto last = std::find_if(addends.rbegin(), addends.rend(), [](const Addend& addend) {
        return !std::ranges::all_of(addend.monomial->atoms, &Atom::is_symbol);
    });
    if (last == addends.rend()) return;
    TermPtr product;
    for (const Atom* atom : last->monomial->atoms)
        product = product ? operation(Term::Kind::multiply, product, shortest(atom->self)) : shortest(atom->self);
    offer_sum(best, last->coefficient, product, dim - dim_of(*last));
}

void Speller::offer_atom(Shortest& best, const Atom& atom) {
    if (atom.kind == Atom::Kind::select) {
        best.offer(make_term(Term::Kind::select, {printer_.term(atom.condition), shortest(atom.a), shortest(atom.b)}));
    } else if ((atom.kind == Atom::Kind::quotient || atom.kind == Atom::Kind::remainder) &&
               !printer_.needs_guard(atom.b)) {
        const Term::Kind kind = atom.kind == Atom::Kind::quotient ? Term::Kind::floor_div : Term::Kind::floor_mod;
        best.offer(operation(kind, shortest(atom.a), shortest(atom.b)));
    }
}

/// A number or an atom that several addends have, times their sum.
void Speller::offer_factors(Shortest& best, Dim dim) {
    const auto addends = dim.poly()->addends;
    if (addends.size() < 2) return;
    Ints numbers{dim.poly()->content};
    std::vector<const Atom*> atoms;
    for (const Addend& addend : addends) {
        if (std::ranges::count(numbers, addend.coefficient) == 0) numbers.push_back(addend.coefficient);
        for (const Atom* atom : addend.monomial->atoms) {
            if (addend.monomial->linear() == nullptr && std::ranges::count(atoms, atom) == 0) atoms.push_back(atom);
        }
    }
    for (const Int number : numbers) {
        if (magnitude(number) == 1) continue;
        Sum multiples;
        for (const Addend& addend : addends) {
            if (addend.coefficient % number == 0) multiples.add(addend.coefficient / number, addend.monomial);
        }
        Dim part = multiples.total();
        if (addends_of(part).size() < 2) continue;
        if (dim.offset() % number == 0) part += dim.offset() / number;
        offer_sum(best, number, shortest(part), dim - part * number);
    }
    for (const Atom* atom : atoms) {
        const auto [multiple, rest] = split_by(dim, *atom);
        if (addends_of(multiple).size() + (multiple.offset() != 0 ? 1 : 0) < 2) continue;
        offer_sum(best, 1, operation(Term::Kind::multiply, shortest(multiple), shortest(atom->self)), rest);
    }
}

/// Terms can move between the operands and the rest: min(a, b) + s is min(a + s, b + s).
void Speller::offer_extreme(Shortest& best, const Atom& atom, Int coefficient, Dim rest) {
    const bool least = (atom.kind == Atom::Kind::min) == (coefficient > 0);
    const Dim a = atom.a * coefficient;
    const Dim b = atom.b * coefficient;
    const Dim shared = shared_addends(a, b);
    Shape moved{0, rest, rest.offset(), -shared, -shared - a.offset(), -shared - b.offset(), rest.offset() - shared};
    for (const Addend& addend : addends_of(rest)) moved.push_back(dim_of(addend));
    for (auto next = moved.begin(); next != moved.end(); ++next) {
        if (std::none_of(moved.begin(), next, [&](Dim earlier) { return earlier.is(*next); }))
            offer_extreme_of(best, least, a + *next, b + *next, rest - *next);
    }
}

/// What both branches have can move out, or the rest can move into both.
void Speller::offer_choice(Shortest& best, const Atom& atom, Int coefficient, Dim rest) {
    const Dim a = atom.a * coefficient;
    const Dim b = atom.b * coefficient;
    const Dim shared = shared_addends(a, b) + (a.offset() == b.offset() ? a.offset() : 0);
    for (const Dim moved : {rest, -shared}) {
        offer_sum(
            best, 1,
            make_term(Term::Kind::select, {printer_.term(atom.condition), shortest(a + moved), shortest(b + moved)}),
            rest - moved);
    }
}

/// A factor or a divisor that both operands have can move out.
void Speller::offer_extreme_of(Shortest& best, bool least, Dim a, Dim b, Dim rest) {
    const Int common = checked(std::max<Wide>(common_divisor(content_of(a), content_of(b)), 1));
    for (const Int factor : common == 1 ? Ints{1, -1} : Ints{1, common, -common}) {
        const Term::Kind kind = least == (factor > 0) ? Term::Kind::min : Term::Kind::max;
        offer_sum(best, factor, operation(kind, shortest(floor_div(a, factor)), shortest(floor_div(b, factor))), rest);
    }
    const auto first = as_quotient(a);
    const auto second = first ? as_quotient(b, first->second) : std::nullopt;
    if (first && second)
        offer_division(best, extreme_of(least ? Atom::Kind::min : Atom::Kind::max, first->first, second->first),
                       first->second, rest);
}

void Speller::offer_quotient(Shortest& best, const Atom& atom, Int coefficient, Dim rest) {
    if (magnitude(coefficient) != 1) return offer_remainder(best, atom, coefficient, rest);
    offer_division(best, whole_dividend(atom, coefficient, rest), atom.constant_divisor(), 0);
    if (!rest.is_constant()) {
        offer_division(best, whole_dividend(atom, coefficient, rest.offset()), atom.constant_divisor(),
                       rest - rest.offset());
    }
}

/// `dividend // divisor + rest`.
void Speller::offer_division(Shortest& best, Dim dividend, Int divisor, Dim rest) {
    offer_sum(best, 1, operation(Term::Kind::floor_div, shortest(dividend), number_term(divisor)), rest);
    offer_sum(best, 1, operation(Term::Kind::floor_div, shortest(-dividend), number_term(-divisor)), rest);
    if (const auto inner = as_quotient(dividend); inner && fuel_-- > 0)
        offer_division(best, inner->first, checked_mul(inner->second, divisor), rest);
}

/// Where the divisor k is m f, `f * (a // k)` is `a // m - a // m % f`. Also, `x % f` is `f - 1 - (-x - 1) % f`.
void Speller::offer_remainder(Shortest& best, const Atom& atom, Int coefficient, Dim rest) {
    const auto f = static_cast<Int>(common_divisor(coefficient, atom.constant_divisor()));
    if (f == 1) return;
    const Dim x = floor_div(atom.a, atom.constant_divisor() / f);
    const Int count = -coefficient / f;
    const auto remainder = [&](Dim dividend) {
        return operation(Term::Kind::floor_mod, shortest(Dim(dividend.poly(), residue_of(dividend.offset(), f))),
                         number_term(f));
    };
    offer_sum(best, count, remainder(x), rest - x * count);
    offer_sum(best, -count, remainder(-x - 1), rest - (x - (f - 1)) * count);
}

}  // namespace shapeproof::core

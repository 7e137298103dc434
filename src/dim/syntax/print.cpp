#include "dim/syntax/print.h"

#include <algorithm>
#include <utility>

#include "dim/arithmetic.h"
#include "dim/context.h"
#include "dim/polynomial.h"
#include "dim/rewrite.h"

namespace shapeproof::core {
namespace {

using Kind = Term::Kind;

constexpr std::size_t longest_unnamed = 160;

TermPtr binary(Kind kind, TermPtr a, TermPtr b) { return make_term(kind, {std::move(a), std::move(b)}); }

/// By the first symbol inside, so that the order of printing is that of the inputs and not of creation.
std::pair<std::uint32_t, std::uint32_t> rank_of(const Atom& atom) {
    return {atom.summary.sole_symbol != nullptr ? atom.summary.sole_symbol->id : atom.id, atom.id};
}

bool printed_before(const Addend& x, const Addend& y) {
    const auto a = x.monomial->atoms;
    const auto b = y.monomial->atoms;
    return a.size() != b.size() ? a.size() > b.size() : rank_of(*a[0]) < rank_of(*b[0]);
}

std::size_t addend_count(Dim dim) { return dim.is_constant() ? 0 : dim.poly()->addends.size(); }

}  // namespace

TermPtr number_term(Int value) { return make_leaf(Kind::integer, value); }

TermPtr junction_term(Kind kind, std::vector<TermPtr> operands) {
    if (operands.empty()) return make_leaf(Kind::boolean, kind == Kind::all ? 1 : 0);
    return operands.size() == 1 ? operands[0] : make_term(kind, std::move(operands));
}

TermPtr range_term(const TermPtr& subject, Interval interval, bool inside) {
    const auto against = [&](Kind kind, Int bound) { return binary(kind, subject, number_term(bound)); };
    if (interval.is_point()) return against(inside ? Kind::equal : Kind::not_equal, interval.lo);
    if (inside && interval.has_lo() && interval.has_hi()) {
        return binary(Kind::all, binary(Kind::less_equal, number_term(interval.lo), subject),
                      against(Kind::less_equal, interval.hi));
    }
    std::vector<TermPtr> sides;
    if (interval.has_lo())
        sides.push_back(inside ? against(Kind::greater_equal, interval.lo)
                               : against(Kind::less_equal, interval.lo - 1));
    if (interval.has_hi())
        sides.push_back(inside ? against(Kind::less_equal, interval.hi)
                               : against(Kind::greater_equal, interval.hi + 1));
    return junction_term(inside ? Kind::all : Kind::any, sides);
}

Printer::Parts Printer::parts_of(Dim dim) {
    Parts result;
    // m a - m k (a // k) is m (a % k)
    for (std::size_t i = 0; i < addend_count(dim); ++i) {
        const Addend addend = dim.poly()->addends[i];
        const Atom* atom = addend.monomial->linear();
        const Int k = atom != nullptr ? atom->constant_divisor() : 0;
        if (k == 0 || addend.coefficient % k != 0 || magnitude(dim.offset()) > int_max / 4) continue;
        const Int m = -addend.coefficient / k;
        const Dim rest = dim - dim_of(addend) - atom->a * m;
        if (addend_count(rest) + addend_count(atom->a) >= addend_count(dim)) continue;
        result.parts.push_back({m, binary(Kind::floor_mod, term(atom->a), number_term(k))});
        dim = rest;
        i = SIZE_MAX;
    }
    result.constant = dim.offset();
    if (dim.is_constant()) return result;
    std::vector<Addend> addends(dim.poly()->addends.begin(), dim.poly()->addends.end());
    std::stable_sort(addends.begin(), addends.end(), printed_before);
    for (const Addend& addend : addends) {
        Symbols atoms(addend.monomial->atoms.begin(), addend.monomial->atoms.end());
        std::sort(atoms.begin(), atoms.end(), [](const Atom* a, const Atom* b) { return rank_of(*a) < rank_of(*b); });
        TermPtr product;
        for (const Atom* atom : atoms) product = product ? binary(Kind::multiply, product, of(*atom)) : of(*atom);
        result.parts.push_back({addend.coefficient, product});
    }
    return result;
}

TermPtr Printer::summed(const std::vector<Part>& parts, Int constant) {
    // The coefficient goes in front of the first factor, so that the product needs no parentheses.
    const auto scaled = [](auto& self, Int factor, const TermPtr& term) -> TermPtr {
        if (term->kind != Kind::multiply) return binary(Kind::multiply, number_term(factor), term);
        return binary(Kind::multiply, self(self, factor, term->operands[0]), term->operands[1]);
    };
    // Python can't compile a very long chain, so long sums are grouped.
    constexpr std::size_t longest_chain = 48;
    if (parts.size() > longest_chain) {
        const auto middle = parts.begin() + static_cast<std::ptrdiff_t>(parts.size() / 2);
        return binary(Kind::add, summed({parts.begin(), middle}, 0), summed({middle, parts.end()}, constant));
    }
    TermPtr total;
    for (const bool positive : {true, false}) {
        if (!positive && !total && constant > 0) total = number_term(std::exchange(constant, 0));
        for (const Part& part : parts) {
            if ((part.coefficient > 0) != positive) continue;
            const Int size = positive ? part.coefficient : -part.coefficient;
            if (!total && size != 1) {
                total = scaled(scaled, part.coefficient, part.term);
                continue;
            }
            const TermPtr term = size == 1 ? part.term : scaled(scaled, size, part.term);
            if (total) {
                total = binary(positive ? Kind::add : Kind::subtract, total, term);
            } else {
                total = positive ? term : make_term(Kind::negate, {term});
            }
        }
    }
    if (!total) return number_term(constant);
    if (constant == 0) return total;
    if (constant > 0 || constant == int_min) return binary(Kind::add, total, number_term(constant));
    return binary(Kind::subtract, total, number_term(-constant));
}

TermPtr Printer::term(Dim dim) {
    if (dim.is_constant()) return number_term(dim.offset());
    const Poly& poly = *dim.poly();
    if (const Atom* atom = poly.atom(); atom != nullptr && atom->constant_divisor() != 0 && atom->a.offset() != 0) {
        // (x + 1) // 2 - 1 reads better as (x - 1) // 2.
        const Wide inner = atom->a.offset() + (Wide{dim.offset()} * atom->constant_divisor());
        if (dim.offset() != 0 && magnitude(inner) < int_max && atom->summary.depth <= 2) {
            return binary(Kind::floor_div, term(Dim(atom->a.poly(), static_cast<Int>(inner))), term(atom->b));
        }
    }
    if (!poly.linear && (poly.addends.size() > 1 || dim.offset() != 0)) {
        Factors split = factorise(dim);
        if (split.factors.size() > 1) {
            const auto first_atom = [](Dim factor) { return rank_of(*factor.poly()->addends[0].monomial->atoms[0]); };
            std::stable_sort(split.factors.begin(), split.factors.end(),
                             [&](Dim a, Dim b) { return first_atom(a) < first_atom(b); });
            TermPtr product;
            for (const Dim factor : split.factors)
                product = product ? binary(Kind::multiply, product, term(factor)) : term(factor);
            return summed({{split.constant, product}}, 0);
        }
    }
    const Parts parts = parts_of(dim);
    return summed(parts.parts, parts.constant);
}

TermPtr Printer::of(const Atom& atom) {
    if (const auto known = terms_.find(&atom); known != terms_.end()) return known->second;
    if (atom.is_symbol()) return terms_[&atom] = make_leaf(Kind::name, 0, std::string(atom.name));
    const TermPtr a = term(atom.a);
    if (atom.kind == Atom::Kind::held) return terms_[&atom] = abbreviated(a, context_of(atom.self));
    const TermPtr b = term(atom.b);
    TermPtr result;
    if (atom.kind == Atom::Kind::select) {
        result = make_term(Kind::select, {term(atom.condition), a, b});
    } else if (atom.is_piecewise()) {
        result = binary(atom.kind == Atom::Kind::min ? Kind::min : Kind::max, a, b);
    } else {
        const bool quotient = atom.kind == Atom::Kind::quotient;
        result = binary(quotient ? Kind::floor_div : Kind::floor_mod, a, b);
        if (needs_guard(atom.b))
            result = make_term(Kind::select, {term(atom.b != 0), result, quotient ? number_term(0) : a});
    }
    return terms_[&atom] = abbreviated(result, context_of(atom.self));
}

TermPtr Printer::of_literal(const Formula& literal) {
    const bool inside = literal.kind == Formula::Kind::within;
    const Interval values = intersect(literal.interval, literal.dim().range());
    Interval interval = values.is_point() ? values : literal.interval;
    Parts all = parts_of(literal.dim());
    // Moving the constant across could pass an end of int64.
    const auto is_far = [&](Wide end) { return !is_open_end(end) && magnitude(end - all.constant) >= int_max - 1; };
    if (all.constant == int_min || is_far(low_end(interval)) || is_far(high_end(interval)))
        return range_term(term(literal.dim()), interval, inside);
    interval = widened(low_end(interval) - all.constant, high_end(interval) - all.constant);

    std::vector<Part> left;
    std::vector<Part> right;
    for (const Part& part : all.parts) {
        (part.coefficient > 0 ? left : right)
            .push_back({part.coefficient > 0 ? part.coefficient : -part.coefficient, part.term});
    }
    if (left.empty() || (!right.empty() && right.size() < left.size())) {
        std::swap(left, right);
        interval = interval * Interval::point(-1);
    }
    if (right.empty()) return range_term(summed(left, 0), interval, inside);
    if (interval.is_point())
        return binary(inside ? Kind::equal : Kind::not_equal, summed(left, 0), summed(right, interval.lo));
    if (interval.has_lo() != interval.has_hi()) {
        const bool above = interval.has_lo();
        const Int bound = above ? interval.lo : interval.hi;
        if (bound == (above ? 1 : -1))
            return binary(above ? Kind::greater : Kind::less, summed(left, 0), summed(right, 0));
        return binary(above ? Kind::greater_equal : Kind::less_equal, summed(left, 0), summed(right, bound));
    }
    for (const Part& part : right) left.push_back({-part.coefficient, part.term});
    return range_term(summed(left, 0), interval, inside);
}

TermPtr Printer::term(Cond condition) {
    const Formula* formula = condition.formula();
    if (formula == nullptr) return make_leaf(Kind::boolean, condition.is_true() ? 1 : 0);
    if (const auto known = terms_.find(formula); known != terms_.end()) return known->second;
    if (formula->is_literal()) return terms_[formula] = of_literal(*formula);
    std::vector<TermPtr> operands;
    for (const Formula* operand : formula->operands) {
        const TermPtr part = term(Cond(operand));
        operands.push_back(operand->is_literal() ? part : (terms_[operand] = abbreviated(part, *formula->context)));
    }
    return terms_[formula] = make_term(formula->kind == Formula::Kind::all ? Kind::all : Kind::any, operands);
}

TermPtr Printer::abbreviated(TermPtr term, const Context& context) {
    if (long_parts_ == LongParts::repeated) return term;
    std::string text = to_text(*term);
    if (text.size() <= longest_unnamed) return term;
    std::string name = "_" + std::to_string(definitions_.size() + 1);
    const auto& symbols = context.symbols();
    while (std::any_of(symbols.begin(), symbols.end(), [&](const Atom* symbol) { return symbol->name == name; }))
        name += '_';
    if (!is_condition(*term)) {
        definitions_.emplace_back(name, std::move(text));
        return make_leaf(Kind::name, 0, name);
    }
    // A name always stands for an integer.
    definitions_.emplace_back(name, to_text(*make_term(Kind::select, {term, number_term(1), number_term(0)})));
    return binary(Kind::equal, make_leaf(Kind::name, 0, name), number_term(1));
}

}  // namespace shapeproof::core

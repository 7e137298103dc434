#include "dim/rewrite.h"

#include "dim/context.h"
#include "dim/large.h"
#include "dim/polynomial.h"

namespace shapeproof::core {
namespace {

template <class Expression>
Expression substituted(Expression expression, Dim symbol, Dim replacement) {
    const Atom* atom = atom_of(symbol);
    if (atom == nullptr) return expression;
    Substitution substitution;
    substitution.set(*atom, replacement);
    return substitution(expression);
}

}  // namespace

Dim rebuilt(Atom::Kind kind, Dim a, Dim b, Cond condition) {
    switch (kind) {
        case Atom::Kind::quotient: return floor_div(a, b);
        case Atom::Kind::remainder: return floor_mod(a, b);
        case Atom::Kind::min:
        case Atom::Kind::max: return extreme_of(kind, a, b);
        default: return select(condition, a, b);
    }
}

Cond rebuilt(const Formula& literal, Dim dim) {
    if (dim.is(literal.dim())) return Cond(&literal);
    // The ends that the old range implied come back, so that an equality stays one.
    const Interval values = intersect(literal.interval, literal.dim().range());
    const Cond inside = within(dim, values.is_point() ? values : literal.interval);
    return literal.kind == Formula::Kind::within ? inside : !inside;
}

Dim Rewriter::operator()(Dim dim) {
    if (dim.is_constant()) return dim;
    Sum sum;
    sum.add(dim.offset());
    for (const Addend& addend : dim.poly()->addends) sum.add(of_addend(addend));
    return sum.total();
}

Cond Rewriter::operator()(Cond condition) {
    const Formula* formula = condition.formula();
    if (formula == nullptr) return condition;
    if (const auto known = formulas_.find(formula); known != formulas_.end()) return known->second;
    if (formula->is_literal()) return formulas_[formula] = rebuilt(*formula, (*this)(formula->dim()));
    Conds operands;
    for (const Formula* operand : formula->operands) operands.push_back((*this)(Cond(operand)));
    return formulas_[formula] = formula->kind == Formula::Kind::all ? all_of(operands) : any_of(operands);
}

Dim Rewriter::of_atom(const Atom& atom) {
    if (atom.is_symbol()) return atom.self;
    if (atom.kind == Atom::Kind::held) return held(context_of(atom.self), (*this)(atom.a));
    const Cond condition = (*this)(atom.condition);
    const Dim a = (*this)(atom.a);
    return rebuilt(atom.kind, a, (*this)(atom.b), condition);
}

Dim Rewriter::of_addend(const Addend& addend) {
    Dim term = addend.coefficient;
    for (const Atom* atom : addend.monomial->atoms) {
        auto known = atoms_.find(atom);
        if (known == atoms_.end()) known = atoms_.emplace(atom, of_atom(*atom)).first;
        term *= known->second;
    }
    return term;
}

Dim Substitution::of_atom(const Atom& atom) {
    const auto found = replacements_.find(&atom);
    return found != replacements_.end() ? found->second : Rewriter::of_atom(atom);
}

Dim substitute(Dim dim, Dim symbol, Dim replacement) { return substituted(dim, symbol, replacement); }
Cond substitute(Cond condition, Dim symbol, Dim replacement) { return substituted(condition, symbol, replacement); }

}  // namespace shapeproof::core

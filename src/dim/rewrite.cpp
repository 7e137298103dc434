#include "dim/rewrite.h"

#include <algorithm>
#include <unordered_set>

#include "dim/polynomial.h"

namespace shapeproof::core {
namespace {

class SymbolFinder {
public:
    explicit SymbolFinder(bool with_bounds) : with_bounds_(with_bounds) {}

    void visit(Dim dim) {
        if (dim.is_constant() || settled(dim.poly()->contents)) return;
        for (const Addend& addend : dim.poly()->addends) {
            for (const Atom* atom : addend.monomial->atoms) visit(*atom);
        }
    }

    void visit(Cond condition) {
        const Formula* formula = condition.formula();
        if (formula == nullptr || settled(formula->contents)) return;
        if (formula->is_literal()) return visit(formula->dim());
        if (!seen_.insert(formula).second) return;
        for (const Formula* operand : formula->operands) visit(Cond(operand));
    }

    Symbols sorted() {
        // A list and not recursion: each symbol's bounds may mention the one before it.
        for (std::size_t i = 0; with_bounds_ && i < found_.size(); ++i) {
            const Atom& symbol = *found_[i];
            if (symbol.symbol_kind == SymbolKind::input || !seen_.insert(&symbol).second) continue;
            visit(symbol.a);
            visit(symbol.b);
        }
        std::sort(found_.begin(), found_.end(), [](const Atom* a, const Atom* b) { return a->id < b->id; });
        found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
        return std::move(found_);
    }

private:
    bool settled(const Contents& contents) {
        if (contents.sole_symbol != nullptr) found_.push_back(contents.sole_symbol);
        return contents.sole_symbol != nullptr;
    }

    void visit(const Atom& atom) {
        if (settled(atom.contents) || !seen_.insert(&atom).second) return;
        visit(atom.a);
        visit(atom.b);
        visit(atom.condition);
    }

    bool with_bounds_;
    Symbols found_;
    std::unordered_set<const void*> seen_;
};

bool has(const Symbols& symbols, const Atom& symbol) {
    return std::find(symbols.begin(), symbols.end(), &symbol) != symbols.end();
}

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
        case Atom::Kind::min: return min(a, b);
        case Atom::Kind::max: return max(a, b);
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

Symbols symbols_in(const Conds& conditions, bool with_bounds, const Shape& dims) {
    SymbolFinder finder(with_bounds);
    for (const Dim dim : dims) finder.visit(dim);
    for (const Cond condition : conditions) finder.visit(condition);
    return finder.sorted();
}

Symbols symbols_in(Dim dim) {
    SymbolFinder finder(false);
    finder.visit(dim);
    return finder.sorted();
}

bool mentions(Dim dim, const Atom& symbol) {
    return contents_of(dim).has(symbol.symbol_kind) && has(symbols_in(dim), symbol);
}

bool mentions(Cond condition, const Atom& symbol) {
    return contents_of(condition).has(symbol.symbol_kind) && has(symbols_in({condition}), symbol);
}

Shape symbols_of(Dim dim) {
    Shape result;
    for (const Atom* symbol : symbols_in(dim)) result.push_back(symbol->self);
    return result;
}

Dim substitute(Dim dim, Dim symbol, Dim replacement) { return substituted(dim, symbol, replacement); }
Cond substitute(Cond condition, Dim symbol, Dim replacement) { return substituted(condition, symbol, replacement); }

}  // namespace shapeproof::core

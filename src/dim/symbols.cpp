#include "dim/symbols.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

namespace shapeproof::core {
namespace {

class SymbolFinder {
public:
    explicit SymbolFinder(bool with_bounds) : with_bounds_(with_bounds) {}

    void visit(Dim dim) {
        if (dim.is_constant() || settled(dim.poly()->summary)) return;
        for (const Addend& addend : dim.poly()->addends) {
            for (const Atom* atom : addend.monomial->atoms) visit(*atom);
        }
    }

    void visit(Cond condition) {
        const Formula* formula = condition.formula();
        if (formula == nullptr || settled(formula->summary)) return;
        if (formula->is_literal()) return visit(formula->dim());
        if (!seen_.insert(formula).second) return;
        for (const Formula* operand : formula->operands) visit(Cond(operand));
    }

    [[nodiscard]] bool has_found(const Atom& symbol) const {
        return std::find(found_.begin(), found_.end(), &symbol) != found_.end();
    }

    Symbols sorted() {
        // A list and not recursion: each symbol's bounds may mention the one before it.
        for (std::size_t i = 0; with_bounds_ && i < found_.size(); ++i) {
            const Atom& symbol = *found_[i];
            if (symbol.symbol_kind == SymbolKind::input || !seen_.insert(&symbol).second) continue;
            visit(symbol.a);
            visit(symbol.b);
        }
        std::ranges::sort(found_, {}, [](const Atom* symbol) { return symbol->id; });
        found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
        return std::move(found_);
    }

private:
    bool settled(const ExpressionSummary& summary) {
        if (summary.sole_symbol != nullptr) found_.push_back(summary.sole_symbol);
        return summary.sole_symbol != nullptr;
    }

    void visit(const Atom& atom) {
        if (settled(atom.summary) || !seen_.insert(&atom).second) return;
        visit(atom.a);
        visit(atom.b);
        visit(atom.condition);
    }

    bool with_bounds_;
    Symbols found_;
    boost::unordered_flat_set<const void*> seen_;
};

template <class Expression>
bool is_in(Expression expression, const Atom& symbol) {
    if (!summary_of(expression).has(symbol.symbol_kind)) return false;
    SymbolFinder finder(false);
    finder.visit(expression);
    return finder.has_found(symbol);
}

}  // namespace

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

bool mentions(Dim dim, const Atom& symbol) { return is_in(dim, symbol); }

bool mentions(Cond condition, const Atom& symbol) { return is_in(condition, symbol); }

Shape symbols_of(Dim dim) {
    Shape result;
    for (const Atom* symbol : symbols_in(dim)) result.push_back(symbol->self);
    return result;
}

}  // namespace shapeproof::core

#include "dim/evaluate.h"

#include <algorithm>

#include "dim/arithmetic.h"
#include "dim/context.h"
#include "dim/large.h"

namespace shapeproof::core {

Interval values_of(const Atom& symbol) {
    return symbol.symbol_kind == SymbolKind::input ? Interval{symbol.a.offset(), symbol.b.offset()} : symbol.range;
}

Int default_value(const Atom& symbol) {
    const Interval values = values_of(symbol);
    if (symbol.symbol_kind != SymbolKind::input && values.has_lo()) return values.lo;
    return std::max(values.lo, std::min<Int>(0, values.hi));
}

void Evaluator::set(const Atom& symbol, Int value) {
    const auto& symbols = context_of(symbol.self).symbols();
    while (point_.size() <= symbol.index) point_.push_back(default_value(*symbols[point_.size()]));
    point_[symbol.index] = value;
    ++stamp_;
}

Int Evaluator::get(const Atom& symbol) const {
    return symbol.index < point_.size() ? point_[symbol.index] : default_value(symbol);
}

std::optional<Wide> Evaluator::value(Dim dim) {
    const Wide result = of(dim);
    if (!overflowed_) return result;
    overflowed_ = false;
    ++stamp_;
    return std::nullopt;
}

std::optional<bool> Evaluator::truth(Cond condition) {
    if (condition.formula() == nullptr) return condition.is_true();
    const bool result = of(*condition.formula());
    if (!overflowed_) return result;
    overflowed_ = false;
    ++stamp_;
    return large_truth(*condition.formula(), *this);
}

bool Evaluator::holds(const Conds& conditions) {
    return std::all_of(conditions.begin(), conditions.end(), [&](Cond condition) { return holds(condition); });
}

Wide Evaluator::of(Dim dim) {
    Wide total = dim.offset();
    if (dim.is_constant()) return total;
    for (const Addend& addend : dim.poly()->addends) {
        Wide term = addend.coefficient;
        for (const Atom* atom : addend.monomial->atoms) overflowed_ |= __builtin_mul_overflow(term, of(*atom), &term);
        overflowed_ |= __builtin_add_overflow(total, term, &total);
    }
    // Keeps clear of the one quotient that overflows.
    constexpr Wide largest = Wide{1} << 126;
    overflowed_ |= total > largest || total < -largest;
    return overflowed_ ? 0 : total;
}

Wide Evaluator::of(const Atom& atom) {
    if (atom.is_symbol()) return get(atom);
    if (atoms_.size() <= atom.id) atoms_.resize(atom.id + 1);
    if (atoms_[atom.id].stamp != stamp_) {
        const Wide value = computed(atom);
        atoms_[atom.id] = {stamp_, value};
    }
    return atoms_[atom.id].value;
}

Wide Evaluator::computed(const Atom& atom) {
    if (atom.kind == Atom::Kind::select) return of(of(*atom.condition.formula()) ? atom.a : atom.b);
    const Wide a = of(atom.a);
    const Wide b = of(atom.b);
    switch (atom.kind) {
        case Atom::Kind::quotient: return floor_quotient(a, b);
        case Atom::Kind::remainder: return a - (b * floor_quotient(a, b));
        case Atom::Kind::held: return a;
        case Atom::Kind::min: return std::min(a, b);
        default: return std::max(a, b);
    }
}

bool Evaluator::of(const Formula& formula) {
    if (formula.is_literal()) {
        const Wide value = of(formula.dim());
        const Interval interval = formula.interval;
        const bool inside =
            (!interval.has_lo() || value >= interval.lo) && (!interval.has_hi() || value <= interval.hi);
        return inside == (formula.kind == Formula::Kind::within);
    }
    if (formulas_.size() <= formula.id) formulas_.resize(formula.id + 1);
    if (formulas_[formula.id].stamp != stamp_) {
        const bool decisive = formula.kind == Formula::Kind::any;
        const bool found = std::any_of(formula.operands.begin(), formula.operands.end(),
                                       [&](const Formula* operand) { return of(*operand) == decisive; });
        formulas_[formula.id] = {stamp_, found == decisive ? 1 : 0};
    }
    return formulas_[formula.id].value != 0;
}

}  // namespace shapeproof::core

#include "plan/box.h"

#include "dim/bounds.h"

namespace shapeproof::core::planning {

void BoxEvaluator::move_to(const Box& box) {
    box_ = &box;
    ++stamp_;
}

Interval BoxEvaluator::range(Dim dim) {
    Interval total = Interval::point(dim.offset());
    if (dim.is_constant()) return total;
    work_ += dim.poly()->addends.size();
    for (const Addend& addend : dim.poly()->addends) {
        Interval term = Interval::point(addend.coefficient);
        for (const Atom* atom : addend.monomial->atoms) term = term * range(*atom);
        total = total + term;
    }
    return total;
}

Interval BoxEvaluator::range_of_product(const Shape& factors) {
    Interval total = Interval::point(1);
    for (const Dim factor : factors) total = total * range(factor);
    return total;
}

Interval BoxEvaluator::range(const Atom& atom) {
    if (atom.is_symbol()) return (*box_)[atom.index];
    if (atoms_.size() <= atom.id) atoms_.resize(atom.id + 1);
    if (atoms_[atom.id].stamp != stamp_) {
        const Interval values = computed(atom);
        atoms_[atom.id] = {stamp_, values};
    }
    return atoms_[atom.id].value;
}

Interval BoxEvaluator::computed(const Atom& atom) {
    if (atom.kind == Atom::Kind::select) {
        if (const std::optional<bool> holds = truth(*atom.condition.formula())) return range(*holds ? atom.a : atom.b);
    }
    return range_from_operands(atom, range(atom.a), range(atom.b));
}

std::optional<bool> BoxEvaluator::truth(const Formula& formula) {
    if (formulas_.size() <= formula.id) formulas_.resize(formula.id + 1);
    if (formulas_[formula.id].stamp != stamp_) {
        const std::optional<bool> holds = computed(formula);
        formulas_[formula.id] = {stamp_, holds};
    }
    return formulas_[formula.id].value;
}

std::optional<bool> BoxEvaluator::computed(const Formula& formula) {
    if (formula.is_literal()) {
        const Interval values = range(formula.dim());
        const Interval inside = intersect(values, formula.interval);
        if (!inside.empty() && inside != values) return std::nullopt;
        return inside.empty() == (formula.kind == Formula::Kind::outside);
    }
    const bool decisive = formula.kind == Formula::Kind::any;
    bool is_open = false;
    for (const Formula* operand : formula.operands) {
        const std::optional<bool> holds = truth(*operand);
        if (holds == decisive) return decisive;
        is_open = is_open || !holds;
    }
    return is_open ? std::nullopt : std::optional(!decisive);
}

}  // namespace shapeproof::core::planning

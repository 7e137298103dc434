#include "dim/logic.h"

#include <algorithm>

#include "dim/arithmetic.h"
#include "dim/audit/recording.h"
#include "dim/context.h"

// Disjunction is the negation of a conjunction, so only that is simplified.
namespace shapeproof::core {
namespace {

using Kind = Formula::Kind;
using Formulas = std::vector<const Formula*>;

void sort_unique(Formulas& formulas) {
    std::sort(formulas.begin(), formulas.end(), [](const Formula* a, const Formula* b) { return a->id < b->id; });
    formulas.erase(std::unique(formulas.begin(), formulas.end()), formulas.end());
}

const Formula* negated(const Formula& formula) {
    if (formula.negation != nullptr) return formula.negation;
    Context& context = *formula.context;
    const Interval interval = formula.interval;
    const Formula* result = nullptr;
    if (formula.kind == Kind::outside) {
        result = context.literal(Kind::within, formula.poly, interval);
    } else if (formula.kind != Kind::within) {
        Formulas operands;
        for (const Formula* operand : formula.operands) operands.push_back(negated(*operand));
        sort_unique(operands);
        result = context.junction(formula.kind == Kind::all ? Kind::any : Kind::all, operands);
    } else if (interval.has_lo() && interval.has_hi()) {
        result = context.literal(Kind::outside, formula.poly, interval);
    } else {
        if (interval.lo == int_min + 1 || interval.hi == int_max - 1) throw_undecided(overflow_reason);
        const Interval rest =
            interval.has_lo() ? Interval{int_min, interval.lo - 1} : Interval{interval.hi + 1, int_max};
        result = context.literal(Kind::within, formula.poly, aligned(rest, formula.poly->congruence));
    }
    if (context.audit_log != nullptr)
        context.audit_log->add({.kind = Step::Kind::negation, .tests = {Cond(&formula)}, .cond = Cond(result)});
    formula.negation = result;
    return result;
}

/// Appends the fewest literals that say what those of one polynomial say. False if they contradict each other.
bool merge_literals(std::span<const Formula* const> literals, Formulas& merged) {
    const Poly& poly = *literals[0]->poly;
    Interval inside = Dim(&poly, 0).range();
    std::vector<Interval> holes;
    for (const Formula* literal : literals) {
        if (literal->kind == Kind::within) {
            inside = intersect(inside, literal->interval);
        } else {
            holes.push_back(literal->interval);
        }
    }
    std::sort(holes.begin(), holes.end(), [](Interval a, Interval b) { return a.lo < b.lo; });
    std::vector<Interval> disjoint;
    for (const Interval hole : holes) {
        if (!disjoint.empty() && hole.lo <= disjoint.back().hi + 1) {
            disjoint.back() = hull(disjoint.back(), hole);
        } else {
            disjoint.push_back(hole);
        }
    }
    for (const Interval hole : disjoint) {
        if (hole.contains(inside.lo)) inside.lo = hole.hi + 1;
        if (hole.contains(inside.hi)) inside.hi = hole.lo - 1;
    }
    const Cond bounds = inside.empty() ? Cond(false) : plain_literal(poly, inside);
    if (bounds.is_false()) return false;
    if (!bounds.is_true()) merged.push_back(bounds.formula());
    for (const Interval hole : disjoint) {
        if (!intersect(hole, inside).empty()) merged.push_back(poly.context->literal(Kind::outside, &poly, hole));
    }
    return true;
}

bool entails(const Formula& known, const Formula& other) {
    if (&known == &other) return true;
    if (!known.is_literal() || known.poly != other.poly) return false;
    const Interval shared = intersect(known.interval, other.interval);
    if (known.kind == Kind::outside) return other.kind == Kind::outside && shared == other.interval;
    return other.kind == Kind::within ? shared == known.interval : shared.empty();
}

/// A disjunction, less what its siblings in a conjunction settle.
Cond beside(const Formula& disjunction, const Formulas& siblings) {
    const auto follows = [&](const Formula& formula) {
        const auto one = [&](const Formula* part) {
            return std::any_of(siblings.begin(), siblings.end(), [&](const Formula* sibling) {
                return sibling != &disjunction && entails(*sibling, *part);
            });
        };
        if (formula.kind == Kind::any) return std::any_of(formula.operands.begin(), formula.operands.end(), one);
        if (formula.kind == Kind::all) return std::all_of(formula.operands.begin(), formula.operands.end(), one);
        return one(&formula);
    };
    Conds open;
    for (const Formula* option : disjunction.operands) {
        if (follows(*option)) return true;
        if (!follows(*negated(*option))) open.emplace_back(option);
    }
    return open.size() == disjunction.operands.size() ? Cond(&disjunction) : any_of(open);
}

Cond conjunction(const Conds& conditions) {
    Formulas literals;
    Formulas operands;
    for (const Cond condition : conditions) {
        if (condition.is_false()) return false;
        for (const Cond part : conjuncts_of(condition)) {
            (part.formula()->is_literal() ? literals : operands).push_back(part.formula());
        }
    }
    sort_unique(literals);
    std::stable_sort(literals.begin(), literals.end(), [](auto* a, auto* b) { return a->poly->id < b->poly->id; });
    for (auto first = literals.begin(); first != literals.end();) {
        const auto last = std::find_if(first, literals.end(), [&](auto* next) { return next->poly != (*first)->poly; });
        if (last == first + 1) {
            operands.push_back(*first);
        } else if (!merge_literals({first, last}, operands)) {
            return false;
        }
        first = last;
    }
    sort_unique(operands);
    if (operands.empty()) return true;
    if (operands.size() == 1) return Cond(operands[0]);

    constexpr std::size_t most_compared = 32;
    for (std::size_t i = 0; i < operands.size() && operands.size() <= most_compared; ++i) {
        if (operands[i]->kind != Kind::any) continue;
        const Cond simpler = beside(*operands[i], operands);
        if (simpler.formula() == operands[i]) continue;
        Conds again(operands.begin(), operands.end());
        again[i] = simpler;
        return all_of(again);
    }
    return Cond(operands[0]->context->junction(Kind::all, operands));
}

}  // namespace

Cond all_of(const Conds& conditions) {
    const Cond result = conjunction(conditions);
    if (AuditLog* audit_log = audit_log_of(conditions); audit_log != nullptr && conditions.size() > 1) {
        audit_log->add({.kind = Step::Kind::conjunction, .tests = conditions, .cond = result});
    }
    return result;
}

Cond any_of(const Conds& conditions) {
    Conds opposites;
    for (const Cond condition : conditions) opposites.push_back(!condition);
    return !all_of(opposites);
}

Conds conjuncts_of(Cond condition) {
    if (condition.is_true()) return {};
    const Formula* formula = condition.formula();
    if (formula == nullptr || formula->kind != Kind::all) return {condition};
    return {formula->operands.begin(), formula->operands.end()};
}

Cond operator!(Cond a) { return a.formula() == nullptr ? Cond(a.is_false()) : Cond(negated(*a.formula())); }

Cond operator&&(Cond a, Cond b) {
    if (a.is_true() || b.is_false() || a.is(b)) return b;
    if (b.is_true() || a.is_false()) return a;
    return a.formula()->context->memoised({Context::Operation::all, a.formula(), b.formula(), 0, 0},
                                          [&] { return all_of({a, b}); });
}

Cond operator||(Cond a, Cond b) {
    if (a.is_true() || b.is_false()) return a;
    if (b.is_true() || a.is_false()) return b;
    return !(!a && !b);
}

Cond implies(Cond premise, Cond conclusion) { return conclusion.is_true() ? conclusion : !premise || conclusion; }

}  // namespace shapeproof::core

#include <algorithm>

#include "dim/arithmetic.h"
#include "dim/audit/recording.h"
#include "dim/context.h"
#include "dim/logic.h"
#include "dim/rewrite.h"

namespace shapeproof::core {
namespace {

Dim extreme(Atom::Kind kind, Dim a, Dim b) {
    const bool least = kind == Atom::Kind::min;
    if (at_most(a, b).is_true()) return least ? a : b;
    if (at_most(b, a).is_true()) return least ? b : a;
    if (a.is_constant() || (!b.is_constant() && b.poly()->id < a.poly()->id)) std::swap(a, b);
    // min(min(x, 5), 3) is min(x, 3)
    if (const Atom* inner = a.poly()->atom();
        inner != nullptr && inner->kind == kind && b.is_constant() && inner->b.is_constant()) {
        return extreme(kind, inner->a + a.offset(), extreme(kind, inner->b + a.offset(), b));
    }
    return context_of(a).atom(kind, a, b);
}

/// Whether the condition is a literal under which the difference is 0.
bool vanishes_under(Cond condition, Dim difference) {
    const Formula& literal = *condition.formula();
    if (literal.kind != Formula::Kind::within || difference.is_constant() ||
        difference.poly()->primitive != literal.poly) {
        return false;
    }
    const Interval values = intersect(literal.interval, literal.dim().range());
    return values.is_point() && (Wide{values.lo} * difference.poly()->content) + difference.offset() == 0;
}

/// The branch, less a conditional of its own that the enclosing condition settles.
Dim settled(Cond condition, Dim branch) {
    const Atom* inner = branch.is_constant() ? nullptr : branch.poly()->atom();
    if (inner == nullptr || inner->kind != Atom::Kind::select) return branch;
    if ((condition && !inner->condition).is_false()) return inner->a + branch.offset();
    if ((condition && inner->condition).is_false()) return inner->b + branch.offset();
    return branch;
}

/// One of a condition and its negation is the one that conditionals are stored with.
bool is_stored_form(const Formula& formula) {
    if (formula.kind == Formula::Kind::within) return formula.interval.has_hi();
    return formula.kind == Formula::Kind::all;
}

bool is_moderate(Dim dim) { return magnitude(dim.offset()) < int_max / 4; }

Dim simplified_select(Cond condition, Dim then, Dim otherwise) {
    if (condition.is_true() || then.is(otherwise)) return then;
    if (condition.is_false()) return otherwise;
    if (!is_stored_form(*condition.formula())) {
        condition = !condition;
        std::swap(then, otherwise);
        if (condition.formula() == nullptr) return select(condition, then, otherwise);
    }
    then = settled(condition, then);
    otherwise = settled(!condition, otherwise);
    if (then.is(otherwise)) return then;
    if (condition.formula()->is_literal() && is_moderate(then) && is_moderate(otherwise)) {
        const Dim difference = then - otherwise;
        if (vanishes_under(condition, difference)) return otherwise;
        if (vanishes_under(!condition, difference)) return then;
        if (condition.is(difference <= 0) || condition.is(difference < 0)) return min(then, otherwise);
        if (condition.is(difference >= 0) || condition.is(difference > 0)) return max(then, otherwise);
    }
    return condition.formula()->context->atom(Atom::Kind::select, then, otherwise, condition);
}

}  // namespace

Dim extreme_of(Atom::Kind kind, Dim a, Dim b) {
    const bool least = kind == Atom::Kind::min;
    if (a.poly() == b.poly()) return (a.offset() < b.offset()) == least ? a : b;
    return audited(least ? Step::Kind::min : Step::Kind::max, a, b, extreme(kind, a, b));
}

// As in a comparison, an end of int64 lies beyond all that a graph computes.
Dim min(Dim a, Dim b) {
    if (is_end(a) || is_end(b)) return (a <= b).is_true() ? a : b;
    return extreme_of(Atom::Kind::min, a, b);
}

Dim max(Dim a, Dim b) {
    if (is_end(a) || is_end(b)) return (a <= b).is_true() ? b : a;
    return extreme_of(Atom::Kind::max, a, b);
}

Dim abs(Dim a) { return max(a, -a); }

Dim clamp(Dim value, Dim lo, Dim hi) { return min(max(value, lo), hi); }

Dim select(Cond condition, Dim then, Dim otherwise) {
    const Dim result = simplified_select(condition, then, otherwise);
    if (AuditLog* audit_log = audit_log_of(condition))
        audit_log->add({Step::Kind::select, {then, otherwise}, {condition}, result});
    return result;
}

}  // namespace shapeproof::core

#include "dim/syntax/lower.h"

#include <unordered_map>

#include "dim/logic.h"
#include "dim/syntax/operations.h"

namespace shapeproof::core {
namespace {

using Kind = Term::Kind;

/// The `defined` and `exact` of the parts that are evaluated so far.
struct Provisos {
    Cond defined;
    Cond exact;

    template <class Expression>
    Expression take(const Lowered<Expression>& part) {
        defined = defined && part.defined;
        exact = exact && part.exact;
        return part.value;
    }

    /// For a part that is evaluated only where `reached()` holds.
    template <class Expression, class Reached>
    Expression take_if(const Lowered<Expression>& part, Reached reached) {
        if (part.defined.is_true() && part.exact.is_true()) return part.value;
        const Cond guard = reached();
        return take<Expression>({part.value, implies(guard, part.defined), implies(guard, part.exact)});
    }

    template <class Expression>
    [[nodiscard]] Lowered<Expression> with(Expression value) const {
        return {value, defined, exact};
    }
};

class Lowering {
public:
    explicit Lowering(NameResolver& names) : names_(names), operations_(names.context()) {}

    Lowered<Dim> dim(const Term& term) {
        // Terms may share parts, and only deep ones can share many.
        constexpr int shallow = 4;
        if (term.depth <= shallow) return computed(term);
        const auto known = dims_.find(&term);
        return known != dims_.end() ? known->second : dims_.emplace(&term, computed(term)).first->second;
    }

    Lowered<Cond> cond(const Term& term) {
        switch (term.kind) {
            case Kind::boolean: return {term.number != 0};
            case Kind::logical_not: {
                const Lowered<Cond> operand = cond(*term.operands[0]);
                return {!operand.value, operand.defined, operand.exact};
            }
            case Kind::all:
            case Kind::any: return junction(term);
            default: return comparison(term);
        }
    }

private:
    Lowered<Dim> computed(const Term& term) {
        switch (term.kind) {
            case Kind::integer: return {term.number};
            case Kind::name: return {names_.symbol(term.text)};
            case Kind::rank: return {names_.shape(term.text).count()};
            case Kind::numel: return {product(names_.shape(term.text))};
            case Kind::axis: {
                const Shape shape = names_.shape(term.text);
                if (term.number < -shape.count() || term.number >= shape.count())
                    throw MissingAxis{term.text, term.number, shape.count()};
                return {shape[term.number]};
            }
            case Kind::select: {
                Provisos provisos;
                const Cond test = provisos.take(cond(*term.operands[0]));
                const Dim a = provisos.take_if(dim(*term.operands[1]), [&] { return test; });
                const Dim b = provisos.take_if(dim(*term.operands[2]), [&] { return !test; });
                return provisos.with(operations_.choice(test, a, b));
            }
            default: return arithmetic(term);
        }
    }

    Lowered<Dim> arithmetic(const Term& term) {
        Provisos provisos;
        Dim result = provisos.take(dim(*term.operands[0]));
        if (term.kind == Kind::negate) return provisos.with(operations_.negated(result));
        for (std::size_t i = 1; i < term.operands.size(); ++i) {
            const Dim next = provisos.take(dim(*term.operands[i]));
            if (term.kind >= Kind::floor_div && term.kind <= Kind::trunc_mod) {
                provisos.defined = provisos.defined && !equals(next, 0);
            } else if (term.kind == Kind::shift_left || term.kind == Kind::shift_right) {
                provisos.defined = provisos.defined && at_most(0, next);
                if (!next.is_constant()) provisos.exact = provisos.exact && at_most(next, Operations::longest_shift);
            }
            result = operations_.apply(term.kind, result, next);
        }
        return provisos.with(result);
    }

    Lowered<Cond> junction(const Term& term) {
        const bool conjunction = term.kind == Kind::all;
        Conds passed;
        Provisos provisos;
        for (const TermPtr& part : term.operands) {
            const Cond next = provisos.take_if(cond(*part), [&] { return all_of(passed); });
            passed.push_back(conjunction ? next : !next);
        }
        const Cond all = all_of(passed);
        return provisos.with(conjunction ? all : !all);
    }

    Shape listed(const Term& term, Provisos& provisos) {
        if (term.kind == Kind::shape) return names_.shape(term.text);
        Shape dims;
        for (const TermPtr& item : term.operands) dims.push_back(provisos.take(dim(*item)));
        return dims;
    }

    Cond same_shapes(const Term& a, const Term& b, Provisos& provisos) {
        const Shape left = listed(a, provisos);
        const Shape right = listed(b, provisos);
        Cond same = left.size() == right.size();
        for (Int i = 0; i < left.count() && !same.is_false(); ++i)
            same = same && operations_.compare(Kind::equal, left[i], right[i]);
        return same;
    }

    Cond same_truth(const Term& a, const Term& b, Provisos& provisos) {
        const Cond left = provisos.take(cond(a));
        const Cond right = provisos.take(cond(b));
        return (left && right) || (!left && !right);
    }

    Lowered<Cond> comparison(const Term& term) {
        Provisos provisos;
        const Term& a = *term.operands[0];
        const Term& b = *term.operands[1];
        if (a.kind == Kind::shape || a.kind == Kind::tuple || is_condition(a)) {
            const Cond same = is_condition(a) ? same_truth(a, b, provisos) : same_shapes(a, b, provisos);
            return provisos.with(term.kind == Kind::equal ? same : !same);
        }
        const Dim left = provisos.take(dim(a));
        const Dim right = provisos.take(dim(b));
        return provisos.with(operations_.compare(term.kind, left, right));
    }

    NameResolver& names_;
    Operations operations_;
    std::unordered_map<const Term*, Lowered<Dim>> dims_;
};

template <class Expression>
Lowered<Expression> if_exact(Lowered<Expression> lowered, NameResolver& names) {
    if (!lowered.exact.is_true() && !names.is_known(lowered.exact))
        throw_undecided("the count of a shift is not known to be at most 64");
    return lowered;
}

}  // namespace

Lowered<Dim> lower_dim(const Term& term, NameResolver& names) { return if_exact(Lowering(names).dim(term), names); }
Lowered<Cond> lower_cond(const Term& term, NameResolver& names) { return if_exact(Lowering(names).cond(term), names); }

}  // namespace shapeproof::core

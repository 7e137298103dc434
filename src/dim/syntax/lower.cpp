#include "dim/syntax/lower.h"

#include <unordered_map>

#include "dim/arithmetic.h"
#include "dim/logic.h"

namespace shapeproof::core {
namespace {

using Kind = Term::Kind;

// Comparisons go through `difference_within`: unlike a graph's numbers, a term's may pass the ends of int64.
Cond at_most(Dim a, Dim b) { return difference_within(a, b, -unbounded, 0); }

Dim extreme(bool least, Dim a, Dim b) {
    if (is_end(a) || is_end(b)) return least ? select(at_most(a, b), a, b) : select(at_most(a, b), b, a);
    return least ? min(a, b) : max(a, b);
}

class Lowering {
public:
    explicit Lowering(NameResolver& names) : names_(names) {}

    Lowered<Dim> dim(const Term& term) {
        // Terms built through the API may share parts, and only deep ones can share many.
        constexpr int shallow = 6;
        if (term.depth <= shallow) return computed(term);
        const auto known = dims_.find(&term);
        return known != dims_.end() ? known->second : dims_.emplace(&term, computed(term)).first->second;
    }

    Lowered<Cond> cond(const Term& term) {
        switch (term.kind) {
            case Kind::boolean: return {term.number != 0, true};
            case Kind::logical_not: {
                const Lowered<Cond> operand = cond(*term.operands[0]);
                return {!operand.value, operand.defined};
            }
            case Kind::all:
            case Kind::any: return junction(term);
            default: return comparison(term);
        }
    }

private:
    Dim operand(const Term& term, std::size_t index, Cond& defined) {
        const Lowered<Dim> lowered = dim(*term.operands[index]);
        defined = defined && lowered.defined;
        return lowered.value;
    }

    Lowered<Dim> computed(const Term& term) {
        switch (term.kind) {
            case Kind::integer: return {term.number, true};
            case Kind::name: return {names_.symbol(term.text), true};
            case Kind::rank: return {names_.shape(term.text).count(), true};
            case Kind::numel: return {product(names_.shape(term.text)), true};
            case Kind::axis: {
                const Shape shape = names_.shape(term.text);
                if (term.number < -shape.count() || term.number >= shape.count())
                    throw MissingAxis{term.text, term.number, shape.count()};
                return {shape[term.number], true};
            }
            case Kind::select: {
                const Lowered<Cond> test = cond(*term.operands[0]);
                const Lowered<Dim> a = dim(*term.operands[1]);
                const Lowered<Dim> b = dim(*term.operands[2]);
                return {select(test.value, a.value, b.value),
                        test.defined && implies(test.value, a.defined) && implies(!test.value, b.defined)};
            }
            default: return arithmetic(term);
        }
    }

    Lowered<Dim> arithmetic(const Term& term) {
        Cond defined = true;
        Dim result = operand(term, 0, defined);
        if (term.kind == Kind::negate) return {-result, defined};
        for (std::size_t i = 1; i < term.operands.size(); ++i) {
            const Dim next = operand(term, i, defined);
            switch (term.kind) {
                case Kind::add: result += next; break;
                case Kind::subtract: result -= next; break;
                case Kind::multiply: result *= next; break;
                case Kind::floor_div:
                case Kind::floor_mod:
                    defined = defined && next != 0;
                    result = term.kind == Kind::floor_div ? floor_div(result, next) : floor_mod(result, next);
                    break;
                default: result = extreme(term.kind == Kind::min, result, next);
            }
        }
        return {result, defined};
    }

    Lowered<Cond> junction(const Term& term) {
        const bool conjunction = term.kind == Kind::all;
        Conds passed;
        Cond defined = true;
        for (const TermPtr& part : term.operands) {
            const Lowered<Cond> next = cond(*part);
            if (!next.defined.is_true()) defined = defined && implies(all_of(passed), next.defined);
            passed.push_back(conjunction ? next.value : !next.value);
        }
        const Cond all = all_of(passed);
        return {conjunction ? all : !all, defined};
    }

    Shape listed(const Term& term, Cond& defined) {
        if (term.kind == Kind::shape) return names_.shape(term.text);
        Shape dims;
        for (std::size_t i = 0; i < term.operands.size(); ++i) dims.push_back(operand(term, i, defined));
        return dims;
    }

    Lowered<Cond> comparison(const Term& term) {
        Cond defined = true;
        if (const Kind kind = term.operands[0]->kind; kind == Kind::shape || kind == Kind::tuple) {
            const Shape left = listed(*term.operands[0], defined);
            const Cond same = same_dims(left, listed(*term.operands[1], defined));
            return {term.kind == Kind::equal ? same : !same, defined};
        }
        const Dim a = operand(term, 0, defined);
        const Dim b = operand(term, 1, defined);
        switch (term.kind) {
            case Kind::equal: return {difference_within(a, b, 0, 0), defined};
            case Kind::not_equal: return {!difference_within(a, b, 0, 0), defined};
            case Kind::less: return {!at_most(b, a), defined};
            case Kind::less_equal: return {at_most(a, b), defined};
            case Kind::greater: return {!at_most(a, b), defined};
            default: return {at_most(b, a), defined};
        }
    }

    NameResolver& names_;
    std::unordered_map<const Term*, Lowered<Dim>> dims_;
};

}  // namespace

Lowered<Dim> lower_dim(const Term& term, NameResolver& names) { return Lowering(names).dim(term); }
Lowered<Cond> lower_cond(const Term& term, NameResolver& names) { return Lowering(names).cond(term); }

}  // namespace shapeproof::core

#include "query/dim_simplifier.h"

namespace shapeproof::core {

Dim DimSimplifier::simplified(Dim dim) {
    try {
        const Dim simple = facts_.simplify(dim);
        if (simple.is_constant()) return simple;
        // Along a chain of pads and crops, only the constant differs.
        auto known = forms_.find(simple.poly());
        if (known == forms_.end()) {
            const Dim bare(simple.poly(), 0);
            const Dim form = facts_.readable(summary_of(bare).pieces > 1 ? (*this)(bare) : bare);
            known = forms_.emplace(simple.poly(), form).first;
        }
        return known->second + simple.offset();
    } catch (const Undecided&) {
        return dim;
    }
}

Dim DimSimplifier::of_atom(const Atom& atom) {
    const Dim result = Rewriter::of_atom(atom);
    const Atom* same = atom_of(result);
    constexpr int deepest = 16;
    if (same == nullptr || !same->is_piecewise() || same->summary.depth > deepest) return result;
    const bool is_select = same->kind == Atom::Kind::select;
    const Dim excess = same->kind == Atom::Kind::min ? same->b - same->a : same->a - same->b;
    if (always(is_select ? same->condition || excess == 0 : excess >= 0)) return same->a;
    if (always(is_select ? !same->condition || excess == 0 : excess <= 0)) return same->b;
    return result;
}

}  // namespace shapeproof::core

#include "query/dim_simplifier.h"

namespace shapeproof::core {

Dim DimSimplifier::simplified(Dim dim) {
    try {
        const Dim simple = facts_.simplify(dim);
        return facts_.readable(summary_of(simple).pieces > 1 ? (*this)(simple) : simple);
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

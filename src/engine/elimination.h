#pragma once

#include "dim/symbols.h"
#include "solver/facts/facts.h"

// Quantifier elimination by test points, as in Cooper's method: for which input sizes do some values of the
// data-dependent symbols meet a condition? The least such value is a bound of the symbol, or a point where a literal
// turns true, so it is enough to try those.
//
// Invariant: the result holds at every size at which such values exist. A literal that is not piecewise linear in a
// symbol is taken to be true, and then the result may hold at other sizes too.
// Example: for a count c in 0..n, `c >= 10 and c % 4 == 0` becomes `n >= 12`.
namespace shapeproof::core {

struct Elimination {
    /// On the input sizes alone.
    Cond condition;
    bool is_exact = true;
};

/// For a condition with no symbols but input sizes and data-dependent ones. `facts` simplify the result.
Elimination for_some_contents(Cond condition, Facts& facts);
/// The same for the given data-dependent symbols alone, which no other symbol's bounds may mention. True only if values
/// for them exist whatever the others are.
bool can_always_be_met(Cond condition, const Symbols& symbols, Facts& facts);

/// The data-dependent symbols of a condition, with those in their bounds, in order of creation.
Symbols data_symbols_in(Cond condition);

inline bool is_on_sizes_and_data(const ExpressionSummary& summary) {
    return !summary.has(SymbolKind::unknown) && !summary.has(SymbolKind::trip);
}

}  // namespace shapeproof::core

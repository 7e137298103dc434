#pragma once

#include "dim/identity.h"
#include "dim/syntax/print.h"

namespace shapeproof::core {

/// The operators and calls that the term's text has. The sign of a number is none.
int operator_count(const Term& term);

/// Finds a way to write a dim with few operators. It tries ways of taking the dim apart, such as factoring it or moving
/// a term into a minimum or a quotient, and writes the parts in turn. The canonical form tells when two parts are
/// equal.
///
/// Invariant: each way is an identity, so no proof is needed. Where none is shorter, the term is the printer's.
/// Example: `min(4 * x + 8, 4 * y)` is written `4 * min(x + 2, y)`.
class Speller {
public:
    explicit Speller(Printer::IsNonzero is_nonzero) : printer_(Printer::LongParts::repeated, std::move(is_nonzero)) {}

    /// A way to write a dim that the speller may not find, such as the one that a user gave.
    void suggest(Dim dim, TermPtr term) {
        known_.clear();
        suggestions_.emplace_back(dim, std::move(term));
    }
    TermPtr term(Dim dim);

private:
    class Shortest;

    TermPtr shortest(Dim dim);
    void offer_sum(Shortest& best, Int coefficient, const TermPtr& term, Dim rest);
    void offer_last_addend(Shortest& best, Dim dim);
    void offer_factors(Shortest& best, Dim dim);
    void offer_extreme(Shortest& best, const Atom& atom, Int coefficient, Dim rest);
    void offer_extreme_of(Shortest& best, bool least, Dim a, Dim b, Dim rest);
    void offer_choice(Shortest& best, const Atom& atom, Int coefficient, Dim rest);
    void offer_quotient(Shortest& best, const Atom& atom, Int coefficient, Dim rest);
    void offer_remainder(Shortest& best, const Atom& atom, Int coefficient, Dim rest);
    void offer_division(Shortest& best, Dim dividend, Int divisor, Dim rest);
    void offer_atom(Shortest& best, const Atom& atom);

    Printer printer_;
    std::vector<std::pair<Dim, TermPtr>> suggestions_;
    DimMap<TermPtr> known_;
    int fuel_ = 0;
    int depth_ = 0;
};

}  // namespace shapeproof::core

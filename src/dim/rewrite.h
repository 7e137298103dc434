#pragma once

#include <unordered_map>

#include "dim/symbols.h"

namespace shapeproof::core {

/// A minimum or maximum that is exact at the ends of int64 too.
Dim extreme_of(Atom::Kind kind, Dim a, Dim b);

/// Builds the atom of that kind from new operands.
Dim rebuilt(Atom::Kind kind, Dim a, Dim b, Cond condition);
/// The literal on a new dim.
Cond rebuilt(const Formula& literal, Dim dim);

/// Rebuilds expressions from the leaves up, each shared node once. Subclasses change some of the nodes.
class Rewriter {
public:
    virtual ~Rewriter() = default;
    Dim operator()(Dim dim);
    Cond operator()(Cond condition);

protected:
    /// The default rewrites the operands, and leaves a symbol as it is.
    virtual Dim of_atom(const Atom& atom);
    virtual Dim of_addend(const Addend& addend);

private:
    std::unordered_map<const Atom*, Dim> atoms_;
    std::unordered_map<const Formula*, Cond> formulas_;
};

/// Replaces symbols.
class Substitution : public Rewriter {
public:
    void set(const Atom& symbol, Dim replacement) { replacements_[&symbol] = replacement; }

private:
    Dim of_atom(const Atom& atom) override;

    std::unordered_map<const Atom*, Dim> replacements_;
};

}  // namespace shapeproof::core

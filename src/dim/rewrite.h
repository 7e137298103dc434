#pragma once

#include <unordered_map>
#include <vector>

#include "dim/logic.h"

namespace shapeproof::core {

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

using Symbols = std::vector<const Atom*>;

/// In order of creation. `with_bounds` adds the symbols that the bounds of those mention, and so on.
Symbols symbols_in(const Conds& conditions, bool with_bounds = false, const Shape& dims = {});
Symbols symbols_in(Dim dim);
bool mentions(Dim dim, const Atom& symbol);
bool mentions(Cond condition, const Atom& symbol);

}  // namespace shapeproof::core

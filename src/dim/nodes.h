#pragma once

#include <span>
#include <string_view>

#include "dim/dim.h"

// The interned nodes behind dims and conditions: atoms multiply to monomials, which sum to polynomials.
// A node's id is greater than that of every node of its kind inside it.
namespace shapeproof::core {

class Context;
struct Atom;

enum class SymbolKind : std::uint8_t {
    input,
    data,     // depends on tensor contents
    unknown,  // determined by sizes, but not worked out
    trip,     // a loop's counter
};

/// What a node has inside it.
struct ExpressionSummary {
    /// The only symbol, or null where there are several.
    const Atom* sole_symbol = nullptr;
    std::uint16_t depth = 0;
    /// The cases that its minima, maxima and conditionals make, saturating.
    std::uint8_t pieces = 1;
    std::uint8_t symbol_kinds = 0;
    /// Whether an atom of the kind `held` is inside. Only then can a node be without symbols.
    bool has_held = false;

    [[nodiscard]] bool has(SymbolKind kind) const { return ((symbol_kinds >> static_cast<unsigned>(kind)) & 1U) != 0; }
    [[nodiscard]] bool inputs_only() const { return symbol_kinds <= 1; }
};

struct Atom {
    enum class Kind : std::uint8_t {
        symbol,     // `a` and `b` are its bounds
        quotient,   // a // b; a constant b is at least 2
        remainder,  // a % b for a symbolic b; by a constant it is written with a quotient
        held,       // a, kept whole because multiplying it out would overflow; see large.h
        min,
        max,
        select,  // a if condition else b
    };

    Kind kind = Kind::symbol;
    SymbolKind symbol_kind = SymbolKind::input;
    std::uint32_t id = 0;
    Dim a;
    Dim b;
    Cond condition;
    std::string_view name;
    /// A symbol's place in `Context::symbols`.
    std::uint32_t index = 0;
    Interval range;
    Congruence congruence;
    ExpressionSummary summary;
    Dim self;

    [[nodiscard]] bool is_symbol() const { return kind == Kind::symbol; }
    [[nodiscard]] bool is_piecewise() const { return kind >= Kind::min; }
    /// The divisor of a quotient by a constant, else 0.
    [[nodiscard]] Int constant_divisor() const { return kind == Kind::quotient && b.is_constant() ? b.offset() : 0; }
};

/// In order of creation.
inline bool by_id(const Atom* a, const Atom* b) { return a->id < b->id; }

struct Monomial {
    std::uint32_t id = 0;
    /// Sorted by id; a power repeats its atom.
    std::span<const Atom* const> atoms;

    [[nodiscard]] const Atom* linear() const { return atoms.size() == 1 ? atoms[0] : nullptr; }
};

struct Addend {
    Int coefficient = 0;
    const Monomial* monomial = nullptr;
    friend bool operator==(const Addend&, const Addend&) = default;
};

/// A sum with no constant term; a `Dim` adds that.
struct Poly {
    Context* context = nullptr;
    std::uint32_t id = 0;
    bool linear = true;
    std::size_t hash = 0;
    /// Sorted by monomial id.
    std::span<const Addend> addends;
    Congruence congruence;
    ExpressionSummary summary;
    /// This is `content * primitive`, whose coefficients share no factor and whose first one is positive.
    Int content = 1;
    const Poly* primitive = nullptr;

    mutable bool has_range = false;
    mutable Interval range;

    /// The atom, where this is exactly one.
    [[nodiscard]] const Atom* atom() const {
        return addends.size() == 1 && addends[0].coefficient == 1 ? addends[0].monomial->linear() : nullptr;
    }
};

/// Negation is pushed down to the literals, which bound a primitive polynomial.
struct Formula {
    enum class Kind : std::uint8_t { within, outside, all, any };

    Kind kind = Kind::within;
    std::uint32_t id = 0;
    Context* context = nullptr;
    const Poly* poly = nullptr;
    /// Lacks an end that the polynomial's range implies. An `outside` has both ends.
    Interval interval;
    /// Sorted by id.
    std::span<const Formula* const> operands;
    ExpressionSummary summary;
    mutable const Formula* negation = nullptr;

    [[nodiscard]] bool is_literal() const { return poly != nullptr; }
    [[nodiscard]] Dim dim() const { return {poly, 0}; }
};

inline const Atom* atom_of(Dim dim) {
    return dim.poly() != nullptr && dim.offset() == 0 ? dim.poly()->atom() : nullptr;
}
inline ExpressionSummary summary_of(Dim dim) { return dim.is_constant() ? ExpressionSummary{} : dim.poly()->summary; }
inline ExpressionSummary summary_of(Cond cond) {
    return cond.formula() == nullptr ? ExpressionSummary{} : cond.formula()->summary;
}

}  // namespace shapeproof::core

#pragma once

#include <concepts>
#include <cstddef>
#include <optional>

#include "dim/interval.h"
#include "dim/list.h"

// Symbolic integer arithmetic in a canonical form: polynomials whose atoms are symbols, quotients, remainders, minima,
// maxima and conditionals. Every operator rewrites its result into that form.
//
// Invariant: a result equals the operation's value wherever the symbols are in their ranges, so identical handles are
// equal dims. Equal dims may still have different handles.
// Example: `x + (7 - x % 7) % 7` is built as `7 * ((x + 6) // 7)`.
namespace shapeproof::core {

struct Poly;
struct Formula;

/// An integer expression in canonical form: an interned polynomial plus a constant. Arithmetic is exact;
/// a coefficient that leaves int64 throws `Undecided`.
class [[nodiscard]] Dim {
public:
    constexpr Dim() = default;
    template <std::integral Integer>
        requires(!std::same_as<Integer, bool>)
    constexpr Dim(Integer value) : offset_(static_cast<Int>(value)) {}  // NOLINT(google-explicit-constructor)
    constexpr Dim(const Poly* poly, Int offset) : poly_(poly), offset_(offset) {}

    [[nodiscard]] bool is_constant() const { return poly_ == nullptr; }
    [[nodiscard]] std::optional<Int> constant() const { return poly_ ? std::nullopt : std::optional(offset_); }
    /// Identical handles. True means equal; false means nothing.
    [[nodiscard]] bool is(Dim other) const { return poly_ == other.poly_ && offset_ == other.offset_; }
    /// Bounds that follow from the symbols' declared ranges alone.
    [[nodiscard]] Interval range() const;
    [[nodiscard]] std::size_t hash() const;

    [[nodiscard]] const Poly* poly() const { return poly_; }
    [[nodiscard]] Int offset() const { return offset_; }

private:
    const Poly* poly_ = nullptr;
    Int offset_ = 0;
};

/// A condition on dims. It has no conversion to bool: "not proved" is not "false".
class [[nodiscard]] Cond {
public:
    constexpr Cond() = default;
    template <std::same_as<bool> Bool>
    constexpr Cond(Bool value) : value_(value) {}  // NOLINT(google-explicit-constructor)
    explicit constexpr Cond(const Formula* formula) : formula_(formula) {}

    [[nodiscard]] bool is_true() const { return formula_ == nullptr && value_; }
    [[nodiscard]] bool is_false() const { return formula_ == nullptr && !value_; }
    [[nodiscard]] bool is(Cond other) const { return formula_ == other.formula_ && value_ == other.value_; }
    [[nodiscard]] const Formula* formula() const { return formula_; }

private:
    const Formula* formula_ = nullptr;
    bool value_ = true;
};

using Shape = List<Dim>;

/// The constants that stand for "no bound", as in a slice.
inline bool is_end(Dim dim) { return dim.is(int_max) || dim.is(int_min); }

Dim operator+(Dim a, Dim b);
Dim operator-(Dim a, Dim b);
Dim operator-(Dim a);
Dim operator*(Dim a, Dim b);
inline void operator+=(Dim& a, Dim b) { a = a + b; }
inline void operator-=(Dim& a, Dim b) { a = a - b; }
inline void operator*=(Dim& a, Dim b) { a = a * b; }

// Division is total: a quotient by 0 is 0 and the remainder is the dividend. Rules require a nonzero divisor.
Dim floor_div(Dim a, Dim b);
Dim floor_mod(Dim a, Dim b);
Dim ceil_div(Dim a, Dim b);
Dim trunc_div(Dim a, Dim b);
Dim trunc_mod(Dim a, Dim b);
/// The quotient where `divides(b, a)` holds, and anything elsewhere. It cancels factors that may be 0.
Dim exact_div(Dim a, Dim b);
/// `divisor` is nonzero and divides `dividend`.
Cond divides(Dim divisor, Dim dividend);

Dim min(Dim a, Dim b);
Dim max(Dim a, Dim b);
Dim abs(Dim a);
/// `min(max(value, lo), hi)`.
Dim clamp(Dim value, Dim lo, Dim hi);
Dim select(Cond condition, Dim then, Dim otherwise);

Dim product(const Shape& dims);
Dim sum(const Shape& dims);
/// `product(a) == product(b)`, with shared factors cancelled before they are multiplied out.
Cond same_product(const Shape& a, const Shape& b);
/// Equal ranks and equal dims.
Cond same_dims(const Shape& a, const Shape& b);

Cond operator==(Dim a, Dim b);
Cond operator!=(Dim a, Dim b);
Cond operator<(Dim a, Dim b);
Cond operator<=(Dim a, Dim b);
Cond operator>(Dim a, Dim b);
Cond operator>=(Dim a, Dim b);

// Both sides of && and || are always evaluated.
Cond operator&&(Cond a, Cond b);
Cond operator||(Cond a, Cond b);
Cond operator!(Cond a);
Cond implies(Cond premise, Cond conclusion);

/// The symbols that a dim mentions, each as a dim, in order of creation.
Shape symbols_of(Dim dim);
Dim substitute(Dim dim, Dim symbol, Dim replacement);
Cond substitute(Cond condition, Dim symbol, Dim replacement);
/// The values of a dim that mentions only `symbol`, at `first`, `first + 1`... Far quicker than substituting each.
Ints tabulate(Dim dim, Dim symbol, Int first, Int count);

}  // namespace shapeproof::core

#pragma once

#include <optional>
#include <unordered_map>

#include "solver/facts/facts.h"

namespace shapeproof::core::planning {

/// Interval arithmetic whose ends are dims. It bounds a size that depends on contents by the input sizes alone.
///
/// Invariant: a bound holds wherever the conditions do.
/// Example: for a count c in 0..n, `min(2 * c, 300)` is at most `min(2 * n, 300)`.
class UpperBounds {
public:
    explicit UpperBounds(const Conds& conditions);

    /// Nothing where only the width of its type limits it.
    std::optional<Dim> of(Dim dim) { return ends_of(dim).hi; }

private:
    struct Ends {
        std::optional<Dim> lo;
        std::optional<Dim> hi;
    };

    Ends ends_of(Dim dim);
    Ends ends_of(const Monomial& monomial);
    Ends ends_of(const Atom& atom);
    Ends by_operands(const Atom& atom);
    void note_limits(const Formula& literal);
    Ends numeric_ends(Dim dim);
    bool is_nonnegative(const std::optional<Dim>& dim) { return dim && facts_.range(*dim).lo >= 0; }

    Facts facts_{Facts::Use::intermediate};
    /// What the conditions say outright, such as that TopK's k is at most the size of its axis.
    std::unordered_map<const Atom*, Dim> limits_;
    std::unordered_map<const Atom*, Ends> known_;
};

}  // namespace shapeproof::core::planning

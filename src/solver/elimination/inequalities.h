#pragma once

#include <functional>
#include <optional>

#include "solver/elimination/sparse.h"

// Linear inequalities over the integers, in which each product counts as a variable of its own. They are solved as in
// Pugh's Omega test: equalities by substitution, and the rest by Fourier-Motzkin elimination with rounded bounds.
//
// Invariant: each row follows from the inequalities that were added, and a conflict from those that its reasons name.
// Example: eliminating q from `1 <= x - 2 q` and `x - 2 q <= 0` is a conflict, and so is `2 x - 2 y == 1` alone.

namespace shapeproof::core::elimination {

/// A bit for each choice of the search that something relies on.
using Reasons = std::uint64_t;

struct Bound {
    Wide value;
    Reasons reasons;
};

/// That a polynomial is not negative.
struct Inequality {
    Polynomial polynomial;
    Reasons reasons;
};

/// Bounds on a form: a sum without a constant, whose coefficients share no factor and whose last one is positive.
struct Row {
    Polynomial form;
    std::optional<Bound> lo;
    std::optional<Bound> hi;

    [[nodiscard]] bool is_equality() const { return lo && hi && lo->value == hi->value; }
    /// Appends one inequality for each bound.
    void append_to(std::vector<Inequality>& inequalities) const;
};

/// Counts the work of a search, and throws `Undecided` when that is used up.
class Fuel {
public:
    explicit Fuel(Int amount) : left_(amount) {}
    void spend(std::size_t amount) {
        left_ -= static_cast<Int>(amount);
        if (left_ < 0) throw_undecided(Limit::solver_resources);
    }

private:
    Int left_;
};

/// Values for products, which need not agree with those of their factors.
class Assignment {
public:
    /// A variable that has none is 0, and a product that has none is that of its factors.
    [[nodiscard]] Wide value(Product product) const;
    [[nodiscard]] Wide value(const Polynomial& polynomial) const;
    [[nodiscard]] Wide of_factors(Product product) const;
    [[nodiscard]] bool has(Product product) const;
    void set(Product product, Wide value);
    /// Those whose value is not that of their factors.
    [[nodiscard]] std::vector<Product> wrong_products() const;

private:
    std::vector<Summand> values_;
};

class Inequalities {
public:
    void add(Inequality inequality);
    /// Removes the rows with such a form, and returns what they said.
    std::vector<Inequality> take_if(const std::function<bool(const Polynomial&)>& test);

    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    [[nodiscard]] std::optional<Reasons> conflict() const { return conflict_; }
    /// From the row of its own form, or from those of its products.
    [[nodiscard]] std::optional<Bound> lower_bound(const Polynomial& polynomial) const;

private:
    [[nodiscard]] std::optional<Bound> bound_of(const Polynomial& form, Wide factor) const;

    std::vector<Row> rows_;
    std::optional<Reasons> conflict_;
};

struct Elimination {
    std::optional<Reasons> conflict;
    /// Without a conflict: values near 0. They meet every row, unless some bounds left room only for a fraction.
    Assignment assignment;
};

Elimination eliminate(Inequalities inequalities, Fuel& fuel);

}  // namespace shapeproof::core::elimination

#pragma once

#include <vector>

#include "dim/arithmetic.h"

// Polynomials over a few numbered variables, with 128-bit coefficients. Unlike dims they are not interned, so a search
// can make thousands and keep none. Every operation throws `Undecided` where a number or a degree doesn't fit.

namespace shapeproof::core::elimination {

/// From 1 on.
using Variable = std::uint8_t;

/// Up to eight variables, one in each byte, with the greatest in the highest byte that is used. Comparing two as
/// numbers therefore orders them by degree first. A variable is its own product, and 0 is the empty one.
using Product = std::uint64_t;

inline bool is_linear(Product product) { return product <= UINT8_MAX; }
std::vector<Variable> factors_of(Product product);
Product times(Product a, Product b);
bool has_variable(Product product, Variable variable);

Wide wide_sum(Wide a, Wide b);
Wide wide_product(Wide a, Wide b);

struct Summand {
    Product product;
    Wide coefficient;
    friend bool operator==(const Summand&, const Summand&) = default;
};

struct Polynomial {
    /// In ascending order of their products, of which none is empty.
    std::vector<Summand> summands;
    Wide constant = 0;

    Polynomial() = default;
    Polynomial(Wide value) : constant(value) {}  // NOLINT(google-explicit-constructor)
    static Polynomial of(Product product, Wide coefficient = 1);

    [[nodiscard]] bool is_constant() const { return summands.empty(); }
    [[nodiscard]] Wide coefficient_of(Product product) const;
    [[nodiscard]] bool mentions(Variable variable) const;
    friend bool operator==(const Polynomial&, const Polynomial&) = default;
};

/// `p * a + q * b`.
Polynomial combination(Wide p, const Polynomial& a, Wide q, const Polynomial& b);
inline Polynomial operator+(const Polynomial& a, const Polynomial& b) { return combination(1, a, 1, b); }
inline Polynomial operator-(const Polynomial& a, const Polynomial& b) { return combination(1, a, -1, b); }
inline Polynomial operator-(const Polynomial& a) { return combination(-1, a, 0, 0); }
Polynomial operator*(const Polynomial& a, const Polynomial& b);

/// With `value` in place of the variable, within products too.
Polynomial substituted(const Polynomial& polynomial, Variable variable, const Polynomial& value);

/// The multiple of a divisor that is not constant which long division takes out of the dividend.
Polynomial whole_quotient(Polynomial dividend, const Polynomial& divisor);

}  // namespace shapeproof::core::elimination

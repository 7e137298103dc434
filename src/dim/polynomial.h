#pragma once

#include <utility>
#include <vector>

#include "dim/nodes.h"

namespace shapeproof::core {

/// Collects terms in any order and interns only their sum.
class Sum {
public:
    void add(Dim dim, Int factor = 1);
    void add(Int coefficient, const Monomial* monomial);
    Dim total();

private:
    std::vector<Addend> addends_;
    Wide constant_ = 0;
};

Dim dim_of(const Addend& addend);

/// `dividend == quotient * divisor + remainder`, where the divisor's leading term divides no term of the remainder.
struct Division {
    Dim quotient;
    Dim remainder;
};
Division divide(Dim dividend, Dim divisor);
/// `dim == quotient * atom + remainder`, where no term of the remainder has the atom as a factor.
Division split_by(Dim dim, const Atom& atom);

/// `constant * product(factors)`, with primitive factors. Finds those that are linear in some atom.
struct Factors {
    Int constant = 1;
    Shape factors;
};
Factors factorise(Dim dim);
/// Removes the dims that both lists have, and returns them.
Shape cancel_common(Shape& a, Shape& b);

/// A fraction without the factors that its two sides share. They may be 0.
struct Reduced {
    Dim numerator;
    Dim denominator;
};
Reduced reduce_fraction(Dim numerator, Dim denominator);

}  // namespace shapeproof::core

#pragma once

#include <memory>

#include "solver/elimination/sparse.h"
#include "solver/facts/facts.h"

namespace shapeproof::core::elimination {

struct Test;
using TestPtr = std::shared_ptr<const Test>;

/// A condition on polynomials, without negation.
struct Test {
    enum class Kind : std::uint8_t { not_negative, zero, all, any };
    Kind kind;
    Polynomial polynomial;
    std::vector<TestPtr> operands;
};

TestPtr not_negative(Polynomial polynomial);
TestPtr is_zero(Polynomial polynomial);
TestPtr all(std::vector<TestPtr> operands);
TestPtr any(std::vector<TestPtr> operands);

/// `variable` is a quotient by `divisor`, which is not constant.
struct Quotient {
    Variable variable;
    Polynomial divisor;
};

/// Conditions in which each quotient, minimum, maximum and conditional is a variable, with the tests that define it.
struct Problem {
    struct Part {
        TestPtr test;
        /// 0 where it is one of the conditions.
        Variable defines = 0;
    };
    /// Each definition comes before its uses.
    std::vector<Part> parts;
    /// Bounds that are seldom needed, such as the ends of int32. Each would multiply the rows of an elimination.
    std::vector<Polynomial> far_bounds;
    std::vector<Quotient> quotients;
    std::vector<std::pair<const Atom*, Polynomial>> symbols;
};

/// The facts must follow from the conditions. Throws `Undecided` for too many variables.
Problem translate(const Conds& conditions, Facts& facts);

}  // namespace shapeproof::core::elimination

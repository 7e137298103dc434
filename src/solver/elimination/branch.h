#pragma once

#include "solver/elimination/inequalities.h"
#include "solver/elimination/problem.h"

namespace shapeproof::core::elimination {

/// A disjunction of which no option is chosen yet.
struct Choice {
    TestPtr options;
    Reasons reasons = 0;
    Variable defines = 0;
};

/// What holds in one branch of the search. A variable that an equality gives is replaced everywhere, within products
/// too, so that `n == t * q` makes `n * d` a multiple of `t`.
class Branch {
public:
    explicit Branch(Fuel& fuel) : fuel_(&fuel) {}

    void assume(const TestPtr& test, Reasons reasons, Variable defines = 0);
    void assume(const Inequality& inequality) { inequalities_.add(reduced(inequality)); }
    /// Solves equalities, and takes the option of each choice that has only one left.
    void propagate();
    Choice take_choice(std::size_t index);

    [[nodiscard]] const Inequalities& inequalities() const { return inequalities_; }
    /// Oldest first.
    [[nodiscard]] const std::vector<Choice>& choices() const { return choices_; }
    /// Without the variables that are replaced, and with the reasons for that added.
    [[nodiscard]] Inequality reduced(Inequality inequality) const;
    [[nodiscard]] Polynomial reduced(const Polynomial& polynomial) const { return reduced({polynomial, 0}).polynomial; }
    [[nodiscard]] bool holds(const Test& test, const Assignment& at) const;

private:
    struct Replacement {
        Variable variable;
        Polynomial value;
        Reasons reasons;
    };

    bool solve_equality();
    bool settle_choice();
    /// The reasons, if bounds alone show that it is false.
    [[nodiscard]] std::optional<Reasons> excluded(const Test& test) const;

    Fuel* fuel_;
    Inequalities inequalities_;
    std::vector<Replacement> replacements_;
    std::vector<Choice> choices_;
};

}  // namespace shapeproof::core::elimination

#pragma once

#include "solver/solver.h"

namespace shapeproof::core {

/// Conditions on input symbols that come and go at one end. It answers questions from the few conditions around the
/// symbols at hand where it can, so that the cost of a question doesn't grow with the conditions that it has.
///
/// Invariant: a point is kept that meets the first `met_` conditions.
/// Example: after `x >= 8`, pushing `y > x` moves only y, and proving `y > 0` looks only at these two.
class ConditionStack {
public:
    void push(Cond condition);
    void truncate(std::size_t size);
    /// Without those that are simply true.
    [[nodiscard]] Conds conditions() const;

    /// Whether the first `count` conditions can hold together.
    Status status_of_first(std::size_t count, Solver& solver);
    /// Solves a condition together with those that are linked to it. It looks for a conflict among the nearest ones
    /// first. With `wants_example`, a solution meets all the conditions, and differs little from the kept point.
    /// Without, it says nothing of the symbols that aren't linked.
    Solution solve_with(Cond extra, Solver& solver, Effort effort, bool wants_example);

private:
    /// The places of the conditions that mention a symbol, in ascending order.
    struct Uses {
        std::vector<std::size_t> alone;
        std::vector<std::size_t> with_others;
    };
    struct Neighbourhood {
        Conds conditions;
        bool is_complete = true;
    };

    [[nodiscard]] const Uses& uses_of(const Atom& symbol) const;
    [[nodiscard]] Neighbourhood around(Symbols symbols, std::size_t most, std::size_t end) const;
    [[nodiscard]] Conds with_others_fixed(const Symbols& moved, std::size_t end) const;
    [[nodiscard]] bool is_example(const Point& point, Cond extra) const;
    Solution example_by_moving(const Symbols& moved, Cond extra, Solver& solver) const;
    Status solve_around(const Symbols& symbols, std::size_t end, Solver& solver);

    struct Entry {
        Cond condition;
        Symbols symbols;
    };
    /// It follows from the first `count` conditions. In a chain such as a <= b <= c..., the last proof is most of the
    /// next.
    struct Lemma {
        Cond condition;
        std::size_t count;
    };
    std::vector<Entry> entries_;
    /// The newest few.
    std::vector<Lemma> lemmas_;
    /// By symbol.
    std::vector<Uses> uses_;
    Evaluator point_;
    std::size_t met_ = 0;
};

}  // namespace shapeproof::core

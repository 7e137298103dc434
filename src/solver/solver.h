#pragma once

#include <functional>
#include <map>

#include "solver/bisection.h"
#include "solver/facts/facts.h"
#include "solver/groups.h"
#include "solver/z3/backend.h"

namespace shapeproof::core {

struct Solution {
    Status status = Status::unknown;
    /// Checked by evaluation, whoever found it.
    Point point;
    /// Why it is unknown.
    Limit limit = Limit::solver_resources;

    [[nodiscard]] bool found() const { return status == Status::satisfiable; }
    [[nodiscard]] bool impossible() const { return status == Status::unsatisfiable; }
};

/// A solution with the least value of an objective that was found.
struct Minimum {
    Solution solution;
    Bracket objective;
};

/// Decides satisfiability: bounds propagation, case splitting with elimination and a backtracking search first, and Z3
/// for what those leave open.
/// Conditions that share no symbol are solved apart, and each group's answer is remembered.
///
/// Invariant: every solution has been evaluated natively, and "unsatisfiable" never comes from a limit.
/// Example: for `h % 16 == 0 and h > 20`, `least` gives h = 32 without starting Z3.
class Solver {
public:
    explicit Solver(const Budget& budget, bool z3_alone = false) : budget_(budget), z3_alone_(z3_alone) {}

    Solution any(const Conds& conditions, Effort effort = Effort::full) { return solve(conditions, effort, false); }
    /// The least solution in the order of the symbols, unless the solver's limit cuts the search for it short.
    /// A signed symbol is as near to 0 as it can be on its side of 0.
    Solution least(const Conds& conditions) { return solve(conditions, Effort::full, true); }
    /// `any` for `given` and `extra`, with only the part of `given` that bears on `extra`. The caller knows the
    /// rest to be satisfiable, and `elsewhere` supplies its values.
    Solution any_with(const Conds& given, Cond extra, Effort effort = Effort::full, const Point& elsewhere = {});

    /// `any`, which moves the symbols of the conditions in `point` to a solution if there is one.
    Status move_to_meet(const Conds& conditions, Evaluator& point, Effort effort);
    /// `implied` may give further conditions that follow from a limit on the objective, and so speed the search up.
    Minimum minimise(const Conds& conditions, Dim objective, Effort effort = Effort::full,
                     const std::function<Conds(Wide limit)>& implied = {});
    /// For conditions that only Z3 shows impossible: the places of its unsat core. Nothing for any others.
    std::optional<Subset> hard_core(const Conds& conditions);

    [[nodiscard]] const Budget& budget() const { return budget_; }
    /// How many questions went to Z3.
    [[nodiscard]] std::size_t z3_calls() const { return z3_calls_; }
    /// What the native search has spent on propagation, in the steps of `Facts::work`.
    [[nodiscard]] std::size_t work() const { return facts_.work(); }

private:
    struct GroupSolution {
        Status status = Status::unknown;
        Ints values;
        bool is_least = false;
        Effort effort = Effort::quick;
        Limit limit = Limit::solver_resources;
    };

    Solution solve(const Conds& conditions, Effort effort, bool want_least);
    const GroupSolution& solve_group(const Group& group, Effort effort, bool want_least);
    /// `cases` is the effort for splitting into cases, if that is to be tried.
    GroupSolution search(const Group& group, Int steps, std::optional<Effort> cases);
    Status search_from(const Group& group, std::size_t next, Int& steps);
    bool meets_by_last_symbol(const Group& group);
    bool meets_by_chance(const Group& group);
    Status search_along(const Group& group, std::size_t next, Int direction, Int& steps);
    GroupSolution ask_z3(const Group& group, Effort effort);
    void lower_by_bisection(const Group& group, GroupSolution& solution);
    std::optional<bool> satisfied(const Group& group);

    const Budget& budget_;
    bool z3_alone_;
    Facts facts_{Facts::Use::intermediate};
    Evaluator evaluator_;
    Z3Backend z3_;
    std::size_t z3_calls_ = 0;
    std::size_t quick_failures_ = 0;
    /// The `work` at which the search at hand stops.
    std::size_t work_limit_ = SIZE_MAX;
    /// The search at hand gave up on some values, so what it finds may not be the least.
    bool skipped_values_ = false;
    std::map<std::vector<std::uint32_t>, GroupSolution> solved_;
};

}  // namespace shapeproof::core

// Questions that the native search leaves to Z3.
#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

#include "shapeproof/shapeproof.h"
#include "solver/minimal_conflict.h"
#include "support/algebra.h"

namespace shapeproof::core {
namespace {

constexpr const char* cubes = "x * x * x + y * y * y == z * z * z";
const std::vector<Interval> positive(3, {1, INT32_MAX});

/// Three conditions that conflict at places 3, 20 and 41 among harmless ones. Their powers are too high for
/// elimination.
Conds hard_conflict(testing::Algebra& algebra) {
    Conds conditions;
    for (int i = 0; i < 45; ++i) {
        const std::string weight = std::to_string(i + 2);
        conditions.push_back(algebra.cond("x + " + weight + " * y + z != " + std::to_string(1000 + (7 * i))));
    }
    conditions[3] = algebra.cond("3 * x**9 > 2 * y**9 + z**9");
    conditions[20] = algebra.cond("3 * y**9 > 2 * z**9 + x**9");
    conditions[41] = algebra.cond("3 * z**9 > 2 * x**9 + y**9");
    return conditions;
}

Analysis of_three_symbols(const Options& options = {}) {
    Analysis analysis({}, options);
    for (const char* name : {"x", "y", "z"}) static_cast<void>(analysis.add_symbol({name}));
    return analysis;
}

}  // namespace

TEST_CASE("a hard conflict is minimised from Z3's unsat core") {
    testing::Algebra algebra(positive);
    const Conds conditions = hard_conflict(algebra);
    const Subset culprits{3, 20, 41};
    const Budget budget;

    const Subset core = Solver(budget).hard_core(conditions).value_or(Subset());
    CHECK(std::ranges::includes(core, culprits));
    CHECK(core.size() < 10);

    Solver solver(budget);
    CHECK(minimal_conflict(conditions, solver) == culprits);

    // Without the core, the same search asks Z3 more often.
    Solver plain(budget);
    Subset all(conditions.size());
    std::iota(all.begin(), all.end(), 0);
    CHECK(minimal_subset(all, [&](const Subset& some) {
              Conds chosen;
              for (const std::size_t place : some) chosen.push_back(conditions[place]);
              return plain.any(chosen).impossible();
          }) == culprits);
    CHECK(solver.z3_calls() >= 1);
    CHECK(2 * solver.z3_calls() <= plain.z3_calls());
}

TEST_CASE("there is no hard core where the native search decides, or where nothing conflicts") {
    testing::Algebra algebra(positive);
    const Budget budget;
    Solver solver(budget);
    CHECK_FALSE(solver.hard_core({algebra.cond("x >= 4"), algebra.cond("y == 2"), algebra.cond("x <= 3")}));
    CHECK(solver.z3_calls() == 0);
    Solver z3_alone(budget, true);
    CHECK_FALSE(z3_alone.hard_core({algebra.cond("1009 * x == 1013 * y + 7")}));
    CHECK(z3_alone.z3_calls() == 1);
}

TEST_CASE("the solver tells a resource limit, a time-out and a cancellation apart") {
    testing::Algebra algebra(positive);
    const auto limit_under = [&](const Budget& budget) {
        const Solution solution = Solver(budget).any({algebra.cond(cubes)}, Effort::quick);
        REQUIRE(solution.status == Status::unknown);
        return solution.limit;
    };
    CHECK(limit_under({}) == Limit::solver_resources);
    CHECK(limit_under({.deadline = Budget::Clock::now()}) == Limit::time);
    CHECK(limit_under({.query_deadline = Budget::Clock::now()}) == Limit::time);
    CHECK(limit_under({.cancelled = std::make_shared<std::atomic<bool>>(true)}) == Limit::cancelled);
}

TEST_CASE("an answer names the limit that cut it short, and not an earlier one") {
    const Condition claim = !Condition::parse(cubes);
    const auto limit_of = [&](Analysis& analysis) {
        const Answer answer = analysis.prove(claim);
        REQUIRE(answer.outcome == Outcome::unknown);
        return answer.limit;
    };
    for (const SolverChoice choice : {SolverChoice::automatic, SolverChoice::z3}) {
        Analysis analysis = of_three_symbols({.solver = choice});
        analysis.limit_queries({.seconds = 0.001});
        CHECK(limit_of(analysis) == Limit::time);
        analysis.limit_queries({.cancelled = std::make_shared<std::atomic<bool>>(true)});
        CHECK(limit_of(analysis) == Limit::cancelled);
        analysis.limit_queries({});
        CHECK(limit_of(analysis) == Limit::solver_resources);
    }
}

}  // namespace shapeproof::core

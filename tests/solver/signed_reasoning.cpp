// Facts, the solver and the audit with signed symbols, the ends of int64 and all operators.

#include <doctest/doctest.h>

#include <algorithm>

#include "dim/audit/audit_log.h"
#include "solver/audit.h"
#include "solver/solver.h"
#include "solver/summary/summary.h"
#include "support/algebra.h"

namespace shapeproof::core {
namespace {

/// Random conditions on signed symbols, and points to try them at: all near 0 or in a short range, and some far off.
struct SignedProblem {
    explicit SignedProblem(unsigned seed, AuditLog* audit_log = nullptr) : algebra(testing::signed_ranges(seed), seed) {
        algebra.context()->audit_log = audit_log;
        algebra.draws_extremes = seed % 5 > 1;
        for (Int count = algebra.between(1, 3); count > 0; --count) {
            const std::string condition = algebra.random_cond(static_cast<int>(algebra.between(1, 2)));
            text += condition + "; ";
            conditions.push_back(algebra.cond(condition));
        }
        points = algebra.grid(6);
        for (int i = 0; i < 40; ++i) points.push_back(algebra.random_point());
    }

    [[nodiscard]] bool has_known_solution() const {
        return std::ranges::any_of(points, [&](const Point& point) { return Evaluator(point).holds(conditions); });
    }

    testing::Algebra algebra;
    Conds conditions;
    std::string text;
    std::vector<Point> points;
};

/// Runs the test for each seed. A rare one overflows, and is undecided.
template <class Test>
void for_signed_seeds(unsigned usual, Test test) {
    const unsigned count = testing::seed_count(usual);
    unsigned undecided = 0;
    for (unsigned seed = 0; seed < count; ++seed) {
        try {
            test(seed);
        } catch (const Undecided&) {
            ++undecided;
        }
    }
    CHECK(undecided * 50 <= count);
}

TEST_CASE("facts about signed symbols never change a value where they hold") {
    unsigned compared = 0;
    for_signed_seeds(900, [&](unsigned seed) {
        SignedProblem problem(seed);
        const std::array texts{problem.algebra.random_dim(3), problem.algebra.random_cond(2)};
        INFO("seed ", seed, ": ", problem.text, texts[0], "; ", texts[1]);
        const Dim dim = problem.algebra.dim(texts[0]);
        const Cond claim = problem.algebra.cond(texts[1]);
        Facts facts;
        const bool consistent = facts.assume(problem.conditions);
        const Dim simple = facts.readable(dim);
        const Interval range = facts.range(dim);
        const Cond decided = facts.readable(claim);
        for (const Point& point : problem.points) {
            Evaluator at(point);
            if (!at.holds(problem.conditions)) continue;
            bool right = consistent && at.truth(decided) == at.truth(claim);
            if (const std::optional<Wide> value = at.value(dim)) {
                right = right && at.value(simple).value_or(*value) == *value &&
                        range.contains(static_cast<Int>(std::clamp<Wide>(*value, int_min, int_max)));
            }
            if (!right) FAIL("at ", point.front(), " ... ", point.back());
            ++compared;
        }
    });
    CHECK(compared > 30'000);
}

TEST_CASE("on signed symbols, the solver agrees with evaluation and with Z3") {
    unsigned solved = 0;
    unsigned refuted = 0;
    for_signed_seeds(240, [&](unsigned seed) {
        SignedProblem problem(seed);
        INFO("seed ", seed, ": ", problem.text);
        const Budget budget;
        Solver solver(budget);
        const Solution solution = solver.any(problem.conditions, Effort::quick);
        if (solution.impossible()) {
            ++refuted;
            REQUIRE_FALSE(problem.has_known_solution());
            REQUIRE_FALSE(Solver(budget, true).any(problem.conditions, Effort::quick).found());
        }
        if (!solution.found()) return;
        ++solved;
        Evaluator at(solution.point);
        REQUIRE(at.holds(problem.conditions));
        for (const Atom* symbol : problem.algebra.context()->symbols())
            REQUIRE(values_of(*symbol).contains(at.get(*symbol)));
        Conds summary;
        for (const SummaryClause& clause : summarise({}, problem.conditions, solution.point, solver))
            summary.push_back(clause.condition);
        REQUIRE(std::ranges::all_of(problem.points, [&](const Point& point) {
            return Evaluator(point).holds(summary) == Evaluator(point).holds(problem.conditions);
        }));
    });
    CHECK(solved > 100);
    CHECK(refuted > 40);
}

TEST_CASE("the audit confirms the native steps on signed symbols") {
    std::size_t proved = 0;
    for_signed_seeds(30, [&](unsigned seed) {
        AuditLog log;
        SignedProblem problem(seed, &log);
        INFO("seed ", seed, ": ", problem.text);
        const Budget budget;
        Solver(budget).any(problem.conditions, Effort::quick);
        problem.algebra.context()->audit_log = nullptr;
        const AuditReport report = audit(log.steps(), budget);
        for (const std::string& disagreement : report.disagreements) FAIL(disagreement);
        proved += report.proved;
    });
    CHECK(proved > 100);
}

}  // namespace
}  // namespace shapeproof::core

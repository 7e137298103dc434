#include <doctest/doctest.h>

#include <algorithm>
#include <array>

#include "dim/syntax/print.h"
#include "solver/facts/stretches.h"
#include "solver/minimal_conflict.h"
#include "solver/summary/summary.h"
#include "support/algebra.h"

namespace shapeproof::core {
namespace {

using testing::Algebra;

struct Problem {
    Conds conditions;
    std::string text;
};

Problem random_problem(Algebra& algebra) {
    Problem problem;
    for (Int count = algebra.between(1, 4); count > 0; --count) {
        const std::string text = algebra.random_cond(static_cast<int>(algebra.between(1, 3)));
        problem.conditions.push_back(algebra.cond(text));
        problem.text += text + "; ";
    }
    return problem;
}

std::vector<Interval> ranges_for(unsigned seed) {
    if (seed % 4 == 0) return {{1, INT32_MAX}};
    if (seed % 4 == 1) return {{1, INT32_MAX}, {0, INT32_MAX}};
    return seed % 4 == 2 ? std::vector<Interval>{{0, 8}, {1, 8}, {1, 8}} : std::vector<Interval>{{1, 20}, {0, 20}};
}

std::vector<Point> grid_for(const Algebra& algebra, unsigned seed) { return algebra.grid(seed % 4 == 0 ? 300 : 20); }

std::string summary_of(const std::vector<const char*>& requirements) {
    Algebra algebra;
    Conds conditions;
    for (const char* text : requirements) conditions.push_back(algebra.cond(text));
    const Budget budget;
    Solver solver(budget);
    std::string result;
    for (const SummaryClause& clause : summarise({}, conditions, solver.least(conditions).point, solver)) {
        result +=
            (result.empty() ? "" : "; ") + to_text(*(clause.term ? clause.term : Printer().term(clause.condition)));
    }
    return result;
}

}  // namespace

TEST_CASE("facts simplify dims") {
    const std::vector<std::array<const char*, 3>> rows{
        {"x % 16 == 0", "16 * (x // 16)", "x"},
        {"x % 16 == 0", "(x + 3) // 4", "x // 4"},
        {"x <= 128", "min(x, 512)", "x"},
        {"z == x + y", "z - y", "x"},
        {"(x // 16) * (y // 16) == 196", "(x // 16) * (y // 16) * z", "196 * z"},
        {"x == y or y == 1", "y if x == 1 else x", "x"},
    };
    for (const auto& row : rows) {
        Algebra algebra;
        Facts facts;
        REQUIRE(facts.assume(algebra.cond(row[0])));
        CHECK(Printer().text(facts.readable(algebra.dim(row[1]))) == std::string(row[2]));
    }
}

TEST_CASE("summaries are what a person would write") {
    CHECK(summary_of({"x == 2 * (x // 2)", "x // 2 == 2 * (x // 4)", "x >= 2"}) == "x % 4 == 0");
    CHECK(summary_of({"(x + 31) // 32 == 7"}) == "193 <= x <= 224");
    CHECK(summary_of({"x % 32 == 0", "x <= 4096"}) == "x <= 4096; x % 32 == 0");
    CHECK(summary_of({"3 * ((x + 3) // 4) < x"}) == "x >= 4; x not in (5, 6, 9)");
    CHECK(summary_of({"x + y <= 200", "x <= 300", "x + y <= 128"}) == "x + y <= 128");
}

TEST_CASE("facts never change a value where they hold, and are forgotten with their scope") {
    unsigned compared = 0;
    for (unsigned seed = 0; seed < testing::seed_count(1200); ++seed) {
        Algebra algebra(ranges_for(seed), seed);
        const Problem problem = random_problem(algebra);
        const std::array texts{algebra.random_dim(3), algebra.random_cond(2)};
        INFO("seed ", seed, ": ", problem.text, texts[0], "; ", texts[1]);
        const Dim dim = algebra.dim(texts[0]);
        const Cond claim = algebra.cond(texts[1]);
        Facts facts;
        const Facts::Mark start = facts.mark();
        const bool consistent = facts.assume(problem.conditions);
        const Dim simple = facts.simplify(dim);
        const Dim readable = facts.readable(dim);
        const Interval range = facts.range(dim);
        const Cond decided = facts.readable(claim);
        facts.restore(start);
        const Dim unconditional = facts.simplify(dim);
        for (const Point& point : grid_for(algebra, seed)) {
            Evaluator at(point);
            const std::optional<Wide> value = at.value(dim);
            bool right = at.value(unconditional) == value;
            if (at.holds(problem.conditions)) {
                right = right && consistent && at.value(simple) == value && at.value(readable) == value &&
                        range.contains(static_cast<Int>(value.value_or(0))) && at.truth(decided) == at.truth(claim);
                ++compared;
            }
            if (!right)
                FAIL("at ", point.front(), " ... ", point.back(), ": ", Printer().text(readable), "; ",
                     Printer().text(decided));
        }
    }
    CHECK(compared > 50'000);
}

TEST_CASE("a range that is kept across facts and scopes is the one that those facts give") {
    unsigned narrowed = 0;
    for (unsigned seed = 0; seed < testing::seed_count(100); ++seed) {
        Algebra algebra({{1, 100}, {1, 100}, {1, 100}}, seed);
        const Shape symbols{algebra.dim("x"), algebra.dim("y"), algebra.dim("z")};
        Shape nest = symbols;
        for (Int level = 0; level < 6; ++level) {
            const Dim other = symbols[algebra.between(0, 2)];
            nest.push_back(level % 2 == 0 ? max(nest[-1], other + level) : floor_div(nest[-1] + other, 2));
        }
        Facts facts;
        Conds assumed;
        std::vector<Facts::Mark> marks;
        for (int step = 0; step < 30; ++step) {
            marks.push_back(facts.mark());
            const Dim bounded = nest[algebra.between(0, nest.count() - 1)];
            assumed.push_back(step % 2 == 0 ? bounded <= algebra.between(50, 99) : bounded >= algebra.between(2, 20));
            REQUIRE(facts.assume(assumed.back()));
            if (algebra.between(0, 2) == 0) {
                static_cast<void>(facts.range(nest[-1]));
                const auto kept = static_cast<std::size_t>(algebra.between(0, std::ssize(assumed) - 1));
                facts.restore(marks[kept]);
                marks.resize(kept);
                assumed.resize(kept);
            }
            Facts fresh;
            REQUIRE(fresh.assume(assumed));
            for (const Dim dim : nest) {
                if (facts.range(dim) != fresh.range(dim)) FAIL("seed ", seed, ", step ", step);
                narrowed += facts.range(dim) != dim.range() ? 1 : 0;
            }
        }
    }
    CHECK(narrowed > 1000);
}

TEST_CASE("solving by stretches agrees with evaluation") {
    unsigned solved = 0;
    for (unsigned seed = 0; seed < testing::seed_count(1500); ++seed) {
        const Interval domain = std::array<Interval, 3>{{{1, INT32_MAX}, {-20, 30}, {0, 7}}}.at(seed % 3);
        Algebra algebra({domain}, seed);
        const std::string text = algebra.random_cond(static_cast<int>(algebra.between(1, 3)));
        const Cond condition = algebra.cond(text);
        const std::optional<PeriodicSet> set = solve_by_stretches(condition, domain, 1000);
        if (!set) continue;
        ++solved;
        for (Int step = 0; step <= std::min<Int>(200, domain.hi - domain.lo); ++step) {
            for (const Int value : {domain.lo + step, domain.hi - step}) {
                if (set->contains(value) != Evaluator(Point{value}).holds(condition)) FAIL(text, " at ", value);
            }
        }
    }
    CHECK(solved > 100);
}

TEST_CASE("many facts on one symbol decide just what evaluation does") {
    constexpr Int last_value = 400;
    unsigned decided = 0;
    for (unsigned seed = 0; seed < testing::seed_count(60); ++seed) {
        Algebra algebra({{1, seed % 2 == 0 ? INT32_MAX : 150}}, seed);
        const Dim x = algebra.dim("x");
        const auto draw = [&] {
            const Int start = algebra.between(1, 160);
            const Cond in_step = floor_mod(x, algebra.between(2, 4)) == algebra.between(0, 1);
            const Int form = algebra.between(0, 12);
            return form == 0 ? x < start + 40 || in_step
                             : (form < 6 ? x != start : x < start || x > start + 5 || in_step);
        };
        Facts facts;
        Conds assumed;
        for (int i = 0; i < 30; ++i) REQUIRE(facts.assume(assumed.emplace_back(draw())));
        for (int i = 0; i < 30; ++i) {
            const Cond claim = draw();
            const Cond simple = facts.simplify(claim);
            bool always = true;
            for (Int value = 1; value <= std::min(last_value, x.range().hi); ++value) {
                Evaluator at(Point{value});
                if (!at.holds(assumed)) continue;
                always = always && at.holds(claim);
                if (at.holds(simple) != at.holds(claim)) FAIL("seed ", seed, ", x = ", value);
            }
            CHECK(simple.is_true() == always);
            decided += always ? 1 : 0;
        }
    }
    CHECK(decided > 100);
}

TEST_CASE("the solver finds the least solution, and a summary has the same solutions") {
    unsigned solved = 0;
    for (unsigned seed = 0; seed < testing::seed_count(400); ++seed) {
        Algebra algebra(ranges_for(seed), seed);
        const Problem problem = random_problem(algebra);
        INFO("seed ", seed, ": ", problem.text);
        const Budget budget;
        Solver solver(budget);
        const Solution least = solver.least(problem.conditions);
        const std::vector<Point> grid = grid_for(algebra, seed);
        const auto first = std::find_if(grid.begin(), grid.end(),
                                        [&](const Point& point) { return Evaluator(point).holds(problem.conditions); });
        if (first != grid.end()) REQUIRE(!least.impossible());
        if (!least.found()) continue;
        ++solved;
        REQUIRE(Evaluator(least.point).holds(problem.conditions));
        if (first != grid.end()) REQUIRE(least.point <= *first);

        Conds summary;
        for (const SummaryClause& clause : summarise({}, problem.conditions, least.point, solver))
            summary.push_back(clause.condition);
        std::vector<Point> points = grid;
        for (int i = 0; i < 50; ++i) points.push_back(algebra.random_point());
        REQUIRE(std::all_of(points.begin(), points.end(), [&](const Point& point) {
            Evaluator at(point);
            const std::optional<bool> truth = at.truth(all_of(problem.conditions));
            return !truth || at.truth(all_of(summary)).value_or(*truth) == *truth;
        }));
    }
    CHECK(solved > 100);
}

TEST_CASE("Z3 agrees with evaluation on what the native search decides") {
    unsigned decided = 0;
    for (unsigned seed = 0; seed < testing::seed_count(150); ++seed) {
        Algebra algebra({{0, 6}, {1, 6}, {-3, 3}}, seed);
        const Problem problem = random_problem(algebra);
        INFO("seed ", seed, ": ", problem.text);
        const std::vector<Point> grid = algebra.grid(6);
        const bool solvable = std::any_of(
            grid.begin(), grid.end(), [&](const Point& point) { return Evaluator(point).holds(problem.conditions); });
        const Budget budget;
        const Status by_z3 =
            Z3Backend().solve(problem.conditions, symbols_in(problem.conditions), Effort::quick, budget).status;
        REQUIRE(Solver(budget).any(problem.conditions).found() == solvable);
        if (by_z3 == Status::unknown) continue;
        REQUIRE((by_z3 == Status::satisfiable) == solvable);
        ++decided;
    }
    CHECK(decided > 120);
}

TEST_CASE("a long chain of roundings stays flat and exact") {
    Algebra algebra({{1, INT32_MAX}}, 1);
    Facts facts;
    Dim size = algebra.dim("x");
    Ints expected{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14};
    for (int i = 0; i < 3000; ++i) {
        const Int step = algebra.between(2, 4);
        size = facts.simplify(ceil_div(size, step) * step + 1);
        for (Int& value : expected) value = ((value + step - 1) / step * step) + 1;
    }
    CHECK(tabulate(size, algebra.dim("x"), 1, expected.count()) == expected);
}

TEST_CASE("a conflict keeps a long chain whole, and drops what is beside it") {
    Context context;
    Shape sizes;
    for (int i = 0; i < 300; ++i)
        sizes.push_back(context.add_symbol("s" + std::to_string(i), SymbolKind::input, 1, INT32_MAX).self);
    Conds conditions{sizes[7] <= 1000, sizes[0] == 3};
    for (Int i = 1; i < sizes.count(); ++i) conditions.push_back(sizes[i] == sizes[i - 1] + 1);
    conditions.push_back(sizes[-1] == 4000);
    const Budget budget;
    Solver solver(budget);
    const Subset conflict = minimal_conflict(conditions, solver);
    Conds kept;
    for (const std::size_t i : conflict) kept.push_back(conditions[i]);
    CHECK(solver.any(kept).impossible());
    // Either bound on the start of the chain will do, and then the links before it can go.
    CHECK((conflict.size() == 301 || conflict.size() == 294));
}

TEST_CASE("a minimal subset loses its property with any member") {
    const Subset needed{2, 5, 11};
    const auto suffices = [&](const Subset& some) {
        return std::includes(some.begin(), some.end(), needed.begin(), needed.end());
    };
    CHECK(minimal_subset({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, suffices) == needed);
    CHECK(minimal_subset({1, 2}, [](const Subset&) { return true; }).empty());
}

}  // namespace shapeproof::core

#include <doctest/doctest.h>

#include <algorithm>
#include <array>

#include "dim/syntax/print.h"
#include "support/algebra.h"

namespace shapeproof::core {
namespace {

using testing::Algebra;

std::vector<Interval> ranges_for(unsigned seed) {
    if (seed % 3 == 0) return {{1, INT32_MAX}, {1, INT32_MAX}, {0, INT32_MAX}};
    return seed % 3 == 1 ? std::vector<Interval>{{0, 12}, {1, 9}, {-6, 6}} : std::vector<Interval>{{1, INT32_MAX}};
}

}  // namespace

TEST_CASE("equal dims get one form") {
    const std::vector<std::pair<const char*, const char*>> rows{
        {"x + (7 - x % 7) % 7", "7 * ((x + 6) // 7)"},
        {"(((x + 1) // 2 + 1) // 2 + 1) // 2", "(x + 7) // 8"},
        {"(x - 3) // 2 + 1", "(x - 1) // 2"},
        {"(6 * x + 4) // 2", "3 * x + 2"},
        {"(x * y * 12) // (x * 4)", "3 * y"},
        {"((x + 1) * (y + 2)) // (y + 2)", "x + 1"},
        {"(x * y * z) % (x * y)", "0"},
        {"min(x, 7 * ((x + 6) // 7))", "x"},
        {"x if x >= y else y", "max(x, y)"},
        {"1 if x == 1 else x", "x"},
        {"-(-x // 4)", "(x + 3) // 4"},
        {"(x - 2) * (y - 2)", "(x - 2) * (y - 2)"},
        {"x - 5 * (x // 5)", "x % 5"},
    };
    for (const auto& row : rows) {
        Algebra algebra;
        CHECK(Printer().text(algebra.dim(row.first)) == std::string(row.second));
    }
}

TEST_CASE("conditions get a plain form") {
    const std::vector<std::pair<const char*, const char*>> rows{
        {"x // 32 == 7", "224 <= x <= 255"},
        {"min(x, 128) == x", "x <= 128"},
        {"x * y == x * 4", "y == 4"},
        {"x * y == 1", "x == 1 and y == 1"},
        {"x * y == 49 * (x // 7) * (y // 7)", "x % 7 == 0 and y % 7 == 0"},
        {"x >= 3 and x != 3 and x < 10", "4 <= x <= 9"},
        {"x <= 4 or x >= 5", "True"},
        {"2 * x == 2 * y + 1", "False"},
    };
    for (const auto& row : rows) {
        Algebra algebra;
        CHECK(Printer().text(algebra.cond(row.first)) == std::string(row.second));
    }
}

TEST_CASE("in a rule, a coefficient that overflows is undecided, not wrapped") {
    Algebra algebra;
    CHECK_THROWS_AS(static_cast<void>(algebra.dim("x * 4611686018427387904") * 2), Undecided);
}

TEST_CASE("simplifying keeps a dim's value and bounds it, and printing round-trips") {
    unsigned compared = 0;
    for (unsigned seed = 0; seed < testing::seed_count(3000); ++seed) {
        Algebra algebra(ranges_for(seed), seed);
        const std::string text = algebra.random_dim(2 + static_cast<int>(seed % 4));
        INFO("seed ", seed, ": ", text);
        const TermPtr written = parse(text);
        const Lowered<Dim> lowered = lower_dim(*written, algebra);
        const std::string printed = Printer(Printer::LongParts::repeated).text(lowered.value);
        INFO("printed ", printed);
        const TermPtr reread = parse(printed);
        CHECK(to_text(*reread) == printed);
        for (int i = 0; i < 12; ++i) {
            const Point point = algebra.random_point();
            const std::optional<Int> expected = algebra.interpreted(written, point);
            Evaluator evaluator(point);
            const std::optional<Wide> value = evaluator.value(lowered.value);
            const bool is_small = *std::max_element(point.begin(), point.end()) < 10;
            if (!value || *value != static_cast<Int>(*value)) continue;
            REQUIRE(lowered.value.range().contains(static_cast<Int>(*value)));
            // What is printed never divides by zero.
            const std::optional<Int> again = algebra.interpreted(reread, point);
            if (again || is_small) REQUIRE(again == static_cast<Int>(*value));
            if (is_small) REQUIRE(evaluator.holds(lowered.defined) == expected.has_value());
            if (expected) REQUIRE(static_cast<Int>(*value) == *expected);
            compared += expected ? 1 : 0;
        }
    }
    CHECK(compared > 20'000);
}

TEST_CASE("simplifying keeps a condition's truth, and printing round-trips") {
    unsigned compared = 0;
    for (unsigned seed = 0; seed < testing::seed_count(3000); ++seed) {
        Algebra algebra(ranges_for(seed), seed);
        const std::string text = algebra.random_cond(1 + static_cast<int>(seed % 4));
        INFO("seed ", seed, ": ", text);
        const TermPtr written = parse(text);
        const Cond condition = lower_cond(*written, algebra).value;
        const TermPtr reread = parse(Printer(Printer::LongParts::repeated).text(condition));
        for (int i = 0; i < 12; ++i) {
            const Point point = algebra.random_point();
            const std::optional<Int> expected = algebra.interpreted(written, point);
            Evaluator evaluator(point);
            const std::optional<bool> truth = evaluator.truth(condition);
            if (!expected || !truth) continue;
            REQUIRE(*truth == (*expected != 0));
            REQUIRE(evaluator.truth(!condition) == !*truth);
            REQUIRE(algebra.interpreted(reread, point).value_or(*expected) == *expected);
            ++compared;
        }
    }
    CHECK(compared > 20'000);
}

TEST_CASE("the constructors that only rules use agree with their definitions") {
    for (unsigned seed = 0; seed < testing::seed_count(1500); ++seed) {
        Algebra algebra({{0, 14}, {1, 14}, {-3, 5}}, seed);
        const std::array texts{algebra.random_dim(2), algebra.random_dim(1), algebra.random_dim(1),
                               algebra.random_dim(2)};
        INFO("seed ", seed, ": ", texts[0], ", ", texts[1], ", ", texts[2], ", ", texts[3]);
        const Dim a = algebra.dim(texts[0]);
        const Dim b = algebra.dim(texts[1]);
        const Dim c = algebra.dim(texts[2]);
        const Dim d = algebra.dim(texts[3]);
        const Cond products = same_product({a, b, c}, {d, b, floor_div(a, 2), 2});
        const Cond divisible = divides(b * c, a * b);
        const Shape dims{trunc_div(a, b), trunc_mod(a, b), ceil_div(a, b), exact_div(a * b, b * c)};
        for (int i = 0; i < 12; ++i) {
            Evaluator at(algebra.random_point());
            const auto of = [&](Dim dim) { return static_cast<Int>(at.value(dim).value_or(0)); };
            REQUIRE(at.holds(products) == (of(a) * of(b) * of(c) == of(d) * of(b) * (of(a) - (of(a) & 1))));
            REQUIRE(at.holds(divisible) == (of(b * c) != 0 && of(a * b) % of(b * c) == 0));
            if (at.holds(divisible)) REQUIRE(of(dims[3]) == of(a) / of(c));
            if (of(b) == 0) continue;
            REQUIRE(of(dims[0]) == of(a) / of(b));
            REQUIRE(of(dims[1]) == of(a) % of(b));
            REQUIRE(of(dims[2]) == (of(a) / of(b)) + (of(a) % of(b) != 0 && (of(a) < 0) == (of(b) < 0) ? 1 : 0));
        }
    }
}

}  // namespace shapeproof::core

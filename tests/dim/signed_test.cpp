// The canonical form with signed symbols, the ends of int64 and all operators, against the plain interpreter.

#include <doctest/doctest.h>

#include "dim/syntax/print.h"
#include "support/algebra.h"

namespace shapeproof::core {
namespace {

TEST_CASE("a number beyond int64 is held, and keeps its value") {
    testing::Algebra algebra({{int_min, int_max}, {int_min, int_max}, {0, INT32_MAX}});
    for (const char* text : {"x <= 2**63 - 1", "x >= -2**63", "x * y <= 2**126", "x + y < 2**64", "2**64 // 2**62 == 4",
                             "z * z <= 2**63 - 1", "x % 2**64 >= 0", "(1 << 200) >> 199 == 2", "-2**2 == -4"}) {
        CAPTURE(text);
        CHECK(algebra.cond(text).is_true());
    }
    for (const char* text :
         {"x < 2**63 - 1", "x > -2**63", "x * y < 2**126", "z * z * z <= 2**63 - 1", "-x <= 2**63 - 1"}) {
        CAPTURE(text);
        CHECK(algebra.cond(text).formula() != nullptr);
    }
    CHECK(algebra.dim("2**63 - 1").is(int_max));
    CHECK_THROWS_AS(static_cast<void>(algebra.dim("(2 ** 1000) ** 1000")), Undecided);
}

TEST_CASE("a signed dim keeps its value and its bounds, also when it is printed") {
    unsigned compared = 0;
    for (unsigned seed = 0; seed < testing::seed_count(2000); ++seed) {
        testing::Algebra algebra(testing::signed_ranges(seed), seed);
        algebra.draws_extremes = seed % 5 != 0;
        const std::string text = algebra.random_dim(1 + static_cast<int>(seed / 6 % 4));
        INFO("seed ", seed, ": ", text);
        const TermPtr written = parse(text);
        const TermPtr rewritten = parse(to_text(*written));
        Dim dim;
        TermPtr printed;
        try {
            dim = lower_dim(*written, algebra).value;
            printed = parse(Printer(Printer::LongParts::repeated).text(dim));
        } catch (const Undecided&) {
            continue;
        }
        for (int i = 0; i < 12; ++i) {
            const Point point = algebra.random_point();
            const std::optional<Int> expected = algebra.interpreted(written, point);
            REQUIRE(algebra.interpreted(rewritten, point) == expected);
            if (!expected) continue;
            REQUIRE(dim.range().contains(*expected));
            REQUIRE(Evaluator(point).value(dim).value_or(*expected) == *expected);
            REQUIRE(algebra.interpreted(printed, point) == expected);
            ++compared;
        }
    }
    CHECK(compared > 15'000);
}

TEST_CASE("a signed condition keeps its truth, and is defined where Python evaluates it") {
    unsigned compared = 0;
    for (unsigned seed = 0; seed < testing::seed_count(2000); ++seed) {
        testing::Algebra algebra(testing::signed_ranges(seed), seed);
        algebra.draws_extremes = seed % 5 != 0;
        const std::string text = algebra.random_cond(1 + static_cast<int>(seed / 6 % 3));
        INFO("seed ", seed, ": ", text);
        const TermPtr written = parse(text);
        const TermPtr rewritten = parse(to_text(*written));
        Lowered<Cond> lowered;
        Cond opposite;
        TermPtr printed;
        try {
            lowered = lower_cond(*written, algebra);
            opposite = !lowered.value;
            printed = parse(Printer(Printer::LongParts::repeated).text(lowered.value));
        } catch (const Undecided&) {
            continue;
        }
        for (int i = 0; i < 12; ++i) {
            const Point point = algebra.random_point();
            const std::optional<Int> expected = algebra.interpreted(written, point);
            REQUIRE(algebra.interpreted(rewritten, point) == expected);
            Evaluator at(point);
            REQUIRE(at.truth(lowered.defined) == expected.has_value());
            if (!expected) continue;
            REQUIRE(at.truth(lowered.value) == (*expected != 0));
            REQUIRE(at.truth(opposite) == (*expected == 0));
            REQUIRE(algebra.interpreted(printed, point) == expected);
            ++compared;
        }
    }
    CHECK(compared > 18'000);
}

}  // namespace
}  // namespace shapeproof::core

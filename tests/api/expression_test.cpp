#include <doctest/doctest.h>

#include "shapeproof/shapeproof.h"

namespace shapeproof {

TEST_CASE("operators build the expression that they spell") {
    const Dim h = Dim::symbol("h");
    CHECK(select(h > 1 && !(h % 2 == 0), floor_div(h + 1, 2) * 2, -min(h, 3) - max(h, 4)).str() ==
          "((h + 1) // 2) * 2 if h > 1 and not h % 2 == 0 else -min(h, 3) - max(h, 4)");
    CHECK((Dim::of("y", -1) != h || h < 2 || h >= 9).str() == R"(shape("y")[-1] != h or h < 2 or h >= 9)");
    CHECK(Dim::parse("-3").constant() == -3);
    CHECK_FALSE(Dim::parse("1 + 2").constant());
    CHECK_THROWS_AS(static_cast<void>(Dim::parse("h > 1")), Error);
}

TEST_CASE("division floors, and the remainder has the divisor's sign") {
    for (std::int64_t a = -9; a <= 9; ++a) {
        for (const std::int64_t b : {-4, -3, -1, 1, 2, 5}) {
            const std::int64_t quotient = floor_div(a, b).evaluate({});
            const std::int64_t remainder = (Dim(a) % b).evaluate({});
            CHECK(quotient * b + remainder == a);
            CHECK(remainder * b >= 0);
            CHECK(remainder * remainder < b * b);
        }
    }
}

TEST_CASE("intermediate values may leave 64 bits, and results may not") {
    const Sizes sizes{{"n", INT64_MAX}, {"m", INT64_MIN}};
    CHECK(Dim::parse("n * n // n").evaluate(sizes) == INT64_MAX);
    CHECK(Condition::parse("m // -1 > n and m % -1 == 0").evaluate(sizes));
    CHECK_THROWS_AS(static_cast<void>(Dim::parse("n + 1").evaluate(sizes)), Error);
    CHECK(Dim::parse("n * n * n // n // n").evaluate(sizes) == sizes[0].second);
    CHECK_THROWS_AS(static_cast<void>(Dim::parse("n ** 1000 // n ** 999").evaluate(sizes)), Error);
}

TEST_CASE("evaluation stops where Python's does") {
    const Sizes sizes{{"n", 0}};
    CHECK(Condition::parse("n == 0 or 4 // n > 1").evaluate(sizes));
    CHECK_FALSE(Condition::parse("0 < n < 4 // n").evaluate(sizes));
    CHECK(Dim::parse("4 // n if n != 0 else 7").evaluate(sizes) == 7);
    for (const char* text : {"4 // n", "4 % n", "other", "rank('y')"}) {
        CHECK_THROWS_AS(static_cast<void>(Dim::parse(text).evaluate(sizes)), Error);
    }
}

TEST_CASE("a long conjunction is accepted, and an expression that keeps doubling is refused") {
    Dim n = Dim::symbol("n");
    Condition all = n != 0;
    for (int i = 1; i < 2500; ++i) all = all && n != i;
    CHECK(all.evaluate({{"n", 2500}}));
    CHECK_FALSE(all.evaluate({{"n", 2499}}));

    const auto keep_doubling = [&] {
        for (int i = 0; i < 64; ++i) n = n + n;
    };
    CHECK_THROWS_AS(keep_doubling(), Error);
}

}  // namespace shapeproof

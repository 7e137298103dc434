// What the prover must decide and simplify for a compiler: tiling by symbols, and minima and maxima of signed ones.

#include <doctest/doctest.h>

#include <algorithm>
#include <array>

#include "shapeproof/shapeproof.h"

namespace shapeproof {
namespace {

/// The indices i, j and k start at 0, x, y and z are signed, and the rest are sizes.
Analysis with_tiling_fact(const char* fact) {
    Analysis analysis;
    for (const char* name : {"a", "b", "c", "d", "h", "n", "t", "w"}) static_cast<void>(analysis.add_symbol({name}));
    for (const char* name : {"i", "j", "k"}) static_cast<void>(analysis.add_symbol({name, 0, INT32_MAX}));
    for (const char* name : {"x", "y", "z"}) static_cast<void>(analysis.add_symbol({name, INT64_MIN, INT64_MAX}));
    analysis.assume(Condition::parse(fact));
    return analysis;
}

struct ClaimUnderFact {
    const char* fact;
    const char* claim;
};

TEST_CASE("divisibility by a symbol is proved") {
    for (const ClaimUnderFact& row : std::initializer_list<ClaimUnderFact>{
             {"n % t == 0", "n * d % t == 0"},
             {"n % t == 0", "(n + t - 1) // t == n // t"},
             {"n % t == 0", "n // (n // t) == t"},
             {"n % t == 0 and i < n // t", "min(t, n - i * t) == t"},
             {"n % c == 0 and c % b == 0 and b % a == 0", "n % a == 0"},
             {"n % b == 0 and b % a == 0", "n // b * (b // a) == n // a"},
             {"a % b == 0 and b % a == 0", "a == b"},
             {"b % a == 0", "i % b // a == i // a % (b // a)"},
             {"n % a == 0 and d % b == 0", "n * d % (a * b) == 0"},
             {"True", "i % (h * w) // w == i // w % h"},
             {"j < w and i < h", "((k * h + i) * w + j) // w % h == i"},
             {"j < w and i < h and k < c", "(k * h + i) * w + j < c * h * w"},
             {"x % y == 0 and y % z == 0", "x % z == 0"},
         }) {
        CAPTURE(row.claim);
        CHECK(with_tiling_fact(row.fact).prove(Condition::parse(row.claim)).proved());
    }
}

TEST_CASE("a claim that is close to one of those is refuted") {
    for (const ClaimUnderFact& row : std::initializer_list<ClaimUnderFact>{
             {"n % t == 0", "(n + d) % t == 0"},
             {"n % a == 0 and n % b == 0", "n % (a * b) == 0"},
             {"n % b == 0", "n // b * (b // a) == n // a"},
             {"x % y == 0 and y % x == 0", "x == y"},
             {"x % y == 0 and x > 0", "x // y >= 1"},
             {"True", "i % (h * w) // h == i // w % h"},
             {"j <= w", "(i * w + j) // w == i"},
             {"y != 0 and z != 0", "x // y // z == x // (y * z)"},
         }) {
        CAPTURE(row.claim);
        const Answer answer = with_tiling_fact(row.fact).prove(Condition::parse(row.claim));
        REQUIRE(answer.outcome == Outcome::refuted);
        CHECK(Condition::parse(row.fact).evaluate(answer.counterexample));
        CHECK_FALSE(Condition::parse(row.claim).evaluate(answer.counterexample));
    }
}

TEST_CASE("simplify finds a short form wherever that can be proved") {
    for (const std::array<const char*, 3>& row : std::initializer_list<std::array<const char*, 3>>{
             {"z != 0", "(z * x + y) // z", "x + y // z"},
             {"True", "max(x + 1, y) - max(x, y - 1)", "1"},
             {"True", "min(max(x, y), max(x, z))", "max(x, min(y, z))"},
             {"True", "min(4 * x + 8, 4 * y)", "4 * min(x + 2, y)"},
             {"z > 0", "min(x // z, y // z)", "min(x, y) // z"},
             {"z < 0", "min(x // z, y // z)", "max(x, y) // z"},
             {"True", "(x - y) // 2 - (x + y) // 2", "-y"},
             {"True", "(x if z > 0 else y) + (1 if z > 0 else n)", "n + y if z <= 0 else x + 1"},
             {"True", "x // 4 % 4 * 4 + x % 4", "x % 16"},
             {"True", "x - trunc_div(x, 4) * 4", "trunc_mod(x, 4)"},
             {"True", "trunc_div(trunc_div(x, 4), 2)", "trunc_div(x, 8)"},
             {"True", "i // (h * w) * (h * w) + i // w % h * w + i % w", "i"},
             {"n % b == 0 and b % a == 0", "n // b * (b // a)", "n // a"},
             {"n % t == 0 and t % 4 == 0 and n <= 6", "128 * n", "512"},
             {"n % t == 0 and t % 4 == 0 and n <= 6", "n", "4"},
             {"True", "(z * x + y) // z", "(z * x + y) // z"},
         }) {
        CAPTURE(row[1]);
        CHECK(with_tiling_fact(row[0]).simplify(Dim::parse(row[1])).str() == row[2]);
    }
}

TEST_CASE("in a long chain of facts, what a scope proved ends with it") {
    Analysis analysis;
    const Dim first = analysis.add_symbol({"first"});
    Dim last = first;
    for (int index = 0; index < 60; ++index) {
        const Dim next = analysis.add_symbol({"s" + std::to_string(index), INT64_MIN, INT64_MAX});
        analysis.assume(next <= last);
        REQUIRE(analysis.prove(next <= first).proved());
        last = next;
    }
    {
        const AssumptionScope scope(analysis, Dim::symbol("s0") < first);
        CHECK(analysis.prove(last < first).proved());
    }
    CHECK(analysis.prove(last < first).outcome == Outcome::refuted);
    const AssumptionScope dead(analysis, last > first, IfContradictory::vacuous);
    CHECK(analysis.prove(last == 0).outcome == Outcome::vacuous);
}

TEST_CASE("among many linked facts, a counterexample meets them all") {
    Analysis analysis;
    const Dim n = analysis.add_symbol({"n"});
    std::vector<Condition> facts;
    Dim last = n;
    for (int index = 0; index < 48; ++index) {
        const Dim next = analysis.add_symbol({"s" + std::to_string(index), INT64_MIN, INT64_MAX});
        facts.push_back(index % 2 == 0 ? next > last && next <= last + 3 : next >= 2 && next < n + index);
        analysis.assume(facts.back());
        const Condition claim = next <= 100 + index;
        const Answer answer = analysis.prove(claim);
        REQUIRE(answer.outcome == Outcome::refuted);
        CHECK_FALSE(claim.evaluate(answer.counterexample));
        CHECK(std::ranges::all_of(facts, [&](const Condition& fact) { return fact.evaluate(answer.counterexample); }));
        last = next;
    }
    CHECK(analysis.bounds(last).least == 2);
}

}  // namespace
}  // namespace shapeproof

// What a compiler with an IR of its own needs of an analysis.

#include <doctest/doctest.h>

#include "shapeproof/shapeproof.h"

namespace shapeproof {
namespace {

using Texts = std::vector<std::string>;

Analysis with_int64_symbols() {
    Analysis analysis;
    for (const char* name : {"x", "y", "z"}) static_cast<void>(analysis.add_symbol({name, INT64_MIN, INT64_MAX}));
    return analysis;
}

TEST_CASE("claims about int64 symbols are decided, however large their numbers get") {
    for (const char* text : {
             "x*y + x*z == (y+z)*x",
             "x <= 2**63 - 1 and x >= -2**63",
             "x >= y or x + 1 <= 2**63 - 1",
             "(x * 2**62) * 4 == x << 64",
             "(x + 2**63) % 2**64 - 2**63 == x",
             "x ** 2 >= 0",
             "(x + y) ** 2 == x*x + 2*x*y + y*y",
             "x >> 3 == x // 8",
             "(x >> 63 == -1) == (x < 0)",
             "not 0 <= y <= 8 or (x << y) >> y == x",
             "trunc_div(x, 4) == -trunc_div(-x, 4)",
             "x > 0 or trunc_mod(x, 4) <= 0",
             "y == 0 or trunc_div(x, y) * y + trunc_mod(x, y) == x",
             "(x < y) != (x >= y)",
         }) {
        CAPTURE(text);
        CHECK(with_int64_symbols().prove(Condition::parse(text)).proved());
    }
    for (const char* text : {"x >= 0", "x*y*z <= 2**63 - 1", "x + 1 <= 2**63 - 1", "-x <= 2**63 - 1", "x != -2**63",
                             "trunc_div(x, 4) == x // 4", "min(x * y, 2**63 - 1) == x * y", "(x < y) == (x <= y)",
                             "y > 3 or x << y >= x << y", "x * y * z < 2**180"}) {
        CAPTURE(text);
        const Condition claim = Condition::parse(text);
        const Answer answer = with_int64_symbols().prove(claim);
        REQUIRE(answer.outcome == Outcome::refuted);
        if (!std::string_view(text).starts_with("y > 3")) CHECK_FALSE(claim.evaluate(answer.counterexample));
    }
}

TEST_CASE("a signed symbol keeps its range, and its examples lie near 0") {
    Analysis analysis = with_int64_symbols();
    const Dim x = Dim::symbol("x");
    const Dim last = analysis.add_symbol({"last", INT64_MAX, INT64_MAX});
    CHECK(analysis.symbols()[0].least == INT64_MIN);
    CHECK(analysis.symbols()[3].least == INT64_MAX);
    CHECK(analysis.prove(x <= last).proved());
    CHECK(analysis.prove(x > -5).counterexample == Sizes{{"x", -5}, {"y", 0}, {"z", 0}, {"last", INT64_MAX}});
    CHECK(analysis.bounds(x).least == INT64_MIN);
    CHECK(analysis.bounds(x).greatest == INT64_MAX);
    CHECK_FALSE(analysis.bounds(x + 1).greatest);
    CHECK(analysis.bounds(trunc_mod(x, 8)).least == -7);
    analysis.assume(x % 8 == 0);
    CHECK(analysis.simplify(floor_div(x + 7, 8) * 8).str() == "x");
}

TEST_CASE("a shift by a symbol needs a count that is known to be at most 64") {
    Analysis analysis = with_int64_symbols();
    const Condition claim = Condition::parse("y < 0 or 1 << y > y");
    CHECK(analysis.prove(claim).reason == "the count of a shift is not known to be at most 64");
    const AssumptionScope short_shift(analysis, Dim::symbol("y") <= 64);
    CHECK(analysis.prove(claim).proved());
    CHECK_THROWS_AS(analysis.assume(claim), Error);
}

TEST_CASE("an input's dim is never negative, whatever its symbol's range") {
    Model model;
    Analysis analysis(model);
    const Dim offset = analysis.add_symbol({"offset", -8, 8});
    model.add_input("x", {offset + 2});
    CHECK(analysis.bounds(offset).least == -2);
}

TEST_CASE("any string can name a symbol") {
    Analysis analysis;
    const Texts names{"%arg0", "x.size()[0]", "", "in", "a b", "a_b", "é\"\\\n", std::string(1, '\0'), "symbol"};
    Dim total = 0;
    for (const std::string& name : names) total = total + analysis.add_symbol({name, 2, 9});
    CHECK(Dim::parse(total.str()).str() == total.str());
    CHECK(analysis.prove(Condition::parse(total.str() + " >= 18")).proved());
    const Answer answer = analysis.prove(total > 18);
    REQUIRE(answer.counterexample.size() == names.size());
    for (std::size_t i = 0; i < names.size(); ++i) CHECK(answer.counterexample[i].first == names[i]);
    CHECK(analysis.simplify(Dim::parse("symbol('%arg0') * 2 // 2")).str() == R"(symbol("%arg0"))");
}

TEST_CASE("an expression can be walked as a tree") {
    using Kind = Expression::Kind;
    const std::vector<std::pair<const char*, Kind>> rows{
        {"3", Kind::integer},
        {"True", Kind::boolean},
        {"x", Kind::symbol},
        {"shape('v')[1]", Kind::axis},
        {"rank('v')", Kind::rank},
        {"numel('v')", Kind::numel},
        {"-x", Kind::negate},
        {"x + y", Kind::add},
        {"x - y", Kind::subtract},
        {"x * y", Kind::multiply},
        {"x // y", Kind::floor_div},
        {"x % y", Kind::floor_mod},
        {"trunc_div(x, y)", Kind::trunc_div},
        {"trunc_mod(x, y)", Kind::trunc_mod},
        {"x ** 2", Kind::power},
        {"x << y", Kind::shift_left},
        {"x >> y", Kind::shift_right},
        {"min(x, y)", Kind::min},
        {"max(x, y)", Kind::max},
        {"x if x > y else y", Kind::select},
        {"x == y", Kind::equal},
        {"x != y", Kind::not_equal},
        {"x < y", Kind::less},
        {"x <= y", Kind::less_equal},
        {"x > y", Kind::greater},
        {"x >= y", Kind::greater_equal},
        {"1 < x < 5", Kind::logical_and},
        {"x in (1, 2)", Kind::logical_or},
        {"not x < y", Kind::logical_not},
    };
    for (const auto& row : rows) CHECK(Expression::parse(row.first).kind() == row.second);

    const Expression tree = select(Dim::symbol("a b") < 3, Dim::of("v", -1), 7);
    const std::vector<Expression> parts = tree.operands();
    REQUIRE(parts.size() == 3);
    CHECK((tree.as_dim() && !tree.as_condition() && parts[0].as_condition() && !parts[0].as_dim()));
    CHECK(parts[0].operands()[0].name() == "a b");
    CHECK((parts[1].name() == "v" && parts[1].number() == -1 && parts[2].number() == 7));
    const std::vector<Expression> shapes = Expression(has_shape("v", {1, 2})).operands();
    CHECK((shapes[0].kind() == Kind::shape && shapes[1].kind() == Kind::tuple && !shapes[1].as_dim()));
}

TEST_CASE("grounds list the assumptions that a proof uses, and no others") {
    Analysis analysis = with_int64_symbols();
    for (const char* fact : {"x % 8 == 0", "y >= x", "z > 5", "x >= 1"}) analysis.assume(Condition::parse(fact));
    CHECK(analysis.grounds(Condition::parse("y >= 8")).assumptions == Texts{"x % 8 == 0", "y >= x", "x >= 1"});
    CHECK(analysis.grounds(Condition::parse("x + 1 > x")).assumptions.empty());
    const AssumptionScope scope(analysis, Condition::parse("y < z"));
    const Grounds grounds = analysis.grounds(Condition::parse("x < z"));
    CHECK(grounds.assumptions == Texts{"y >= x", "y < z"});
    CHECK(grounds.minimal);
}

TEST_CASE("in a scope that may be dead, a contradiction makes claims vacuous") {
    Model model;
    const Dim n = Dim::symbol("n");
    model.add_input("x", {n});
    Analysis analysis(model);
    analysis.assume(n % 4 == 0);
    {
        const AssumptionScope alive(analysis, n > 4, IfContradictory::vacuous);
        CHECK(analysis.prove(n >= 8).proved());
        {
            const AssumptionScope dead(analysis, n < 8, IfContradictory::vacuous);
            const AssumptionScope inner(analysis, n > 100);
            CHECK(analysis.prove(n == 1).outcome == Outcome::vacuous);
            CHECK(analysis.grounds(n == 1).answer.outcome == Outcome::vacuous);
            CHECK(analysis.simplify(n + 0).str() == "n + 0");
            CHECK_FALSE(analysis.bounds(n).least);
            CHECK(analysis.check().verdict == Verdict::never);
            CHECK(analysis.guards().on_sizes.size() == 1);
            CHECK_THROWS_AS(static_cast<void>(analysis.prove(Dim::symbol("m") == 1)), Error);
        }
        CHECK(analysis.prove(n == 1).outcome == Outcome::refuted);
        const AssumptionScope mistaken(analysis, n == 6);
        CHECK_THROWS_AS(static_cast<void>(analysis.prove(n == 1)), Error);
    }
    CHECK(analysis.prove(n >= 8).outcome == Outcome::refuted);
}

TEST_CASE("a fact can be about a size that depends on tensor contents") {
    Model model;
    const Dim n = Dim::symbol("n");
    model.add_input("x", {n});
    model.add_node("NonZero", {"x"}, {"found"});
    model.add_integers("pairs", {2}, {-1, 2});
    model.add_node("Reshape", {"found", "pairs"}, {"paired"});
    const Dim count = Dim::of("found", 1);
    Analysis analysis(model);
    CHECK(analysis.prove(count <= 100).outcome == Outcome::unknown);
    CHECK(analysis.check().data_conditions.size() == 1);
    {
        const AssumptionScope few(analysis, count <= 100 && count % 4 == 0);
        CHECK(analysis.prove(Dim::of("paired", 0) <= 50).proved());
        CHECK(analysis.check().data_conditions.empty());
        CHECK(analysis.grounds(count < 200).assumptions.size() == 1);
    }
    CHECK(analysis.prove(count <= 100).outcome == Outcome::unknown);
    analysis.assume(count >= 6);
    CHECK(analysis.prove(n >= 6).proved());
    CHECK(analysis.check().valid_when == "True");
    analysis.assume(n < 6);
    CHECK_THROWS_AS(static_cast<void>(analysis.prove(n == 1)), Error);
}

}  // namespace
}  // namespace shapeproof

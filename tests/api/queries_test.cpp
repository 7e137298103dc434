#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "shapeproof/shapeproof.h"

using namespace shapeproof;  // NOLINT(google-build-using-namespace)

namespace {

using Names = std::vector<std::string>;

Dim dim(std::string_view text) { return Dim::parse(text); }
Condition claim(std::string_view text) { return Condition::parse(text); }

/// `ab` needs a == b, `bc` needs b == c, and `even` needs an even d.
Model chain() {
    Model model;
    for (const char* name : {"a", "b", "c", "d"}) model.add_input(std::string("x") + name, {dim(name), 2});
    model.add_node("Concat", {"xa", "xb"}, {"yab"}, {{"axis", 1}}, "ab");
    model.add_integers("fours", {2}, {-1, 4});
    model.add_node("Reshape", {"xd", "fours"}, {"yd"}, {}, "even");
    model.add_node("Concat", {"xb", "xc"}, {"ybc"}, {{"axis", 1}}, "bc");
    return model;
}

/// It runs only if NonZero finds five elements.
Model five_found() {
    Model model;
    model.add_input("x", {dim("n")});
    model.add_node("NonZero", {"x"}, {"found"});
    model.add_integers("five", {1}, {5});
    model.add_node("Reshape", {"found", "five"}, {"y"}, {}, "count");
    return model;
}

Names nodes_of(const Grounds& grounds) {
    REQUIRE(grounds.answer.proved());
    Names nodes;
    for (const Requirement& requirement : grounds.requirements) nodes.push_back(requirement.place.node);
    return nodes;
}

}  // namespace

TEST_CASE("claims agree with evaluation at every size, in whatever order they are asked") {
    Analysis analysis(chain(), {.ranges = {{"a", 1, 6}, {"b", 1, 6}, {"c", 1, 6}, {"d", 1, 12}}});
    std::mt19937 random(7);  // NOLINT(cert-*)
    const Shape parts{dim("a"), dim("b + d"), dim("c * d"), dim("d % 4"), dim("min(a, d)"), dim("d // 2"), 2, 6};
    const auto part = [&] { return parts[random() % parts.size()]; };
    for (int i = 0; i < 300; ++i) {
        const Dim left = part() + part();
        const Dim right = part();
        const Condition asked = i % 3 == 0 ? left != right : (i % 3 == 1 ? left >= right : divisible(left, right));
        bool holds = true;
        for (std::int64_t a = 1; a <= 6; ++a) {
            for (std::int64_t d = 2; d <= 12; d += 2)
                holds = holds && asked.evaluate({{"a", a}, {"b", a}, {"c", a}, {"d", d}});
        }
        INFO(asked.str());
        const Answer answer = analysis.prove(asked);
        CHECK(answer.outcome == (holds ? Outcome::proved : Outcome::refuted));
        if (!holds) CHECK((claim("a == b == c and d % 2 == 0") && !asked).evaluate(answer.counterexample));
    }
}

TEST_CASE("broadcast-free allows leading ones, and no stretched dim") {
    Analysis analysis;
    const Dim n = analysis.add_symbol({"n"});
    CHECK(analysis.prove(broadcast_free({1, n}, {n})).proved());
    CHECK(analysis.prove(broadcast_free({n, 1}, {n})).counterexample == Sizes{{"n", 2}});
    CHECK(analysis.prove(!divisible(n, 0)).proved());
    CHECK_THROWS_AS(static_cast<void>(product("x", 2, 1)), Error);
}

TEST_CASE("a counterexample leaves room for the counts that the graph needs") {
    Analysis analysis(five_found());
    CHECK(analysis.prove(claim("n >= 9")).counterexample == Sizes{{"n", 5}});
    CHECK(nodes_of(analysis.grounds(claim("n >= 3"))) == Names{"count"});
    const AssumptionScope small(analysis, claim("n <= 4"));
    CHECK(analysis.prove(claim("n == 77")).outcome == Outcome::vacuous);
}

TEST_CASE("nothing is refuted at sizes that are not known to run") {
    Model model = chain();
    Analysis analysis(model);
    CHECK(analysis.prove(claim("a == 1")).outcome == Outcome::refuted);
    model.add_node("my::Mystery", {"xa"}, {"odd"}, {}, "mystery");
    CHECK(analysis.prove(claim("a == 1")).reason.find("mystery") != std::string::npos);
    CHECK(analysis.prove(claim("a == c")).proved());
    CHECK(analysis.prove(same_shape("odd", "xa")).outcome == Outcome::unknown);
    CHECK_FALSE(analysis.axes("odd"));
    CHECK_FALSE(analysis.bounds(dim("a")).tight);
    CHECK(analysis.guards().unknown.size() == 1);
}

TEST_CASE("grounds are the requirements that a proof needs, and no others") {
    Analysis analysis(chain());
    CHECK(nodes_of(analysis.grounds(same_shape("xa", "xc"))) == Names{"ab", "bc"});
    CHECK(nodes_of(analysis.grounds(same_shape("xb", "xc"))) == Names{"bc"});
    CHECK(nodes_of(analysis.grounds(claim("d != 3"))) == Names{"even"});
    CHECK(nodes_of(analysis.grounds(Dim::of("yab", 1) == 4)).empty());
    CHECK(analysis.grounds(same_shape("xa", "xc")).minimal);
    CHECK(analysis.grounds(claim("a == d")).answer.outcome == Outcome::refuted);
    const AssumptionScope given(analysis, claim("a == b"));
    CHECK(nodes_of(analysis.grounds(same_shape("xa", "xc"))) == Names{"bc"});
}

TEST_CASE("an assumption about a value doesn't hide the requirement that links it to another") {
    for (const auto& [assumed, asked] : {std::pair{"xa", "xb"}, {"xb", "xa"}}) {
        Analysis analysis(chain());
        analysis.assume(Dim::of(assumed, 0) >= 4);
        CHECK(nodes_of(analysis.grounds(Dim::of(asked, 0) >= 4)) == Names{"ab"});
    }
}

TEST_CASE("contents that a requirement makes constant name it") {
    Model model;
    model.add_input("x", {dim("n"), 2});
    model.add_weight("w", {3, 2});
    model.add_node("Shape", {"x"}, {"size"});
    model.add_node("Concat", {"x", "w"}, {"y"}, {{"axis", 1}}, "pin");
    Analysis analysis(model);
    CHECK(analysis.elements("size").value().at(0).constant() == 3);
    CHECK(nodes_of(analysis.grounds_of_elements("size")) == Names{"pin"});
    CHECK_FALSE(analysis.elements("y"));
    CHECK(analysis.grounds_of_elements("y").answer.outcome == Outcome::unknown);
}

TEST_CASE("bounds are tightened by the solver, and absent past int64") {
    Analysis analysis;
    const Dim a = analysis.add_symbol({"a"});
    const Dim b = analysis.add_symbol({"b"});
    CHECK_FALSE(analysis.bounds(a * a * b).greatest);
    analysis.assume(3 * a + 5 * b == 47);
    const Bounds sum = analysis.bounds(a + b);
    CHECK((sum.least == 11 && sum.greatest == 15 && sum.tight));
    CHECK_FALSE(analysis.bounds(floor_div(a, b - 1)).least);
    CHECK(analysis.simplify(floor_div(0, b - 1)).str() == "0 // (b - 1)");
}

TEST_CASE("classes join the dims that are proved equal") {
    Analysis analysis(chain());
    analysis.assume(claim("a <= d and d <= c"));
    Names members;
    for (const DimClass& equal : analysis.equal_dims()) {
        std::string& text = members.emplace_back();
        for (const Axis& axis : equal.axes) text += axis.value + ":" + std::to_string(axis.index) + " ";
    }
    CHECK(members ==
          Names{"xa:0 xb:0 xc:0 xd:0 yab:0 ybc:0 ", "xa:1 xb:1 xc:1 xd:1 fours:0 ", "yab:1 yd:1 ybc:1 ", "yd:0 "});
}

TEST_CASE("guards hold at exactly the sizes that run, and leave out what is assumed") {
    Analysis analysis(chain());
    const Guards guards = analysis.guards();
    for (std::int64_t i = 0; i < 81; ++i) {
        const Sizes sizes{{"a", 1 + (i % 3)}, {"b", 1 + (i / 3 % 3)}, {"c", 1 + (i / 9 % 3)}, {"d", 1 + (i / 27)}};
        const auto passes = [&](const Guard& guard) { return guard.condition.evaluate(sizes); };
        CHECK(std::all_of(guards.on_sizes.begin(), guards.on_sizes.end(), passes) ==
              claim("a == b == c and d % 2 == 0").evaluate(sizes));
    }
    analysis.assume(claim("a == b == c"));
    REQUIRE(analysis.guards().on_sizes.size() == 1);
    CHECK(analysis.guards().on_sizes[0].needed_by.at(0).node == "even");
    analysis.assume(claim("d == 3"));
    CHECK(analysis.guards().on_sizes.at(0).condition.str() == "False");
    CHECK(Analysis(five_found()).guards().on_data.at(0).requirement.place.node == "count");
}

TEST_CASE("a node that is added within a scope doesn't keep its fact") {
    Model model = chain();
    Analysis analysis(model);
    {
        const AssumptionScope scope(analysis, claim("a == 4 and d == 4"));
        model.add_node("Concat", {"xd", "xa"}, {"yda"}, {{"axis", 1}}, "da");
        CHECK(analysis.shape("yda").value().at(0).constant() == 4);
        CHECK(nodes_of(analysis.grounds(claim("a == d"))).empty());
        analysis.assume(claim("c <= 100"));
    }
    CHECK_FALSE(analysis.shape("yda").value().at(0).constant());
    CHECK(nodes_of(analysis.grounds(claim("a == d"))) == Names{"da"});
    CHECK(analysis.bounds(dim("d")).greatest == 100);
}

TEST_CASE("scopes nest, close in any order, and may contradict each other for a while") {
    Analysis analysis;
    const Dim n = analysis.add_symbol({"n"});
    std::optional<AssumptionScope> low(std::in_place, analysis, n >= 10);
    std::optional<AssumptionScope> high(std::in_place, analysis, n <= 20);
    CHECK(analysis.prove(n >= 10 && n <= 20).proved());
    {
        const AssumptionScope dead(analysis, n == 5);
        CHECK_THROWS_AS(static_cast<void>(analysis.prove(n == 6)), Error);
    }
    low.reset();
    CHECK(analysis.prove(n >= 10).counterexample == Sizes{{"n", 1}});
    CHECK(analysis.prove(n <= 20).proved());
    high.emplace(analysis, n <= 30);
    CHECK(analysis.prove(n <= 20).counterexample == Sizes{{"n", 21}});
    CHECK_THROWS_AS(static_cast<void>(analysis.add_symbol({"n"})), Error);
}

TEST_CASE("a query that is out of time is unknown, and the next is not") {
    Analysis analysis(chain());
    analysis.limit_queries({.seconds = 0});
    CHECK(analysis.prove(claim("a == c")).reason == "the time ran out");
    CHECK(analysis.check().verdict == Verdict::unknown);
    CHECK(analysis.guards().unknown.size() == 1);
    CHECK(analysis.shape("yab").has_value());
    CHECK(analysis.prove(claim("a * d != 154")).outcome == Outcome::unknown);
    analysis.limit_queries({});
    CHECK(analysis.prove(claim("a * d != 154")).outcome == Outcome::refuted);
    CHECK(analysis.check().witness == Sizes{{"a", 1}, {"b", 1}, {"c", 1}, {"d", 2}});
}

TEST_CASE("a claim that is unknown because the rules ran out of time names that limit") {
    Analysis analysis(chain(), {.timeout_seconds = 0});
    CHECK(analysis.prove(claim("a == 2")).limit == Limit::time);
    CHECK(analysis.prove(claim("rank('yab') == 2")).limit == Limit::time);
    CHECK(Analysis(five_found()).prove(claim("shape('found')[1] < 5")).limit == Limit::none);
}

TEST_CASE("the extreme sizes that bounds meet don't become counterexamples") {
    Analysis analysis(chain());
    CHECK(analysis.bounds(dim("a - d")).tight);
    CHECK(analysis.prove(claim("d <= 1000")).counterexample == Sizes{{"a", 1}, {"b", 1}, {"c", 1}, {"d", 1002}});
}

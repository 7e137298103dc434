#include <doctest/doctest.h>

#include <algorithm>

#include "shapeproof/shapeproof.h"

using namespace shapeproof;  // NOLINT(google-build-using-namespace)

namespace {

using Texts = std::vector<std::string>;

constexpr const char* pack = "my.domain::Op(x: [...b, n, d], w: [d, k]) -> [...b, n // 2, k] where n % 2 == 0";

Model one_node(const std::vector<Texts>& shapes, const Attributes& attributes = {}, const Texts& outputs = {"y"},
               int opset = 1) {
    Model model;
    model.use_opset("my.domain", opset);
    Texts inputs;
    for (const Texts& texts : shapes) {
        Shape shape;
        for (const std::string& text : texts) shape.push_back(Dim::parse(text));
        model.add_input(inputs.emplace_back("x" + std::to_string(inputs.size())), shape);
    }
    model.add_node("my.domain::Op", inputs, outputs, attributes);
    return model;
}

Analysis with_rules(std::string_view text, const Model& model) {
    Options options;
    options.rules.parse(text);
    return Analysis(model, options);
}

bool runs_when(Analysis& analysis, const std::string& expected) {
    Analysis free({}, {.ranges = analysis.symbols()});
    const Condition found = Condition::parse(analysis.check().valid_when);
    const Condition wanted = Condition::parse(expected);
    return free.prove((found && wanted) || (!found && !wanted)).proved();
}

bool proves(Analysis& analysis, std::string_view claim) { return analysis.prove(Condition::parse(claim)).proved(); }

std::string failure(std::string_view text, const Model& model) {
    return with_rules(text, model).check().conflicts.at(0).at(0).message;
}

std::string error_in(std::string_view text) {
    try {
        Rules().parse(text, "f");
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace

TEST_CASE("a rule file gives requirements and shapes, however it was typed") {
    const Texts spellings{
        pack,
        "\xEF\xBB\xBFshapeproof rules 1\r\n\r\n# it's a comment\r\n" + std::string(pack) + "  # another\r\n",
        "\tmy.domain::Op (\r\tx : [ ...b , n , d , ] ,  # rows\r\tw:[d,k],\r)\r->\t[...b,n//2,k]\rwhere n > -1\r and "
        "n%2==0 and\r True\r",
    };
    for (const std::string& text : spellings) {
        Analysis analysis = with_rules(text, one_node({{"2", "b", "r", "c"}, {"8", "k"}}));
        CHECK(runs_when(analysis, "c == 8 and r % 2 == 0"));
        CHECK(proves(analysis, R"(shape("y") == (2, b, r // 2, k))"));
    }
}

TEST_CASE("a rule file's failures are told in its own names") {
    CHECK(failure(pack, one_node({{"3", "8"}, {"8", "2"}})) == "n % 2 == 0 must hold, where n is 3");
    CHECK(failure(pack, one_node({{"4", "7"}, {"8", "2"}})) == "axis 0 of w must be d, which is 7, but is 8");
    CHECK(failure(pack, one_node({{"8"}, {"8", "2"}})) == "x must have rank 2 or more, but has rank 1");
    CHECK(failure(pack, one_node({{"4", "8"}, {"8", "2", "1"}})) == "w must have rank 2, but has rank 3");
    CHECK(failure(pack, one_node({{"4", "8"}})) == "input 1 is missing");
    CHECK(failure(pack, one_node({{"4", "8"}, {"8", "2"}, {"1"}})) == "the op takes at most 2 inputs, but gets 3");
    CHECK(failure(pack, one_node({{"4", "8"}, {"8", "2"}}, {}, {"y", "z"})) ==
          "the op has at most 1 outputs, but the node has 2");
    CHECK(failure("my.domain::Op(x: [...b], z: [...b]) -> []", one_node({{"4"}, {"4", "1"}})) ==
          "...b is 1 dims, but z has 2 there");
    CHECK(failure("my.domain::Op(x: [...b], z: [...b]) -> []", one_node({{"4"}, {"5"}})) ==
          "axis 0 of z must be 4, as in ...b, but is 5");
    CHECK(failure("my.domain::Op(x: [...]) -> [shape('x')[1]]", one_node({{"4"}})) ==
          "x must have an axis 1, but has rank 1");
    CHECK(failure("my.domain::Op(; size) -> [size]", one_node({})) == "the attribute size is missing");
}

TEST_CASE("a rule file has attributes, optional inputs, counts, types and opsets") {
    const char* linear = "my.domain::Op(x: [_, g * d], w: [d, k], bias?: [k]; g = 1) -> [k]";
    Analysis plain = with_rules(linear, one_node({{"n", "c"}, {"4", "k"}}));
    CHECK(runs_when(plain, "c == 4"));
    Analysis full = with_rules(linear, one_node({{"n", "c"}, {"4", "k"}, {"7"}}, {{"g", 3}}));
    CHECK(runs_when(full, "c == 12 and k == 7"));

    Analysis implied = with_rules("my.domain::Op(x: [a, b]) -> [a - 3, 6 // (b - 1)]", one_node({{"a", "b"}}));
    CHECK(runs_when(implied, "a >= 3 and b != 1"));

    const char* select = "my.domain::Op(x: [n]) -> [n]\nmy.domain::Op@3(x: [n]) -> [k], int64[k] for k in 0..n";
    Analysis old = with_rules(select, one_node({{"n"}}, {}, {"y"}, 2));
    CHECK(proves(old, R"(shape("y") == (n,))"));
    Analysis counted = with_rules(select, one_node({{"n"}}, {}, {"y", "z"}, 4));
    CHECK(proves(counted, R"(shape("y") == shape("z") and shape("y")[0] <= n)"));
    CHECK(counted.prove(has_shape("y", {Dim::symbol("n")})).outcome == Outcome::unknown);
    const Inference inference = counted.infer();
    CHECK(inference.types[inference.values[1].type].element == "float32");
    CHECK(inference.types[inference.values[2].type].element == "int64");
}

TEST_CASE("a rule file's errors give the line and column") {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"shapeproof rules 2", "1, column 18: this shapeproof reads version 1 of the format, not 2"},
        {"# a\r\n\r\nA(x: [n]) -> [m]", "3, column 15: 'm' is not defined"},
        {"A(x: [n]) -> [n / 2]", "1, column 17: write // to divide"},
        {"A(x: [n]) -> [n] where n", "1, column 24: expected a condition"},
        {"A(x: [n]) -> [n] where", "1, column 23: expected an expression"},
        {"A(x: [n]) -> [n > 1]", "1, column 15: expected an integer"},
        {"A(x: [n]) [n]", "1, column 11: expected \"->\""},
        {"A(x: [n]) -> [n", "1, column 16: expected \"]\""},
        {"A(x: [n]) -> [n] [n]", "1, column 18: expected the end of the line"},
        {"A(x: [n]) -> real[n]", "1, column 14: expected a shape or an element type"},
        {"A(x: [...a, ...b]) -> []", "1, column 13: an input can have only one ..."},
        {"A(x: [...a]) -> [a]", "1, column 18: 'a' is any number of dims"},
        {"A(x: [a]) -> [...a]", "1, column 15: 'a' is one dim"},
        {"A(x: [_]) -> [_]", "1, column 15: an output must say"},
        {"A(x?: [a]) -> [a]", "1, column 16: 'a' is defined only by the optional input 'x'"},
        {"A(x: [a], x: [b]) -> []", "1, column 11: two inputs are named 'x'"},
        {"A(x: [a]) -> [rank('y')]", "1, column 15: 'y' is no input"},
        {"A(x: [a]) -> [k] for k in 0..k", "1, column 30: 'k' is not defined"},
        {"A(x: [a]) -> [a] for a in 0..1", "1, column 22: 'a' is defined twice"},
        {"A() -> []\n A() -> []", "2, column 2: the op 'A' has a rule for opset 1 already"},
        {"A@0() -> []", "1, column 1: an opset is at least 1"},
    };
    for (const auto& [text, expected] : cases) {
        std::string start = std::string("f: line ") + expected;
        std::replace(start.begin(), start.end(), '\'', '"');
        CHECK(error_in(text).substr(0, start.size()) == start);
    }
}

TEST_CASE("a file with an error adds no rule, and a truncated one does no harm") {
    Rules rules;
    CHECK_THROWS_AS(rules.parse(std::string(pack) + "\n?"), Error);
    CHECK_NOTHROW(rules.parse(pack));
    const std::string whole =
        "a::B@2(x: [...b, n], y?: [_]; g = -1) -> i64[k, rank('x')] for k in 0..n where n > 1 and g < 0";
    CHECK(error_in(whole) == "no error");
    for (std::size_t length = 0; length < whole.size(); ++length) {
        const std::string error = error_in(whole.substr(0, length));
        CHECK((error == "no error" || error.starts_with("f: line 1, column ")));
    }
}

TEST_CASE("a rule file past a limit is refused") {
    std::string rules;
    std::string inputs;
    for (int i = 0; i <= 10'000; ++i) {
        rules += "A" + std::to_string(i) + "() -> []\n";
        inputs += "x" + std::to_string(i) + ": [],";
    }
    CHECK(error_in(rules) == "f: line 10001, column 1: expected at most 10000 rules in a file");
    CHECK(error_in("A(" + inputs + ") -> []").ends_with("expected at most 256 entries"));
}

TEST_CASE("a C++ rule reads contents and attributes, and replaces a built-in one") {
    Options options;
    options.rules.add("Relu", [](CustomOp& op) {
        if (op.text("mode", "plain") != "plain") throw std::runtime_error("only the plain mode is covered");
        Shape dims = op.elements(0);
        for (const std::int64_t extra : op.integers("extra")) dims.emplace_back(extra);
        op.require(dims[0] <= 9, "{} is too many", {dims[0]});
        dims.push_back(op.data_dependent(1, dims[0]));
        op.output(0, dims, "bool");
    });
    Model model;
    model.add_input("x", {Dim::symbol("n")});
    model.add_node("Shape", {"x"}, {"size"});
    model.add_node("Relu", {"size"}, {"y"}, {{"extra", std::vector<std::int64_t>{7}}});
    Analysis analysis(model, options);
    CHECK(analysis.check().counterexample.value().failure.message == "10 is too many");
    CHECK(proves(analysis, R"(shape("y")[0] == n and shape("y")[1] == 7 and 1 <= shape("y")[2] <= n)"));
    model.add_node("Relu", {"size"}, {"z"}, {{"mode", "other"}});
    CHECK(analysis.check().unknown.at(0).reason == "only the plain mode is covered");
}

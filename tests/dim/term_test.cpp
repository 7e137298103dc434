#include "dim/syntax/term.h"

#include <doctest/doctest.h>

#include <random>

#include "api/access.h"
#include "shapeproof/error.h"

namespace shapeproof {
namespace {

using core::TermPtr;
using Kind = core::Term::Kind;

std::string reprinted(std::string_view text) { return core::to_text(*core::parse(text)); }

std::string repeated(std::string_view text, int count) {
    std::string result;
    while (count-- > 0) result += text;
    return result;
}

std::string error_of(std::string_view condition) {
    try {
        return "no error in " + Condition::parse(condition).str();
    } catch (const Error& error) {
        return error.what();
    }
}

class RandomTerms {
public:
    TermPtr integer(int depth) {
        if (depth == 0 || below(8) == 0) return below(2) == 0 ? number() : name();
        const Kind kind = one_of({Kind::negate, Kind::add, Kind::subtract, Kind::multiply, Kind::floor_div,
                                  Kind::floor_mod, Kind::min, Kind::max, Kind::select});
        std::vector<TermPtr> operands;
        if (kind == Kind::select) operands.push_back(condition(depth - 1));
        operands.push_back(integer(depth - 1));
        if (kind != Kind::negate) operands.push_back(integer(depth - 1));
        return core::make_term(kind, operands);
    }

    TermPtr condition(int depth) {
        if (depth == 0) return core::make_leaf(Kind::boolean, below(2));
        const Kind connective = one_of({Kind::all, Kind::any});
        const TermPtr shared = integer(depth - 1);
        std::vector<TermPtr> operands;
        switch (below(6)) {
            case 0: return core::make_term(Kind::logical_not, {condition(depth - 1)});
            case 1:
                for (int i = below(4); i > 0; --i) operands.push_back(condition(depth - 1));
                break;
            case 2: operands = {comparison(integer(depth - 1), shared), comparison(shared, integer(depth - 1))}; break;
            case 3:
                for (int i = 0; i < 3; ++i) {
                    operands.push_back(core::make_term(one_of({Kind::equal, Kind::not_equal}), {shared, number()}));
                }
                break;
            default: return comparison(shared, integer(depth - 1));
        }
        return core::make_term(connective, operands);
    }

    Sizes sizes() { return {{"a", below(15) - 7}, {"b", below(15) - 7}}; }

private:
    int below(unsigned limit) { return static_cast<int>(random_() % limit); }
    Kind one_of(const std::vector<Kind>& kinds) { return kinds[random_() % kinds.size()]; }
    TermPtr number() { return core::make_leaf(Kind::integer, below(11) - 4); }
    TermPtr name() { return core::make_leaf(Kind::name, 0, below(2) == 0 ? "a" : "b"); }

    TermPtr comparison(const TermPtr& a, const TermPtr& b) {
        return core::make_term(
            one_of({Kind::equal, Kind::not_equal, Kind::less, Kind::less_equal, Kind::greater, Kind::greater_equal}),
            {a, b});
    }

    std::mt19937 random_{1};
};

std::string value_of(const Dim& dim, const Sizes& sizes) {
    try {
        return std::to_string(dim.evaluate(sizes));
    } catch (const Error& error) {
        return error.what();
    }
}

}  // namespace

TEST_CASE("printing and parsing keep every value, and every guard before its division") {
    RandomTerms random;
    for (int i = 0; i < 5000; ++i) {
        const Dim original = core::Access::dim(random.integer(4));
        const std::string text = original.str();
        CAPTURE(text);
        const Dim parsed = Dim::parse(text);
        // The parser folds signs into numbers, as in --3 and -0.
        const std::string printed = parsed.str();
        const bool folds = printed.find("--") != std::string::npos || printed.find("-0") != std::string::npos;
        if (!folds) REQUIRE(reprinted(printed) == printed);
        for (int point = 0; point < 4; ++point) {
            const Sizes sizes = random.sizes();
            REQUIRE(value_of(parsed, sizes) == value_of(original, sizes));
        }
    }
}

TEST_CASE("text in the printed form prints as itself") {
    for (const std::string text : {"(h + 31) // 32",
                                   "2 * (h // 2)",
                                   "(h % 2) * w",
                                   "2 * h // 3",
                                   "h // 2 // 3 % 5",
                                   "h // (2 * w)",
                                   "a - (b + c)",
                                   "-(a // 2)",
                                   "-a // 2",
                                   "a * -3",
                                   "-9223372036854775808",
                                   "min(a, b + 1, max(c, 2))",
                                   "a if a > b else b if b > c else c",
                                   "(a if c == 1 else b) + 1",
                                   "193 <= h <= 224",
                                   "0 < h < w and w != 3",
                                   "h % 8 in (0, 6, 7)",
                                   "h not in (-1, 2, 3) or w == 1",
                                   "h == 1 or h == 2",
                                   "not a == b",
                                   "not (a == b or True)",
                                   "(a == 1 or b == 1) and c == 1",
                                   R"(shape("a\"\\\x0a")[-1] == rank("y"))",
                                   R"(shape("y") != (n,) and numel("y") > 0)",
                                   R"(shape("x") == shape("y"))"}) {
        CHECK(reprinted(text) == text);
    }
}

TEST_CASE("other spellings print in that form") {
    CHECK(reprinted(" ((a))+(b*c)\t") == "a + b * c");
    CHECK(reprinted("a + (b - c) * (d * e)") == "a + (b - c) * d * e");
    CHECK(reprinted("2 * h // 2 * 2") == "(2 * h // 2) * 2");
    CHECK(reprinted("1 <= h and h <= +1_000") == "1 <= h <= 1000");
    CHECK(reprinted("a == b == c") == "a == b and b == c");
    CHECK(reprinted("h == 1 or h == 2 or h == 4") == "h in (1, 2, 4)");
    CHECK(reprinted("h in [1, w,]") == "h == 1 or h == w");
    CHECK(reprinted("h in ()") == "False");
    CHECK(reprinted("h not in (3,)") == "h != 3");
    CHECK(reprinted("shape('y') == [1, 2]") == R"(shape("y") == (1, 2))");
    CHECK(reprinted(R"(rank("\u00e9\u9ad8\U0001f600"))") == "rank(\"é高😀\")");
    CHECK(reprinted("a > 1 if b > 1 else c > 1") == "b > 1 and a > 1 or not b > 1 and c > 1");
}

TEST_CASE("a malformed expression gets its column and its cause") {
    CHECK(error_of("h % (2 == 0") == "column 12 of 'h % (2 == 0': expected \")\"");
    struct Row {
        const char* text;
        int column;
        const char* cause;
    };
    for (const Row& row : std::initializer_list<Row>{
             {"", 1, "expected a number"},
             {"h == 1 1", 8, "expected an operator"},
             {"h = 1", 3, "write =="},
             {"h / 2 == 1", 3, "write //"},
             {"h > 1 && w > 1", 7, "\"and\""},
             {"h < 2 ** n", 10, "plain number"},
             {"h < 2 ** -1", 10, "from 0 to 1024"},
             {"trunc_div(h) == 1", 1, "two arguments"},
             {"symbol(h) == 1", 8, "quotes"},
             {"(h > 1) == 2", 12, "expected a condition"},
             {"(h > 1) < (h > 2)", 1, "not a condition"},
             {"h < 1.5", 5, "integers"},
             {"2h < 4", 1, "product"},
             {"h < 010", 5, "start with 0"},
             {"h < 9223372036854775808", 5, "64 bits"},
             {"h > -9223372036854775809", 6, "64 bits"},
             {"h % 2", 1, "expected a condition"},
             {"h > 1 and w", 11, "expected a condition"},
             {"1 + (h > 1) == 2", 5, "not a condition"},
             {"h == True", 6, "not a condition"},
             {"lambda == 1", 1, "expected a number"},
             {"abs(h) == 1", 1, "unknown function"},
             {"min(h) == 1", 1, "two arguments"},
             {"h in 3", 6, "tuple"},
             {"shape(y)[0] == 1", 7, "quotes"},
             {"shape('y')[n] == 1", 12, "plain number"},
             {"shape('y') == 1", 15, "expected a shape"},
             {"shape('y') < (1, 2)", 1, "whole shape"},
             {"shape('y') == (1, h > 1)", 15, "not a condition"},
             {"rank('y) == 1", 6, "closing quote"},
             {"rank('\\q') == 1", 7, "escape"},
             {"rank('\\x1", 7, "escape"},
             {"rank('é') ≤ 1", 11, "ASCII"},
         }) {
        const std::string message = error_of(row.text);
        CAPTURE(message);
        CHECK(message.starts_with("column " + std::to_string(row.column) + ' '));
        CHECK(message.find(row.cause) != std::string::npos);
    }
}

TEST_CASE("an expression too deep or too large for recursion is refused in a short line") {
    for (const std::string& text :
         {repeated("(", 100'000), repeated("-", 100'000), repeated("not ", 100'000), repeated("min(", 100'000),
          repeated("1 if True else ", 100'000), repeated("h + ", 100'000),
          repeated("(1 if ", 40) + "h" + repeated(" in (1, 2, 3) else 0)", 40)}) {
        const std::string message = error_of(text);
        CAPTURE(message);
        CHECK((message.ends_with("too deeply") || message.ends_with("too large")));
        CHECK(message.size() < 200);
    }
    CHECK(Dim::parse(repeated("h + ", 1500) + "h").evaluate({{"h", 2}}) == 3002);
}

TEST_CASE("a name is written bare if it is an identifier that nothing reserves") {
    for (const char* name : {"h", "_", "image_2", "Shape", "match"}) CHECK(core::is_identifier(name));
    for (const char* name : {"", "2h", "batch size", "in", "None", "min", "numel", "é"}) {
        CHECK_FALSE(core::is_identifier(name));
        CHECK(Dim::symbol(name).str() == std::string("symbol(\"") + name + "\")");
    }
}

}  // namespace shapeproof

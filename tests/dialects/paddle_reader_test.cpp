#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "api/access.h"
#include "shapeproof/error.h"

namespace shapeproof::core {
namespace {

/// The JSON here is written with single quotes.
Model program_of(const std::string& ops) {
    std::string text =
        "{'base_code': {'magic': 'pir'}, 'program': {'regions': [{'blocks': [{'ops': [" + ops + "]}]}]}}";
    std::replace(text.begin(), text.end(), '\'', '"');
    return Model::from_bytes(text, "p.json");
}

std::string value(int id, const std::string& key = "%") {
    return "{'" + key + "': " + std::to_string(id) + ", 'TT': {'#': '0.t_dtensor', 'D': [{'#': '0.t_i64'}, [2]]}}";
}

std::string named(const std::string& name, const std::string& tagged) {
    return "{'N': '" + name + "', 'AT': " + tagged + "}";
}

std::string data(int id) {
    return "{'#': '1.data', 'A': [" + named("name", "{'#': '0.a_str', 'D': 'x'}") + "], 'O': [" + value(id) + "]}";
}

std::string op(const std::string& tag, int operand, int result, const std::string& more = {}) {
    return ", {'#': '" + tag + "', 'I': [{'%': " + std::to_string(operand) + "}], 'O': [" + value(result) + "]" + more +
           "}";
}

std::string program_refusal(const std::string& ops) {
    try {
        program_of(ops);
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

template <class T>
std::vector<T> attribute(Attribute::Kind kind, const std::string& tagged) {
    const Model model = program_of("{'#': '1.full', 'A': [" + named("a", tagged) + "]}");
    const std::span<const Attribute> attributes = Access::graph(model).nodes.at(0).attributes;
    REQUIRE(attributes.size() == 1);
    REQUIRE(attributes[0].kind == kind);
    return {attributes[0].as<T>().begin(), attributes[0].as<T>().end()};
}

std::vector<Int> integers(const std::string& tagged) { return attribute<Int>(Attribute::Kind::integers, tagged); }
std::vector<double> reals(const std::string& tagged) { return attribute<double>(Attribute::Kind::reals, tagged); }

TEST_CASE("Paddle attributes keep their exact values") {
    CHECK(integers("{'#': '0.a_bool', 'D': true}") == std::vector<Int>{1});
    CHECK(integers("{'#': '1.a_intarray', 'D': [9223372036854775807, -1]}") == std::vector<Int>{int_max, -1});
    CHECK(integers("{'#': '0.a_array', 'D': []}").empty());
    CHECK(integers("{'#': '0.a_array', 'D': [{'#': '1.a_scalar', 'D': ['int32', 4]}]}") == std::vector<Int>{4});
    CHECK(reals("{'#': '1.a_scalar', 'D': ['float64', 2]}") == std::vector{2.0});
    CHECK(reals("{'#': '0.a_f32', 'D': 0.7}") == std::vector<double>{0.7F});
    CHECK(reals("{'#': '0.a_f64', 'D': -0.30000000000000004}") == std::vector{-0.30000000000000004});
    CHECK(reals("{'#': '0.a_f64', 'D': 9.223372036854776e+18}") == std::vector{0x1p63});
    CHECK(reals("{'#': '0.a_f32', 'VD': '-INF'}") == std::vector<double>{-INFINITY});
}

TEST_CASE("data and fetch ops give the inputs and the outputs their names") {
    const auto fetched = [](const std::string& name, const std::string& column) {
        return ", 'A': [" + named("name", "{'#': '0.a_str', 'D': '" + name + "'}") + ", " +
               named("col", "{'#': '0.a_i32', 'D': " + column + "}") + "]";
    };
    const std::string layer = ", 'A': [" + named("struct_name", "{'#': '0.a_str', 'D': '/Net/'}") + "]";
    const Model model =
        program_of(data(1) + ", {'#': 'p', 'A': [0, 1, 1, 'w'], 'O': " + value(2) + "}" + op("1.abs", 2, 3, layer) +
                   op("1.fetch", 3, 4, fetched("second", "1")) + op("1.fetch", 1, 5, fetched("first", "0")));
    CHECK(model.inputs() == std::vector<std::string>{"x"});
    CHECK(model.outputs() == std::vector<std::string>{"first", "second"});
    REQUIRE(model.node_count() == 3);
    CHECK(model.node(0).name == "abs(%3)");
    CHECK(model.node(0).op == "pd_op.abs");
    CHECK(model.node(0).source == "/Net/");
    CHECK(Access::graph(model).values[1].constant->contents_missing);
}

TEST_CASE("a region is a block whose values end with it") {
    const std::string loop =
        op("1.while", 1, 2,
           ", 'regions': [{'blocks': [{'args': [" + value(-1, "#") + "], 'ops': [" + op("1.abs", -1, 3).substr(1) +
               ", {'#': '2.yield', 'I': [{'%': 1}, {'%': 3}]}]}]}]");
    const Model model = program_of(data(1) + loop);
    const Graph& graph = Access::graph(model);
    const Attribute& body = graph.nodes[graph.blocks[0].nodes.at(0)].attributes[0];
    CHECK(body.name == "body");
    const Block& block = graph.blocks.at(body.as<BlockId>()[0]);
    CHECK(graph.values[block.inputs.at(0)].name == "%-1");
    CHECK(graph.values[block.outputs.at(1)].name == "%3");
    CHECK(block.nodes.size() == 1);
    CHECK(program_refusal(data(1) + loop + op("1.abs", 3, 4)) ==
          R"(p.json: op 3 "1.abs": its operand %3 is not defined before it)");
}

TEST_CASE("a malformed op is refused with its place") {
    CHECK(program_refusal(data(1) + op("1.abs", 1, 1)) == R"(p.json: op 2 "1.abs": the value %1 is defined twice)");
    CHECK(program_refusal(data(1) + ", " + data(2)) == R"(p.json: op 2 "1.data": the input "x" is defined twice)");
    CHECK(program_refusal(data(1) + op("1.if", 1, 2)) == R"(p.json: op 2 "1.if": it must have two regions)");
    CHECK(program_refusal("{'#': '1.abs', 'I': 3}") == R"(p.json: op 1 "1.abs": "I" must be a list)");
    CHECK(program_refusal("7") == R"(p.json: op 1: the key "#" is missing)");
    CHECK(program_refusal("{'#': '1.full', 'A': [" + named("shape", "{'#': '1.a_intarray', 'D': [1.5]}") + "]}") ==
          R"(p.json: op 1 "1.full": attribute "shape": its value must be a 64-bit integer)");
    CHECK(program_refusal("\n\n  ?").starts_with("p.json: line 3, column 3: the JSON is malformed"));
    CHECK(program_refusal(std::string(10'000, '[')).ends_with("nest past the limit of 64"));
}

}  // namespace
}  // namespace shapeproof::core

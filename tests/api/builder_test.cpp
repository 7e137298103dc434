#include <doctest/doctest.h>

#include "api/access.h"
#include "shapeproof/error.h"

namespace shapeproof {
namespace {

using Names = std::vector<std::string>;

TEST_CASE("a built node reads back as it was spelled") {
    Model model;
    model.add_input("x", {Dim::symbol("n"), 3});
    model.use_opset("", 11);
    model.add_node("Clip", {"x", "", "x"}, {"a"}, {{"scale", 0.7}});
    model.add_node("com.microsoft::Gelu", {"a"}, {"", "b"});
    model.add_node("pd_op.scale", {"b"}, {"c"}, {{"scale", 0.7}}, "last");
    model.add_output("c");

    CHECK(model.node(0).inputs == Names{"x", "", "x"});
    CHECK(model.node(1).op == "com.microsoft::Gelu");
    CHECK(model.node(1).name == "Gelu(b)");
    CHECK(model.node(2).op == "pd_op.scale");
    CHECK(model.node(2).name == "last");
    CHECK(model.outputs() == Names{"c"});

    const core::Graph& graph = core::Access::graph(model);
    CHECK(graph.operators[graph.nodes[0].op].version == 11);
    CHECK(graph.nodes[0].attributes[0].as<double>()[0] == 0.7F);
    CHECK(graph.nodes[2].attributes[0].as<double>()[0] == 0.7);
}

TEST_CASE("a refused call leaves the model as it was") {
    Model model;
    model.add_input("x", {2});
    CHECK_THROWS_WITH_AS(model.add_node("Relu", {"w"}, {"y"}), R"(the value "w" is not defined yet)", Error);
    CHECK_THROWS_WITH_AS(model.add_node("Split", {"x"}, {"y", "x"}), R"(the value "x" is defined twice)", Error);
    CHECK_THROWS_WITH_AS(model.add_node("Split", {"x"}, {"y", "y"}), R"(the value "y" is defined twice)", Error);
    CHECK_THROWS_WITH_AS(model.add_input("y", {2}, "real"), R"(there is no element type "real")", Error);
    CHECK_THROWS_WITH_AS(model.add_weight("y", {-1}), "a constant can't have the size -1", Error);
    CHECK_THROWS_WITH_AS(model.add_integers("y", {2}, {1}), R"(the shape of "y" needs 2 elements, but there are 1)",
                         Error);
    CHECK_THROWS_WITH_AS(model.add_integers("y", {}, {128}, "int8"), R"(the element 128 of "y" doesn't fit int8)",
                         Error);
    CHECK_THROWS_WITH_AS(model.add_reals("y", {}, {1}, "int8"), R"(the reals "y" can't have the type int8)", Error);
    CHECK_THROWS_WITH_AS(static_cast<void>(model.node(0)), "model: there is no node 0", Error);
    CHECK(core::Access::graph(model).values.size() == 1);
}

TEST_CASE("a loaded model can grow at its own opset, but is then no longer its file") {
    // The input x, and opset 12.
    Model model = Model::from_bytes("\x08\x07\x3a\x05\x5a\x03\x0a\x01x\x42\x02\x10\x0c", "m.onnx");
    model.add_node("Relu", {"x"}, {"y"});
    CHECK(core::Access::graph(model).operators.at(0).version == 12);
    CHECK_THROWS_WITH_AS(write_with_shapes(model, {}, ""),
                         "m.onnx: shapes can be written only into an ONNX model as it was loaded", Error);
}

}  // namespace
}  // namespace shapeproof

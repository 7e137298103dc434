#include "graph/editor.h"

#include <doctest/doctest.h>

#include "api/access.h"
#include "api/model_state.h"
#include "graph/build.h"
#include "graph/literals.h"
#include "graph/nesting.h"
#include "shapeproof/error.h"
#include "support/onnx_bytes.h"

namespace shapeproof::core {
namespace {

using onnx_bytes::field;
using onnx_bytes::node;

std::string typed(const std::string& name, Int element = 1, const std::string& shape = field(1, field(2, "n"))) {
    return field(1, name) + field(2, field(1, field(1, element) + field(2, shape)));
}

std::string branch(const std::string& name, const std::string& result) {
    const std::string body = field(1, node("Neg", "a", result)) + field(2, name) + field(12, typed(result));
    return field(5, field(1, name) + field(6, body) + field(20, 5));
}

/// a = Relu(x), b = Abs(x), y = If(c) with Neg(a) in both branches, and z = F(b) for a function F.
std::string branching_bytes() {
    const std::string graph = field(1, node("Relu", "x", "a", field(6, "a note"))) + field(1, node("Abs", "x", "b")) +
                              field(1, node("If", "c", "y", branch("then_branch", "t") + branch("else_branch", "e"))) +
                              field(1, node("F", "b", "z", field(7, "own"))) + field(2, "g") + field(11, typed("x")) +
                              field(11, typed("c", 9, "")) + field(12, typed("y")) + field(12, typed("z")) +
                              field(13, typed("a"));
    const std::string function = field(1, "F") + field(4, "p") + field(5, "q") + field(7, node("Exp", "p", "q")) +
                                 field(9, field(2, 18)) + field(10, "own");
    return onnx_bytes::model_of(graph, field(8, field(1, "own") + field(2, 1)) + field(25, function));
}

std::string listing(const Graph& graph, BlockId block = 0) {
    std::string text;
    for (const NodeId id : graph.blocks[block].nodes) {
        const Node& listed = graph.nodes[id];
        text.append(text.empty() ? "" : " ").append(graph.values[listed.outputs[0]].name).append("=");
        text.append(graph.operators[listed.op].type);
        for (const ValueId input : listed.inputs) text.append(",").append(graph.values[input].name);
        for (const BlockId inner : blocks_of(listed)) text += "{" + listing(graph, inner) + "}";
    }
    return text;
}

struct Branching {
    Model model = Model::from_bytes(branching_bytes());
    Graph& graph = Access::state(model).graph;
    Editor& editor = graph.edit();

    [[nodiscard]] NodeId maker(std::string_view value) const { return graph.values[editor.find(value)].producer; }
    [[nodiscard]] Operator op(std::string_view type) const { return {"ai.onnx", type, 18, graph.dialect}; }
    const Graph& written() {
        graph.dialect->read_as_written(graph, reread.emplace());
        CHECK(listing(*reread) == listing(graph));
        return *reread;
    }
    std::optional<Graph> reread;
};

TEST_CASE_FIXTURE(Branching, "an edit that is undone by hand leaves the file's bytes") {
    editor.rename_value(editor.find("a"), "other");
    editor.rename_value(editor.find("other"), "a");
    CHECK(written().source->bytes_read() == branching_bytes());
}

TEST_CASE_FIXTURE(Branching, "uses are replaced in subgraphs and calls, and producers move up") {
    const NodeId added = editor.add_node({op("Sin"), {editor.find("a")}, {"s"}});
    editor.replace_uses(editor.find("a"), graph.nodes[added].outputs[0]);
    editor.replace_uses(editor.find("b"), editor.find("s"));
    editor.remove_node(maker("b"));
    CHECK(listing(written()) == "a=Relu,x s=Sin,a y=If,c{t=Neg,s}{e=Neg,s} z=F,s{q=Exp,s}");
}

TEST_CASE_FIXTURE(Branching, "a bad edit changes nothing") {
    const std::string before = listing(graph);
    CHECK_THROWS_WITH_AS(editor.set_operand(maker("a"), 0, editor.find("y")),
                         R"x(node "Relu(a)" can't use "y", which is computed from its own result)x", Error);
    CHECK_THROWS_WITH_AS(editor.remove_node(maker("y")), R"(the value "y" is still an output)", Error);
    CHECK_THROWS_AS(editor.remove_node(maker("a")), Error);
    CHECK_THROWS_AS(editor.rename_value(editor.find("a"), "t"), Error);
    CHECK_THROWS_AS(editor.rename_node(graph.blocks[3].nodes[0], "in a function"), Error);
    CHECK_THROWS_AS(editor.set_operand(maker("b"), 0, graph.blocks[1].outputs[0]), Error);
    CHECK(listing(graph) == before);
    CHECK(!is_changed(graph));
}

TEST_CASE_FIXTURE(Branching, "a node's subgraphs go with it, and come back on a rollback") {
    const std::string before = listing(graph);
    const Editor::Mark start = editor.mark();
    editor.replace_node(maker("y"), op("Cos"), std::vector{editor.find("x")}, {});
    editor.remove_node(maker("a"));
    const Editor::Mark later = editor.mark();
    CHECK(listing(written()) == "b=Abs,x y=Cos,x z=F,b{q=Exp,b}");
    editor.roll_back(start);
    CHECK(listing(graph) == before);
    CHECK(editor.users(editor.find("a")).size() == 2);
    CHECK(!editor.can_roll_back(later));
}

TEST_CASE_FIXTURE(Branching, "stamps, names, types, attributes and constants are written") {
    editor.set_opset("ai.onnx", 17);
    editor.set_format_version(8);
    editor.rename_value(editor.find("x"), "input");
    editor.set_declared(editor.find("a"), nullptr);
    editor.rename_node(maker("a"), "first");
    editor.set_attribute(maker("a"),
                         make_attribute("k", Attribute::Kind::integers, keep_all(graph, std::vector<Int>{7})));
    editor.set_constant(editor.find("b"), reals_literal(graph, "b", ElementType::f16, std::vector<Int>{4},
                                                        std::vector{0.1, -65504.0, 6e-8, 1e6}));
    const Graph& file = written();
    for (const Operator& used : file.operators) CHECK((used.version == 17 || used.version == function_call));
    CHECK(file.source->bytes_read().starts_with(field(1, 8)));
    CHECK(input_name(file, 0) == "input");
    CHECK(file.nodes[0].name == "first");
    CHECK(file.nodes[0].attributes[0].as<Int>()[0] == 7);
    CHECK(file.values[file.nodes[0].outputs[0]].declared == nullptr);
    const std::span<const double> reals = file.values[0].constant->reals;
    CHECK(std::vector(reals.begin(), reals.end()) == std::vector<double>{0.0999755859375, -65504, 0x1p-24, INFINITY});
}

TEST_CASE_FIXTURE(Branching, "a node is added to a subgraph, and returned from it") {
    const NodeId added =
        editor.add_node({op("Sin"), {editor.find("b")}, {editor.unused_name("t")}}, graph.blocks[1].nodes[0]);
    editor.set_output(1, 0, graph.nodes[added].outputs[0]);
    const Graph& file = written();
    CHECK(listing(file, 1) == "t_1=Sin,b t=Neg,a");
    CHECK(file.values[file.blocks[1].outputs[0]].name == "t_1");
}

}  // namespace
}  // namespace shapeproof::core

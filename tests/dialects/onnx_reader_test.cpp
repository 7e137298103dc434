#include <doctest/doctest.h>

#include <cmath>

#include "api/access.h"
#include "graph/build.h"
#include "shapeproof/error.h"
#include "support/onnx_bytes.h"

// The models here are spelled out field by field, with onnx.proto's numbers, to reach encodings that onnx never writes.
namespace shapeproof::core {
namespace {

using namespace std::string_literals;
using namespace onnx_bytes;
using Integers = std::vector<Int>;
using Reals = std::vector<double>;

std::string tensor(ElementType type, Int count, const std::string& data) {
    return field(1, count) + field(2, static_cast<Int>(type)) + field(8, "c") + data;
}

std::string input_x() { return field(11, field(1, "x")); }

template <class T>
std::vector<T> listed(std::span<const T> items) {
    return {items.begin(), items.end()};
}

struct Loaded {
    explicit Loaded(const std::string& graph, const std::string& more = {})
        : model(Model::from_bytes(model_of(graph, more))) {}
    const Graph* operator->() const { return &Access::graph(model); }
    [[nodiscard]] const Literal& constant() const { return *Access::graph(model).values.at(0).constant; }

    Model model;
};

Integers integers(ElementType type, Int count, const std::string& data) {
    return listed(Loaded(field(5, tensor(type, count, data))).constant().integers);
}

Reals reals(ElementType type, Int count, const std::string& data) {
    return listed(Loaded(field(5, tensor(type, count, data))).constant().reals);
}

std::string refusal(const std::string& bytes) {
    try {
        Model::from_bytes(bytes, "m.onnx");
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

std::string source_of(const std::string& notes) {
    return Loaded(input_x() + field(1, node("Relu", "x", "y", notes))).model.node(0).source;
}

TEST_CASE("integer constants are decoded from raw data and from each typed field") {
    CHECK(integers(ElementType::i8, 2, field(9, "\xff\x7f")) == Integers{-1, 127});
    CHECK(integers(ElementType::u8, 2, field(9, "\xff\x7f")) == Integers{255, 127});
    CHECK(integers(ElementType::i16, 1, field(9, "\x00\x80"s)) == Integers{-32768});
    CHECK(integers(ElementType::boolean, 2, field(9, "\x02\x00"s)) == Integers{1, 0});
    CHECK(integers(ElementType::i4, 3, field(9, "\x8f\x07")) == Integers{-1, -8, 7});
    CHECK(integers(ElementType::u2, 5, field(5, 0xe4) + field(5, 3)) == Integers{0, 1, 2, 3, 3});
    CHECK(integers(ElementType::i32, 2, field(5, varint(-5) + varint(300))) == Integers{-5, 300});
    CHECK(integers(ElementType::i64, 2, field(7, int_min) + field(7, varint(int_max))) == Integers{int_min, int_max});
    CHECK(integers(ElementType::u32, 1, field(11, 4294967295)) == Integers{4294967295});
}

TEST_CASE("real constants are decoded exactly") {
    CHECK(reals(ElementType::f32, 1, field(9, "\x33\x33\x33\x3f")) == Reals{0.7F});
    CHECK(reals(ElementType::f32, 2, "\x25\x00\x00\x00\x40"s + field(4, "\x00\x00\x80\xbf"s)) == Reals{2, -1});
    CHECK(reals(ElementType::f64, 1, field(10, "\0\0\0\0\0\0\xe0\x3f"s)) == Reals{0.5});
    CHECK(reals(ElementType::bf16, 1, field(5, 0x4040)) == Reals{3});
    CHECK(reals(ElementType::f16, 3, field(9, "\x00\xc1\x01\x00\x00\x7c"s)) == Reals{-2.5, 0x1p-24, INFINITY});
}

TEST_CASE("contents are kept only where they can matter and can be had") {
    const auto state = [](ElementType type, Int count, const std::string& data) {
        const Loaded loaded(field(5, tensor(type, count, data)));
        if (loaded.constant().has_contents) return "kept"s;
        return loaded.constant().contents_missing ? "missing"s : "skipped"s;
    };
    CHECK(state(ElementType::f32, 32, field(9, std::string(128, '\0'))) == "kept");
    CHECK(state(ElementType::f32, 33, field(9, std::string(132, '\0'))) == "skipped");
    CHECK(state(ElementType::u8, 257, field(9, std::string(257, '\0'))) == "skipped");
    CHECK(state(ElementType::i32, 257, field(9, std::string(1028, '\0'))) == "kept");
    CHECK(state(ElementType::i64, 1'000'000'000'000, "") == "skipped");
    CHECK(state(ElementType::i64, 0, "") == "kept");
    CHECK(state(ElementType::i64, 2, "") == "missing");
    CHECK(state(ElementType::u64, 1, field(11, -1)) == "missing");
    CHECK(state(ElementType::i64, 1, field(14, 1) + field(13, field(1, "location") + field(2, "data"))) == "missing");
}

TEST_CASE("a sparse initializer is spread out, by linear indices or by coordinates") {
    const auto spread = [](const std::string& indices) {
        const std::string values = tensor(ElementType::i64, 2, field(7, 7) + field(7, 9));
        return field(15, field(1, values) + field(2, field(2, 7) + indices) + field(3, 2) + field(3, 2));
    };
    const std::string linear = field(1, 2) + field(7, "\x01\x02");
    const std::string rows = field(1, "\x02\x02") + field(7, "\x00\x01\x01\x00"s);
    CHECK(listed(Loaded(spread(linear)).constant().integers) == Integers{0, 7, 9, 0});
    CHECK(listed(Loaded(spread(rows)).constant().integers) == Integers{0, 7, 9, 0});
    CHECK(refusal(model_of(spread(field(1, 2) + field(7, "\x01\x04")))) ==
          R"(m.onnx: initializer "c": a sparse index is out of range)");
}

TEST_CASE("an attribute may omit its kind, or a value that is zero") {
    const Loaded loaded(input_x() + field(1, node("Foo", "x", "y",
                                                  field(5, field(1, "old") + field(8, 3) + field(8, "\x04\x05")) +
                                                      field(5, field(1, "zero") + field(20, 2)) +
                                                      field(5, field(1, "none") + field(20, 7)))));
    const std::span<const Attribute> attributes = loaded->nodes[0].attributes;
    REQUIRE(attributes.size() == 3);
    CHECK(listed(attributes[0].as<Int>()) == Integers{3, 4, 5});
    CHECK(listed(attributes[1].as<Int>()) == Integers{0});
    CHECK(attributes[2].count == 0);
}

TEST_CASE("a node moves only as far as its first user needs") {
    const auto relu = [](const char* from, const char* to) { return field(1, node("Relu", from, to)); };
    const Loaded loaded(input_x() + relu("x", "a") + relu("d", "b") + relu("x", "c") + relu("x", "d"));
    CHECK(loaded->blocks[0].nodes == std::vector<NodeId>{0, 3, 1, 2});
    CHECK(loaded.model.node(1).name == "Relu(d)");
}

TEST_CASE("a long chain in reverse order is sorted without recursion") {
    constexpr NodeId length = 200'000;
    std::string graph = input_x();
    for (NodeId i = length; i > 0; --i)
        graph += field(1, node("Relu", i == 1 ? "x" : std::to_string(i - 1), std::to_string(i)));
    const Loaded loaded(graph);
    CHECK(loaded->blocks[0].nodes.front() == length - 1);
    CHECK(loaded->blocks[0].nodes.back() == 0);
}

TEST_CASE("a call becomes a block of its own over the caller's values") {
    const std::string function = field(1, "F") + field(10, "local") + field(4, "p") + field(4, "q") + field(5, "r") +
                                 field(7, node("Clip", "p", "r", field(1, "q"))) + field(9, field(2, 13));
    const Loaded loaded(input_x() + field(1, node("F", "x", "y", field(7, "local"))), field(25, function));
    const Node& call = loaded->nodes[0];
    CHECK(loaded->operators[call.op].version == function_call);
    const Block& body = loaded->blocks.at(call.attributes[0].as<BlockId>()[0]);
    const Node& clip = loaded->nodes[body.nodes.at(0)];
    CHECK(loaded->operators[clip.op].version == 13);
    CHECK(listed(clip.inputs) == std::vector<ValueId>{call.inputs[0], absent});
    CHECK(body.outputs == listed(clip.outputs));
}

TEST_CASE("a node's source is the user's innermost frame and module") {
    const auto note = [](const std::string& key, const char* text) {
        return field(9, field(1, "pkg.torch.onnx." + key) + field(2, text));
    };
    const std::string scopes = note("name_scopes", "['', 'model', 'model.up', 'cat']");
    const std::string trace =
        note("stack_trace",
             "File \"/a/main.py\", line 3, in f\n  g()\n  File \"C:\\a\\unet.py\", line 31, in g\n"
             "  File \"/lib/torch/nn/conv.py\", line 548, in forward");
    CHECK(source_of(scopes) == "model.up");
    CHECK(source_of(trace + scopes) == "model.up (unet.py:31)");
    CHECK(source_of(field(6, "/lib/torch/nn/conv.py(456): f\n/a/unet.py(31): g\n/a/main.py(3): h\n")) == "unet.py:31");
    CHECK(source_of(field(6, "Just a remark.")).empty());
}

TEST_CASE("nesting past the limit is refused") {
    std::string graph;
    std::string type;
    for (int depth = 0; depth < 100; ++depth) {
        graph = field(1, node("If", "x", "y", field(5, field(1, "then_branch") + field(6, graph))));
        type = field(4, field(1, type));
    }
    CHECK(refusal(model_of(input_x() + graph)) == "m.onnx: subgraphs and function calls nest past the limit of 64");
    CHECK(refusal(model_of(field(11, field(1, "x") + field(2, type)))) ==
          R"(m.onnx: the type of "x": types nest past the limit of 64)");
}

TEST_CASE("every truncation of a model is refused") {
    const std::string bytes = model_of(input_x() + field(1, node("Relu", "x", "y")) + field(12, field(1, "y")));
    CHECK(refusal(bytes) == "accepted");
    for (std::size_t size = 1; size < bytes.size(); ++size) {
        CAPTURE(size);
        CHECK(refusal(bytes.substr(0, size)).find(size == 1 ? "neither" : "truncated") != std::string::npos);
    }
}

}  // namespace
}  // namespace shapeproof::core

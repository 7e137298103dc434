#include "dialects/onnx/repair/toolkit.h"

#include <array>

#include "dialects/onnx/dialect.h"
#include "graph/build.h"

namespace shapeproof::core::onnx {
namespace {

struct Spelling {
    std::string_view type;
    /// The first opset in which the op takes the operands that repairs give it.
    int since = 1;
    std::string_view parameter;
};

/// In the order of `Primitive`.
constexpr std::array<Spelling, 18> spellings{{{"Identity"},
                                              {"Shape"},
                                              {"Gather", 1, "axis"},
                                              {"Concat", 4, "axis"},
                                              {"Add", 7},
                                              {"Mul", 7},
                                              {"Div", 7},
                                              {"Min", 12},
                                              {"Max", 12},
                                              {"Reshape", 5},
                                              {"Expand", 8},
                                              {"Tile", 6},
                                              {"Range", 11},
                                              {"Cast", 6, "to"},
                                              {"Pad", 11},
                                              {"Slice", 10},
                                              {"GlobalMaxPool"},
                                              {"GlobalAveragePool"}}};

Editor::NewNode node_for(Graph& graph, repair::Primitive primitive, Int parameter) {
    const Spelling& spelling = spellings.at(static_cast<std::size_t>(primitive));
    const auto opset = graph.opsets.find(dialect.default_domain);
    if (opset == graph.opsets.end() || opset->second < spelling.since)
        throw_undecided("the repair needs an op that the model's opset lacks; convert the model to opset 12 or later");
    Editor::NewNode node{.op = {dialect.default_domain, spelling.type, opset->second, &dialect}};
    if (!spelling.parameter.empty())
        node.attributes = {
            make_attribute(spelling.parameter, Attribute::Kind::integers, keep_all(graph, Ints{parameter}))};
    return node;
}

}  // namespace

const repair::Toolkit& repair_toolkit() {
    static constexpr repair::Toolkit toolkit{flow_rule, node_for, constant_reader, write_with_weights};
    return toolkit;
}

}  // namespace shapeproof::core::onnx

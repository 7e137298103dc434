#include "dialects/paddle/weights.h"

#include <algorithm>
#include <array>

#include "graph/build.h"
#include "rules/paddle/operands.h"
#include "shapeproof/error.h"

namespace shapeproof::core::paddle {
namespace {

/// The paddings of a tensor of the greatest rank.
constexpr Int longest_size_list = 2 * greatest_rank;

ValueId index_operand(const Graph& graph, const Node& node) {
    constexpr std::array<std::string_view, 9> second{"gather",       "gather_nd",      "index_select",
                                                     "index_sample", "index_add",      "take_along_axis",
                                                     "scatter",      "scatter_nd_add", "put_along_axis"};
    const std::string_view type = graph.operators[node.op].type;
    if (node.inputs.size() < 2) return absent;
    if (type == "embedding") return node.inputs[0];
    return std::ranges::count(second, type) != 0 ? node.inputs[1] : absent;
}

/// The value that this one has its elements from.
ValueId before_rearranging(const Graph& graph, ValueId value) {
    constexpr std::array<std::string_view, 10> rearranging{"reshape", "flatten", "squeeze", "unsqueeze", "transpose",
                                                           "cast",    "assign",  "slice",   "expand",    "tile"};
    constexpr int most_steps = 16;
    for (int step = 0; step < most_steps && value != absent && graph.values[value].producer != absent; ++step) {
        const Node& node = graph.nodes[graph.values[value].producer];
        if (node.inputs.empty() || std::ranges::count(rearranging, graph.operators[node.op].type) == 0) break;
        value = node.inputs[0];
    }
    return value;
}

}  // namespace

const Literal* stored_tensor(Graph& graph, const DeclaredType& type) {
    if (!type.ranked) throw Error("a parameter must be a tensor");
    std::vector<Int> dims;
    for (const DeclaredDim& dim : type.dims) dims.push_back(dim.size);
    const Int count = element_count(dims);
    return keep_one(graph, Literal{.type = type.type,
                                   .contents_missing = count <= longest_size_list && contents_matter(type.type, count),
                                   .dims = keep_all(graph, dims)});
}

void count_stored_indices_as_data(Graph& graph) {
    for (const Node& node : graph.nodes) {
        const ValueId source = before_rearranging(graph, index_operand(graph, node));
        const Literal* stored = source != absent ? graph.values[source].constant : nullptr;
        if (stored == nullptr || !stored->contents_missing) continue;
        Literal data = *stored;
        data.contents_missing = false;
        graph.values[source].constant = keep_one(graph, data);
    }
}

}  // namespace shapeproof::core::paddle

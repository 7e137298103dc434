#include "dialects/onnx/annotations/structure.h"

#include <algorithm>
#include <numeric>

#include "graph/build.h"
#include "graph/nesting.h"

namespace shapeproof::core::onnx {

bool is_standard(const Operator& op, std::initializer_list<std::string_view> types) {
    return std::ranges::find(types, op.type) != types.end() && op.domain == "ai.onnx" && op.version != function_call;
}

Structure::Structure(const Graph& graph)
    : graph_(graph),
      first_user_(graph.values.size() + 1),
      is_output_(graph.values.size()),
      holders_(graph.blocks.size(), absent),
      blocks_(graph.nodes.size()),
      positions_(positions_of_nodes(graph)) {
    for (const Node& node : graph.nodes) {
        for (const ValueId input : node.inputs) {
            if (input != absent) ++first_user_[input];
        }
    }
    std::partial_sum(first_user_.begin(), first_user_.end(), first_user_.begin());
    users_.resize(first_user_.back());
    for (auto id = static_cast<NodeId>(graph.nodes.size()); id-- > 0;) {
        for (const ValueId input : graph.nodes[id].inputs) {
            if (input != absent) users_[--first_user_[input]] = id;
        }
        for (const BlockId block : blocks_of(graph.nodes[id])) holders_[block] = id;
    }
    for (BlockId block = 0; block < graph.blocks.size(); ++block) {
        for (const NodeId id : graph.blocks[block].nodes) blocks_[id] = block;
        for (const ValueId output : graph.blocks[block].outputs) {
            if (output != absent) is_output_[output] = true;
        }
    }
}

bool Structure::is_call(NodeId id) const {
    return id != absent && graph_.operators[graph_.nodes[id].op].version == function_call;
}

bool Structure::is_within(NodeId id, BlockId block) const {
    while (id != absent && blocks_[id] != block) id = holders_[blocks_[id]];
    return id != absent;
}

bool Structure::is_in_function(BlockId block) const {
    for (; holders_[block] != absent; block = blocks_[holders_[block]]) {
        if (is_call(holders_[block])) return true;
    }
    return false;
}

bool Structure::is_whole(NodeId id) const {
    const Node& node = graph_.nodes[id];
    return !node.inputs.empty() && node.inputs[0] != absent && !node.outputs.empty();
}

NodeId Structure::producer_past_copies(ValueId id) const {
    constexpr int longest_chain = 16;
    NodeId maker = graph_.values[id].producer;
    for (int step = 0; step < longest_chain && may_be_copy(maker); ++step)
        maker = graph_.values[graph_.nodes[maker].inputs[0]].producer;
    return maker;
}

bool Structure::may_be_transposed(ValueId id) const {
    constexpr std::size_t most_values = 64;
    std::vector<ValueId> values{id};
    for (std::size_t i = 0; i < std::min(values.size(), most_values); ++i) {
        const NodeId maker = values[i] != absent ? graph_.values[values[i]].producer : absent;
        if (is(maker, {"QLinearConv", "QuantizeLinear", "Transpose"})) return true;
        if (maker == absent ||
            is(maker, {"Conv", "Flatten", "Gather", "Gemm", "LayerNormalization", "MatMul", "Reshape"}))
            continue;
        values.insert(values.end(), graph_.nodes[maker].inputs.begin(), graph_.nodes[maker].inputs.end());
    }
    return false;
}

bool Structure::has_any(std::initializer_list<std::string_view> types) const {
    return std::ranges::any_of(graph_.operators, [&](const Operator& op) { return is_standard(op, types); });
}

}  // namespace shapeproof::core::onnx

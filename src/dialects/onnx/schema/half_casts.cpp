#include "dialects/onnx/schema/half_casts.h"

#include <map>

#include "graph/build.h"

namespace shapeproof::core::onnx::schema {
namespace {

/// Whether all the neighbours of a cast run in float32. Of two, the lesser holds.
enum class Isolation : std::uint8_t { no, possibly, surely };

Isolation isolation_beside(Placement neighbour) {
    if (neighbour == Placement::own_kernel) return Isolation::no;
    return neighbour == Placement::in_float32 ? Isolation::surely : Isolation::possibly;
}

/// By their results, with what their producers allow.
std::map<ValueId, Isolation> find_idle_casts(const Graph& graph, const FileForm& form, std::span<const ValueType> types,
                                             std::span<const Placement> placements) {
    std::vector<bool> is_cast;
    for (const Operator& op : graph.operators)
        is_cast.push_back(has_word("Cast CastLike BitCast", op.type) && op.version != function_call);
    const auto is_half = [&](std::span<const ValueId> values) {
        return !values.empty() && values[0] != absent && types[values[0]] == ValueType{ElementType::f16};
    };
    std::map<ValueId, Isolation> casts;
    for (const Node& node : graph.nodes) {
        if (!is_cast[node.op] || !is_half(node.inputs) || !is_half(node.outputs)) continue;
        const Value& input = graph.values[node.inputs[0]];
        const BlockId block = graph.values[node.outputs[0]].block;
        if (input.producer != absent && (input.block == block || !form.is_subgraph(block)))
            casts.emplace(node.outputs[0], isolation_beside(placements[input.producer]));
    }
    return casts;
}

}  // namespace

void check_half_casts(const Graph& graph, const FileForm& form, std::span<const ValueType> types,
                      std::span<const Placement> placements, LoadReport& report) {
    std::map<ValueId, Isolation> casts = find_idle_casts(graph, form, types, placements);
    const auto limit = [&](ValueId value, Isolation most) {
        if (const auto cast = casts.find(value); cast != casts.end()) cast->second = std::min(cast->second, most);
    };
    for (BlockId block = 0; block < graph.blocks.size() && !casts.empty(); ++block) {
        for (const NodeId id : graph.blocks[block].nodes) {
            const Node& node = graph.nodes[id];
            const Operator& op = graph.operators[node.op];
            // CastLike's second input only lends its type.
            for (const ValueId input : op.type == "CastLike"
                                           ? node.inputs.first(std::min<std::size_t>(node.inputs.size(), 1))
                                           : node.inputs) {
                if (input == absent || op.version == function_call) continue;
                const bool is_outer = form.is_subgraph(block) && graph.values[input].block != block;
                limit(input, is_outer ? Isolation::no : isolation_beside(placements[id]));
            }
        }
        const bool is_function = block != 0 && !form.is_subgraph(block);
        for (const ValueId output : graph.blocks[block].outputs)
            limit(output, is_function ? Isolation::possibly : Isolation::no);
    }

    const std::string message =
        "a cast from float16 to float16 between ops that have only float32 kernels stops the "
        "loading, unless the optimiser removes it first";
    const bool is_certain =
        std::ranges::any_of(casts, [](const auto& cast) { return cast.second == Isolation::surely; });
    for (const auto& [result, isolation] : casts) {
        const NodeId node = graph.values[result].producer;
        if (isolation == Isolation::surely) {
            report.refusals.push_back({RefusalKind::element_type, node, message,
                                       "remove every cast from float16 to float16, as they do nothing",
                                       remedy::BypassNode{}});
        } else if (isolation == Isolation::possibly && !is_certain) {
            report.doubts.push_back(doubt_about(node, message));
        }
    }
}

}  // namespace shapeproof::core::onnx::schema

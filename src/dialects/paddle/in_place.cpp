#include "dialects/paddle/in_place.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include "graph/nesting.h"

namespace shapeproof::core {
namespace {

/// The operand that the first result overwrites.
std::optional<std::size_t> overwritten_operand(const Operator& op) {
    if (op.domain != "pd_op") return std::nullopt;
    if (op.type == "array_pop") return 0;
    if (op.type == "assign_out_" || op.type == "where_") return 1;
    if (op.type == "random_routing_") return 2;
    if (!op.type.ends_with('_')) return std::nullopt;
    // These overwrite statistics, caches or nothing.
    for (const std::string_view part : {"batch_norm", "attention", "rnn", "quantize", "fused", "gemm", "share_data"}) {
        if (op.type.find(part) != std::string_view::npos) return std::nullopt;
    }
    return 0;
}

/// A variable is named by the first value that it holds.
class Renamer {
public:
    explicit Renamer(Graph& graph) : graph_(graph), variable_(graph.values.size()), outer_writes_(graph.blocks.size()) {
        std::iota(variable_.begin(), variable_.end(), 0);
        latest_ = variable_;
        for (const Operator& op : graph.operators) targets_.push_back(overwritten_operand(op));
    }

    void run() {
        find_writes(0);
        rename(0);
    }

private:
    [[nodiscard]] bool overwrites(const Node& node) const {
        const std::optional<std::size_t> target = targets_[node.op];
        return target && *target < node.inputs.size() && node.inputs[*target] != absent && !node.outputs.empty() &&
               node.outputs[0] != absent;
    }

    /// The variables from outside that the node's blocks overwrite.
    [[nodiscard]] std::vector<ValueId> writes_inside(const Node& node) const {
        std::vector<ValueId> writes;
        for (const BlockId block : blocks_of(node)) {
            writes.insert(writes.end(), outer_writes_[block].begin(), outer_writes_[block].end());
        }
        std::sort(writes.begin(), writes.end());
        writes.erase(std::unique(writes.begin(), writes.end()), writes.end());
        return writes;
    }

    void find_writes(BlockId block) {
        for (const NodeId id : graph_.blocks[block].nodes) {
            const Node& node = graph_.nodes[id];
            for (const BlockId inner : blocks_of(node)) find_writes(inner);
            std::vector<ValueId> writes = writes_inside(node);
            if (overwrites(node)) {
                variable_[node.outputs[0]] = variable_[node.inputs[targets_[node.op].value_or(0)]];
                writes.push_back(variable_[node.outputs[0]]);
            }
            for (const ValueId variable : writes) {
                if (graph_.values[variable].block != block) outer_writes_[block].push_back(variable);
            }
        }
    }

    [[nodiscard]] ValueId current(ValueId value) const { return value == absent ? absent : latest_[variable_[value]]; }

    /// A further value of the variable, which it now holds.
    ValueId next_value(ValueId variable, NodeId producer, BlockId block) {
        const auto id = static_cast<ValueId>(graph_.values.size());
        const std::string name = std::string(graph_.values[variable].name) + "." + std::to_string(++made_);
        graph_.values.push_back({graph_.keep(std::string_view(name)), producer, block});
        latest_[variable] = id;
        return id;
    }

    void rename_inside(NodeId id, BlockId outer, std::vector<ValueId>& inputs) {
        Node& node = graph_.nodes[id];
        const std::string_view type = graph_.operators[node.op].type;
        const std::vector<ValueId> writes = writes_inside(node);
        std::vector<ValueId> before;
        for (const ValueId variable : writes) before.push_back(latest_[variable]);
        if (type == "while") inputs.insert(inputs.end(), before.begin(), before.end());
        for (const BlockId block : blocks_of(node)) {
            for (std::size_t i = 0; i < writes.size(); ++i) {
                latest_[writes[i]] = before[i];
                if (type == "while") graph_.blocks[block].inputs.push_back(next_value(writes[i], absent, block));
            }
            rename(block);
            for (const ValueId variable : writes) graph_.blocks[block].outputs.push_back(latest_[variable]);
        }
        if (writes.empty()) return;
        std::vector<ValueId> outputs(node.outputs.begin(), node.outputs.end());
        for (const ValueId variable : writes) outputs.push_back(next_value(variable, id, outer));
        node.outputs = graph_.keep(std::span<const ValueId>(outputs));
    }

    void rename(BlockId block) {
        std::vector<ValueId> inputs;
        for (const NodeId id : graph_.blocks[block].nodes) {
            Node& node = graph_.nodes[id];
            inputs.clear();
            for (const ValueId input : node.inputs) inputs.push_back(current(input));
            if (overwrites(node)) latest_[variable_[node.outputs[0]]] = node.outputs[0];
            rename_inside(id, block, inputs);
            if (!std::equal(inputs.begin(), inputs.end(), node.inputs.begin(), node.inputs.end())) {
                node.inputs = graph_.keep(std::span<const ValueId>(inputs));
            }
        }
        for (ValueId& output : graph_.blocks[block].outputs) output = current(output);
    }

    Graph& graph_;
    std::vector<std::optional<std::size_t>> targets_;  // by operator
    std::vector<ValueId> variable_;                    // by value of the file
    std::vector<ValueId> latest_;                      // by variable
    std::vector<std::vector<ValueId>> outer_writes_;   // by block
    std::size_t made_ = 0;
};

}  // namespace

void follow_overwritten_values(Graph& graph) {
    const auto in_place = [](const Operator& op) { return overwritten_operand(op).has_value(); };
    if (std::any_of(graph.operators.begin(), graph.operators.end(), in_place)) Renamer(graph).run();
}

}  // namespace shapeproof::core

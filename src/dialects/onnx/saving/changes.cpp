#include "dialects/onnx/saving/changes.h"

#include "graph/editor.h"

namespace shapeproof::core::onnx::saving {

Changes::Changes(const Graph& graph, std::string_view file)
    : graph_(graph), form_(form_of(graph)), file_(file), by_block_(graph.blocks.size()) {
    if (graph.editor() == nullptr) return;
    const History& history = graph.editor()->history();
    auto old_node = history.old_nodes.begin();
    auto old_value = history.old_values.begin();
    for (const EditStep& step : history.steps) {
        if (step.kind == EditStep::Kind::node_changed) old_ops_.emplace(step.id, old_node++->op);
        if (step.kind == EditStep::Kind::value_changed) originals_.emplace(step.id, *old_value++);
    }
    const auto note = [&](ValueId id) {
        if (graph.values[id].block != absent) by_block_[graph.values[id].block].push_back(id);
    };
    for (const auto& [id, original] : originals_) {
        if (is_new_value(id)) break;
        by_old_name_.emplace(std::pair(original.block, original.name), id);
        has_renamed_values_ |= graph.values[id].block != absent && graph.values[id].name != original.name;
        note(id);
    }
    for (auto id = static_cast<ValueId>(form_.value_count); id < graph.values.size(); ++id) note(id);
}

bool Changes::is_in_file(std::string_view text) const {
    return std::greater_equal<>()(text.data(), file_.data()) && std::less<>()(text.data(), file_.data() + file_.size());
}

bool Changes::is_changed(NodeId id) const {
    const auto is_renamed = [&](ValueId value) { return value != absent && !is_in_file(graph_.values[value].name); };
    const Node& node = graph_.nodes[id];
    return is_new_node(id) || old_ops_.contains(id) || std::ranges::any_of(node.inputs, is_renamed) ||
           std::ranges::any_of(node.outputs, is_renamed);
}

bool Changes::has_new_op(NodeId node) const {
    const auto found = old_ops_.find(node);
    return is_new_node(node) || (found != old_ops_.end() && found->second != graph_.nodes[node].op);
}

const Value& Changes::original(ValueId value) const {
    static const Value none;
    if (is_new_value(value)) return none;
    const auto found = originals_.find(value);
    return found != originals_.end() ? found->second : graph_.values[value];
}

ValueId Changes::changed_value(BlockId block, std::string_view name) const {
    const auto found = by_old_name_.find({block, name});
    return found != by_old_name_.end() ? found->second : absent;
}

}  // namespace shapeproof::core::onnx::saving

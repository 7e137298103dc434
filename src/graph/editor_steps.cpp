#include <algorithm>
#include <utility>

#include "graph/editor.h"
#include "graph/nesting.h"

// The editor's index, its primitive steps, and how each is undone.
namespace shapeproof::core {
namespace {

using StepKind = EditStep::Kind;

std::vector<std::uint32_t>& list_at(Graph& graph, const EditStep& where) {
    Block& block = graph.blocks[where.block];
    if (where.list == EditStep::List::nodes) return block.nodes;
    return where.list == EditStep::List::inputs ? block.inputs : block.outputs;
}

/// Null for a list whose values go by their own names.
std::vector<std::string_view>* public_names_at(Graph& graph, const EditStep& where) {
    if (where.block != 0 || where.list == EditStep::List::nodes) return nullptr;
    return where.list == EditStep::List::inputs ? &graph.input_names : &graph.output_names;
}

template <class T>
T take_last(std::vector<T>& items) {
    T last = std::move(items.back());
    items.pop_back();
    return last;
}

}  // namespace

Editor::Editor(Graph& graph) : graph_(&graph) {
    index_.users.resize(graph.values.size());
    index_.returns.resize(graph.values.size());
    index_.homes.resize(graph.nodes.size(), absent);
    index_.places.resize(graph.nodes.size());
    index_.holders.resize(graph.blocks.size(), absent);
    index_.top_names.reserve(graph.values.size());
    for (ValueId id = 0; id < graph.values.size(); ++id) index_name(id);
    for (BlockId block = 0; block < graph.blocks.size(); ++block) {
        for (const NodeId id : graph.blocks[block].nodes) {
            index_.homes[id] = block;
            put_node(id, std::exchange(graph.nodes[id], {}));
        }
        renumber(block, 0);
        for (const ValueId output : graph.blocks[block].outputs) {
            if (output != absent) ++index_.returns[output];
        }
    }
}

Editor::Editor(Graph& graph, const Editor& other) : Editor(other) { graph_ = &graph; }

void Editor::index_name(ValueId id) {
    const Value& value = graph_->values[id];
    if (value.block == 0) {
        index_.top_names.emplace(value.name, id);
    } else if (value.block != absent) {
        ++index_.inner_names[value.name];
    }
}

void Editor::renumber(BlockId block, std::size_t from) {
    const std::vector<NodeId>& nodes = graph_->blocks[block].nodes;
    for (std::size_t place = from; place < nodes.size(); ++place)
        index_.places[nodes[place]] = static_cast<std::uint32_t>(place);
}

void Editor::put_node(NodeId id, const Node& node) {
    const Node old = std::exchange(graph_->nodes[id], node);
    for (const BlockId block : blocks_of(node)) index_.holders[block] = id;
    // An operand that stays is left alone, since a shared constant has a long list of users.
    for (std::size_t i = 0; i < std::max(old.inputs.size(), node.inputs.size()); ++i) {
        const ValueId before = i < old.inputs.size() ? old.inputs[i] : absent;
        const ValueId after = i < node.inputs.size() ? node.inputs[i] : absent;
        if (before == after) continue;
        if (after != absent) index_.users[after].push_back(id);
        if (before == absent) continue;
        auto& users = index_.users[before];
        *std::find(users.rbegin(), users.rend(), id) = users.back();
        users.pop_back();
    }
}

void Editor::put_value(ValueId id, const Value& value) {
    const Value old = std::exchange(graph_->values[id], value);
    if (old.block == 0) {
        if (find(old.name) == id) index_.top_names.erase(old.name);
    } else if (old.block != absent && --index_.inner_names[old.name] == 0) {
        index_.inner_names.erase(old.name);
    }
    index_name(id);
}

void Editor::put_in(const EditStep& where, std::string_view public_name) {
    std::vector<std::uint32_t>& items = list_at(*graph_, where);
    std::vector<std::string_view>* names = public_names_at(*graph_, where);
    if (names != nullptr && names->size() == items.size() && (!names->empty() || !public_name.empty()))
        names->insert(names->begin() + where.place, public_name.empty() ? graph_->values[where.id].name : public_name);
    items.insert(items.begin() + where.place, where.id);
    if (where.list == List::outputs && where.id != absent) ++index_.returns[where.id];
    if (where.list != List::nodes) return;
    index_.homes[where.id] = where.block;
    renumber(where.block, where.place);
}

std::string_view Editor::take_out(const EditStep& where) {
    std::vector<std::uint32_t>& items = list_at(*graph_, where);
    items.erase(items.begin() + where.place);
    if (where.list == List::outputs && where.id != absent) --index_.returns[where.id];
    if (where.list == List::nodes) {
        index_.homes[where.id] = absent;
        renumber(where.block, where.place);
    }
    std::vector<std::string_view>* names = public_names_at(*graph_, where);
    if (names == nullptr || names->empty()) return {};
    const std::string_view name = (*names)[where.place];
    names->erase(names->begin() + where.place);
    return name;
}

void Editor::record(const EditStep& step) {
    history_.steps.push_back(step);
    journal_.push_back(step);
    serials_.push_back(journal_.size());
}

ValueId Editor::make_value(const Value& value) {
    const auto id = static_cast<ValueId>(graph_->values.size());
    graph_->values.push_back(value);
    index_.users.emplace_back();
    index_.returns.push_back(0);
    index_name(id);
    record({.kind = StepKind::value_made, .id = id});
    return id;
}

NodeId Editor::make_node(const Node& node) {
    const auto id = static_cast<NodeId>(graph_->nodes.size());
    graph_->nodes.emplace_back();
    index_.homes.push_back(absent);
    index_.places.push_back(0);
    put_node(id, node);
    record({.kind = StepKind::node_made, .id = id});
    return id;
}

void Editor::change_node(NodeId id, const Node& node) {
    history_.old_nodes.push_back(graph_->nodes[id]);
    put_node(id, node);
    record({.kind = StepKind::node_changed, .id = id});
}

void Editor::change_value(ValueId id, const Value& value) {
    history_.old_values.push_back(graph_->values[id]);
    put_value(id, value);
    record({.kind = StepKind::value_changed, .id = id});
}

void Editor::list(BlockId block, List list, std::size_t place, std::uint32_t id) {
    const EditStep step{StepKind::listed, list, id, block, static_cast<std::uint32_t>(place)};
    history_.insertions += place < list_at(*graph_, step).size() ? 1 : 0;
    put_in(step, {});
    record(step);
}

void Editor::unlist(BlockId block, List list, std::size_t place) {
    EditStep step{StepKind::unlisted, list, absent, block, static_cast<std::uint32_t>(place)};
    step.id = list_at(*graph_, step)[place];
    history_.old_public_names.push_back(take_out(step));
    record(step);
}

void Editor::save_stamps() {
    history_.old_stamps.push_back({graph_->opsets, graph_->format_version, restamped_});
    record({.kind = StepKind::stamped});
}

void Editor::undo_last() {
    EditStep step = take_last(history_.steps);
    serials_.pop_back();
    switch (step.kind) {
        case StepKind::node_made:
            put_node(step.id, {});
            graph_->nodes.pop_back();
            index_.homes.pop_back();
            index_.places.pop_back();
            step.kind = StepKind::node_changed;
            break;
        case StepKind::value_made:
            put_value(step.id, {.block = absent});
            graph_->values.pop_back();
            index_.users.pop_back();
            index_.returns.pop_back();
            step.kind = StepKind::value_changed;
            break;
        case StepKind::node_changed: put_node(step.id, take_last(history_.old_nodes)); break;
        case StepKind::value_changed: put_value(step.id, take_last(history_.old_values)); break;
        case StepKind::listed:
            take_out(step);
            history_.insertions -= step.place < list_at(*graph_, step).size() ? 1 : 0;
            step.kind = StepKind::unlisted;
            break;
        case StepKind::unlisted:
            put_in(step, take_last(history_.old_public_names));
            step.kind = StepKind::listed;
            break;
        case StepKind::stamped: {
            Stamps old = take_last(history_.old_stamps);
            graph_->opsets = std::move(old.opsets);
            graph_->format_version = old.format_version;
            restamped_ = std::move(old.restamped);
        }
    }
    journal_.push_back(step);
}

bool Editor::can_roll_back(Mark mark) const {
    return mark.steps == 0 || (mark.steps <= serials_.size() && serials_[mark.steps - 1] == mark.serial);
}

void Editor::roll_back(Mark mark) {
    while (history_.steps.size() > mark.steps) undo_last();
}

}  // namespace shapeproof::core

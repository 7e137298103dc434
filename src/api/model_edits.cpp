#include <algorithm>

#include "api/model_parts.h"
#include "api/model_state.h"
#include "graph/literals.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof {
namespace {

/// The places among the top-level nodes, in order and without repeats.
std::vector<std::size_t> top_places(const core::Editor& editor, std::span<const core::NodeId> nodes) {
    std::vector<std::size_t> places;
    for (const core::NodeId node : nodes) places.push_back(editor.place_of(editor.ancestor_in(0, node)));
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    return places;
}

}  // namespace

std::optional<std::size_t> Model::producer(const std::string& value) {
    const core::Editor& editor = state_->graph.edit();
    const core::NodeId node = state_->graph.values[core::existing_value(editor, value)].producer;
    return node != core::absent ? std::optional(editor.place_of(node)) : std::nullopt;
}

std::vector<std::size_t> Model::users(const std::string& value) {
    const core::Editor& editor = state_->graph.edit();
    return top_places(editor, editor.users(core::existing_value(editor, value)));
}

void Model::insert_node(std::size_t index, std::string_view op, const std::vector<std::string>& inputs,
                        const std::vector<std::string>& outputs, const Attributes& attributes,
                        const std::string& name) {
    core::Editor& editor = state_->graph.edit();
    const core::NodeId before = index == node_count() ? core::absent : core::node_at(state_->graph, index);
    editor.add_node(core::new_node(editor, op, inputs, outputs, attributes, name), before);
}

void Model::replace_node(std::size_t index, std::string_view op, const std::vector<std::string>& inputs,
                         const Attributes& attributes) {
    core::Editor& editor = state_->graph.edit();
    const core::Editor::NewNode node = core::new_node(editor, op, inputs, {}, attributes, {});
    editor.replace_node(core::node_at(state_->graph, index), node.op, node.inputs, node.attributes);
}

void Model::remove_node(std::size_t index) { state_->graph.edit().remove_node(core::node_at(state_->graph, index)); }

void Model::set_node_input(std::size_t index, std::size_t input, const std::string& value) {
    core::Editor& editor = state_->graph.edit();
    const core::NodeId node = core::node_at(state_->graph, index);
    const std::size_t count = state_->graph.nodes[node].inputs.size();
    if (input > count) {
        throw Error("node " + support::in_quotes(state_->graph.label(node)) + " has " + std::to_string(count) +
                    " inputs, so it can't get input " + std::to_string(input));
    }
    editor.set_operand(node, input, core::operands_named(editor, {value})[0]);
}

void Model::set_attribute(std::size_t index, const std::string& name, const AttributeValue& value) {
    core::Graph& graph = state_->graph;
    const core::NodeId node = core::node_at(graph, index);
    const Attributes one{{name, value}};
    graph.edit().set_attribute(node, core::attributes_for(graph, graph.operators[graph.nodes[node].op], one)[0]);
}

void Model::replace_uses(const std::string& value, const std::string& replacement) {
    core::Editor& editor = state_->graph.edit();
    editor.replace_uses(core::existing_value(editor, value), core::existing_value(editor, replacement));
}

void Model::rename_value(const std::string& value, const std::string& name) {
    core::Editor& editor = state_->graph.edit();
    editor.rename_value(core::existing_value(editor, value), name);
}

void Model::remove_value(const std::string& value) {
    core::Editor& editor = state_->graph.edit();
    editor.remove_value(core::existing_value(editor, value));
}

void Model::set_integers(const std::string& value, const std::vector<std::int64_t>& shape,
                         const std::vector<std::int64_t>& elements, std::string_view type) {
    core::Editor& editor = state_->graph.edit();
    editor.set_constant(core::existing_value(editor, value),
                        core::integers_literal(state_->graph, value, core::type_named(type), shape, elements));
}

void Model::set_reals(const std::string& value, const std::vector<std::int64_t>& shape,
                      const std::vector<double>& elements, std::string_view type) {
    core::Editor& editor = state_->graph.edit();
    editor.set_constant(core::existing_value(editor, value),
                        core::reals_literal(state_->graph, value, core::type_named(type), shape, elements));
}

void Model::set_input_shape(const std::string& input, const Shape& shape) {
    core::Graph& graph = state_->graph;
    const core::ValueId id = core::existing_value(graph.edit(), input);
    const core::DeclaredType* old = graph.values[id].declared;
    if (std::ranges::count(graph.blocks[0].inputs, id) == 0)
        throw Error("the value " + support::in_quotes(input) + " is not an input");
    if (old != nullptr && old->kind != core::ValueKind::tensor)
        throw Error("the input " + support::in_quotes(input) + " is no tensor, so it has no shape");
    const core::DeclaredType declared{.type = old != nullptr ? old->type : core::ElementType::unknown,
                                      .ranked = true,
                                      .dims = core::declared_dims(graph, shape)};
    graph.edit().set_declared(id, &declared);
}

void Model::set_outputs(const std::vector<std::string>& values) {
    core::Editor& editor = state_->graph.edit();
    const std::vector<core::ValueId>& outputs = state_->graph.blocks[0].outputs;
    editor.atomically([&] {
        std::vector<core::ValueId> ids;
        for (const std::string& value : values) ids.push_back(core::existing_value(editor, value));
        for (const core::ValueId old : outputs) {
            // A shape that did no harm on an output may do some on an intermediate value.
            if (old != core::absent && state_->graph.values[old].producer != core::absent &&
                state_->graph.values[old].declared != nullptr && std::ranges::count(ids, old) == 0)
                editor.set_declared(old, nullptr);
        }
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (i == outputs.size() || outputs[i] != ids[i]) editor.set_output(0, i, ids[i]);
        }
        while (outputs.size() > ids.size()) editor.remove_output(outputs.size() - 1);
    });
}

void Model::remove_annotations() { state_->graph.edit().remove_annotations(); }

Model::Checkpoint Model::checkpoint() {
    const core::Editor::Mark mark = state_->graph.edit().mark();
    Checkpoint checkpoint;
    checkpoint.model_ = state_;
    checkpoint.steps_ = mark.steps;
    checkpoint.serial_ = mark.serial;
    return checkpoint;
}

void Model::roll_back(const Checkpoint& checkpoint) {
    if (checkpoint.model_.lock() != state_) throw Error("the checkpoint is one of another model");
    const core::Editor::Mark mark{checkpoint.steps_, checkpoint.serial_};
    if (!state_->graph.edit().can_roll_back(mark))
        throw Error("the checkpoint is gone, as an earlier one was rolled back to");
    state_->graph.edit().roll_back(mark);
}

Model Model::clone() const {
    Model copy;
    copy.state_->graph.copy_from(state_->graph);
    return copy;
}

}  // namespace shapeproof

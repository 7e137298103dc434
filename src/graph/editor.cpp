#include "graph/editor.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

#include "graph/build.h"
#include "graph/nesting.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

std::string quoted_value(const Graph& graph, ValueId value) { return support::in_quotes(graph.values[value].name); }
std::string quoted_node(const Graph& graph, NodeId node) { return support::in_quotes(graph.label(node)); }

bool is_call(const Graph& graph, NodeId node) { return graph.operators[graph.nodes[node].op].version == function_call; }

std::vector<ValueId> with_replaced(std::span<const ValueId> values, ValueId value, ValueId replacement) {
    std::vector<ValueId> result(values.begin(), values.end());
    std::ranges::replace(result, value, replacement);
    return result;
}

bool is_same_attribute(const Attribute& a, const Attribute& b) {
    return a.name == b.name && a.kind == b.kind && a.stated_kind == b.stated_kind && a.count == b.count &&
           a.data == b.data;
}

}  // namespace

ValueId Editor::find(std::string_view name) const {
    const auto found = index_.top_names.find(name);
    return found != index_.top_names.end() ? found->second : absent;
}

std::string Editor::unused_name(std::string_view stem) {
    std::string name(stem);
    while (index_.top_names.contains(name) || index_.inner_names.contains(name))
        name = std::string(stem) + "_" + std::to_string(++suffixes_[std::string(stem)]);
    return name;
}

NodeId Editor::ancestor_in(BlockId block, NodeId node) const {
    while (node != absent && block_of(node) != block)
        node = block_of(node) != absent ? holder_of(block_of(node)) : absent;
    return node;
}

NodeId Editor::outermost_call(BlockId block) const {
    NodeId call = absent;
    for (; block != 0 && block != absent; block = block_of(holder_of(block))) {
        if (is_call(*graph_, holder_of(block))) call = holder_of(block);
    }
    return call;
}

void Editor::check_editable(NodeId node) const {
    if (block_of(node) == absent) throw Error("the node has been removed");
    if (is_in_function(node))
        throw Error("node " + quoted_node(*graph_, node) + " is in the body of a function, which can't be edited");
}

void Editor::check_value(ValueId value) const {
    const BlockId block = graph_->values[value].block;
    if (block == absent) throw Error("the value has been removed");
    if (outermost_call(block) != absent)
        throw Error(quoted_value(*graph_, value) + " is in the body of a function, which can't be edited");
}

void Editor::check_visible(ValueId id, BlockId block) const {
    const Value& value = graph_->values[id];
    for (; block != value.block; block = block_of(holder_of(block))) {
        if (block == 0) throw Error("the value " + quoted_value(*graph_, id) + " can't be used outside its subgraph");
        const auto hides = [&](const Value& other) { return other.block == block && other.name == value.name; };
        if (index_.inner_names.contains(value.name) && std::ranges::any_of(graph_->values, hides))
            throw Error("a subgraph can't use " + quoted_value(*graph_, id) + ", as it has its own value of that name");
    }
}

std::vector<NodeId> Editor::producers_from(ValueId value, std::size_t first_place) const {
    const BlockId block = graph_->values[value].block;
    std::vector<NodeId> producers;
    std::vector<NodeId> pending;
    boost::unordered_flat_set<NodeId> seen;
    const auto need = [&](ValueId id) {
        const NodeId producer =
            id != absent && graph_->values[id].block == block ? graph_->values[id].producer : absent;
        if (producer == absent || place_of(producer) < first_place || !seen.insert(producer).second) return;
        producers.push_back(producer);
        pending.push_back(producer);
    };
    for (need(value); !pending.empty();) {
        const Node& node = graph_->nodes[pending.back()];
        pending.pop_back();
        std::ranges::for_each(node.inputs, need);
        for (const BlockId inner : blocks_of(node)) {
            std::ranges::for_each(graph_->blocks[inner].outputs, need);
            pending.insert(pending.end(), graph_->blocks[inner].nodes.begin(), graph_->blocks[inner].nodes.end());
        }
    }
    std::ranges::sort(producers, {}, [&](NodeId node) { return place_of(node); });
    return producers;
}

void Editor::make_available(ValueId value, NodeId user) {
    if (value == absent) return;
    check_visible(value, block_of(user));
    const BlockId block = graph_->values[value].block;
    const NodeId needer = ancestor_in(block, user);
    for (const NodeId producer : producers_from(value, place_of(needer))) {
        if (producer == needer) {
            throw Error("node " + quoted_node(*graph_, user) + " can't use " + quoted_value(*graph_, value) +
                        ", which is computed from its own result");
        }
        unlist(block, List::nodes, place_of(producer));
        list(block, List::nodes, place_of(needer), producer);
    }
}

ValueId Editor::define(std::string_view name, Value value) {
    if (name.empty()) throw Error("a value needs a name");
    if (find(name) != absent || (value.block != 0 && index_.inner_names.contains(name)))
        throw Error("the value " + support::in_quotes(name) + " is defined twice");
    value.name = graph_->keep(name);
    return make_value(value);
}

ValueId Editor::add_input(std::string_view name, const DeclaredType& type) {
    const ValueId id = define(name, {.declared = keep_one(*graph_, type)});
    list(0, List::inputs, graph_->blocks[0].inputs.size(), id);
    return id;
}

ValueId Editor::add_constant(std::string_view name, const Literal& literal) {
    return define(name, {.constant = keep_one(*graph_, literal)});
}

NodeId Editor::add_node(const NewNode& node, NodeId before) {
    if (before != absent) check_editable(before);
    if (std::ranges::count(node.attributes, Attribute::Kind::block, &Attribute::kind) > 0)
        throw Error("a new node can't have a subgraph");
    return atomically([&] {
        const BlockId block = before != absent ? block_of(before) : node.block;
        for (const ValueId input : node.inputs) {
            if (input != absent) before != absent ? make_available(input, before) : check_visible(input, block);
        }
        const auto id = static_cast<NodeId>(graph_->nodes.size());
        boost::container::small_vector<ValueId, 4> results;
        for (const std::string& name : node.outputs)
            results.push_back(name.empty() ? absent : define(name, {.producer = id, .block = block}));
        make_node({.name = graph_->keep(std::string_view(node.name)),
                   .op = graph_->operator_index(node.op),
                   .inputs = keep_all(*graph_, node.inputs),
                   .outputs = keep_all(*graph_, results),
                   .attributes = keep_attributes(node.attributes, {})});
        list(block, List::nodes, before != absent ? place_of(before) : graph_->blocks[block].nodes.size(), id);
        return id;
    });
}

/// Each new attribute gets a copy of its name, by which a writer can tell it from those in the file.
std::span<const Attribute> Editor::keep_attributes(std::span<const Attribute> attributes,
                                                   std::span<const Attribute> old) {
    std::vector<Attribute> kept(attributes.begin(), attributes.end());
    for (Attribute& attribute : kept) {
        const auto same =
            std::ranges::find_if(old, [&](const Attribute& one) { return is_same_attribute(one, attribute); });
        if (same == old.end() && attribute.kind == Attribute::Kind::block) throw Error("a node can't gain a subgraph");
        attribute.name = same != old.end() ? same->name : graph_->keep(attribute.name);
    }
    return keep_all(*graph_, kept);
}

void Editor::set_attributes(NodeId id, std::span<const Attribute> attributes) {
    Node node = graph_->nodes[id];
    const std::vector<BlockId> old_blocks = blocks_of(node);
    node.attributes = keep_attributes(attributes, node.attributes);
    const std::vector<BlockId> blocks = blocks_of(node);
    for (const BlockId block : old_blocks) {
        if (std::ranges::count(blocks, block) == 0) erase_block(block);
    }
    change_node(id, node);
}

/// A function's body uses the operands of its call directly.
void Editor::rewire_body(BlockId body, ValueId value, ValueId replacement) {
    for (const NodeId id : graph_->blocks[body].nodes) {
        Node node = graph_->nodes[id];
        for (const BlockId inner : blocks_of(node)) rewire_body(inner, value, replacement);
        if (std::ranges::count(node.inputs, value) == 0) continue;
        node.inputs = keep_all(*graph_, with_replaced(node.inputs, value, replacement));
        change_node(id, node);
    }
    for (std::size_t i = 0; i < graph_->blocks[body].outputs.size(); ++i) {
        if (graph_->blocks[body].outputs[i] != value) continue;
        unlist(body, List::outputs, i);
        list(body, List::outputs, i, replacement);
    }
}

void Editor::set_operands(NodeId id, std::span<const ValueId> operands) {
    for (const ValueId operand : operands) make_available(operand, id);
    Node node = graph_->nodes[id];
    if (is_call(*graph_, id) && !std::ranges::equal(node.inputs, operands)) {
        const auto [old, now] = std::ranges::mismatch(node.inputs, operands);
        if (operands.size() != node.inputs.size() || *old == absent || *now == absent ||
            !std::ranges::equal(with_replaced(node.inputs, *old, *now), operands)) {
            throw Error("node " + quoted_node(*graph_, id) +
                        " calls a function, so an operand can only be replaced wherever the node has it");
        }
        rewire_body(blocks_of(node)[0], *old, *now);
    }
    node.inputs = graph_->keep(operands);
    change_node(id, node);
}

void Editor::replace_node(NodeId id, const Operator& op, std::span<const ValueId> inputs,
                          std::span<const Attribute> attributes) {
    check_editable(id);
    atomically([&] {
        set_attributes(id, attributes);
        Node node = graph_->nodes[id];
        node.op = graph_->operator_index(op);
        change_node(id, node);
        set_operands(id, inputs);
    });
}

void Editor::set_operand(NodeId node, std::size_t index, ValueId value) {
    check_editable(node);
    std::vector<ValueId> operands(graph_->nodes[node].inputs.begin(), graph_->nodes[node].inputs.end());
    if (index >= operands.size()) operands.resize(index + 1, absent);
    operands[index] = value;
    atomically([&] { set_operands(node, operands); });
}

std::vector<Attribute> Editor::attributes_but(NodeId node, std::string_view name) const {
    check_editable(node);
    if (is_call(*graph_, node))
        throw Error("node " + quoted_node(*graph_, node) + " calls a function, so its attributes can't be edited");
    std::vector<Attribute> others(graph_->nodes[node].attributes.begin(), graph_->nodes[node].attributes.end());
    std::erase_if(others, [&](const Attribute& attribute) { return attribute.name == name; });
    return others;
}

void Editor::set_attribute(NodeId node, const Attribute& attribute) {
    std::vector<Attribute> attributes = attributes_but(node, attribute.name);
    attributes.push_back(attribute);
    set_attributes(node, attributes);
}

void Editor::remove_attribute(NodeId node, std::string_view name) { set_attributes(node, attributes_but(node, name)); }

void Editor::rename_node(NodeId id, std::string_view name) {
    check_editable(id);
    Node node = graph_->nodes[id];
    node.name = graph_->keep(name);
    change_node(id, node);
}

void Editor::erase_node(NodeId id) {
    const Node node = graph_->nodes[id];
    for (const BlockId block : blocks_of(node)) erase_block(block);
    unlist(block_of(id), List::nodes, place_of(id));
    // Code that goes through all nodes must not take it for one of its old op.
    const Operator op = graph_->operators[node.op];
    change_node(id, {.op = graph_->operator_index({op.domain, "(removed)", 1, op.dialect})});
    for (const ValueId result : node.outputs) {
        if (result != absent && graph_->values[result].producer == id) change_value(result, {.block = absent});
    }
}

void Editor::erase_block(BlockId id) {
    const Block& block = graph_->blocks[id];
    while (!block.outputs.empty()) unlist(id, List::outputs, block.outputs.size() - 1);
    while (!block.nodes.empty()) erase_node(block.nodes.back());
    while (!block.inputs.empty()) unlist(id, List::inputs, block.inputs.size() - 1);
    for (ValueId value = 0; value < graph_->values.size(); ++value) {
        if (graph_->values[value].block == id) change_value(value, {.block = absent});
    }
}

void Editor::check_unused(ValueId value) const {
    if (value == absent || !is_used(value)) return;
    throw Error("the value " + quoted_value(*graph_, value) + " is still " +
                (is_returned(value) ? "an output" : "used by node " + quoted_node(*graph_, users(value)[0])));
}

void Editor::remove_node(NodeId node) {
    check_editable(node);
    for (const ValueId result : graph_->nodes[node].outputs) check_unused(result);
    erase_node(node);
}

void Editor::replace_uses(ValueId value, ValueId replacement) {
    check_value(value);
    check_value(replacement);
    if (value == replacement) return;
    const BlockId block = graph_->values[replacement].block;
    std::vector<std::pair<std::size_t, NodeId>> rewired;
    for (NodeId user : users(value)) {
        if (const NodeId call = outermost_call(block_of(user)); call != absent) user = call;
        if (std::ranges::count(graph_->nodes[user].inputs, value) == 0)
            throw Error("the value " + quoted_value(*graph_, value) +
                        " is used by a subgraph that a function is given");
        if (const NodeId needer = ancestor_in(block, user); needer != absent)
            rewired.emplace_back(place_of(needer), user);
    }
    std::vector<BlockId> returning;
    for (BlockId inner = 1; is_returned(value) && inner < graph_->blocks.size(); ++inner) {
        if (inner != graph_->values[value].block && std::ranges::count(graph_->blocks[inner].outputs, value) > 0 &&
            outermost_call(inner) == absent)
            returning.push_back(inner);
    }
    if (rewired.empty() && returning.empty()) return;
    std::ranges::sort(rewired);
    std::vector<NodeId> spared = producers_from(replacement, returning.empty() ? rewired[0].first : 0);
    std::ranges::sort(spared);
    atomically([&] {
        for (const BlockId inner : returning) {
            if (std::ranges::binary_search(spared, ancestor_in(block, holder_of(inner)))) continue;
            for (std::size_t i = 0; i < graph_->blocks[inner].outputs.size(); ++i) {
                if (graph_->blocks[inner].outputs[i] == value) set_output(inner, i, replacement);
            }
        }
        for (const auto& [place, user] : rewired) {
            if (std::ranges::binary_search(spared, ancestor_in(block, user))) continue;
            set_operands(user, with_replaced(graph_->nodes[user].inputs, value, replacement));
        }
    });
}

void Editor::set_constant(ValueId id, const Literal& literal) {
    check_value(id);
    Value value = graph_->values[id];
    const NodeId producer = std::exchange(value.producer, absent);
    if (producer == absent && value.constant == nullptr)
        throw Error("the value " + quoted_value(*graph_, id) + " is an input, not a constant");
    if (producer != absent && graph_->nodes[producer].outputs.size() > 1)
        throw Error("the value " + quoted_value(*graph_, id) +
                    " can't become a constant, as its node has other results");
    value.constant = keep_one(*graph_, literal);
    if (!is_returned(id)) value.declared = nullptr;
    change_value(id, value);
    if (producer != absent) erase_node(producer);
}

void Editor::set_declared(ValueId id, const DeclaredType* type) {
    check_value(id);
    Value value = graph_->values[id];
    if (value.producer == absent && value.constant == nullptr && type == nullptr)
        throw Error("the input " + quoted_value(*graph_, id) + " needs a type");
    value.declared = type != nullptr ? keep_one(*graph_, *type) : nullptr;
    change_value(id, value);
}

void Editor::remove_annotations() {
    for (ValueId id = 0; id < graph_->values.size(); ++id) {
        const Value& value = graph_->values[id];
        const bool is_input = value.producer == absent && value.constant == nullptr;
        if (value.declared != nullptr && !is_input && outermost_call(value.block) == absent) set_declared(id, nullptr);
    }
}

void Editor::rename_value(ValueId id, std::string_view name) {
    check_value(id);
    Value value = graph_->values[id];
    if (name == value.name) return;
    if (name.empty()) throw Error("a value needs a name");
    if (find(name) != absent || index_.inner_names.contains(name))
        throw Error("the value " + support::in_quotes(name) + " is defined twice");
    value.name = graph_->keep(name);
    change_value(id, value);
}

void Editor::remove_value(ValueId id) {
    check_value(id);
    check_unused(id);
    const Value& value = graph_->values[id];
    if (value.constant == nullptr) {
        const std::vector<ValueId>& inputs = graph_->blocks[0].inputs;
        const auto found = std::ranges::find(inputs, id);
        if (found == inputs.end())
            throw Error("the value " + quoted_value(*graph_, id) + " is neither a constant nor an input of the model");
        unlist(0, List::inputs, static_cast<std::size_t>(found - inputs.begin()));
    }
    change_value(id, {.block = absent});
}

void Editor::set_output(BlockId block, std::size_t index, ValueId value) {
    const std::size_t count = graph_->blocks[block].outputs.size();
    if (index > count || (index == count && block != 0)) throw Error("there is no output " + std::to_string(index));
    if (outermost_call(block) != absent) throw Error("the body of a function can't be edited");
    check_visible(value, block);
    atomically([&] {
        if (graph_->values[value].block != block) make_available(value, holder_of(block));
        if (index < count) unlist(block, List::outputs, index);
        list(block, List::outputs, index, value);
    });
}

void Editor::remove_output(std::size_t index) {
    if (index >= graph_->blocks[0].outputs.size()) throw Error("there is no output " + std::to_string(index));
    unlist(0, List::outputs, index);
}

void Editor::use_opset(std::string_view domain, int version) {
    if (version < 1) throw Error("an opset is at least 1, not " + std::to_string(version));
    save_stamps();
    graph_->opsets[std::string(domain)] = version;
}

void Editor::set_opset(std::string_view domain, int version) {
    use_opset(domain, version);
    restamped_[std::string(domain)] = version;
    for (NodeId id = 0; id < graph_->nodes.size(); ++id) {
        Node node = graph_->nodes[id];
        Operator op = graph_->operators[node.op];
        if (block_of(id) == absent || op.domain != domain || op.version == function_call || op.version == version)
            continue;
        op.version = version;
        node.op = graph_->operator_index(op);
        change_node(id, node);
    }
}

void Editor::set_format_version(Int version) {
    save_stamps();
    graph_->format_version = version;
}

}  // namespace shapeproof::core

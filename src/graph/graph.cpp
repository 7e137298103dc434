#include "graph/graph.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstring>
#include <memory_resource>

#include "graph/editor.h"
#include "support/text_hash.h"

namespace shapeproof::core {
namespace {

struct OperatorHash {
    std::size_t operator()(const Operator& op) const {
        const support::TextHash hash;
        return hash(op.type) + (3 * hash(op.domain)) + static_cast<std::size_t>(op.version);
    }
};

struct SameOperator {
    bool operator()(const Operator& a, const Operator& b) const {
        return a.type == b.type && a.version == b.version && a.domain == b.domain && a.dialect == b.dialect;
    }
};

}  // namespace

struct Graph::Storage {
    std::pmr::monotonic_buffer_resource arena{std::pmr::new_delete_resource()};
    std::vector<std::shared_ptr<const void>> owners;
    boost::unordered_flat_map<Operator, std::uint32_t, OperatorHash, SameOperator> operator_indices;
};

Graph::Graph() : blocks(1), storage_(std::make_shared<Storage>()) {}
Graph::~Graph() = default;

Editor& Graph::edit() {
    if (!editor_) editor_ = std::make_unique<Editor>(*this);
    return *editor_;
}

void Graph::copy_from(const Graph& other) {
    name = other.name;
    dialect = other.dialect;
    source = other.source;
    opsets = other.opsets;
    format_version = other.format_version;
    ranges = other.ranges;
    operators = other.operators;
    nodes = other.nodes;
    values = other.values;
    blocks = other.blocks;
    input_names = other.input_names;
    output_names = other.output_names;
    // What a graph keeps never changes, so both can point into it.
    keep_alive(other.storage_);
    storage_->operator_indices = other.storage_->operator_indices;
    if (other.editor_) editor_ = std::make_unique<Editor>(*this, *other.editor_);
}

std::string Graph::label(NodeId node) const {
    const Node& labelled = nodes[node];
    if (!labelled.name.empty()) return std::string(labelled.name);
    std::string text(operators[labelled.op].type);
    for (const ValueId result : labelled.outputs) {
        if (result != absent) return text.append("(").append(values[result].name).append(")");
    }
    return text;
}

std::uint32_t Graph::operator_index(const Operator& op) {
    auto& indices = storage_->operator_indices;
    if (const auto found = indices.find(op); found != indices.end()) return found->second;
    const auto index = static_cast<std::uint32_t>(operators.size());
    operators.push_back({keep(op.domain), keep(op.type), op.version, op.dialect});
    indices.emplace(operators.back(), index);
    return index;
}

std::string_view Graph::keep(std::string_view text) {
    return {static_cast<const char*>(keep_bytes(text.data(), text.size())), text.size()};
}

void Graph::keep_alive(std::shared_ptr<const void> owner) { storage_->owners.push_back(std::move(owner)); }

const void* Graph::keep_bytes(const void* data, std::size_t size) {
    if (size == 0) return nullptr;
    // A type's alignment divides its size.
    const std::size_t alignment = std::min(size & (~size + 1), alignof(Int));
    return std::memcpy(storage_->arena.allocate(size, alignment), data, size);
}

std::size_t revision_of(const Graph& graph) { return graph.editor() != nullptr ? graph.editor()->journal().size() : 0; }

bool is_rewritten(const Graph& graph) {
    if (graph.editor() == nullptr) return false;
    const History& history = graph.editor()->history();
    return !history.old_nodes.empty() || !history.old_values.empty() || !history.old_public_names.empty() ||
           history.insertions > 0 || !graph.editor()->restamped().empty() || graph.format_version;
}

bool is_changed(const Graph& graph) {
    const Editor* editor = graph.editor();
    // Choosing the opset of nodes to come changes nothing yet.
    return editor != nullptr && (editor->history().steps.size() > editor->history().old_stamps.size() ||
                                 !editor->restamped().empty() || graph.format_version);
}

std::string_view input_name(const Graph& graph, std::size_t index) {
    return graph.input_names.empty() ? graph.values[graph.blocks[0].inputs[index]].name : graph.input_names[index];
}

ValueId value_known_as(const Graph& graph, std::string_view name) {
    const Block& top = graph.blocks[0];
    for (const auto& [names, values] :
         {std::pair{&graph.input_names, &top.inputs}, {&graph.output_names, &top.outputs}}) {
        const auto found = std::ranges::find(*names, name);
        if (found != names->end()) return (*values)[static_cast<std::size_t>(found - names->begin())];
    }
    return absent;
}

std::string_view output_name(const Graph& graph, std::size_t index) {
    if (!graph.output_names.empty()) return graph.output_names[index];
    const ValueId id = graph.blocks[0].outputs[index];
    return id != absent ? graph.values[id].name : std::string_view();
}

}  // namespace shapeproof::core

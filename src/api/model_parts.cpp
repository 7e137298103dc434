#include "api/model_parts.h"

#include <algorithm>

#include "dialects/list.h"
#include "graph/build.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

struct AttributeMaker {
    Graph* graph;
    std::string_view name;
    bool single_precision;

    Attribute of(std::span<const Int> items) const {
        return make_attribute(name, Attribute::Kind::integers, graph->keep(items));
    }
    /// As a file would hold them, since sizes are scaled in that precision.
    Attribute of(std::span<const double> items) const {
        std::vector<double> reals(items.begin(), items.end());
        if (single_precision) std::ranges::transform(reals, reals.begin(), rounded_to_float);
        return make_attribute(name, Attribute::Kind::reals, keep_all(*graph, reals));
    }
    Attribute of(std::span<const std::string> items) const {
        std::vector<std::string_view> kept;
        kept.reserve(items.size());
        for (const std::string_view item : items) kept.push_back(graph->keep(item));
        return make_attribute(name, Attribute::Kind::strings, keep_all(*graph, kept));
    }

    template <class Item>
    Attribute operator()(const std::vector<Item>& items) const {
        Attribute attribute = of(std::span<const Item>(items));
        attribute.is_list = true;
        return attribute;
    }
    template <class Item>
    Attribute operator()(const Item& item) const {
        return of(std::span<const Item>(&item, 1));
    }
};

}  // namespace

NodeId node_at(const Graph& graph, std::size_t index) {
    if (index < graph.blocks[0].nodes.size()) return graph.blocks[0].nodes[index];
    throw Error(support::on_one_line(graph.name) + ": there is no node " + std::to_string(index));
}

ValueId existing_value(const Editor& editor, const std::string& name) {
    ValueId id = editor.find(name);
    if (id == absent) id = value_known_as(editor.graph(), name);
    if (id == absent) throw Error("the value " + support::in_quotes(name) + " is not defined yet");
    return id;
}

std::vector<ValueId> operands_named(const Editor& editor, const std::vector<std::string>& names) {
    std::vector<ValueId> operands;
    operands.reserve(names.size());
    for (const std::string& name : names) operands.push_back(name.empty() ? absent : existing_value(editor, name));
    return operands;
}

ElementType type_named(std::string_view name) {
    const std::optional<ElementType> type = element_type_named(name);
    if (!type) throw Error("there is no element type " + support::in_quotes(name));
    return *type;
}

std::span<const DeclaredDim> declared_dims(Graph& graph, const shapeproof::Shape& shape) {
    check_rank(shape.size());
    std::vector<DeclaredDim> dims;
    for (const shapeproof::Dim& dim : shape) {
        const std::optional<Int> size = dim.constant();
        dims.push_back(size ? DeclaredDim{std::max<Int>(*size, -1)}
                            : DeclaredDim{built_dim, graph.keep(std::string_view(dim.str()))});
    }
    return keep_all(graph, dims);
}

const Dialect& dialect_to_write(const Graph& graph) {
    return graph.dialect != nullptr ? *graph.dialect : *operator_spelled("", builtin_dialects()).dialect;
}

Operator operator_named(const Graph& graph, std::string_view op) {
    Operator named = operator_spelled(op, builtin_dialects());
    if (named.type.empty()) throw Error("the op " + support::in_quotes(op) + " has no name");
    const auto chosen = graph.opsets.find(named.domain);
    named.version = chosen != graph.opsets.end() ? chosen->second : named.dialect->rules().newest_version(named.domain);
    return named;
}

std::vector<Attribute> attributes_for(Graph& graph, const Operator& op, const Attributes& attributes) {
    std::vector<Attribute> made;
    for (const auto& [name, value] : attributes)
        made.push_back(std::visit(AttributeMaker{&graph, name, op.dialect->has_single_precision_attributes}, value));
    return made;
}

Editor::NewNode new_node(Editor& editor, std::string_view op, const std::vector<std::string>& inputs,
                         const std::vector<std::string>& outputs, const Attributes& attributes,
                         const std::string& name) {
    const Operator named = operator_named(editor.graph(), op);
    return {named, operands_named(editor, inputs), outputs, attributes_for(editor.graph(), named, attributes), name};
}

}  // namespace shapeproof::core

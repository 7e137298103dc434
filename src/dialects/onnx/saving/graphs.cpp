#include "dialects/onnx/saving/graphs.h"

#include <set>

#include "dialects/onnx/encoding.h"
#include "dialects/onnx/functions.h"
#include "dialects/onnx/saving/output_types.h"
#include "dialects/onnx/saving/parts.h"
#include "graph/build.h"
#include "graph/nesting.h"
#include "support/in_context.h"

namespace shapeproof::core::onnx::saving {
namespace {

using namespace onnx_format;
using Origin = Pieces::Kind;
/// By field: all its occurrences, with their tags.
using Fields = std::map<Field, Pieces>;

/// Puts each of the fields in place of those of its number, and else where the numbers stay in order.
Pieces with_fields(std::string_view stored, const Fields& fields, Origin origin = Origin::file) {
    Pieces message;
    auto next = fields.begin();
    for_each_encoded(stored, [&](Field field, std::string_view encoded) {
        for (; next != fields.end() && next->first <= field; ++next) message.append(next->second);
        if (!fields.contains(field)) message.add(origin, encoded);
    });
    for (; next != fields.end(); ++next) message.append(next->second);
    return message;
}

Fields text_field(Field field, std::string_view text) {
    Fields fields;
    fields[field].add_text(field, text);
    return fields;
}

/// Each with its tag.
std::vector<std::string_view> occurrences(std::string_view stored, Field wanted) {
    std::vector<std::string_view> found;
    for_each_encoded(stored, [&](Field field, std::string_view encoded) {
        if (field == wanted) found.push_back(encoded);
    });
    return found;
}

Origin origin_of_tensor(std::string_view tensor) {
    constexpr std::size_t surely_unread = std::size_t{1} << 16U;
    const ElementType type = element_type_numbered(integer_of(tensor, tensor_field::type));
    const bool may_be_read = tensor.size() < surely_unread || type == ElementType::i32 || type == ElementType::i64;
    return may_be_read ? Origin::file : Origin::weights;
}

std::string type_of_literal(const Literal& literal) {
    std::vector<DeclaredDim> dims;
    for (const Int size : literal.dims) dims.push_back({size});
    return encoded_type({.type = literal.type, .ranked = true, .dims = dims});
}

std::string type_without_shapes(DeclaredType type) {
    DeclaredType item = type.item != nullptr ? *type.item : DeclaredType();
    if (type.item != nullptr) type.item = &item;
    type.ranked = item.ranked = false;
    return encoded_type(type);
}

class GraphWriter {
public:
    GraphWriter(const Graph& graph, const Changes& changes, WrittenOpsets& opsets)
        : graph_(graph), form_(form_of(graph)), changes_(changes), opsets_(opsets), output_types_(graph) {}

    Pieces write(BlockId block, std::string_view stored) {
        enclosing_.push_back(block);
        Fields fields = stored.empty() ? text_field(graph_field::name, "main") : Fields();
        const std::vector<std::string_view> nodes = occurrences(stored, graph_field::node);
        Pieces& written = fields[graph_field::node];
        for (const NodeId id : graph_.blocks[block].nodes)
            write_node(id, changes_.is_new_node(id) ? std::string_view() : nodes[id - form_.first_nodes[block]],
                       written);
        write_constants(block, stored, fields);
        write_inputs(block, stored, fields[graph_field::input]);
        write_outputs(block, stored, fields[graph_field::output]);
        write_annotations(block, stored, fields[graph_field::value_info]);
        enclosing_.pop_back();
        return with_fields(stored, fields);
    }

private:
    [[nodiscard]] std::string_view name_of(ValueId id) const { return id != absent ? graph_.values[id].name : ""; }
    [[nodiscard]] bool is_removed(ValueId id) const { return graph_.values[id].block == absent; }
    [[nodiscard]] bool has_new_contents(ValueId id) const {
        return graph_.values[id].constant != changes_.original(id).constant;
    }
    [[nodiscard]] bool has_new_type(ValueId id) const {
        return graph_.values[id].declared != changes_.original(id).declared || has_new_contents(id);
    }

    void write_node(NodeId id, std::string_view encoded, Pieces& nodes) {
        const Node& node = graph_.nodes[id];
        const std::string_view stored = bytes_of(encoded, graph_field::node);
        const bool is_call = graph_.operators[node.op].version == function_call;
        const auto with_label = [&](auto work) {
            support::in_context("node " + support::in_quotes(graph_.label(id)), work);
        };
        if (is_call || (node.outputs.size() == 1 && node.outputs[0] == absent))
            with_label([&] { check_unseen_names(id, stored); });
        if (changes_.is_changed(id) || (!is_call && !blocks_of(node).empty()))
            return with_label(
                [&] { nodes.add_message(graph_field::node, with_fields(stored, fields_of(id, stored))); });
        const bool is_weight = node.attributes.size() == 1 && node.attributes[0].kind == Attribute::Kind::literal;
        nodes.add(is_weight
                      ? origin_of_tensor(bytes_of(bytes_of(stored, node_field::attribute), attribute_field::tensor))
                      : Origin::file,
                  encoded);
    }

    /// The graph doesn't show all that these nodes name: a call that is given a subgraph, and a second definition.
    void check_unseen_names(NodeId id, std::string_view stored) const {
        for_each(stored, node_field::attribute, [&](std::string_view attribute) {
            if (bytes_of(attribute, attribute_field::graph).data() != nullptr &&
                (changes_.is_changed(id) || changes_.has_renamed_values()))
                throw Error("it gives a subgraph to a function, so the values that it may use can't be edited");
        });
        const std::string_view result = bytes_of(stored, node_field::output);
        if (graph_.nodes[id].inputs.empty() && changes_.changed_value(0, result) != absent &&
            blocks_of(graph_.nodes[id]).empty())
            throw Error("it defines " + support::in_quotes(result) + " a second time, so that value can't be edited");
    }

    Fields fields_of(NodeId id, std::string_view stored) {
        const Node& node = graph_.nodes[id];
        const Operator& op = graph_.operators[node.op];
        Fields fields{{node_field::input, {}}, {node_field::output, {}}};
        for (const ValueId input : node.inputs) fields[node_field::input].add_text(node_field::input, name_of(input));
        const std::vector<std::string_view> results = occurrences(stored, node_field::output);
        for (std::size_t i = 0; i < node.outputs.size(); ++i) {
            const bool stays = node.outputs[i] == absent && i < results.size();
            fields[node_field::output].add_text(
                node_field::output, stays ? bytes_of(results[i], node_field::output) : name_of(node.outputs[i]));
        }
        if (node.name != bytes_of(stored, node_field::name)) fields.merge(text_field(node_field::name, node.name));
        if (op.version == function_call) return fields;

        if (const Callee callee = callee_of(stored); callee.type != op.type || callee.domain != op.domain) {
            fields.merge(text_field(node_field::type, op.type));
            fields[node_field::overload] = fields[node_field::domain] = {};
            if (op.domain != canonical_domain("")) fields[node_field::domain].add_text(node_field::domain, op.domain);
        }
        Pieces& attributes = fields[node_field::attribute];
        for (const Attribute& attribute : node.attributes) {
            attributes.add_message(node_field::attribute,
                                   changes_.is_in_file(attribute.name) || attribute.kind == Attribute::Kind::block
                                       ? stored_attribute(attribute, stored)
                                       : encoded_attribute(attribute, opsets_.schema_of(node.op)));
        }
        return fields;
    }

    Pieces stored_attribute(const Attribute& attribute, std::string_view node) {
        std::string_view stored;
        for_each(node, node_field::attribute, [&](std::string_view one) {
            if (bytes_of(one, attribute_field::name) == attribute.name) stored = one;
        });
        Fields fields;
        if (attribute.kind == Attribute::Kind::block) {
            fields[attribute_field::graph].add_message(
                attribute_field::graph, write(attribute.as<BlockId>()[0], bytes_of(stored, attribute_field::graph)));
        }
        return with_fields(stored, fields);
    }

    void write_constants(BlockId block, std::string_view stored, Fields& fields) {
        for (const Field field : {graph_field::initializer, graph_field::sparse_initializer}) {
            Pieces& written = fields[field];
            for (const std::string_view encoded : occurrences(stored, field)) {
                const std::string_view whole = bytes_of(encoded, field);
                const bool is_sparse = field == graph_field::sparse_initializer;
                const std::string_view tensor = is_sparse ? bytes_of(whole, sparse_field::values) : whole;
                const ValueId id = changes_.changed_value(block, bytes_of(tensor, tensor_field::name));
                if (id == absent) written.add(origin_of_tensor(tensor), encoded);
                if (id == absent || has_new_contents(id)) continue;
                const Pieces renamed =
                    with_fields(tensor, text_field(tensor_field::name, name_of(id)), origin_of_tensor(tensor));
                Fields outer;
                outer[sparse_field::values].add_message(sparse_field::values, renamed);
                written.add_message(field, is_sparse ? with_fields(whole, outer) : renamed);
            }
        }
        for (const ValueId id : changes_.values_of(block)) {
            if (!has_new_contents(id)) continue;
            fields[graph_field::initializer].add_message(graph_field::initializer,
                                                         encoded_tensor(name_of(id), *graph_.values[id].constant));
        }
    }

    /// A ValueInfoProto, which keeps what the stored one has beside the name and the type.
    void write_info(Field field, ValueId id, std::string_view stored, Pieces& into) {
        Fields fields = text_field(value_info_field::name, name_of(id));
        if (stored.empty() || has_new_type(id)) {
            const Value& value = graph_.values[id];
            std::string type;
            if (value.declared != nullptr && (value.constant == nullptr || field == graph_field::output)) {
                type = encoded_type(*value.declared);
            } else if (value.constant != nullptr) {
                type = type_of_literal(*value.constant);
            } else if (enclosing_.size() == 1) {
                type = output_types_.encoded(id);
                const DeclaredType* dropped = changes_.original(id).declared;
                if (type.empty() && dropped != nullptr) type = type_without_shapes(*dropped);
            }
            Pieces& written = fields[value_info_field::type];
            if (!type.empty()) written.add_text(value_info_field::type, type);
        }
        into.add_message(field, with_fields(stored, fields));
    }

    void write_inputs(BlockId block, std::string_view stored, Pieces& inputs) {
        std::set<ValueId> listed;
        for (const std::string_view encoded : occurrences(stored, graph_field::input)) {
            const std::string_view info = bytes_of(encoded, graph_field::input);
            const ValueId id = changes_.changed_value(block, bytes_of(info, value_info_field::name));
            if (id == absent) inputs.add(Origin::file, encoded);
            if (id == absent || is_removed(id)) continue;
            write_info(graph_field::input, id, info, inputs);
            listed.insert(id);
        }
        const bool lists_constants =
            block == 0 && graph_.format_version.value_or(form_.ir_version.value_or(INT32_MAX)) < 4;
        for (const ValueId id : changes_.values_of(block)) {
            const bool is_input = graph_.values[id].producer == absent && graph_.values[id].constant == nullptr;
            if (!listed.contains(id) &&
                (is_input ? changes_.is_new_value(id) : lists_constants && has_new_contents(id)))
                write_info(graph_field::input, id, {}, inputs);
        }
    }

    void write_outputs(BlockId block, std::string_view stored, Pieces& outputs) {
        NameMap<std::string_view> infos;
        for_each(stored, graph_field::output,
                 [&](std::string_view info) { infos[bytes_of(info, value_info_field::name)] = info; });
        for (const ValueId id : graph_.blocks[block].outputs) {
            const auto found = changes_.is_new_value(id) ? infos.end() : infos.find(changes_.original(id).name);
            write_info(graph_field::output, id, found != infos.end() ? found->second : std::string_view(), outputs);
        }
    }

    void write_annotations(BlockId block, std::string_view stored, Pieces& annotations) {
        for (const std::string_view encoded : occurrences(stored, graph_field::value_info)) {
            const std::string_view info = bytes_of(encoded, graph_field::value_info);
            const std::string_view name = bytes_of(info, value_info_field::name);
            const ValueId id = changes_.changed_value(block, name);
            const auto has_changed = [&](BlockId outer) { return changes_.changed_value(outer, name) != absent; };
            if (std::ranges::none_of(enclosing_, has_changed)) annotations.add(Origin::file, encoded);
            if (id != absent && !is_removed(id) && !has_new_type(id))
                write_info(graph_field::value_info, id, info, annotations);
        }
        const std::set<ValueId> outputs(graph_.blocks[block].outputs.begin(), graph_.blocks[block].outputs.end());
        for (const ValueId id : changes_.values_of(block)) {
            const Value& value = graph_.values[id];
            if (value.producer != absent && value.declared != nullptr && has_new_type(id) && !outputs.contains(id))
                write_info(graph_field::value_info, id, {}, annotations);
        }
    }

    const Graph& graph_;
    const FileForm& form_;
    const Changes& changes_;
    WrittenOpsets& opsets_;
    OutputTypes output_types_;
    /// The block at hand, and those around it.
    std::vector<BlockId> enclosing_;
};

}  // namespace

Pieces encoded_graph(const Graph& graph, const Changes& changes, WrittenOpsets& opsets, std::string_view stored) {
    return GraphWriter(graph, changes, opsets).write(0, stored);
}

}  // namespace shapeproof::core::onnx::saving

#include "dialects/onnx/schema/signature.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "support/text.h"

namespace shapeproof::core::onnx::schema {
namespace {

using support::in_quotes;

/// TopK's `k` became `K`, and Pad's `value` became `constant_value`.
bool is_named_after(std::string_view operand, std::string_view attribute) {
    const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
    return std::ranges::equal(operand.substr(operand.rfind('_') + 1), attribute, {}, lower, lower);
}

/// An attribute of an older schema that the present one takes as an input.
struct MovedAttribute {
    std::size_t operand = 0;
    int last_opset = 0;
};

std::optional<MovedAttribute> find_moved(const OpHistory& history, const Schema& present, std::string_view name) {
    if (present.attribute(name) != nullptr) return std::nullopt;
    const std::vector<Operand>& inputs = present.inputs.listed;
    const auto input = std::ranges::find_if(inputs, [&](const Operand& one) { return is_named_after(one.name, name); });
    if (input == inputs.end()) return std::nullopt;
    for (auto i = static_cast<std::size_t>(&present - history.schemas.data()); i > 0; --i) {
        if (history.schemas[i - 1].attribute(name) == nullptr) continue;
        return MovedAttribute{static_cast<std::size_t>(input - inputs.begin()), history.schemas[i].since - 1};
    }
    return std::nullopt;
}

using FormerAttribute = std::pair<std::string_view, MovedAttribute>;

std::vector<FormerAttribute> former_attributes(const Operator& op) {
    const OpHistory history = history_of(op.domain, op.type);
    const Schema* present = history.at(op.version);
    std::vector<FormerAttribute> former;
    for (const Schema* older = history.schemas.data(); present != nullptr && older != present; ++older) {
        for (const AttributeSchema& attribute : older->attributes) {
            if (const auto moved = find_moved(history, *present, attribute.name))
                former.emplace_back(attribute.name, *moved);
        }
    }
    return former;
}

Remedy move_to_operand(const TypedNode& node, const Attribute& attribute, std::size_t place) {
    if (node.has_input(place)) return {};
    const std::size_t parameter = node.schema.inputs.at(place).parameter;
    ValueType type = node.input(0);
    if (parameter != node.schema.inputs.at(0).parameter)
        type = {attribute.kind == Attribute::Kind::integers ? ElementType::i64 : ElementType::f32};
    if (!node.schema.parameters[parameter].types.contains(type)) return {};
    const auto kind = static_cast<AttributeKind>(attribute.stated_kind);
    const bool is_scalar = (kind == AttributeKind::real || kind == AttributeKind::integer) && node.op().type != "TopK";
    return remedy::AttributeToOperand{std::string(attribute.name), place, type.element, is_scalar};
}

/// True if an input takes its place.
bool refuse_unknown_attribute(const TypedNode& node, const Attribute& attribute) {
    const std::string name = in_quotes(attribute.name);
    const std::string message = fmt::format("{} has no attribute {} at opset {}", node.op().type, name, node.opset);
    if (const std::optional<MovedAttribute> moved = find_moved(node.history, node.schema, attribute.name)) {
        node.refuse(RefusalKind::attribute, message,
                    fmt::format("pass it as input {}, where it belongs from opset {} on", moved->operand,
                                moved->last_opset + 1),
                    move_to_operand(node, attribute, moved->operand));
        return true;
    }
    const auto later = std::ranges::find_if(node.history.schemas, [&](const Schema& other) {
        return other.since > node.opset && other.attribute(attribute.name) != nullptr;
    });
    node.refuse(RefusalKind::attribute, message,
                later == node.history.schemas.end()
                    ? "remove it"
                    : fmt::format("remove it, or convert the model to opset {}, which has it", later->since));
    return false;
}

/// True if one of them stands for an input.
bool check_attributes(const TypedNode& node) {
    bool stands_for_input = false;
    for (const Attribute& attribute : node.node().attributes) {
        const AttributeSchema* known = node.schema.attribute(attribute.name);
        const auto kind = static_cast<AttributeKind>(attribute.stated_kind);
        if (known == nullptr) {
            // Names with two underscores are for tools.
            if (node.schema.takes_any_attribute || attribute.name.starts_with("__")) continue;
            stands_for_input |= refuse_unknown_attribute(node, attribute);
        } else if (kind != AttributeKind::none && kind != known->kind) {
            node.refuse(RefusalKind::attribute,
                        fmt::format("the attribute {} must be of type {}, but is of type {}", in_quotes(attribute.name),
                                    name_of(known->kind), name_of(kind)),
                        fmt::format("store it as {}", name_of(known->kind)));
        }
    }
    for (const AttributeSchema& known : node.schema.attributes) {
        if (!known.is_required || node.attribute(known.name) != nullptr) continue;
        node.refuse(
            RefusalKind::attribute,
            fmt::format("{} needs the attribute {} at opset {}", node.op().type, in_quotes(known.name), node.opset),
            "add it");
    }
    return stands_for_input;
}

bool allows_count(const Operands& operands, std::size_t count) {
    return count >= operands.least && (operands.is_endless() || count <= operands.listed.size());
}

std::string words_for_counts(const Operands& operands) {
    if (operands.is_endless()) return fmt::format("at least {}", operands.least);
    if (operands.least == operands.listed.size()) return std::to_string(operands.least);
    return fmt::format("from {} to {}", operands.least, operands.listed.size());
}

void check_operands(const TypedNode& node, Operands Schema::* side, std::span<const ValueId> given, const char* noun) {
    const Operands& operands = node.schema.*side;
    if (!allows_count(operands, given.size())) {
        const auto later = std::ranges::find_if(node.history.schemas, [&](const Schema& other) {
            return other.since > node.opset && allows_count(other.*side, given.size());
        });
        std::string fix = fmt::format(
            fmt::runtime(given.size() < operands.least ? "add the missing {}s" : "remove the extra {}s"), noun);
        if (later != node.history.schemas.end()) fix += fmt::format(", or write the model for opset {}", later->since);
        return node.refuse(RefusalKind::operand_count,
                           fmt::format("the number of {}s of {} must be {} at opset {}, but is {}", noun,
                                       node.op().type, words_for_counts(operands), node.opset, given.size()),
                           fix);
    }
    for (std::size_t i = 0; i < given.size(); ++i) {
        const Operand& operand = operands.at(i);
        if (given[i] != absent || operand.is_optional || operand.repeats) continue;
        node.refuse(RefusalKind::operand_count,
                    fmt::format("{} {} ({}) of {} can't be left out at opset {}", noun, i, operand.name, node.op().type,
                                node.opset),
                    "name a value for it");
    }
}

}  // namespace

bool check_signature(const TypedNode& node) {
    const std::size_t before = node.report.refusals.size();
    const bool has_outdated_form = check_attributes(node);
    if (!has_outdated_form) check_operands(node, &Schema::inputs, node.node().inputs, "input");
    check_operands(node, &Schema::outputs, node.node().outputs, "output");
    const std::size_t outputs = node.node().outputs.size();
    if (std::ranges::count(node.schema.barred_output_counts, outputs) > 0) {
        node.refuse(RefusalKind::operand_count,
                    fmt::format("{} can't have {} outputs at opset {}", node.op().type, outputs, node.opset),
                    fmt::format("give it {} or {}", node.schema.outputs.least, node.schema.outputs.listed.size()));
    }
    return node.report.refusals.size() == before;
}

LoadRefusal refusal_of_missing_op(const Graph& graph, NodeId node, const OpHistory& history, int opset) {
    const std::string name = support::on_one_line(graph.operators[graph.nodes[node].op].type);
    const auto later = std::ranges::upper_bound(history.schemas, opset, {}, &Schema::since);
    if (later != history.schemas.end() && !later->is_removed) {
        return {RefusalKind::opset, node,
                fmt::format("opset {} has no {}, which came with opset {}", opset, name, later->since),
                fmt::format("convert the model to opset {}, or replace the node", later->since)};
    }
    if (later != history.schemas.begin()) {
        return {RefusalKind::opset, node, fmt::format("{} was removed in opset {}", name, std::prev(later)->since),
                "replace the node, or convert the model to an earlier opset"};
    }
    return {RefusalKind::opset, node,
            fmt::format("ONNX Runtime {} has no op {} at opset {}", runtime_release().runtime, name, opset),
            "replace the node by ops that it has"};
}

void read_outdated_nodes_as_written(Graph& graph) {
    std::vector<std::optional<std::vector<FormerAttribute>>> former(graph.operators.size());
    for (Node& node : graph.nodes) {
        if (node.attributes.empty()) continue;
        auto& known = former[node.op];
        if (!known) known = former_attributes(graph.operators[node.op]);
        for (const auto& [name, moved] : *known) {
            if (moved.operand < node.inputs.size() || find_attribute(node, name) == nullptr) continue;
            Operator op = graph.operators[node.op];
            const auto imported = graph.opsets.find(op.domain);
            // A function with an opset of its own is checked against that too.
            if (imported != graph.opsets.end() && imported->second != op.version) break;
            op.version = moved.last_opset;
            node.op = graph.operator_index(op);
            break;
        }
    }
}

}  // namespace shapeproof::core::onnx::schema

#include "dialects/onnx/schema/tables.h"

#include <algorithm>
#include <tuple>

#include "support/text.h"

namespace shapeproof::core::onnx::schema {
namespace {

struct TypeGroup {
    std::string_view name;
    std::string_view members;
};

struct OpEntry {
    std::string_view type;
    std::string_view domain;
    std::string_view text;
};

#include "dialects/onnx/schema/tables.inc"

constexpr std::array<std::string_view, 15> attribute_kinds{
    "undefined", "float",   "int",    "string",        "tensor",         "graph",      "floats",     "ints",
    "strings",   "tensors", "graphs", "sparse_tensor", "sparse_tensors", "type_proto", "type_protos"};

/// Removes and returns the text up to the separator.
std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

int take_number(std::string_view& line) {
    return static_cast<int>(support::integer_in(take_until(line, ' ')).value_or(INT32_MAX));
}

bool drop_suffix(std::string_view& text, char suffix) {
    if (!text.ends_with(suffix)) return false;
    text.remove_suffix(1);
    return true;
}

TypeSet parse_types(std::string_view text) {
    TypeSet types;
    while (!text.empty()) {
        const std::string_view word = take_until(text, ',');
        const std::string_view name = word.substr(word.rfind('.') + 1);
        const Container container = container_spelled(word.substr(0, word.size() - name.size()));
        const auto* group = std::ranges::find(type_groups, name, &TypeGroup::name);
        for (std::string_view rest = group != std::end(type_groups) ? group->members : name; !rest.empty();) {
            if (const auto element = element_type_named(take_until(rest, ','))) types.add({*element, container});
        }
    }
    return types;
}

std::size_t parameter_named(Schema& schema, std::string_view name) {
    const auto place = static_cast<std::size_t>(std::ranges::find(schema.parameters, name, &Parameter::name) -
                                                schema.parameters.begin());
    if (place == schema.parameters.size()) schema.parameters.push_back({name, parse_types(name)});
    return place;
}

std::pair<std::size_t, TypeSet> parse_bound(Schema& schema, std::string_view word) {
    const std::size_t parameter = parameter_named(schema, take_until(word, '='));
    return {parameter, parse_types(word)};
}

Operand parse_operand(Schema& schema, std::string_view word) {
    Operand operand{take_until(word, ':')};
    operand.parameter = parameter_named(schema, word);
    operand.is_optional = drop_suffix(operand.name, '?');
    operand.repeats = drop_suffix(operand.name, '*');
    operand.is_uniform = !drop_suffix(operand.name, '*');
    return operand;
}

AttributeSchema parse_attribute(std::string_view word) {
    AttributeSchema attribute{take_until(word, ':')};
    attribute.is_required = drop_suffix(attribute.name, '!');
    attribute.kind = static_cast<AttributeKind>(std::ranges::find(attribute_kinds, word) - attribute_kinds.begin());
    return attribute;
}

Schema parse_schema(std::string_view line) {
    Schema schema{.since = take_number(line)};
    Operands* operands = nullptr;
    while (!line.empty()) {
        const std::string_view word = take_until(line, ' ');
        if (word == "inputs" || word == "outputs") {
            operands = word == "inputs" ? &schema.inputs : &schema.outputs;
            operands->least = static_cast<std::size_t>(take_number(line));
        } else if (word == "but") {
            schema.barred_output_counts.push_back(static_cast<std::size_t>(take_number(line)));
        } else if (word == "attributes") {
            while (!line.empty()) schema.attributes.push_back(parse_attribute(take_until(line, ' ')));
        } else if (word.find('=') != std::string_view::npos) {
            const auto [parameter, types] = parse_bound(schema, word);
            schema.parameters[parameter].types = types;
        } else if (word.find(':') != std::string_view::npos && operands != nullptr) {
            operands->listed.push_back(parse_operand(schema, word));
        }
        schema.is_removed |= word == "removed";
        schema.takes_any_attribute |= word == "open";
    }
    return schema;
}

void add_implementation(Schema& schema, std::string_view line, bool is_body) {
    Implementation& added = schema.implementations.emplace_back();
    if (is_body) {
        added.first_opset = take_number(line);
        added.last_opset = take_number(line);
        added.least_inputs = take_number(line);
        added.most_inputs = take_number(line);
    }
    while (!line.empty()) added.bounds.push_back(parse_bound(schema, take_until(line, ' ')));
}

}  // namespace

std::string_view name_of(AttributeKind kind) {
    const auto number = static_cast<std::size_t>(kind);
    return attribute_kinds.at(number < attribute_kinds.size() ? number : 0);
}

const AttributeSchema* Schema::attribute(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &AttributeSchema::name);
    return found != attributes.end() ? &*found : nullptr;
}

const Schema* OpHistory::at(int opset) const {
    const auto later = std::ranges::upper_bound(schemas, opset, {}, &Schema::since);
    return later == schemas.begin() || std::prev(later)->is_removed ? nullptr : &*std::prev(later);
}

const Release& runtime_release() { return release; }

const DomainLimit* limit_of(std::string_view domain) {
    const auto* found = std::ranges::find(domain_limits, domain, &DomainLimit::domain);
    return found != std::end(domain_limits) ? found : nullptr;
}

std::optional<int> implied_opset(std::string_view domain) {
    const DomainLimit* limit = limit_of(domain);
    return limit != nullptr ? std::optional(limit->newest) : std::nullopt;
}

bool may_be_graph_input(ValueType type) {
    static const TypeSet types = parse_types(graph_input_types);
    return types.contains(type);
}

OpHistory history_of(std::string_view domain, std::string_view type) {
    const auto key_of = [](const OpEntry& entry) { return std::tuple(entry.type, entry.domain); };
    const auto entries = std::ranges::equal_range(op_entries, std::tuple(type, domain), {}, key_of);
    OpHistory history;
    for (std::string_view text = entries.empty() ? "" : entries.front().text; !text.empty();) {
        std::string_view line = support::without_leading_blanks(take_until(text, '\n'));
        const std::string_view keyword = take_until(line, ' ');
        if (keyword == "schema") history.schemas.push_back(parse_schema(line));
        if (keyword == "expands") history.schemas.back().expands = true;
        if (keyword == "kernel" || keyword == "body")
            add_implementation(history.schemas.back(), line, keyword == "body");
        if (keyword == "changes") history.changes_at = take_number(line);
    }
    return history;
}

}  // namespace shapeproof::core::onnx::schema

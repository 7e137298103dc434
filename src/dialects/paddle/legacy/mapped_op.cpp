#include "dialects/paddle/legacy/mapped_op.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "dialects/paddle/legacy/op_table.h"
#include "graph/build.h"

namespace shapeproof::core::paddle::legacy {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        words.push_back(text.substr(0, text.find(separator)));
        text.remove_prefix(std::min(words.back().size() + 1, text.size()));
    }
    return words;
}

struct Candidate {
    std::string_view type;
    const Mapping* mapping;
};

const std::multimap<std::string_view, Candidate>& candidates() {
    static const auto by_old_type = [] {
        std::multimap<std::string_view, Candidate> all;
        for (const Mapping& mapping : mappings()) {
            for (const std::string_view word : split(mapping.types, ' ')) {
                const std::vector<std::string_view> names = split(word, ':');
                all.emplace(names.front(), Candidate{names.back(), &mapping});
            }
        }
        return all;
    }();
    return by_old_type;
}

/// Takes the slots that `order` names out of `slots`.
std::vector<Operand> take_slots(std::string_view order, std::vector<const Slot*>& slots) {
    std::vector<Operand> operands;
    for (const std::string_view word : split(order, ' ')) {
        Operand& operand = operands.emplace_back();
        for (std::string_view name : split(word, '|')) {
            const bool is_list = name.ends_with('*');
            if (is_list) name.remove_suffix(1);
            const auto found = std::ranges::find(slots, name, &Slot::name);
            if (found == slots.end()) continue;
            const bool is_several = (*found)->variables.size() > 1;
            if (is_several && !is_list && !name.starts_with('@')) continue;
            operand = {(*found)->variables, is_list || is_several};
            slots.erase(found);
            break;
        }
    }
    while (!operands.empty() && operands.back().variables.empty()) operands.pop_back();
    return operands;
}

std::vector<const Slot*> pointers_to(const std::vector<Slot>& slots) {
    std::vector<const Slot*> pointers;
    for (const Slot& slot : slots) pointers.push_back(&slot);
    return pointers;
}

template <class T>
Attribute single(Graph& graph, std::string_view name, Attribute::Kind kind, const T& value) {
    return make_attribute(name, kind, std::span<const T>(keep_one(graph, value), 1));
}

void set_attribute(std::vector<Attribute>& attributes, Attribute attribute) {
    std::erase_if(attributes, [&](const Attribute& other) { return other.name == attribute.name; });
    attributes.push_back(attribute);
}

void rename(std::vector<Attribute>& attributes, std::string_view from, std::string_view to) {
    const auto found = std::ranges::find(attributes, from, &Attribute::name);
    if (found == attributes.end()) return;
    Attribute renamed = *found;
    renamed.name = to;
    attributes.erase(found);
    set_attribute(attributes, renamed);
}

std::vector<Attribute> mapped_attributes(const Operation& op, std::string_view changes, Graph& graph) {
    std::vector<Attribute> attributes = op.attributes;
    for (const std::string_view change : split(changes, ' ')) {
        const std::vector<std::string_view> setting = split(change, '=');
        if (setting.size() == 1) {
            const std::vector<std::string_view> names = split(change, ':');
            rename(attributes, names.front(), names.back());
        } else if (op.attribute(setting[0]) == nullptr) {
            Int value = 0;
            std::from_chars(setting[1].data(), setting[1].data() + setting[1].size(), value);
            attributes.push_back(single(graph, setting[0], Attribute::Kind::integers, value));
        }
    }
    for (Attribute& attribute : attributes) {
        if (!attribute.name.ends_with("dtype") || attribute.kind != Attribute::Kind::integers || attribute.count != 1)
            continue;
        const ElementType type = element_type_numbered(attribute.as<Int>()[0]);
        attribute = single(graph, attribute.name, Attribute::Kind::strings, name_of(type));
    }
    return attributes;
}

/// A constant's value is also written as text, which is more precise, or in a list that is named after its type.
/// False for a text that is no number.
bool settle_values(const Operation& op, MappedOp& mapped, Graph& graph) {
    for (const Attribute& attribute : op.attributes) {
        if (attribute.count == 0) continue;
        if (attribute.name.ends_with("_values")) rename(mapped.attributes, attribute.name, "values");
        if (attribute.name != "str_value" || attribute.kind != Attribute::Kind::strings) continue;
        const std::string_view text = attribute.as<std::string_view>()[0];
        if (text.empty()) continue;
        double value = 0;
        if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) return false;
        set_attribute(mapped.attributes, single(graph, "value", Attribute::Kind::reals, value));
    }
    return true;
}

}  // namespace

std::optional<MappedOp> map_op(const Operation& op, const Program& program, Graph& graph) {
    if (op.has_unread_attribute || op.body != absent) return std::nullopt;
    const auto [first, last] = candidates().equal_range(op.type);
    const auto found = std::find_if(first, last, [&](const auto& entry) {
        return entry.second.mapping->applies == nullptr || entry.second.mapping->applies(op, program);
    });
    if (found == last) return std::nullopt;
    const Mapping& mapping = *found->second.mapping;
    std::vector<const Slot*> inputs = pointers_to(op.inputs);
    std::vector<const Slot*> outputs = pointers_to(op.outputs);
    MappedOp mapped{found->second.type, take_slots(mapping.inputs, inputs), take_slots(mapping.outputs, outputs),
                    mapped_attributes(op, mapping.attributes, graph)};
    // Running statistics keep their shape, and nothing is known of their contents anyway.
    const auto is_needed = [&](VariableId id) {
        return program.variables[id].reads != 0 && !program.variables[id].persistable;
    };
    const auto has_needed = [&](const Slot* slot) { return std::ranges::any_of(slot->variables, is_needed); };
    if (!inputs.empty() || std::ranges::any_of(outputs, has_needed) || !settle_values(op, mapped, graph))
        return std::nullopt;
    return mapped;
}

}  // namespace shapeproof::core::paddle::legacy

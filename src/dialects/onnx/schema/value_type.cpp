#include "dialects/onnx/schema/value_type.h"

#include <algorithm>
#include <bit>

namespace shapeproof::core::onnx::schema {
namespace {

struct ContainerNames {
    std::string_view in_tables;
    std::string_view in_words;
};

constexpr std::array<ContainerNames, container_count> container_names{{
    {"", ""},
    {"seq.", "a sequence of "},
    {"optional.", "an optional "},
    {"optional.seq.", "an optional sequence of "},
    {"map.i64.", "a map from int64 to "},
    {"map.string.", "a map from string to "},
    {"seq.map.i64.", "a sequence of maps from int64 to "},
    {"seq.map.string.", "a sequence of maps from string to "},
    {"sparse_tensor.", "a sparse tensor of "},
}};

ValueType in_sequence(ValueType item) {
    switch (item.container) {
        case Container::tensor: return item.in(Container::sequence);
        case Container::integer_map: return item.in(Container::integer_maps);
        case Container::string_map: return item.in(Container::string_maps);
        default: return {};
    }
}

ValueType in_optional(ValueType item) {
    if (item.container == Container::tensor) return item.in(Container::optional);
    return item.container == Container::sequence ? item.in(Container::optional_sequence) : ValueType{};
}

}  // namespace

void TypeSet::add(const TypeSet& other) {
    for (std::size_t i = 0; i < container_count; ++i) elements_.at(i) |= other.elements_.at(i);
}

std::vector<ValueType> TypeSet::members() const {
    std::vector<ValueType> types;
    for (std::size_t i = 0; i < container_count; ++i) {
        for (std::uint32_t rest = elements_.at(i); rest != 0; rest &= rest - 1)
            types.push_back({static_cast<ElementType>(std::countr_zero(rest)), static_cast<Container>(i)});
    }
    return types;
}

ValueType TypeSet::only() const {
    int count = 0;
    for (const std::uint32_t elements : elements_) count += std::popcount(elements);
    return count == 1 ? members()[0] : ValueType{};
}

ValueType type_of(const DeclaredType& declared) {
    switch (declared.kind) {
        case ValueKind::tensor: return {declared.type};
        case ValueKind::sequence: return declared.item != nullptr ? in_sequence(type_of(*declared.item)) : ValueType{};
        case ValueKind::optional: return declared.item != nullptr ? in_optional(type_of(*declared.item)) : ValueType{};
        case ValueKind::map:
            if (declared.key == ElementType::string) return {declared.type, Container::string_map};
            return declared.key == ElementType::i64 ? ValueType{declared.type, Container::integer_map} : ValueType{};
        default: return {};
    }
}

Container container_spelled(std::string_view prefix) {
    const auto* found = std::ranges::find(container_names, prefix, &ContainerNames::in_tables);
    return static_cast<Container>(found - container_names.begin());
}

std::string words_for(ValueType type) {
    return std::string(container_names.at(static_cast<std::size_t>(type.container)).in_words)
        .append(name_of(type.element));
}

std::string words_for(const std::vector<ValueType>& types) {
    constexpr std::size_t most_named = 8;
    const std::size_t named = std::min(types.size(), most_named);
    std::string words;
    for (std::size_t i = 0; i < named; ++i) {
        if (i > 0) words += i + 1 == types.size() ? " or " : ", ";
        words += words_for(types[i]);
    }
    return named < types.size() ? words + " or some others" : words;
}

}  // namespace shapeproof::core::onnx::schema

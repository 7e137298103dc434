#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"

namespace shapeproof::core::onnx::schema {

/// Every nesting that some schema allows.
enum class Container : std::uint8_t {
    tensor,
    sequence,
    optional,
    optional_sequence,
    integer_map,
    string_map,
    integer_maps,  // a sequence of them
    string_maps,
    sparse,
};
inline constexpr std::size_t container_count = 9;

/// A type with no shape. One that isn't known passes every check: whatever made it so has been reported there.
struct ValueType {
    ElementType element = ElementType::unknown;
    Container container = Container::tensor;

    [[nodiscard]] bool is_known() const { return element != ElementType::unknown; }
    [[nodiscard]] ValueType in(Container other) const { return {element, other}; }
    /// Both are known, and they differ.
    [[nodiscard]] bool clashes_with(ValueType other) const { return is_known() && other.is_known() && *this != other; }
    friend bool operator==(ValueType, ValueType) = default;
};

class TypeSet {
public:
    void add(ValueType type) { elements_.at(static_cast<std::size_t>(type.container)) |= bit_of(type); }
    void add(const TypeSet& other);
    [[nodiscard]] bool contains(ValueType type) const {
        return (elements_.at(static_cast<std::size_t>(type.container)) & bit_of(type)) != 0;
    }
    [[nodiscard]] std::vector<ValueType> members() const;
    /// Not known unless it has exactly one member.
    [[nodiscard]] ValueType only() const;

private:
    static std::uint32_t bit_of(ValueType type) { return 1U << static_cast<unsigned>(type.element); }

    std::array<std::uint32_t, container_count> elements_{};
};

/// Not known for a nesting that no schema allows, or where the file states no element type.
ValueType type_of(const DeclaredType& declared);
/// From a table's spelling, such as `seq.` for a sequence.
Container container_spelled(std::string_view prefix);

/// Such as `float32` or `a sequence of int64`.
std::string words_for(ValueType type);
/// Such as `int32 or int64`. A long list is cut short.
std::string words_for(const std::vector<ValueType>& types);

}  // namespace shapeproof::core::onnx::schema

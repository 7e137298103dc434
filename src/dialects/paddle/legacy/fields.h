#pragma once

#include <cstdint>
#include <protozero/pbf_reader.hpp>
#include <string_view>
#include <vector>

#include "dim/interval.h"

// The fields of Paddle's framework.proto that we use. Malformed bytes throw `protozero::exception`.
namespace shapeproof::core::paddle::legacy {

using Field = protozero::pbf_tag_type;
using protozero::pbf_wire_type;

namespace program_field {
inline constexpr Field block = 1;
}
namespace block_field {
inline constexpr Field variable = 3, op = 4;
}
namespace variable_field {
inline constexpr Field name = 1, type = 2, persistable = 3, is_fed = 4;
}
namespace type_field {
inline constexpr Field kind = 1, dense = 3, array = 4;
// Within those two, and within the tensor.
inline constexpr Field tensor = 1, element = 1, dims = 2;
}  // namespace type_field
namespace op_field {
inline constexpr Field input = 1, output = 2, type = 3, attribute = 4;
// Within an input or output.
inline constexpr Field slot_name = 1, slot_variable = 2;
}  // namespace op_field
namespace attribute_field {
inline constexpr Field name = 1, kind = 2, int32 = 3, real = 4, text = 5, int32s = 6, reals = 7, texts = 8, flag = 10,
                       flags = 11, block = 12, int64 = 13, int64s = 15, doubles = 16, variable = 17, variables = 18,
                       one_double = 19, scalar = 20, scalars = 21;
}
namespace scalar_field {
inline constexpr Field kind = 1, flag = 2, integer = 3, real = 4;
}

/// Each occurrence of a string or a message.
inline std::vector<std::string_view> parts_of(std::string_view message, Field field) {
    std::vector<std::string_view> parts;
    for (protozero::pbf_reader reader(message.data(), message.size());
         reader.next(field, pbf_wire_type::length_delimited);) {
        const protozero::data_view view = reader.get_view();
        parts.emplace_back(view.data(), view.size());
    }
    return parts;
}

/// The last, which is the one that counts; or nothing.
inline std::string_view part_of(std::string_view message, Field field) {
    const std::vector<std::string_view> parts = parts_of(message, field);
    return parts.empty() ? std::string_view() : parts.back();
}

/// A repeated number, whether packed or not.
template <class Number, class One, class Packed>
std::vector<Number> numbers_of(std::string_view message, Field field, pbf_wire_type wire, One one, Packed packed) {
    std::vector<Number> numbers;
    for (protozero::pbf_reader reader(message.data(), message.size()); reader.next(field);) {
        if (reader.has_wire_type(wire)) {
            numbers.push_back((reader.*one)());
        } else if (reader.has_wire_type(pbf_wire_type::length_delimited)) {
            for (const auto number : (reader.*packed)()) numbers.push_back(number);
        } else {
            reader.skip();
        }
    }
    return numbers;
}

inline std::vector<Int> integers_of(std::string_view message, Field field) {
    using Reader = protozero::pbf_reader;
    return numbers_of<Int>(message, field, pbf_wire_type::varint, &Reader::get_int64, &Reader::get_packed_int64);
}

inline std::vector<double> floats_of(std::string_view message, Field field) {
    using Reader = protozero::pbf_reader;
    return numbers_of<double>(message, field, pbf_wire_type::fixed32, &Reader::get_float, &Reader::get_packed_float);
}

inline std::vector<double> doubles_of(std::string_view message, Field field) {
    using Reader = protozero::pbf_reader;
    return numbers_of<double>(message, field, pbf_wire_type::fixed64, &Reader::get_double, &Reader::get_packed_double);
}

inline Int integer_of(std::string_view message, Field field) {
    const std::vector<Int> integers = integers_of(message, field);
    return integers.empty() ? 0 : integers.back();
}

}  // namespace shapeproof::core::paddle::legacy

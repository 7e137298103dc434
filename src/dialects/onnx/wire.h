#pragma once

#include <cstdint>
#include <protozero/pbf_reader.hpp>
#include <string>
#include <string_view>

#include "dim/interval.h"
#include "shapeproof/error.h"

// The fields of onnx.proto that we use, each as its number and wire type. One of another wire type is skipped.
namespace shapeproof::core::onnx_format {

using Field = std::uint32_t;

constexpr Field varint(std::uint32_t number) { return number << 3U; }
constexpr Field fixed64(std::uint32_t number) { return varint(number) | 1U; }
constexpr Field delimited(std::uint32_t number) { return varint(number) | 2U; }
constexpr Field fixed32(std::uint32_t number) { return varint(number) | 5U; }
constexpr std::uint32_t number_of(Field field) { return field >> 3U; }

namespace model_field {
inline constexpr Field ir_version = varint(1), producer = delimited(2), graph = delimited(7), opset = delimited(8),
                       function = delimited(25);
}
namespace opset_field {
inline constexpr Field domain = delimited(1), version = varint(2);
}
namespace graph_field {
inline constexpr Field node = delimited(1), name = delimited(2), initializer = delimited(5), input = delimited(11),
                       output = delimited(12), value_info = delimited(13), sparse_initializer = delimited(15),
                       metadata = delimited(16);
}
namespace function_field {
inline constexpr Field name = delimited(1), input = delimited(4), output = delimited(5), node = delimited(7),
                       opset = delimited(9), domain = delimited(10), default_attribute = delimited(11),
                       overload = delimited(13);
}
namespace node_field {
inline constexpr Field input = delimited(1), output = delimited(2), name = delimited(3), type = delimited(4),
                       attribute = delimited(5), doc_string = delimited(6), domain = delimited(7),
                       overload = delimited(8), metadata = delimited(9);
}
namespace attribute_field {
inline constexpr Field name = delimited(1), real = fixed32(2), integer = varint(3), text = delimited(4),
                       tensor = delimited(5), graph = delimited(6), reals = fixed32(7), integers = varint(8),
                       texts = delimited(9), type = delimited(14), kind = varint(20), reference = delimited(21),
                       sparse_tensor = delimited(22);
}
namespace tensor_field {
inline constexpr Field dims = varint(1), packed_dims = delimited(1), type = varint(2), floats = fixed32(4),
                       packed_floats = delimited(4), int32s = varint(5), packed_int32s = delimited(5),
                       strings = delimited(6), int64s = varint(7), packed_int64s = delimited(7), name = delimited(8),
                       raw = delimited(9), doubles = fixed64(10), packed_doubles = delimited(10), uint64s = varint(11),
                       packed_uint64s = delimited(11), external = delimited(13), location = varint(14);
}
namespace sparse_field {
inline constexpr Field values = delimited(1), indices = delimited(2), dims = varint(3), packed_dims = delimited(3);
}
namespace value_info_field {
inline constexpr Field name = delimited(1), type = delimited(2);
}
namespace type_field {
inline constexpr Field tensor = delimited(1), sequence = delimited(4), map = delimited(5), opaque = delimited(7),
                       sparse_tensor = delimited(8), optional = delimited(9);
// Within a tensor type, a sequence or optional type, a shape and a dimension.
inline constexpr Field element = varint(1), shape = delimited(2), item = delimited(1), dim = delimited(1),
                       dim_value = varint(1), dim_param = delimited(2);
}  // namespace type_field
namespace entry_field {
inline constexpr Field key = delimited(1), value = delimited(2);
}

/// Turns what protozero throws into an `Error`, which starts with `prefix`.
template <class Work>
auto naming_corruption(const std::string& prefix, Work work) {
    try {
        return work();
    } catch (const protozero::end_of_buffer_exception&) {
        throw Error(prefix + "the ONNX model is corrupt: a field runs past the end of its message");
    } catch (const protozero::exception&) {
        throw Error(prefix + "the ONNX model is corrupt: a field is not valid protobuf");
    }
}

/// A cursor over a message's fields. Malformed bytes throw `protozero::exception`.
class Message : public protozero::pbf_reader {
public:
    explicit Message(std::string_view bytes) : pbf_reader(bytes.data(), bytes.size()) {}

    /// For a long run of short fields, each of which must be read to find the next. A prefetch loads no page from disk.
    void look_ahead() const {
        constexpr std::size_t distance = 2048;
        constexpr std::size_t cache_line = 64;
        if (length() <= distance + (2 * cache_line)) return;
        for (std::size_t line = 0; line < 3; ++line) __builtin_prefetch(data().data() + distance + (line * cache_line));
    }

    [[nodiscard]] Field field() const { return tag_and_type(); }
    std::string_view bytes() {
        const protozero::data_view view = get_view();
        return {view.data(), view.size()};
    }
    /// Appends one varint, or all of a packed run.
    template <class Integers>
    void append_integers(Integers& integers) {
        if (has_wire_type(protozero::pbf_wire_type::varint)) {
            integers.push_back(get_int64());
            return;
        }
        for (const Int integer : get_packed_int64()) integers.push_back(integer);
    }
};

/// Calls `visit` with the bytes of each occurrence of a delimited field.
template <class Visit>
void for_each(std::string_view bytes, Field field, Visit visit) {  // NOLINT(misc-no-recursion)
    for (Message message(bytes); message.next();) {
        if (message.field() == field) {
            message.look_ahead();
            visit(message.bytes());
        } else {
            message.skip();
        }
    }
}

/// The bytes of a delimited field; `data()` is null if the message lacks it.
inline std::string_view bytes_of(std::string_view bytes, Field field) {
    std::string_view last;
    for_each(bytes, field, [&](std::string_view found) { last = found; });
    return last;
}

inline Int integer_of(std::string_view bytes, Field field) {
    Int last = 0;
    for (Message message(bytes); message.next(number_of(field), protozero::pbf_wire_type::varint);) {
        last = message.get_int64();
    }
    return last;
}

}  // namespace shapeproof::core::onnx_format

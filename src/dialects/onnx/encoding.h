#pragma once

#include <algorithm>
#include <protozero/buffer_string.hpp>
#include <protozero/varint.hpp>

#include "dialects/onnx/wire.h"

namespace shapeproof::core::onnx_format {

inline void append_varint(std::string& message, std::uint64_t number) {
    protozero::add_varint_to_buffer(&message, number);
}

inline void append_integer(std::string& message, Field field, Int number) {
    append_varint(message, field);
    append_varint(message, static_cast<std::uint64_t>(number));
}

/// Unlike protozero's writer, this keeps an empty message: it is the shape of a scalar.
inline void append_bytes(std::string& message, Field field, std::string_view bytes) {
    append_integer(message, field, std::ssize(bytes));
    message += bytes;
}

/// Calls `visit` with each field and the whole of its encoding.
template <class Visit>
void for_each_encoded(std::string_view bytes, Visit visit) {
    for (Message message(bytes); message.next();) {
        const Field field = message.field();
        message.skip();
        const std::size_t size = bytes.size() - message.length();
        visit(field, bytes.substr(0, size));
        bytes.remove_prefix(size);
    }
}

inline std::string without(std::string_view bytes, std::initializer_list<Field> dropped) {
    std::string rest;
    for_each_encoded(bytes, [&](Field field, std::string_view encoded) {
        if (std::find(dropped.begin(), dropped.end(), field) == dropped.end()) rest += encoded;
    });
    return rest;
}

}  // namespace shapeproof::core::onnx_format

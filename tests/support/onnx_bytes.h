#pragma once

#include <string>

#include "dim/interval.h"

// Spells ONNX models out field by field, with onnx.proto's numbers.
namespace shapeproof::core::onnx_bytes {

inline std::string varint(Int number) {
    std::string bytes;
    auto rest = static_cast<std::uint64_t>(number);
    for (; rest >= 0x80; rest >>= 7U) bytes += static_cast<char>(rest | 0x80U);
    return bytes + static_cast<char>(rest);
}

inline std::string field(Int number, Int value) { return varint(number * 8) + varint(value); }
inline std::string field(Int number, const std::string& bytes) {
    return varint((number * 8) + 2) + varint(std::ssize(bytes)) + bytes;
}

inline std::string model_of(const std::string& graph, const std::string& more = {}) {
    return field(1, 10) + field(7, graph) + field(8, field(2, 18)) + more;
}

inline std::string node(const std::string& type, const std::string& input, const std::string& output,
                        const std::string& more = {}) {
    return field(1, input) + field(2, output) + field(4, type) + more;
}

}  // namespace shapeproof::core::onnx_bytes

#pragma once

#include <compare>

#include "dialects/onnx/annotations/beliefs.h"

namespace shapeproof::core::onnx {

/// ONNX Runtime takes the buffers of two values for equally large if they agree in this.
struct BufferKind {
    int element_bytes = 0;
    /// A size, or -1 and a name.
    std::vector<std::pair<Int, std::string_view>> dims;

    auto operator<=>(const BufferKind&) const = default;
};

/// Nothing for a value whose buffer is never shared in that way.
inline std::optional<BufferKind> buffer_kind(const Tensor& belief, ElementType type) {
    constexpr int byte = 8;
    if (!Beliefs::is_complete(belief) || type == ElementType::string) return std::nullopt;
    BufferKind kind{(bit_width(type) + byte - 1) / byte};
    for (const Dim dim : belief.dims) kind.dims.emplace_back(dim.constant().value_or(-1), Beliefs::name_in(dim));
    return kind;
}

}  // namespace shapeproof::core::onnx

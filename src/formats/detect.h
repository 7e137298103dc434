#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace shapeproof::core {

enum class Format : std::uint8_t { onnx, paddle };

/// By content. ONNX has no signature, so it is what remains. Throws `Error` for what is known to be no model.
Format detect_format(std::string_view bytes);
/// `path` itself, or the Paddle program in it if it is a folder. Throws `Error` with the cause alone.
std::string model_file_at(const std::string& path);
std::string_view without_byte_order_mark(std::string_view text);

}  // namespace shapeproof::core

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/model_file.h"

namespace shapeproof::core {

/// How the text starts that stands in for a file which Git LFS has not fetched.
inline constexpr std::string_view lfs_pointer_start = "version https://git-lfs";

enum class Format : std::uint8_t { onnx, paddle };

/// By content. ONNX has no signature, so it is what remains. Throws `Error` for what is known to be no model.
Format detect_format(ModelFile& file);
/// `path` itself, or the Paddle program in it if it is a folder. Throws `Error` with the cause alone.
std::string model_file_at(const std::string& path);
std::string_view without_byte_order_mark(std::string_view text);

}  // namespace shapeproof::core

#pragma once

#include "support/model_file.h"

namespace shapeproof::core::onnx_format {

/// A field up to this size is always loaded whole.
inline constexpr std::size_t small_field = 4096;

/// Loads all that the reader looks at, except the data of larger tensors. It stops within a message that is malformed,
/// and leaves the error to the reader.
void load_skeleton(ModelFile& file);

}  // namespace shapeproof::core::onnx_format

#pragma once

#include <string_view>
#include <vector>

#include "dialects/onnx/file_form.h"
#include "dialects/onnx/functions.h"
#include "dialects/onnx/tensors.h"

namespace shapeproof::core::onnx_format {

/// Reads the top-level GraphProto with its subgraphs, and expands each function call into a block of its own.
/// Returns its metadata entries.
std::vector<std::string_view> read_blocks(std::string_view top, Functions& functions, TensorReader& tensors,
                                          Graph& graph, onnx::FileForm& form);

}  // namespace shapeproof::core::onnx_format

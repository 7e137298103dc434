#pragma once

#include "dialects/onnx/file_form.h"
#include "engine/load_check.h"

namespace shapeproof::core::onnx::schema {

/// Finds the constants that are used but hold no data, and those in external files that shape inference needs.
void check_constant_data(const Graph& graph, const FileForm& form, LoadReport& report);

}  // namespace shapeproof::core::onnx::schema

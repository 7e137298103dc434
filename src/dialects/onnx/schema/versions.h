#pragma once

#include "dialects/onnx/file_form.h"
#include "engine/load_check.h"

namespace shapeproof::core::onnx::schema {

/// Holds the IR version and the opsets to the newest that the runtime knows.
void check_versions(const Graph& graph, const FileForm& form, LoadReport& report);

}  // namespace shapeproof::core::onnx::schema

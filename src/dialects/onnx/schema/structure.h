#pragma once

#include "dialects/onnx/file_form.h"
#include "engine/load_check.h"

namespace shapeproof::core::onnx::schema {

/// The names of nodes, the names that subgraphs hide, and what subgraphs take and return.
void check_structure(const Graph& graph, const FileForm& form, LoadReport& report);

}  // namespace shapeproof::core::onnx::schema

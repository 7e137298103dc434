#pragma once

#include <set>
#include <string>
#include <string_view>

#include "dialects/onnx/file_form.h"
#include "op/registry.h"
#include "support/model_file.h"

namespace shapeproof::core {

/// What an ONNX file says beside its graph.
struct OnnxFacts {
    /// The files that its external data is in.
    std::set<std::string_view> external_files;
    onnx::FileForm form;
};

/// Fills an empty graph, which points into the file's contents. External data is looked for beside `path`, unless that
/// is empty. Throws `Error` with the cause alone.
OnnxFacts read_onnx(ModelFile& file, const std::string& path, const Registry& builtin, Graph& graph);

}  // namespace shapeproof::core

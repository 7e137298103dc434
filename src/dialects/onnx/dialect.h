#pragma once

#include <set>

#include "op/dialect.h"
#include "support/model_file.h"

namespace shapeproof::core::onnx {

extern const Dialect dialect;

/// The file that a graph was read from. It lasts as long as the graph.
struct StoredModel {
    ModelBytes contents;
    /// Empty for bytes in memory.
    std::string path;
    const std::set<std::string_view>* external_files = nullptr;
};
std::optional<StoredModel> stored_model_of(const Graph& graph);

}  // namespace shapeproof::core::onnx

#pragma once

#include "dialects/onnx/file_form.h"
#include "engine/load_check.h"

namespace shapeproof::core::onnx::schema {

/// Infers every value's type in one forward pass, and holds each node to its schema, its annotations and the kernels.
///
/// Invariant: a type that is known is the one that the runtime infers. One that isn't comes from a node that was
/// reported, or from an op that the user supplies.
/// Example: Add of float16 and a float32 constant is refused, and its result goes on as float16.
void check_nodes(const Graph& graph, const FileForm& form, const EngineSettings& settings, LoadReport& report);

}  // namespace shapeproof::core::onnx::schema

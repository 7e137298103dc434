#pragma once

#include <span>

#include "dialects/onnx/file_form.h"
#include "dialects/onnx/schema/operand_types.h"

namespace shapeproof::core::onnx::schema {

/// The runtime also moves a float16 node to float32 if all its neighbours are there, to save the casts between them. It
/// does so even to a Cast from float16 to float16, whose result then clashes with its `to`. Converters to float16 leave
/// such casts wherever a model had cast to float32.
///
/// `types` is by value, and `placements` by node.
void check_half_casts(const Graph& graph, const FileForm& form, std::span<const ValueType> types,
                      std::span<const Placement> placements, LoadReport& report);

}  // namespace shapeproof::core::onnx::schema

#pragma once

#include "dialects/onnx/annotations/actual.h"

namespace shapeproof::core::onnx {

/// The declared shapes that are not proved true, one entry for each. A constant claims a size. A name claims the size
/// of the first dim that has it, with the graph's inputs first.
///
/// Nothing if the options have replaced an input's shape, since the declarations were made for the file's own.
std::optional<std::vector<FalseAnnotation>> find_false_annotations(ActualShapes& actual);

}  // namespace shapeproof::core::onnx

#pragma once

#include "rules/shape/window.h"

namespace shapeproof::core::onnx {

enum class AutoPad : std::uint8_t { explicit_pads, valid, same };

AutoPad auto_pad_of(Op& op);
/// A window for each dim of `kernel`, from `strides`, `dilations` and, with `explicit_pads`, `pads`.
List<Window> windows_of(Op& op, const Shape& kernel, AutoPad padding = AutoPad::explicit_pads);

}  // namespace shapeproof::core::onnx

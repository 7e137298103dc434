#pragma once

#include "rules/window.h"

namespace shapeproof::core::onnx {

enum class AutoPad : std::uint8_t { explicit_pads, valid, same };

AutoPad auto_pad_of(Op& op);
/// A window for each dim of `kernel`, from `strides`, `dilations` and, with `explicit_pads`, `pads`.
List<Window> windows_of(Op& op, const Shape& kernel, AutoPad padding = AutoPad::explicit_pads);
Shape dims_attribute(Op& op, std::string_view name);

/// A text attribute, which is required to be one of `choices`. The first is the default.
std::string_view choice(Op& op, std::string_view name, std::initializer_list<std::string_view> choices, Phrase phrase);

/// No dim is 0.
Cond has_elements(const Shape& shape);

}  // namespace shapeproof::core::onnx

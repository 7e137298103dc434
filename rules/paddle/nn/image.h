#pragma once

#include <string_view>

#include "op/op.h"
#include "rules/shape/window.h"

// Images in either layout, and the windows that slide over them.
namespace shapeproof::core::paddle {

struct Image {
    Dim batch;
    Dim channels;
    Shape lengths;
    bool channels_last = false;

    /// `shape` has two dims at least.
    static Image of(const Shape& shape, bool channels_last);
    [[nodiscard]] Shape shape() const;
    /// The axis of `lengths[index]`.
    [[nodiscard]] Int axis(Int index) const { return index + (channels_last ? 1 : 2); }
};

/// For ops that take any `data_format` but NHWC and NDHWC to mean that channels come first.
bool channels_last(Op& op);
/// For ops that know only NCHW and NHWC, whatever the rank. Gives up on another format.
bool is_nhwc(Op& op);

/// A window for each of `lengths`, from `strides`, `paddings` and `padding_algorithm`.
List<Window> padded_windows(Op& op, const Shape& lengths, const Shape& kernel, const Ints& dilations);
/// Paddle truncates, so a window may overhang the input by less than two strides, and then gives 1 or 0 positions.
Dim window_positions(Op& op, Dim length, const Window& window, Int axis);
/// The same for ops that refuse 0 positions.
Dim positive_positions(Op& op, Dim length, const Window& window, Int axis);

}  // namespace shapeproof::core::paddle

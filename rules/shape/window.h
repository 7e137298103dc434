#pragma once

#include "op/op.h"

// A window that slides along one axis: convolution, pooling, unfolding, and their transposes.
namespace shapeproof::core {

struct Window {
    Dim kernel = 1;
    Dim stride = 1;
    Dim dilation = 1;
    Dim pad_before = 0;
    Dim pad_after = 0;

    /// From the first element covered to the last.
    Dim span() const { return dilation * (kernel - 1) + 1; }
    /// How far the window can move. Negative if it doesn't fit.
    Dim slack(Dim length) const { return length + pad_before + pad_after - span(); }
};

/// Requires a positive kernel, stride and dilation. The functions below rely on it.
void require_positive_steps(Op& op, const Window& window);

/// `slack // stride + 1`. Requires that the window fits; `axis` is for the message.
Dim fitting_positions(Op& op, Dim length, const Window& window, Int axis);
/// `slack / stride + 1` with C's division, so a window that overhangs by less than a stride counts. Requires nothing,
/// and may be negative.
Dim truncated_positions(Op& op, Dim length, const Window& window);
/// `ceil(slack / stride) + 1`. Requires nothing, and may be negative.
Dim ceiled_positions(Dim length, const Window& window);

/// The window with the least padding that gives `ceil(length / stride)` positions. An odd unit goes after, or before.
Window padded_to_same(Op& op, Dim length, Window window, bool odd_unit_after = true);

/// The length that a transposed convolution makes of `positions`. Requires nothing, and may be negative.
Dim transposed_length(Dim positions, const Window& window, Dim output_padding = 0);

/// Requires that filters of shape `[filters, channels_per_group, ...]` suit `channels` in `groups`.
void require_grouped_channels(Op& op, Dim channels, Dim filters, Dim channels_per_group, Dim groups);

}  // namespace shapeproof::core

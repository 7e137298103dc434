#include "rules/shape/window.h"

namespace shapeproof::core {

void require_positive_steps(Op& op, const Window& window) {
    op.require(window.kernel >= 1, "the kernel's size must be positive, but is {}", window.kernel);
    op.require(window.stride >= 1, "the stride must be positive, but is {}", window.stride);
    op.require(window.dilation >= 1, "the dilation must be positive, but is {}", window.dilation);
}

Dim fitting_positions(Op& op, Dim length, const Window& window, Int axis) {
    const Dim slack = window.slack(length);
    op.require(slack >= 0, "the kernel must fit the padded input, but on axis {} it spans {} and the input {}", axis,
               window.span(), length + window.pad_before + window.pad_after);
    return floor_div(slack, window.stride) + 1;
}

Dim truncated_positions(Op& op, Dim length, const Window& window) {
    const Dim slack = window.slack(length);
    const Dim floored = floor_div(slack, window.stride) + 1;
    if (window.stride.is(1) || op.proves(slack >= 0)) return floored;
    if (op.proves(slack + window.stride > 0)) return max(floored, 1);
    return trunc_div(slack, window.stride) + 1;
}

Dim ceiled_positions(Dim length, const Window& window) { return ceil_div(window.slack(length), window.stride) + 1; }

Window padded_to_same(Op& op, Dim length, Window window, bool odd_unit_after) {
    const Dim needed = (ceil_div(length, window.stride) - 1) * window.stride + window.span() - length;
    const Dim total = op.proves(window.span() >= window.stride) ? needed : max(needed, 0);
    window.pad_before = floor_div(odd_unit_after ? total : total + 1, 2);
    window.pad_after = total - window.pad_before;
    return window;
}

Dim transposed_length(Dim positions, const Window& window, Dim output_padding) {
    return (positions - 1) * window.stride + window.span() + output_padding - window.pad_before - window.pad_after;
}

void require_grouped_channels(Op& op, Dim channels, Dim filters, Dim channels_per_group, Dim groups) {
    op.require(groups >= 1, "the number of groups must be positive, but is {}", groups);
    op.require(channels == channels_per_group * groups, "the input has {} channels, but the filters take {}", channels,
               channels_per_group * groups);
    op.require(floor_mod(filters, groups) == 0, "the {} filters must divide into {} groups", filters, groups);
}

}  // namespace shapeproof::core

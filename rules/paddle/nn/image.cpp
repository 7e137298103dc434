#include "rules/paddle/nn/image.h"

#include "rules/paddle/operands.h"

namespace shapeproof::core::paddle {

Image Image::of(const Shape& shape, bool channels_last) {
    if (channels_last) return {shape[0], shape[-1], shape.slice(1, -1), true};
    return {shape[0], shape[1], shape.from(2), false};
}

Shape Image::shape() const {
    Shape dims = joined({batch}, lengths);
    dims.insert_at(channels_last ? dims.count() : 1, channels);
    return dims;
}

bool channels_last(Op& op) {
    const std::string_view format = op.text("data_format", "NCHW");
    return format == "NHWC" || format == "NDHWC";
}

bool is_nhwc(Op& op) {
    const std::string_view format = op.text("data_format", "NCHW");
    if (format != "NCHW" && format != "NHWC") op.give_up("the data format is neither NCHW nor NHWC");
    return format == "NHWC";
}

List<Window> padded_windows(Op& op, const Shape& lengths, const Shape& kernel, const Ints& dilations) {
    const Int count = lengths.count();
    const Ints strides =
        sized_attribute(op, "strides", count, Ints(lengths.size(), 1), "there must be {} strides, not {}");
    const Ints paddings = op.integers("paddings", Ints(lengths.size(), 0));
    const bool paired = paddings.count() == 2 * count;
    op.require(paired || paddings.count() == count, "there must be {} or {} paddings, not {}", count, 2 * count,
               paddings.count());
    const std::string_view algorithm = op.text("padding_algorithm", "EXPLICIT");
    List<Window> windows;
    for (Int i = 0; i < count; ++i) {
        op.require(strides[i] >= 1, "the stride must be positive, but is {}", strides[i]);
        Window window{.kernel = kernel[i], .stride = strides[i], .dilation = dilations[i]};
        if (algorithm == "SAME") {
            window.dilation = 1;  // Paddle drops it
            window = padded_to_same(op, lengths[i], window);
        } else if (algorithm != "VALID") {
            window.pad_before = paddings[paired ? 2 * i : i];
            window.pad_after = paddings[paired ? 2 * i + 1 : i];
        }
        windows.push_back(window);
    }
    return windows;
}

Dim window_positions(Op& op, Dim length, const Window& window, Int axis) {
    const Dim slack = window.slack(length);
    const Dim padded = slack + window.span();
    op.require(slack + 2 * window.stride > 0,
               "the window is too large for the padded input: on axis {} it spans {} and the input {}", axis,
               window.span(), padded);
    op.warn_if_accidental(slack >= 0, "the window overhangs the padded input: on axis {} it spans {} and the input {}",
                          axis, window.span(), padded);
    return truncated_positions(op, length, window);
}

Dim positive_positions(Op& op, Dim length, const Window& window, Int axis) {
    const Dim slack = window.slack(length);
    op.require(slack + window.stride > 0,
               "the window must have a position, but on axis {} it spans {} and the padded image {}", axis,
               window.span(), slack + window.span());
    return window_positions(op, length, window, axis);
}

}  // namespace shapeproof::core::paddle

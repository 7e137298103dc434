#include "rules/onnx/nn/windows.h"

#include "rules/shape/checks.h"

namespace shapeproof::core::onnx {

AutoPad auto_pad_of(Op& op) {
    const std::string_view mode = choice(op, "auto_pad", {"NOTSET", "", "VALID", "SAME_UPPER", "SAME_LOWER"},
                                         "auto_pad must be NOTSET, VALID, SAME_UPPER or SAME_LOWER");
    if (mode.starts_with("SAME")) return AutoPad::same;
    return mode == "VALID" ? AutoPad::valid : AutoPad::explicit_pads;
}

List<Window> windows_of(Op& op, const Shape& kernel, AutoPad padding) {
    const Int axes = kernel.count();
    const Ints strides = op.integers("strides", {});
    const Ints dilations = op.integers("dilations", {});
    const Ints pads = op.integers("pads", {});
    op.require(strides.empty() || strides.count() == axes, "there are {} strides for {} axes", strides.count(), axes);
    op.require(dilations.empty() || dilations.count() == axes, "there are {} dilations for {} axes", dilations.count(),
               axes);
    op.require(pads.empty() || pads.count() == 2 * axes, "there are {} pads for the two ends of {} axes", pads.count(),
               axes);
    List<Window> windows(kernel.size());
    for (Int axis = 0; axis < axes; ++axis) {
        Window& window = windows[axis];
        if (!strides.empty()) window.stride = strides[axis];
        if (!dilations.empty()) window.dilation = dilations[axis];
        require_positive_steps(op, window);  // before the kernel is set, since ConvTranspose takes an empty one
        window.kernel = kernel[axis];
        if (pads.empty() || padding != AutoPad::explicit_pads) continue;
        window.pad_before = pads[axis];
        window.pad_after = pads[axes + axis];
        op.require_portable(pads[axis] >= 0 && pads[axes + axis] >= 0, "the spec has no negative pads");
    }
    return windows;
}

}  // namespace shapeproof::core::onnx

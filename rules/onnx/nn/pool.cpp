#include "rules/onnx/families.h"
#include "rules/onnx/nn/shapes.h"
#include "rules/onnx/nn/windows.h"
#include "rules/shape/checks.h"
#include "rules/values/real.h"

namespace shapeproof::core::onnx {
namespace {

constexpr int ceil_mode_drops_windows_since = 22;

void require_pool_rank(Op& op, const Shape& x) {
    op.require(x.count() >= 3 && x.count() <= 5, "the runtime pools over 1 to 3 axes, so the rank can't be {}",
               x.count());
}

void require_pool_input(Op& op, const Shape& x) {
    require_pool_rank(op, x);
    for (Int axis = 1; axis < x.count(); ++axis) {
        op.require(x[axis] >= 1 || x[0] == 0, "only the batch may be empty, but axis {} is 0", axis);
    }
}

List<Window> pool_windows(Op& op, const Shape& x, AutoPad padding) {
    const Shape kernel = as_dims(op.integers("kernel_shape"));
    op.require(kernel.count() == x.count() - 2, "kernel_shape has {} entries for {} axes", kernel.count(),
               x.count() - 2);
    List<Window> windows = windows_of(op, kernel, padding);
    for (const Window& window : windows) require_positive_steps(op, window);
    const Ints pads = op.integers("pads", {});
    for (Int i = 0; i < pads.count(); ++i) {
        const Dim size = kernel[i % kernel.count()];
        op.require(pads[i] < size, "a pad of {} must be smaller than the kernel's {}", pads[i], size);
    }
    return windows;
}

Dim ceil_mode_positions(Op& op, Dim length, const Window& window) {
    // The runtime divides in float32 here.
    constexpr ElementType type = ElementType::f32;
    const Real steps =
        real_binary(RealBinary::divide, real_of(window.slack(length), type), real_of(window.stride, type), type);
    const Dim positions = truncated(op, real_unary(RealUnary::ceil, steps, type)) + 1;
    if (op.proves(window.pad_after + window.stride <= window.span())) return positions;
    const Dim starts = ceil_div(length + window.pad_before, window.stride);
    if (op.version() < ceil_mode_drops_windows_since) {
        op.require_portable(positions <= starts,
                            "the last window starts in the padding, and only the runtime drops it");
    }
    return min(positions, starts);
}

/// The runtime works out SAME padding as if there were no dilation.
Dim same_positions(Op& op, Dim length, const Window& window, bool ceil_mode) {
    const Dim positions = ceil_div(length, window.stride);
    const Dim shortfall = window.span() - window.kernel;
    op.require_portable(shortfall == 0, "the runtime's SAME padding ignores the dilation");
    if (shortfall.is(0)) return positions;
    const Dim slack = (positions - 1) * window.stride - shortfall;
    return (ceil_mode ? ceil_div(slack, window.stride) : trunc_div(slack, window.stride)) + 1;
}

void pool(Op& op) {
    Shape y = pool_shape(op, op.shape(0));
    if (op.has_output(1)) op.output(1, y, ElementType::i64);
    op.output(0, std::move(y));
}

void global_pool(Op& op) { op.output(0, global_pool_shape(op, op.shape(0))); }

void max_unpool(Op& op) {
    const Shape& x = op.shape(0);
    require_pool_rank(op, x);
    op.require(same_dims(x, op.shape(1)), "the indices must have the input's shape");
    const List<Window> windows = pool_windows(op, x, AutoPad::explicit_pads);
    Shape y = x;
    for (Int axis = 2; axis < x.count(); ++axis) y[axis] = transposed_length(x[axis], windows[axis - 2]);
    if (op.has_input(2)) {
        op.require(op.shape(2, 1)[0] == x.count(), "output_shape must have an entry for each of {} axes", x.count());
        const Shape given = op.elements(2);
        // The runtime counts a shape with a negative dim as smaller than any.
        Cond is_negative = false;
        for (const Dim dim : y) is_negative = is_negative || dim < 0;
        op.require(is_negative || product(given) >= product(y), "output_shape has {} elements, but needs {}",
                   product(given), product(y));
        op.require_portable(given[0] == x[0] && given[1] == x[1], "output_shape must keep the batch and the channels");
        y = given;
    }
    for (Int axis = 0; axis < y.count(); ++axis) {
        op.require(y[axis] >= 0, "axis {} of the result would be {}", axis, y[axis]);
    }
    op.require(has_elements(y) || !has_elements(x), "an empty result has no room for the input");
    op.require_within(op.input(1), 0, product(y) - 1, "an index must lie in {}..{}, but is {}");
    op.output(0, y);
}

}  // namespace

Shape pool_shape(Op& op, const Shape& x) {
    require_pool_input(op, x);
    const AutoPad padding = auto_pad_of(op);
    const List<Window> windows = pool_windows(op, x, padding);
    const bool ceil_mode = op.integer("ceil_mode", 0) == 1;
    Shape y = x;
    for (Int axis = 2; axis < x.count(); ++axis) {
        const Window& window = windows[axis - 2];
        const Dim length = x[axis];
        if (padding == AutoPad::same) {
            y[axis] = same_positions(op, length, window, ceil_mode);
        } else {
            y[axis] = ceil_mode ? ceil_mode_positions(op, length, window) : truncated_positions(op, length, window);
            op.require_portable(window.slack(length) >= 0,
                                "on axis {} the kernel spans {} and the padded input only {}", axis, window.span(),
                                length + window.pad_before + window.pad_after);
        }
        op.require(y[axis] >= 0, "the kernel spans {}, far more than the {} of axis {}", window.span(), length, axis);
    }
    return y;
}

Shape inferred_pool_shape(Op& op, const Shape& x) {
    Shape y = pool_shape(op, x);
    const AutoPad padding = auto_pad_of(op);
    const List<Window> windows = pool_windows(op, x, padding);
    const bool keeps_last_window = op.integer("ceil_mode", 0) == 1 && op.version() < ceil_mode_drops_windows_since;
    for (Int axis = 2; axis < x.count(); ++axis) {
        const Window window =
            padding == AutoPad::same ? padded_to_same(op, x[axis], windows[axis - 2]) : windows[axis - 2];
        if (keeps_last_window) {
            y[axis] = max(ceiled_positions(x[axis], window), 0);
        } else if (padding == AutoPad::same) {
            y[axis] = ceil_div(x[axis], window.stride);
        }
    }
    return y;
}

Shape global_pool_shape(Op& op, const Shape& x) {
    require_pool_input(op, x);
    Shape y(x.size(), 1);
    y[0] = x[0];
    y[1] = x[1];
    return y;
}

void register_pools(Registry& registry) {
    registry.add("ai.onnx", {"AveragePool", "LpPool", "MaxPool"}, 1, pool).pure();
    registry.add("ai.onnx", {"GlobalAveragePool", "GlobalMaxPool", "GlobalLpPool"}, 1, global_pool).pure();
    registry.add("ai.onnx", "MaxUnpool", 9, max_unpool).pure();
}

}  // namespace shapeproof::core::onnx

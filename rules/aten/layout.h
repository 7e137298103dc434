#pragma once

#include <functional>

#include "rules/aten/arguments.h"

// Strides, as far as `view` needs them: it fails unless the axes that it merges lie next to each other in memory.
// PyTorch's kernels choose a result's layout by the operands' strides, those of axes of 1 included, which we don't
// follow. Where that leaves a choice open, a layout lists each possibility.
//
// Invariant: on the axes that aren't 1, a tensor with elements has one of the listed strides, and the first unless in
// doubt. Null is row-major.
// Example: after `[b, h, t].transpose(1, 2)` the strides are [h * t, 1, t], so `view(b, t * h)` needs t or h to be 1.
namespace shapeproof::core::aten {

using Layout = std::shared_ptr<const MemoryLayout>;

inline constexpr const char* dense_inputs = "inputs are dense, with their axes in memory in the examples' order";

Layout unknown_layout();
Layout layout_with(const Shape& dims, List<Shape> strides, Cond doubt = false);
/// Simplified by what is known now. Empty where the layout is unknown.
List<Shape> possible_strides(Op& op, const Tensor& x);
inline Cond doubt_of(const Tensor& x) { return x.layout ? x.layout->doubt : false; }
Cond is_row_major(const Shape& dims, const Shape& strides);
/// Dense, with the axes in that order from the outermost.
Shape strides_in_order(const Shape& dims, const Ints& order);

/// Sets a result that is a view of `x`, given how its strides follow from those of `x`. A `_copy` op is row-major.
void give_view(Op& op, Int index, const Tensor& x, Tensor result, const std::function<Shape(Shape)>& strides);

/// Row-major where the operands are, and otherwise unknown.
Layout row_major_if_all_are(const List<Tensor>& operands);
/// Of `x.contiguous()`.
Layout made_contiguous(const Tensor& x);
/// Of a dense copy that keeps the order of the axes, or of `x` itself if the op works in place.
Layout layout_like(Op& op, const Tensor& x);
/// Dense, with other dims than `x` but its order of the axes.
Layout dense_in_order_of(Op& op, const Tensor& x, const Shape& dims);
/// Of an elementwise op's result.
Layout elementwise_layout(Op& op, const List<Tensor>& operands, const Shape& dims);
/// By the argument `memory_format`, which is to preserve the layout of `x` by default.
Layout requested_layout(Op& op, const Tensor& x);

/// Whether a kernel for images takes its operand to have the channels last.
struct ImageFormat {
    bool has_channels_last = false;
    /// Where it may be the other way.
    Cond doubt = false;
};
ImageFormat image_format(Op& op, const Tensor& x);
Layout layout_in(const ImageFormat& format, const Shape& dims);
/// Of a result with the format of `x`.
inline Layout image_layout(Op& op, const Tensor& x, const Shape& dims) { return layout_in(image_format(op, x), dims); }

}  // namespace shapeproof::core::aten

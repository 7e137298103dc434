#pragma once

#include "op/op.h"

namespace shapeproof::core {

/// The positions `first`, `first + step`... on one axis: `count` of them, all inside the axis.
struct Stride {
    Dim first = 0;
    Dim count = 0;
    Dim step = 1;
};

/// What `start:end:step` takes of an axis: negative bounds count from the end, then both are clamped as in Python,
/// except that a backward slice starting before the axis starts at 0. Requires a nonzero step.
Stride slice_stride(Op& op, Dim length, Dim start, Dim end, Dim step);
/// Takes the stride on one axis (counted from the front), with the contents. Requires nothing.
Tensor sliced(const Tensor& x, Int axis, const Stride& stride);
/// The whole axis, backwards.
Tensor reversed(const Tensor& x, Int axis);

}  // namespace shapeproof::core

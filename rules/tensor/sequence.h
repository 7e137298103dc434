#pragma once

#include "op/op.h"

// Sequences of tensors. A sequence's own origin says what its untracked sizes depend on; each item has its own.
namespace shapeproof::core {

/// Requires a sequence, and gives up on a value of which nothing is known.
const Tensor& sequence_input(Op& op, Int index);

Tensor listed_sequence(List<Tensor> items);
/// `length` items like `item`, but for the varying axes.
Tensor uniform_sequence(const Tensor& item, Dim length, std::uint64_t varying_axes = 0);
/// The same sequence, described by one item. There is none if the sequence is a list of none.
Tensor as_uniform(Op& op, const Tensor& sequence);
/// Widens a uniform sequence's description so that it covers the items of another too. Says whether it had to.
/// The length is left alone.
bool cover_items(Op& op, Tensor& sequence, const Tensor& other);
/// Adds an item to the description of a uniform sequence. One that is appended and is shorter on one axis leaves a cut.
void cover_inserted(Op& op, Tensor& sequence, const Tensor& item, bool appended);

/// The item at a position from 0 to `length - 1`. States nothing, and doesn't split into cases.
Tensor item_at(Op& op, const Tensor& sequence, Dim position);

[[nodiscard]] inline std::uint64_t axis_bit(Int axis) {
    if (axis >= limits::rank) throw_undecided("a sequence's items have too many axes");
    return std::uint64_t{1} << axis;
}
[[nodiscard]] inline bool varies(const Tensor& sequence, Int axis) {
    return (sequence.varying_axes & axis_bit(axis)) != 0;
}

/// `data` if either is.
Origin joint_origin(Origin a, Origin b);
/// Its kind, type, shape and origin, with nothing known of the contents.
Tensor outline_of(const Tensor& tensor);
bool depends_on_data(const Op& op, Dim dim);

}  // namespace shapeproof::core

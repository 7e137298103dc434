#include "rules/paddle/checks.h"

#include <algorithm>

#include "dim/nodes.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core::paddle {

void require_rank_at_most(Op& op, Int rank, Int limit, Phrase at) { op.require(rank <= limit, at, limit, rank); }

void require_rank_at_least(Op& op, Int rank, Int limit, Phrase at) { op.require(rank >= limit, at, limit, rank); }

void require_equal_ranks(Op& op, const Shape& a, const Shape& b, Phrase at) {
    op.require(a.count() == b.count(), at, a.count(), b.count());
}

void require_equal_shapes(Op& op, const Shape& a, const Shape& b, Cond applies, Phrase at) {
    require_equal_ranks(op, a, b);
    for (Int axis = 0; axis < a.count(); ++axis) {
        op.require(implies(applies, a[axis] == b[axis]), at, axis, a[axis], b[axis]);
    }
}

void require_one_element(Op& op, Int index, Phrase at) {
    const Dim count = product(op.shape(index));
    op.require(count == 1, at, index, count);
}

void require_operand(Op& op, Int index, const Shape& shape, Phrase at) {
    const Shape& actual = op.shape(index, shape.count());
    for (Int axis = 0; axis < shape.count(); ++axis) {
        op.require(actual[axis] == shape[axis], at, axis, index, shape[axis], actual[axis]);
    }
}

void require_optional(Op& op, Int index, const Shape& shape, Phrase at) {
    if (op.has_input(index)) require_operand(op, index, shape, at);
}

void require_count(Op& op, Int index, Dim count, Phrase at) {
    if (!op.has_input(index)) return;
    const Dim actual = product(op.shape(index));
    op.require(actual == count, at, index, count, actual);
}

void require_lengths(Op& op, Int index, Dim batch, Dim least, Dim steps) {
    const Dim count = product(op.shape(index));
    op.require(count == batch, "input {} must have a length for each of {} sequences, but has {}", index, batch, count);
    op.require_within(op.input(index), least, steps, "each length must be from {} to {}, but one is {}");
}

void require_offsets(Op& op, Int index, Phrase at) { op.require_of_contents(op.input(index), at); }

Int axis_of_any_rank(Op& op, Int axis, Int rank, Phrase at) { return op.axis(axis, std::max<Int>(rank, 1), at); }

void note_empty_is_lost(Op& op, const Tensor& tensor, Cond applies) {
    for (const Dim dim : tensor.dims) {
        if (op.proves(!applies || dim != 0)) continue;
        if (depends_on_data(op, dim)) {
            op.take_for_granted("no empty tensor leaves a branch or loop, or is put in an array");
        } else if (summary_of(dim).has(SymbolKind::unknown)) {
            op.inexact("a size of the result is not known, and it must not be 0", applies && dim == 0);
        } else {
            op.inexact("Paddle loses an empty tensor that leaves a branch or loop, or is put in an array",
                       applies && dim == 0);
        }
    }
}

}  // namespace shapeproof::core::paddle

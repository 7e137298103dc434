#pragma once

#include "op/op.h"

// Requirements that many of Paddle's ops share.
namespace shapeproof::core::paddle {

/// Kernels are compiled for each rank up to a limit of their own.
void require_rank_at_most(Op& op, Int rank, Int limit, Phrase at = "the rank must be at most {}, but is {}");
void require_rank_at_least(Op& op, Int rank, Int limit, Phrase at = "the rank must be at least {}, but is {}");
void require_equal_ranks(Op& op, const Shape& a, const Shape& b,
                         Phrase at = "the inputs must have the same rank, but have ranks {} and {}");
/// The ranks must be equal; the dims only where `applies`.
void require_equal_shapes(Op& op, const Shape& a, const Shape& b, Cond applies = true,
                          Phrase at = "the inputs must have the same shape, but axis {} is {} and {}");
void require_one_element(Op& op, Int index, Phrase at = "input {} must have one element, but has {}");
/// The operand has this shape.
void require_operand(Op& op, Int index, const Shape& shape, Phrase at = "axis {} of input {} must be {}, but is {}");
/// The same for an operand that may be omitted.
void require_optional(Op& op, Int index, const Shape& shape, Phrase at = "axis {} of input {} must be {}, but is {}");
/// The operand, if it is given, has this many elements in any shape.
void require_count(Op& op, Int index, Dim count, Phrase at = "input {} must have {} elements, but has {}");
/// The operand has a length from `least` to `steps` for each of `batch` sequences.
void require_lengths(Op& op, Int index, Dim batch, Dim least, Dim steps);
/// The operand's rows are cut into sequences by level-of-detail offsets, which are fed with its contents.
void require_offsets(Op& op, Int index, Phrase at = "the input must carry level-of-detail offsets that cover its rows");
/// An axis of a tensor whose rank may be 0, for which 0 and -1 pass.
Int axis_of_any_rank(Op& op, Int axis, Int rank, Phrase at = "axis {} is out of range for rank {}");

/// Paddle doesn't copy an empty tensor out of a block or into an array: whoever reads it gets what was there before.
void note_empty_is_lost(Op& op, const Tensor& tensor, Cond applies = true);

}  // namespace shapeproof::core::paddle

#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"

namespace shapeproof::core::paddle {
namespace {

void viterbi_decode(Op& op) {
    const Shape& x = op.shape(0, 3);
    require_operand(op, 1, {x[2], x[2]});
    require_lengths(op, 2, x[0], 1, x[1]);
    op.require(x[2] >= 2, "there must be 2 tags at least, not {}", x[2]);
    const std::optional<ElementBounds> lengths = element_bounds_of(op.input(2));
    op.output(0, op.shape(2, 1));
    op.output(1, {x[0], lengths && lengths->attained ? lengths->greatest : op.number_from(op.input(2), 1, x[1])},
              ElementType::i64);
}

void crf_decoding(Op& op) {
    const bool padded = op.has_input(3);
    const Shape& x = op.shape(0, padded ? 3 : 2);
    require_operand(op, 1, {x[-1] + 2, x[-1]});
    const Shape path = {x[0], padded ? x[1] : 1};
    if (op.has_input(2))
        require_operand(op, 2, op.input(2).rank() < x.count() ? x.slice(0, -1) : joined(x.slice(0, -1), {1}));
    padded ? require_lengths(op, 3, x[0], 0, x[1])
           : require_offsets(op, 0, "the emissions and any labels must carry level-of-detail offsets");
    op.output(0, path, ElementType::i64);
}

void ctc_align(Op& op) {
    if (!op.has_input(1)) op.give_up("without the lengths, the op needs a level-of-detail tensor");
    const Shape& x = op.shape(0, 2);
    require_lengths(op, 1, x[0], 0, x[1]);
    op.output(0, x);
    op.output(1, {x[0], 1});
}

void gather_tree(Op& op) {
    const Shape& ids = op.shape(0, 3);
    require_operand(op, 1, ids);
    if (!op.proves(ids[0] <= 1)) op.require_of_contents(op.input(1), "the parents that are followed must be beams");
    op.output(0, ids);
}

void top_p_sampling(Op& op) {
    const Dim batch = op.shape(0, 2)[0];
    require_count(op, 1, batch);
    op.output(0, data_tensor(op.input(0).type, {batch, 1}));
    op.output(1, data_tensor(ElementType::i64, {batch, 1}));
    if (const Int k = op.integer("k", 0); k > 0) {
        op.output(2, {batch, k});
        op.output(3, {batch, k}, ElementType::i64);
    }
}

void edit_distance(Op& op) {
    if (!op.has_input(2)) op.give_up("without the lengths, the op needs level-of-detail tensors");
    const Shape& guesses = op.shape(0, 2);
    const Dim longest = op.shape(1, 2)[1];
    require_operand(op, 1, {guesses[0], longest});
    require_lengths(op, 2, guesses[0], 0, guesses[1]);
    require_lengths(op, 3, guesses[0], op.flag("normalized") ? 1 : 0, longest);
    op.output(0, {1}, ElementType::i64);
    op.output(1, {guesses[0], 1}, ElementType::f32);
}

void chunk_eval(Op& op) {
    const Shape& tags = op.shape(0);
    require_operand(op, 1, tags);
    if (op.has_input(2)) {
        op.require(tags.count() == 3 ? tags[2] == 1 : Cond(tags.count() == 2), "there must be one tag for each step");
        require_lengths(op, 2, tags[0], 0, tags[1]);
    } else {
        require_offsets(op, 1);
    }
    op.require_of_contents(op.input(0), "each tag must belong to the chunk scheme");
    for (Int i = 0; i < 6; ++i) op.output(i, {1}, i < 3 ? ElementType::f32 : ElementType::i64);
}

}  // namespace

void register_labelling(Registry& registry) {
    add_ops(registry, {"viterbi_decode"}, unless_empty<viterbi_decode>).pure();
    add_ops(registry, {"crf_decoding"}, unless_empty<crf_decoding>).pure();
    add_ops(registry, {"ctc_align"}, unless_empty<ctc_align>).pure();
    add_ops(registry, {"gather_tree"}, unless_empty<gather_tree>).pure();
    add_ops(registry, {"top_p_sampling"}, off_cpu<top_p_sampling>);
    add_ops(registry, {"edit_distance"}, unless_empty<edit_distance>).pure();
    add_ops(registry, {"chunk_eval"}, unless_empty<chunk_eval>).pure();
}

}  // namespace shapeproof::core::paddle

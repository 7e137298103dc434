#include "rules/paddle/checks.h"
#include "rules/paddle/delegation.h"
#include "rules/paddle/families.h"
#include "rules/paddle/operands.h"

namespace shapeproof::core::paddle {
namespace {

Dim hop_length(Op& op) {
    const Dim hop = op.integer("hop_length");
    op.require(hop >= 1, "the hop must be positive, but is {}", hop);
    return hop;
}

bool time_comes_first(Op& op) {
    const Int axis = op.integer("axis", -1);
    op.require(axis == 0 || axis == -1, "the axis must be 0 or -1, but is {}", axis);
    return axis == 0;
}

Dim frame_count(Op& op, Dim samples, Dim length) {
    const Dim hop = hop_length(op);
    op.require(length >= 0 && length <= samples, "a frame of {} doesn't fit in {} samples", length, samples);
    return floor_div(samples - length, hop) + 1;
}

void frame(Op& op) {
    const Shape& x = op.shape(0);
    require_rank_at_least(op, x.count(), 1);
    const bool first = time_comes_first(op);
    const Dim length = op.integer("frame_length");
    const Dim frames = frame_count(op, x[first ? 0 : -1], length);
    op.output(0, first ? joined({frames, length}, x.from(1)) : joined(x.slice(0, -1), {length, frames}));
}

void overlap_add(Op& op) {
    const Shape& x = op.shape(0);
    require_rank_at_least(op, x.count(), 2);
    const bool first = time_comes_first(op);
    const Dim length = x[first ? 1 : -2];
    const Dim hop = hop_length(op);
    op.require(hop <= length, "the hop of {} must not exceed the frame length of {}", hop, length);
    const Dim samples = (x[first ? 0 : -1] - 1) * hop + length;
    op.output(0, first ? joined({samples}, x.from(2)) : joined(x.slice(0, -2), {samples}));
}

void stft(Op& op) {
    const Shape& x = op.shape(0, 2);
    const Dim points = op.integer("n_fft");
    if (op.input(1).rank() > 1) op.give_up("a window of several axes is not followed");
    require_operand(op, 1, {points});
    op.require(op.flag("onesided"), "the kernel fails unless the spectrum is one-sided");
    const Dim frequencies = floor_div(points, 2) + 1;
    op.output(0, {x[0], frequencies, frame_count(op, x[1], points)}, complex_type(op.input(0).type));
}

}  // namespace

void register_signal(Registry& registry) {
    add_ops(registry, {"frame"}, unless_empty<frame>).pure();
    add_ops(registry, {"overlap_add"}, unless_empty<overlap_add>).pure();
    add_ops(registry, {"stft"}, unless_empty<stft>).pure();
}

}  // namespace shapeproof::core::paddle

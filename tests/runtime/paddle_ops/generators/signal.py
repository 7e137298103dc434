"""Frames and spectrograms."""

from ..operands import by_example
from . import generates


@generates("frame")
@by_example
def frame(p):
    others, axis = p.shape(0, 2), p.pick(0, -1)
    dims = [p.size(2, 9), *others] if axis == 0 else [*others, p.size(2, 9)]
    return p.op(p.input(dims), p.integer(1, 4), p.integer(1, 3), axis)


@generates("overlap_add")
@by_example
def overlap_add(p):
    return p.op(p.input(p.shape(2, 4)), p.integer(1, 3), p.pick(0, -1))


@generates("stft")
@by_example
def stft(p):
    points = p.integer(1, 5)
    x, window = p.input([p.size(), p.size(3, 12)]), p.input([p.one_of(points)])
    p.relies_on_agreement(window)
    return p.op(x, window, points, p.integer(1, 3), p.chance(), p.chance(0.8))

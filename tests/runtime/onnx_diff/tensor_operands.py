"""Operands that the generators of the tensor ops share."""

import math

from .builder import TYPES
from .sizes import as_size


def count(dims):
    return math.prod(int(dim) for dim in dims)


def broadcastable(c, dims):
    """A suffix of the dims with some of them 1, rarely wrong."""
    suffix = dims[c.pick(0, 0, c.between(0, len(dims))) :]
    return [c.pick(1, c.size(1)) if c.chance(0.3) else c.like(dim) for dim in suffix]


def tracked(c, shape, type="i64", least=-4, greatest=9):
    """A small tensor whose elements are constants or come from sizes."""
    values = [c.between(least, greatest) for _ in range(count(shape))]
    return c.ints(values, type, shape, symbolic=0.6)


def reveal(c, result):
    """Compares a few of the result's elements: NumPy refuses an array with many revealed dims."""
    if c.opset >= 10:
        flat = c.node("Reshape", [c.node("Cast", [result], to=TYPES["i64"]), c.constant([-1])])
        start, step = c.pick((0, 1), (0, 2), (1, 3), (-1, -1), (-1, -2))
        c.reveal(c.node("Slice", [flat, *(c.constant([entry]) for entry in (start, start + 4 * step, 0, step))]))


def moved(c, dims):
    """An operand for an op that moves elements, and a function that has the result's elements compared."""
    if c.opset >= 9 and 0 < count(dims) <= 24 and c.chance(0.3):
        return tracked(c, [int(dim) for dim in dims]), lambda result: reveal(c, result)
    return c.input(dims), lambda result: result


def indices(c, dims, length):
    """Indices of that shape into an axis of that length: from data, from sizes, or constants."""
    length = int(length)
    if count(dims) <= 12 and c.chance(0.5):
        values = [index(c, length) for _ in range(count(dims))]
        return c.ints(values, shape=[int(dim) for dim in dims]) if values else c.input(dims, "i64")
    if c.opset >= 9 and c.chance(0.6):
        return c.node("Expand", [c.scalar(index(c, length)), c.computed(dims)])
    c.data_may_fail = True
    return c.input(dims, "i64")


def index(c, length):
    return c.pick(length, -length - 1) if length == 0 or c.chance(0.03) else c.between(-length, length - 1)


def listed(c, values, **options):
    """A list of integers, rarely with another rank."""
    values = [as_size(value) for value in values]
    shape = None
    if c.chance(0.03) and values:
        shape = [] if len(values) == 1 and c.chance(0.5) else [1, len(values)]
    return c.ints(values, shape=shape, **options)


def some_axes(c, rank, how_many=None):
    """Distinct axes, but rarely repeated or out of range."""
    axes = c.rng.sample(range(rank), c.between(0, rank) if how_many is None else how_many)
    axes = [axis - rank if c.chance(0.3) else axis for axis in axes]
    if axes and c.rarely():
        axes[-1] = c.pick(axes[0], rank, -rank - 1)
    return axes

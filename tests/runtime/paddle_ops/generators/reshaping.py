import math

import paddle

from ..operands import any_axis, input_of_any_rank, signed_number, spoiled_axis
from ..program import ops
from . import generates


@generates("reshape", "reshape_")
def reshape(p):
    if p.chance(0.1):  # shape -> slice -> multiply -> stack -> reshape
        x = p.input(p.shape(3, 3))
        a, b, c = (ops.slice(ops.shape64(x), [0], [i], [i + 1], [1], [0]) for i in range(3))
        return p.op(x, ops.stack([ops.multiply(a, b), p.pick(c, a)], 0))
    a, b, c = p.shape(3, 3)
    shape, target = p.pick(
        ([a, b, c], [a, b * c]), ([a, b * c], [a, b, c]), ([a * 2, b], [a, 2, b]), ([a], [a, 1]), ([], [1]), ([a], [])
    )
    entries = [p.pick(-1, -1, 0, 2) if p.chance(0.15) else signed_number(p, p.one_of(*[d] * 8, 0, -1)) for d in target]
    return p.op(p.input(shape), p.int_list(entries))


@generates("flatten", "flatten_")
def flatten(p):
    shape = p.shape()
    if p.chance(0.3):
        p.spoil(start_axis=p.axis(len(shape)), stop_axis=p.axis(len(shape)))
    start = p.integer(0, max(len(shape) - 1, 0))
    return p.op(p.input(shape), start, p.pick(-1, p.integer(start, max(len(shape) - 1, 0))))


def axes_operand(p, ranks):
    """An axis for each of these ranks. Often one of the saved ones is just out of range."""
    axes = [p.axis(rank) for rank in ranks]
    if axes and p.chance(0.45):
        rank = max(ranks[-1], 1)
        p.spoil_list([*axes[:-1], p.pick(rank, -rank - 1)])
        return axes
    return ops.concat([p.number(axis) for axis in axes], 0) if axes and p.chance(0.4) else axes


@generates("squeeze", "squeeze_")
def squeeze(p):
    shape = [p.pick(1, 3, p.one_of(1, dim), p.one_of(1, dim)) for dim in p.shape()]
    return p.op(p.input(shape), axes_operand(p, [len(shape)] * p.integer(0, 2)))


@generates("unsqueeze", "unsqueeze_")
def unsqueeze(p):
    shape = p.shape() if p.chance(0.85) else [p.size(1, 2) for _ in range(7)]
    return p.op(p.input(shape), axes_operand(p, [len(shape) + 1 + i for i in range(p.integer(0, 3))]))


@generates("transpose", "transpose_")
def transpose(p):
    shape = p.shape() if p.chance(0.85) else [p.size(1, 2) for _ in range(p.integer(7, 9))]
    rank = len(shape)
    order = [axis - p.pick(0, 0, rank) for axis in p.rng.sample(range(rank), rank)]
    if rank and p.chance(0.25):
        p.spoil(perm=[any_axis(p, rank) for _ in order])
    return p.op(input_of_any_rank(p, shape), order)


@generates("flip")
def flip(p):
    shape = p.shape(1, 3)
    if p.chance(0.3):
        p.spoil(axis=[any_axis(p, len(shape)) for _ in range(p.integer(1, 2))])
    return ops.flip(input_of_any_rank(p, shape), [p.axis(len(shape))])


@generates("reverse")
def reverse(p):
    shape = p.shape(1, 3)
    return ops.reverse(p.input(shape), axes_operand(p, [len(shape)] * p.integer(1, 2)))


@generates("roll")
def roll(p):
    shape = p.shape(1, 3)
    axes = [p.axis(len(shape)) for _ in range(p.integer(0, 2))]
    if p.chance(0.3):
        p.spoil(axis=[any_axis(p, len(shape)) for _ in range(p.integer(1, 2))])
    return ops.roll(p.input(shape), p.int_list([p.pick(2, signed_number(p)) for _ in axes or [0]]), axes)


@generates("as_strided")
def as_strided(p):
    dims = [p.integer(0, 3) if p.chance(0.2) else p.integer(1, 3) for _ in range(p.integer(0, 2))]
    strides = [p.integer(0, 3) for _ in dims]
    dtype, width = p.pick(("float32", 4), ("int64", 8))
    start = p.pick(0, 0, 1, 3)
    x = p.input(p.shape(1, 2), dtype)
    reach = start + sum((dim - 1) * stride for dim, stride in zip(dims, strides, strict=True))
    p.relies_on(lambda x: 0 in dims or reach < math.prod(x), x)
    p.eager_only(lambda x: paddle.as_strided(x, dims, strides, start * width))
    return ops.as_strided(x, dims, strides, start * width)


@generates("argsort")
def argsort(p):
    shape = p.shape(0, 3)
    return ops.argsort(p.input(shape), spoiled_axis(p, len(shape)), p.chance(), p.chance())

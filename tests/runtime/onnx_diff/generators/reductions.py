"""Reductions, running totals and TopK."""

from math import prod

from ..catalog import generator

TRACKED = ("ReduceSum", "ReduceProd", "ReduceMin", "ReduceMax")
UNTRACKED = ("ReduceMean", "ReduceL1", "ReduceL2", "ReduceLogSum", "ReduceLogSumExp", "ReduceSumSquare")


def tracked_operand(c, greatest):
    """A small integer tensor computed from sizes, and its rank."""
    shape = c.pick([1], [3], [2, 2], [1, 2], [3, 1], [2, 1, 2], [1, 2, 2])
    return c.ints([c.between(-1, greatest) for _ in range(prod(shape))], shape=shape, symbolic=0.7), len(shape)


@generator(*TRACKED, *UNTRACKED)
def reduce(c):
    tracked = c.op in TRACKED and c.opset >= 12 and c.chance(0.3)
    dims = c.dims(0, 4)
    x, rank = tracked_operand(c, 2) if tracked else (c.input(dims), len(dims))
    axes = c.maybe([c.axis(rank) for _ in range(c.between(0, 2))], 0.8)
    keepdims = c.pick(None, 0, 1)
    if c.opset >= (13 if c.op == "ReduceSum" else 18):
        operand = None if axes is None else c.constant(axes)
        result = c.apply([x, operand], keepdims=keepdims, noop_with_empty_axes=c.pick(None, 1))
    else:
        result = c.apply([x], keepdims=keepdims, axes=axes or None)
    if tracked:
        c.reveal(result)


@generator("ArgMax", "ArgMin")
def arg_extreme(c):
    x = c.dims(0, 4)
    c.apply([c.input(x)], axis=c.maybe(c.axis(len(x)), 0.8), keepdims=c.pick(None, 0, 1))


@generator("CumSum", "CumProd")
def accumulate(c):
    tracked = c.chance(0.4)
    dims = c.dims(0, 3)
    x, rank = tracked_operand(c, 3) if tracked else (c.input(dims), len(dims))
    axis = c.ints([c.axis(rank)], shape=[1, 1] if c.rarely() else c.pick([], [], [1]), symbolic=0.1)
    result = c.apply([x, axis], exclusive=c.pick(None, 1), reverse=c.pick(None, 1))
    if tracked:
        c.reveal(result)


@generator("LogCumSumExp")
def log_cumulative_sum_exp(c):
    x = c.dims(0, 3)
    axis = c.axis(len(x))
    result = c.apply([c.input(x)], axis=axis)
    c.expect(lambda at: {result: at(x)} if -len(x) <= axis < len(x) else None)


@generator("TopK")
def top_k(c):
    x = c.dims(0, 3) if c.rarely() else c.dims(1, 3)
    axis, k = c.maybe(c.axis(len(x))), -1 if c.rarely() else c.between(0, 3)
    if c.opset < 10:
        c.apply([c.input(x)], 2, axis=axis, k=k)
    else:
        c.apply([c.input(x), c.scalar(k) if c.rarely() else c.ints([k])], 2, axis=axis)

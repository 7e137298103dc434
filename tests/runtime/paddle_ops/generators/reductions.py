"""Reductions, scans and searches along an axis."""

import paddle

from ..operands import with_all_results
from ..program import ops
from . import generates


def operand_and_axes(p, dtype="float32", greatest_rank=5):
    """The operand may lose its last axis in the saved program, which leaves an axis out of range."""
    dims = [p.size(1, 3) for _ in range(p.integer(0, greatest_rank))]
    chosen = p.rng.sample(range(len(dims)), p.integer(0, len(dims)))
    axes = [axis - p.pick(0, len(dims)) for axis in chosen]
    x = p.input(dims, dtype)
    if len(dims) > 1 and p.chance(0.45):
        p.redeclare(x, dims[:-1])
        axes = [*sorted({axis for axis in chosen if axis < len(dims) - 1}), len(dims) - 1]
    return x, axes


def operand_and_axis(p, greatest_rank=4):
    dims = [p.size(1, 3) for _ in range(p.integer(0, greatest_rank))]
    x = p.input(dims)
    if len(dims) > 1 and p.chance(0.45):
        p.redeclare(x, dims[:-1])
        return x, p.pick(len(dims) - 1, -len(dims))
    return x, p.axis(len(dims))


@generates("sum", "nansum")
def total(p):
    x, axes = operand_and_axes(p, p.pick("float32", "int32", "bool") if p.op_name == "sum" else "float32")
    dtype = paddle.base.core.DataType.UNDEFINED
    if p.chance(0.3):
        dtype = paddle.float64
        p.never_empty()  # on an empty input the kernel forgets to cast
    return p.op(x, p.int_list(axes) if p.op_name == "sum" else axes, dtype, p.chance())


@generates("mean", "max", "min", "amax", "amin", "any", "all")
def plain_reduction(p):
    return p.op(
        *operand_and_axes(p, p.pick("bool", "float32") if p.op_name in ("any", "all") else "float32"), p.chance()
    )


@generates("prod", "frobenius_norm", "logsumexp")
def reduction_with_flag(p):
    x, axes = operand_and_axes(p, greatest_rank=4)
    if p.op_name == "logsumexp" and p.chance(0.3):
        p.redeclare(x, p.shape(5, 5))
    return p.op(x, axes, p.chance(), not axes or p.chance(0.2))


@generates("var", "std")
def deviation(p):
    return p.op(*operand_and_axes(p), p.chance(), True, 1.0)


@generates("median")
def median(p):
    return with_all_results(p.op(*operand_and_axes(p), p.chance(), p.pick("avg", "min")), 2)


@generates("p_norm")
def p_norm(p):
    x, axis = operand_and_axis(p)
    as_vector = p.chance(0.3)
    p.relies_on(lambda shape: as_vector or len(shape) > 0, x)
    return p.op(x, p.pick(1.0, 2.0, float("inf")), axis, 1e-12, p.chance(), as_vector)


@generates("mean_all", "l1_norm", "squared_l2_norm")
def whole_tensor(p):
    return p.op(p.input(p.shape()))


@generates("trace")
def trace(p):
    dims = p.shape(2, 4)
    first, second = p.rng.sample(range(len(dims)), 2)
    if p.chance(0.35):
        p.spoil(axis2=p.pick(first, len(dims), first - len(dims)))
    return p.op(p.input(dims), p.integer(-2, 2), first, second - p.pick(0, len(dims)))


@generates("cumsum", "logcumsumexp")
def cumsum(p):
    x, axis = operand_and_axis(p)
    flatten = p.chance(0.2)
    return p.op(x, -1 if flatten else axis, flatten, p.chance(), p.chance())


@generates("cumprod")
def cumprod(p):
    return p.op(*operand_and_axis(p), p.chance(), p.chance())


@generates("cummax", "cummin")
def running_extreme(p):
    return p.op(*operand_and_axis(p), p.pick(paddle.int32, paddle.int64))


@generates("argmax", "argmin")
def arg_extreme(p):
    x, axis = operand_and_axis(p, 7)
    # For int32 results Paddle reads the length of a scalar's axis from stray memory.
    dtype = p.pick("int32", "int64") if x.ndim else "int64"
    return getattr(paddle, p.op_name)(x, None if p.chance(0.2) else axis, p.chance(), dtype)


@generates("topk")
def topk(p):
    dims = p.shape(0, 3)
    k = ops.cast(p.number(p.size(0, 4)), paddle.int32) if p.chance() else p.integer(1, 3)
    return p.op(p.input(dims), k, p.axis(len(dims)), p.chance(), p.chance())


@generates("kthvalue")
def kthvalue(p):
    x, axis = operand_and_axis(p)
    p.spoil(k=p.pick(1, 1, 1, 2))
    return p.op(x, 1, axis, p.chance())


@generates("mode")
def mode(p):
    x, axis = operand_and_axis(p)
    keep = p.chance()
    p.relies_on(lambda shape: -len(shape) <= axis < len(shape) and shape[axis] > 0 if shape else not keep, x)
    return p.op(x, axis, keep)

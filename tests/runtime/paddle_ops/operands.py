"""Operands that several families of generators draw."""

import functools

import paddle

from .program import ops

CPU = paddle.CPUPlace()


def constant(value, dtype="float32", shape=(1,)):
    return ops.full(list(shape), value, dtype_named(dtype), CPU)


def dtype_named(name):
    return getattr(paddle, name)


def replaced(shape, axis, *dims):
    axis %= len(shape)
    return [*shape[:axis], *dims, *shape[axis + 1 :]]


def broadcastable(p, shape):
    """A shape that broadcasts to `shape`."""
    return [p.one_of(dim, dim, 1) for dim in shape[p.pick(0, 0, p.integer(0, len(shape))) :]]


def any_axis(p, rank):
    """An axis that is now and then just out of range."""
    return p.pick(rank, -rank - 1) if p.chance(0.12) else p.axis(rank)


def spoiled_axis(p, rank, name="axis"):
    """An axis to export with; now and then the saved one is just out of range."""
    if p.chance(0.12):
        p.spoil(**{name: p.pick(rank, -rank - 1)})
    return p.axis(rank)


def input_of_any_rank(p, shape, dtype="float32", fill=None):
    """An input whose saved rank is now and then off by one."""
    value = p.input(shape, dtype, fill)
    if p.chance(0.12):
        p.redeclare(value, shape[:-1] if shape and p.chance() else [*shape, p.one_of(1, p.size())])
    return value


def input_exported_static(p, static, dims, dtype="float32"):
    """An input that Paddle exports only with static dims, but that is saved with `dims`."""
    value = p.input(static, dtype)
    p.redeclare(value, dims)
    return value


def signed_number(p, size=None):
    return p.number(p.size(-7, 7) if size is None else size, least=-9)


def positions(p, count, length):
    """`count` indices computed from sizes, most often inside an axis of `length`."""
    first = p.one_of(0, 0, length - count, 0 - length, -1)
    start = signed_number(p, first)
    return ops.arange(start, ops.add(start, p.number(count)), constant(1, "int64"), paddle.int64, CPU)


def optional(p, dims):
    return p.input(dims) if p.chance(0.75) else None


def with_all_results(result, count):
    """The Python binding hides the results that only the backward pass reads."""
    first = result[0] if isinstance(result, list | tuple) else result
    return first.get_defining_op().results()[:count]


def last_op(p):
    """The op under test, for a binding that returns none of its results."""
    return [op for op in paddle.static.default_main_program().global_block().ops if op.name() == f"pd_op.{p.op_name}"][
        -1
    ]


def sometimes_change_rank(p, value, least=0, greatest=5, probability=0.2):
    if p.chance(probability):
        p.redeclare(value, [p.size(1, 2) for _ in range(p.integer(least, greatest))])


def integers(p, count, least, greatest):
    return [p.integer(least, greatest) for _ in range(count)]


def layout(p, axes):
    return p.pick("NCHW", "NHWC") if axes == 2 else p.pick("NCDHW", "NDHWC")


def image(p, data_format, channels, lengths, dtype="float32"):
    if data_format.endswith("C"):
        return p.input([p.size(1, 2), *lengths, channels], dtype)
    return p.input([p.size(1, 2), channels, *lengths], dtype)


def sometimes_spoil(p, *choices):
    if p.chance(0.2):
        p.spoil(**p.pick(*choices))


def late_input(p, dims, dtype="float32"):
    """For an op that Paddle exports only with static dims."""
    return input_exported_static(p, [1] * len(dims), dims, dtype)


def by_example(generator):
    """For an op that Paddle may export only with static dims. No input is empty, and one may get a wrong rank."""

    @functools.wraps(generator)
    def generate(p):
        p.export_by_example()
        p.never_empty()
        results = generator(p)
        if p.chance(0.2):
            p.change_a_rank()
        return results

    return generate


def filled(value):
    return lambda shape, actual: value


def lengths_of(p, batch, dtype="int64", value=1):
    return p.input([batch], dtype, filled(value))

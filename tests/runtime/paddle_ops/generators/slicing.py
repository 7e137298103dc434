from ..operands import broadcastable, input_of_any_rank, signed_number
from ..program import ops
from . import generates


def bounds(p, axes, choices=(0, 1, 2, -1, -3, 2**31 - 1, 2**63 - 1, -(2**31))):
    return [signed_number(p) if p.chance(0.4) else p.pick(*choices) for _ in axes]


def steps(p, axes):
    return [signed_number(p, p.size(-2, 3)) if p.chance(0.25) else p.pick(1, 1, 2, 3, -1, -2) for _ in axes]


def some_axes(p, rank):
    return sorted(p.rng.sample(range(rank), p.integer(1, min(rank, 2))))


def sliceable(p):
    return p.shape(1, 3) if p.chance(0.9) else [p.size(1, 2) for _ in range(p.integer(6, 7))]


@generates("slice")
def slice_(p):
    shape = sliceable(p)
    axes = some_axes(p, len(shape))
    x = p.input(shape)
    if p.chance(0.25):  # x[i]
        index = signed_number(p, p.size(-4, 3))
        p.relies_on(lambda x, i: -x[axes[0]] <= i < x[axes[0]], x, index)
        return ops.slice(x, axes[:1], index, ops.scale(index, 1.0, 1.0, True), [-1], axes[:1])
    if p.chance(0.3):  # x[2]
        starts = [p.integer(-3, 2) for _ in axes]
        return ops.slice(x, axes, starts, [start + 1 or 2**31 - 1 for start in starts], [1] * len(axes), axes)
    if p.chance(0.2):
        p.spoil(axes=p.pick([len(shape)], [0, 0], axes[:1]))
    starts, ends = bounds(p, axes), bounds(p, axes)
    flags = [1 if isinstance(a, int) and isinstance(b, int) else -1 for a, b in zip(starts, ends, strict=True)]
    return ops.slice(x, axes, p.int_list(starts), p.int_list(ends), flags, [])


@generates("strided_slice")
def strided_slice(p):
    shape = sliceable(p)
    axes = some_axes(p, len(shape))
    if p.chance(0.2):
        p.spoil(axes=p.pick([len(shape)], [-1]))
    lists = (p.int_list(numbers) for numbers in (bounds(p, axes), bounds(p, axes), steps(p, axes)))
    return ops.strided_slice(p.input(shape), axes, *lists)


@generates("set_value", "set_value_", "set_value_with_tensor", "set_value_with_tensor_")
def set_value(p):
    shape = sliceable(p)
    axes = some_axes(p, len(shape))
    x = p.input(shape)
    if p.chance():  # x[i] = value
        dropped = axes = axes[:1]
        start = signed_number(p, p.size(-3, 3))
        lists = [start, ops.scale(start, 1.0, 1.0, True), [1]]
    else:
        dropped = []
        lists = [p.int_list(numbers) for numbers in (bounds(p, axes), bounds(p, axes), steps(p, axes))]
    target = [p.size(1, 2) if axis in axes else dim for axis, dim in enumerate(shape) if axis not in dropped]
    new_axes = [p.integer(0, len(shape))] if p.chance(0.2) else []
    if "tensor" in p.op_name:
        value = p.input([p.one_of(1)] * p.pick(0, 0, 0, 1) + broadcastable(p, target))
        return p.op(x, value, *lists, axes, dropped, new_axes)
    count = p.pick(1, 1, 2)
    return p.op(x, *lists, axes, dropped, new_axes, [count], [1.0] * count)


@generates("crop")
def crop(p):
    sizes, offsets = p.shape(2, 2), [p.size(0, 2), p.size(0, 2)]
    rank = p.integer(1, 2)
    x = input_of_any_rank(p, [a + b + p.size(0, 1) for a, b in zip(sizes[:rank], offsets, strict=False)])
    target = [p.pick(-1, 1) if p.chance(0.3) else p.number(p.one_of(size, -1), least=-2) for size in sizes[:rank]]
    return ops.crop(x, p.int_list(target), p.int_list([p.number(offset, least=-1) for offset in offsets[:rank]]))

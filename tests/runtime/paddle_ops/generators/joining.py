from ..operands import (
    any_axis,
    broadcastable,
    input_exported_static,
    input_of_any_rank,
    replaced,
    signed_number,
    spoiled_axis,
)
from ..program import ops
from . import generates


def axis_operand(p, rank):
    """An axis that Paddle doesn't look at until it runs."""
    return ops.assign(p.number(any_axis(p, rank))) if p.chance(0.3) else p.axis(rank)


@generates("concat")
def concat(p):
    shape = p.shape(1, 3)
    axis = p.axis(len(shape))
    parts = [input_of_any_rank(p, replaced(shape, axis, p.size())) for _ in range(p.integer(1, 3))]
    return ops.concat(parts, axis_operand(p, len(shape)) if p.chance(0.2) else axis)


@generates("stack")
def stack(p):
    shape = p.shape(0, 3)
    return ops.stack([input_of_any_rank(p, shape) for _ in range(p.integer(1, 3))], spoiled_axis(p, len(shape) + 1))


@generates("split")
def split(p):
    shape = p.shape(1, 3)
    axis = p.axis(len(shape))
    sizes = [p.pick(p.size(), 2) for _ in range(p.integer(1, 3))]
    x = p.input(replaced(shape, axis, p.one_of(sum(sizes))))
    entries = [
        p.pick(size, size, -1) if isinstance(size, int) else p.number(p.one_of(size, size, size, -1), least=-2)
        for size in sizes
    ]
    return ops.split(x, p.int_list(entries), axis)


@generates("split_with_num")
def split_with_num(p):
    shape = p.shape(1, 3)
    axis, count = p.axis(len(shape)), p.integer(1, 3)
    x = input_of_any_rank(p, replaced(shape, axis, p.size() * count))
    return ops.split_with_num(x, count, axis if p.chance(0.2) else axis % len(shape))


@generates("unbind", "unstack")
def unbind(p):
    shape = p.shape(1, 3)
    axis, count = p.axis(len(shape)), p.integer(1, 3)
    x = p.input(replaced(shape, axis, count))
    if p.op_name == "unstack":
        p.redeclare(x, replaced(shape, axis, p.one_of(count)))
        p.relies_on(lambda x: x[axis] == count, x)
    return p.op(x, axis, *([count] if p.op_name == "unstack" else []))


@generates("meshgrid")
def meshgrid(p):
    count = p.pick(1, 2, 2, 3, 3, 7)
    return ops.meshgrid([input_of_any_rank(p, [p.size(1, 2 if count > 3 else 5)]) for _ in range(count)])


@generates("broadcast_tensors")
def broadcast_tensors(p):
    shape = p.shape(1, 3) if p.chance(0.85) else [p.size(1, 2) for _ in range(p.integer(6, 8))]
    return ops.broadcast_tensors([p.input(broadcastable(p, shape)) for _ in range(p.integer(1, 3))])


@generates("multiplex")
def multiplex(p):
    shape = p.shape(2, 3)
    parts = [input_exported_static(p, [1, 1], shape) for _ in range(p.integer(2, 3))]
    index = input_exported_static(p, [1, 1], [shape[0], p.one_of(1)], "int32")
    return ops.multiplex(parts, index)


@generates("tile")
def tile(p):
    count = p.integer(0, 3) if p.chance(0.9) else p.integer(6, 8)
    repeats = [p.number(p.size(-1, 3), least=-2) if i < 2 and p.chance(0.7) else p.pick(1, 2) for i in range(count)]
    return ops.tile(p.input(p.shape(0, 3)), p.int_list(repeats))


@generates("expand")
def expand(p):
    shape = p.shape(0, 3)
    target = [p.pick(-1, 3, 1) if p.chance(0.2) else signed_number(p, p.one_of(d, d, d, -1)) for d in shape]
    return ops.expand(input_of_any_rank(p, broadcastable(p, shape)), p.int_list(target))


@generates("expand_as")
def expand_as(p):
    if p.chance(0.3):
        shape = [p.integer(1, 3) for _ in range(p.integer(1, 3))]
        return ops.expand_as(p.input(broadcastable(p, shape)), None, shape)
    shape = p.shape(0, 3)
    return ops.expand_as(input_of_any_rank(p, broadcastable(p, shape)), p.input(shape), [-1] * len(shape))


@generates("repeat_interleave")
def repeat_interleave(p):
    shape = p.shape(1, 3)
    if p.chance(0.2):
        p.spoil(repeats=p.pick(0, -1))
    x, repeats, axis = p.input(shape), p.integer(1, 3), p.axis(len(shape))
    size = p.pick(-1, -1, 6)
    p.relies_on(lambda x: size in (-1, x[axis] * repeats) or 0 in replaced(x, axis), x)
    return ops.repeat_interleave(x, repeats, axis, size)


@generates("repeat_interleave_with_tensor_index")
def repeat_interleave_with_tensor_index(p):
    shape = p.shape(1, 3)
    axis = spoiled_axis(p, len(shape))
    if p.chance():
        repeats = ops.concat([p.number(p.size(0, 3), least=-1) for _ in range(2)], 0)
        return p.op(p.input(replaced(shape, axis, p.one_of(2))), repeats, axis, p.pick(-1, -1, 4))
    return p.op(p.input(shape), input_of_any_rank(p, [shape[axis]], "int64", lambda *_: 2), axis, -1)

import paddle

from ..operands import CPU, broadcastable, constant, input_of_any_rank, positions, replaced, signed_number, spoiled_axis
from ..program import ops
from . import generates


def index_list(p, count, length):
    return positions(p, count, length) if p.chance(0.4) else input_of_any_rank(p, [count], p.pick("int32", "int64"))


def index_tuples(p, shape):
    """Indices into `shape`, and the shape of what they pick."""
    if p.chance(0.35):
        count = p.size(1, 3)
        return ops.unsqueeze(positions(p, count, shape[0]), [1]), [count, *shape[1:]]
    batch, depth = p.shape(0, 2), p.integer(0, len(shape))
    index = p.input([*batch, depth], "int64")
    if p.chance(0.6):
        p.redeclare(index, [*batch, p.one_of(depth, len(shape) + 1)])
    return index, [*batch, *shape[depth:]]


@generates("gather")
def gather(p):
    shape = p.shape(1, 3)
    axis = p.axis(len(shape))
    x = p.input(shape)
    if axis % len(shape):  # the result gets no memory, unless an earlier run left some
        p.leave_out(lambda x: x[0] == 0, x)
    index = p.input([], "int64") if p.chance(0.15) else index_list(p, p.size(1, 3), shape[axis])
    return ops.gather(x, index, ops.assign(p.number(axis)) if p.chance(0.2) else axis)


@generates("index_select")
def index_select(p):
    shape = p.shape(1, 3)
    axis = spoiled_axis(p, len(shape))
    return ops.index_select(p.input(shape), index_list(p, p.size(1, 3), shape[axis]), axis)


@generates("gather_nd")
def gather_nd(p):
    shape = p.shape(1, 3)
    return ops.gather_nd(p.input(shape), index_tuples(p, shape)[0])


@generates("index_sample")
def index_sample(p):
    rows, columns, count = p.shape(3, 3)
    if p.chance(0.3):
        return ops.index_sample(p.input([p.one_of(1), columns]), ops.unsqueeze(positions(p, count, columns), [0]))
    return ops.index_sample(input_of_any_rank(p, [rows, columns]), input_of_any_rank(p, [rows, count], "int64"))


@generates("take_along_axis", "put_along_axis")
def along_axis(p):
    shape = p.shape(1, 3)
    axis = p.integer(0, len(shape) - 1)
    picked = replaced(shape, axis, p.size(1, 3))
    x = p.input(shape)
    if len(shape) == 1 and p.chance(0.7):
        length = p.number(picked[0])
        start = signed_number(p, p.one_of(0, -1, 0 - shape[0]))
        index = ops.arange(start, ops.add(start, length), constant(1, "int64"), paddle.int64, CPU)
    else:
        length = index = p.input(picked, "int64")
    values = p.input(picked) if p.op_name == "put_along_axis" else None

    def fits(x, index, values):
        room = [length if i == axis else x[i] for i, length in enumerate(index)]
        limits = [room, values or room]
        return 0 in [*x, *index, *(values or [])] or all(
            a <= b for limit in limits for a, b in zip(index, limit, strict=True)
        )

    p.relies_on(
        lambda x, index, values: fits(x, index if isinstance(index, list) else [index], values), x, length, values
    )
    if values is None:
        return p.op(x, index, axis)
    return p.op(x, index, values, axis, p.pick("assign", "add", "mul"), True)


@generates("scatter", "scatter_")
def scatter(p):
    shape = p.shape(1, 3)
    if p.chance(0.15):
        x, index, row = p.input(shape), p.input([], "int64"), p.input(shape[1:])
        p.relies_on(lambda x, row: x[1:] == row or 0 in x + row, x, row)
        return p.op(x, index, row, p.chance())
    count = p.size(1, 3)
    return p.op(p.input(shape), index_list(p, count, shape[0]), input_of_any_rank(p, [count, *shape[1:]]), p.chance())


@generates("scatter_nd_add")
def scatter_nd_add(p):
    shape = p.shape(1, 3)
    index, picked = index_tuples(p, shape)
    return ops.scatter_nd_add(p.input(shape), index, input_of_any_rank(p, picked))


@generates("index_add")
def index_add(p):
    shape = p.shape(1, 3)
    axis, count = spoiled_axis(p, len(shape)), p.size(1, 3)
    value = input_of_any_rank(p, replaced(shape, axis, count))
    return ops.index_add(p.input(shape), index_list(p, count, shape[axis]), value, axis)


@generates("index_put", "index_put_")
def index_put(p):
    shape = p.shape(1, 3)
    depth = p.integer(1, len(shape))
    if p.chance(0.25):
        indices, picked = ([p.input(shape[:depth], "bool", lambda *_: True)], shape[depth:])
    else:
        batch = p.shape(1, 2)
        indices = [p.input([p.one_of(dim, dim, 1) for dim in batch], "int64") for _ in range(depth)]
        picked = [*batch, *shape[depth:]]
    x = p.input(shape)
    if indices[0].dtype == paddle.bool:
        p.relies_on(lambda x, mask: 0 in x + mask or all(a <= b for a, b in zip(mask, x, strict=False)), x, indices[0])
    return p.op(x, indices, p.input(broadcastable(p, picked)), p.chance())


@generates("shard_index")
def shard_index(p):
    if p.chance(0.2):
        p.spoil(**p.pick({"index_num": 0}, {"nshards": 0}, {"shard_id": 2}, {"shard_id": -1}))
    return ops.shard_index(input_of_any_rank(p, [*p.shape(1, 2), p.one_of(1)], "int64"), 8, 2, 1, -1)

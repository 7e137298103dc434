"""Ops that read or write at given indices, or keep some elements."""

from ..catalog import generator
from ..tensor_operands import count, index, indices, moved, tracked


@generator("Gather", unknown=0.1)
def gather(c):
    dims = c.dims(0, 1) if c.rarely() else c.dims(1, 3, greatest=4)
    axis = c.axis(len(dims))
    x, compare = moved(c, dims)
    at = indices(c, c.dims(0, 2, greatest=3), dims[axis % len(dims)] if dims else 1)
    result = c.apply([x, at], axis=axis)
    if not c.data_may_fail:
        compare(result)


def element_indices(c):
    dims = c.dims(1, 3, greatest=4)
    axis = c.axis(len(dims))
    shape = [c.like(dim) if c.chance(0.6) else c.size(c.between(0, int(dim))) for dim in dims]
    shape[axis % len(dims)] = c.size(greatest=3)
    shape = c.misranked(shape)
    return dims, axis, shape, indices(c, shape, dims[axis % len(dims)])


@generator("GatherElements", unknown=0.1)
def gather_elements(c):
    dims, axis, _, at = element_indices(c)
    x, compare = moved(c, dims)
    result = c.apply([x, at], axis=axis)
    if not c.data_may_fail:
        compare(result)


def reduction(c):
    return c.pick(None, "add", "mul") if c.opset >= 16 else None


@generator("Scatter", "ScatterElements")
def scatter_elements(c):
    dims, axis, shape, at = element_indices(c)
    c.apply([c.input(dims), at, c.input(c.misranked(c.like(shape)))], axis=axis, reduction=reduction(c))


def index_tuples(c, shape, lengths):
    """As exporters write them (a column for each axis, joined), or as one tensor."""
    if lengths and c.chance(0.4):
        columns = [c.node("Expand", [c.scalar(index(c, int(length))), c.computed([*shape, 1])]) for length in lengths]
        return c.node("Concat", columns, axis=-1)
    return indices(c, [*shape, len(lengths)], min(map(int, lengths), default=1))


@generator("GatherND", unknown=0.1)
def gather_nd(c):
    dims = c.dims(1, 4, greatest=3)
    batch = c.between(0, len(dims) - 1) if c.opset >= 12 and c.chance(0.5) else 0
    lengths = c.misranked(dims[batch : c.between(batch + 1, len(dims))])
    shape = c.like(dims[:batch]) + c.dims(0, 2, greatest=2)
    x, compare = moved(c, dims)
    result = c.apply([x, index_tuples(c, shape, lengths)], batch_dims=batch or None)
    if not c.data_may_fail and not batch:
        compare(result)


@generator("ScatterND")
def scatter_nd(c):
    dims = c.dims(1, 3, greatest=4)
    length = c.between(1, len(dims) + c.rarely())
    shape = c.dims(0, 2, greatest=3)
    updates = c.misranked(c.like(shape + dims[length:]))
    c.apply([c.input(dims), index_tuples(c, shape, [*dims, 1][:length]), c.input(updates)], reduction=reduction(c))


@generator("TensorScatter")
def tensor_scatter(c):
    dims = c.dims(3, 4)
    axis = c.axis(len(dims)) if c.chance(0.4) else None
    sequence = (-2 if axis is None else axis) % len(dims)
    update = c.like(dims)
    update[sequence] = c.size(c.between(0, int(dims[sequence]) + c.rarely()))
    start = c.between(-c.rarely(), max(int(dims[sequence]) - int(update[sequence]), 0) + c.rarely())
    at = c.node("Expand", [c.scalar(start), c.computed(c.misranked([c.like(dims[0])]))])
    mode = "ring" if c.rarely() else c.pick(None, "linear", "circular")
    c.apply([c.input(dims), c.input(c.misranked(update)), c.maybe(at, 0.7)], axis=axis, mode=mode)


@generator("OneHot")
def one_hot(c):
    dims = c.dims(0, 3)
    depth = c.ints([c.between(0, 8)], c.pick("i64", "f32"), c.pick([1, 1], [1]) if c.chance(0.15) else [])
    c.apply([c.input(dims, "i64"), depth, c.input(c.misranked([c.like(2)]))], axis=c.maybe(c.axis(len(dims) + 1)))


@generator("Trilu")
def trilu(c):
    k = c.maybe(c.input(c.misranked(c.pick([], [c.like(1)])), "i64"))
    c.apply([c.input(c.misranked(c.dims(2, 4))), k], upper=c.maybe(0))


def mask(c, dims):
    if 0 < count(dims) <= 8 and c.chance(0.4):
        return tracked(c, [int(dim) for dim in dims], "bool", 0, 1)
    if c.chance(0.3):
        return c.node("Expand", [tracked(c, [], "bool", 0, 1), c.computed(dims)])
    return c.input(dims, "bool")


@generator("NonZero")
def non_zero(c):
    c.apply([mask(c, c.dims(0, 3))])


@generator("Compress")
def compress(c):
    dims = c.dims(0, 3)
    c.apply([c.input(dims), mask(c, c.misranked(c.dims(1)))], axis=c.maybe(c.axis(len(dims))))


@generator("Unique")
def unique(c):
    dims = c.dims(0, 3)
    c.apply([c.input(dims)], c.between(1, 4), axis=c.maybe(c.axis(len(dims))), sorted=c.maybe(0))

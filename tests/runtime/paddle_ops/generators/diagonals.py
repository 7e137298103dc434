from ..operands import any_axis, input_of_any_rank
from ..program import ops
from ..sizes import derived
from . import generates


def two_axes(p, rank, *names):
    if p.chance(0.25):
        p.spoil(**{name: any_axis(p, rank) for name in names})
    return [axis - p.pick(0, rank) for axis in p.rng.sample(range(rank), 2)]


@generates("tril", "triu")
def triangle(p):
    x = p.input(p.shape(2, 3))
    if p.chance(0.3):
        p.redeclare(x, p.shape(0, 1))
    return p.op(x, p.integer(-3, 3))


@generates("diag")
def diag(p):
    return ops.diag(input_of_any_rank(p, p.shape(1, 2)), p.integer(-3, 3), 0.0)


@generates("diag_embed")
def diag_embed(p):
    shape = p.shape(1, 3)
    return ops.diag_embed(input_of_any_rank(p, shape), p.integer(-2, 2), *two_axes(p, len(shape) + 1, "dim1", "dim2"))


@generates("diagonal")
def diagonal(p):
    shape = p.shape(2, 4)
    return ops.diagonal(input_of_any_rank(p, shape), p.integer(-3, 3), *two_axes(p, len(shape), "axis1", "axis2"))


@generates("fill_diagonal")
def fill_diagonal(p):
    shape = p.shape(2, 2) if p.chance() else [p.size()] * 3
    return ops.fill_diagonal(input_of_any_rank(p, shape), 1.0, p.integer(-1, 1), p.chance())


@generates("fill_diagonal_tensor")
def fill_diagonal_tensor(p):
    batch, (rows, columns), offset = p.shape(0, 1), p.shape(2, 2), p.integer(-1, 1)
    length = derived(lambda r, c: max(min(r + min(offset, 0), c - max(offset, 0)), 0), rows, columns)
    x, y = p.input([*batch, rows, columns]), p.input([*batch, length])
    p.relies_on(lambda x, y: x[:-2] == y[:-1], x, y)  # other batches can corrupt the heap
    return ops.fill_diagonal_tensor(x, y, offset, len(batch), len(batch) + 1)

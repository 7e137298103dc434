"""Ops that rearrange or repeat all of a tensor's elements."""

import math

from ..catalog import generator
from ..tensor_operands import broadcastable, listed, moved, some_axes


@generator("Reshape")
def reshape(c):
    dims = c.dims(0, 4, greatest=4)
    factors = c.like(dims) + [1] * c.between(0, 1)
    if c.chance(0.5):
        c.rng.shuffle(factors)
    target = []
    while factors:
        taken = c.pick(1, 1, 2)
        target.append(math.prod(factors[1:taken], start=factors[0]))
        factors = factors[taken:]
    for special, probability in ((-1, 0.5), (0, 0.25), (-1, 0.04), (-2, 0.02), (2, 0.1)):
        if target and c.chance(probability):
            target[c.between(0, len(target) - 1)] = special
    x, compare = moved(c, dims)
    shape = c.data([int(dim) for dim in target]) if c.rarely() else listed(c, target)
    compare(c.apply([x, shape], allowzero=c.pick(None, None, 1) if c.opset >= 14 else None))


@generator("Flatten")
def flatten(c):
    dims = c.dims(0, 4)
    c.apply([c.input(dims)], axis=c.maybe(c.between(-len(dims) - 1, len(dims) + 1), 0.8))


def apply_with_axes(c, x, axes):
    if c.opset < 13:
        return c.apply([x], axes=axes)
    return c.apply([x, None if axes is None else listed(c, axes, symbolic=0)])


@generator("Squeeze")
def squeeze(c):
    dims = c.dims(0, 4)
    axes = c.maybe(some_axes(c, len(dims)), 0.8)
    for axis in axes or ():
        if -len(dims) <= axis < len(dims):
            dims[axis] = c.like(1)
    apply_with_axes(c, c.input(dims), axes if axes or c.opset >= 13 else None)


@generator("Unsqueeze")
def unsqueeze(c):
    dims = c.dims(0, 3)
    added = c.between(int(c.opset < 13), 2)
    apply_with_axes(c, c.input(dims), some_axes(c, len(dims) + added, added))


@generator("Transpose")
def transpose(c):
    dims = c.dims(0, 4, greatest=3)
    rank = len(c.misranked(dims))
    perm = some_axes(c, rank, rank) if c.chance(0.15) else c.rng.sample(range(rank), rank)
    x, compare = moved(c, dims)
    compare(c.apply([x], perm=c.maybe(perm or None, 0.8)))


@generator("Expand")
def expand(c):
    dims = c.dims(0, 4, greatest=3)
    x, compare = moved(c, broadcastable(c, dims))
    target = [dim - 2 if c.chance(0.03) else dim for dim in broadcastable(c, dims)]
    compare(c.apply([x, listed(c, target)]))


@generator("Tile")
def tile(c):
    dims = c.dims(0, 3, greatest=3)
    x, compare = moved(c, dims)
    repeats = [-1 if c.chance(0.03) else c.pick(0, 1, 1, 2, 2) for _ in c.misranked(dims)]
    compare(c.apply([x, listed(c, repeats)]))


@generator("DepthToSpace", "SpaceToDepth")
def blocks(c):
    block = c.pick(0, -1) if c.rarely() else c.between(1, 3)
    factors = [1, block * block, 1, 1] if c.op == "DepthToSpace" else [1, 1, block, block]
    dims = [c.like(c.between(0, 3) * factor) if factor > 1 else c.size() for factor in factors]
    mode = c.pick(None, "DCR", "CRD", "CRD", "RDC") if c.op == "DepthToSpace" and c.opset >= 11 else None
    c.apply([c.input(c.misranked(dims))], blocksize=block, mode=mode)
    c.invalid_when(lambda at: block < 0)


@generator("ReverseSequence")
def reverse_sequence(c):
    dims = c.dims(2, 3)
    batch = c.between(0, 1)
    lengths = [c.between(0, int(dims[1 - batch]) + c.rarely()) - c.chance(0.02) for _ in range(int(dims[batch]))]
    operand = listed(c, lengths) if c.chance(0.5) else c.input(c.misranked([c.like(dims[batch])]), "i64")
    c.apply([c.input(dims), operand], batch_axis=batch, time_axis=batch if c.rarely() else 1 - batch)

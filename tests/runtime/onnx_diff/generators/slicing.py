"""Slice, Split, Concat, Pad and CenterCropPad."""

from ..catalog import generator
from ..tensor_operands import listed, moved, reveal, some_axes, tracked

FAR = (2**63 - 1, -(2**63), -(2**63) + 1, 2**31 - 1, -(2**31), 10**9)


@generator("Slice", unknown=0.15)
def slice_op(c):
    dims = c.dims(0, 1) if c.rarely() else c.dims(1, 3)
    axes = some_axes(c, len(dims), min(len(dims), c.between(1, 2)))
    starts, ends = ([c.pick(*FAR) if c.chance(0.25) else c.between(-7, 7) for _ in axes] for _ in range(2))
    if c.rarely():
        ends.append(1)
    x, compare = moved(c, dims)
    if c.opset < 10:
        c.apply([x], starts=starts, ends=ends, axes=c.maybe(axes, 0.8))
        return
    steps = [c.pick(0, *FAR) if c.rarely() else c.pick(1, 1, 2, 3, -1, -1, -2) for _ in axes]
    operands = [listed(c, starts), listed(c, ends), c.maybe(listed(c, axes, symbolic=0), 0.8)]
    compare(c.apply([x, *operands, c.maybe(listed(c, steps, symbolic=0.15), 0.7)]))


@generator("Split")
def split(c):
    dims = c.dims(1, 3, greatest=3)
    axis = c.axis(len(dims))
    parts = c.between(1, 4)
    sizes = [-1 if c.chance(0.02) else c.between(0, 3) for _ in range(parts + c.rarely())]
    is_even = c.chance(0.5)
    dims[axis % len(dims)] = c.pick(c.like(parts * 2), c.size(greatest=12)) if is_even else c.like(max(sum(sizes), 0))
    x, compare = moved(c, dims)
    stated = parts + c.rarely() if c.opset >= 18 and (is_even != c.rarely()) else None
    if c.opset < 13:
        results = c.apply([x], parts, axis=axis, split=None if is_even else sizes)
    else:
        results = c.apply([x, None if is_even else listed(c, sizes)], parts, axis=axis, num_outputs=stated)
    compare(results if parts == 1 else results[-1])


@generator("Concat", unknown=0.15)
def concat(c):
    dims = c.dims(0, 1) if c.rarely() else c.dims(1, 3, greatest=3)
    axis = c.axis(len(dims))
    shapes = [c.misranked(c.like(dims)) for _ in range(c.between(1, 3))]
    for shape in shapes:
        if -len(shape) <= axis < len(shape):
            shape[axis] = c.size(greatest=2)
    if c.opset >= 9 and all(int(dim) for shape in shapes for dim in shape) and c.chance(0.3):
        reveal(c, c.apply([tracked(c, [int(dim) for dim in shape]) for shape in shapes], axis=axis))
    else:
        c.apply([c.input(shape) for shape in shapes], axis=axis)


@generator("Pad", unknown=0.1)
def pad(c):
    dims = c.dims(0, 1) if c.rarely() else c.dims(1, 3)
    axes = c.maybe(some_axes(c, len(dims))) if c.opset >= 18 else None
    amounts = 2 * len(dims if axes is None else axes) + c.rarely()
    pads = [c.pick(0, 0, 0, 0, 1, 1, 2, 3, -1, -2) for _ in range(amounts)]
    mode = "mirror" if c.rarely() else c.pick(None, "constant", "reflect", "reflect", "edge", "wrap")
    if c.opset < 11:
        c.apply([c.input(dims)], pads=pads, mode=mode)
    elif mode is None and len(dims) == 1:
        reveal(c, c.apply([tracked(c, [3]), c.ints(pads, symbolic=0), c.maybe(c.scalar(7))]))
    else:
        value = c.maybe(c.input(c.like([1] * c.between(0, 2))), 0.3)
        in_rows = pads and len(pads) % 2 == 0 and c.chance(0.1)
        given = c.ints(pads, shape=[c.pick(1, 1, 2), -1], symbolic=0.9) if in_rows else listed(c, pads)
        c.apply([c.input(dims), given, value, None if axes is None else listed(c, axes, symbolic=0)], mode=mode)


@generator("CenterCropPad")
def center_crop_pad(c):
    dims = c.dims(1, 3)
    axes = c.maybe(some_axes(c, len(dims), c.between(1, len(dims))))
    sizes = c.misranked([c.size() for _ in axes or dims])
    c.apply([c.input(dims), listed(c, sizes)], axes=axes)

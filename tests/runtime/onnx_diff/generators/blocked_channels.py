"""The NCHWc ops. Channels come in multiples of 16 or in none of 8, so that every CPU agrees on them."""

from ..catalog import generator
from ..operands import exactly, optional, shaped, unchecked

NCHWC = "com.microsoft.nchwc"


def channels(c):
    return c.pick(18, 20, 28) if c.rarely() else c.pick(16, 32)


def image(c, depth):
    return exactly(c, c.misranked([c.size(greatest=2), depth, *c.dims(2)]))


def window(c):
    return {"strides": c.maybe([c.between(1, 2)] * 2), "pads": c.maybe([c.between(0, 1) for _ in range(4)])}


@generator("ReorderInput", domain=NCHWC)
def reorder_input(c):
    last, dims = c.pick(None, 0, 1), c.dims(3)
    dims.insert(3 if last else 1, c.pick(12, 16, 28, 32, 18))
    c.apply([c.input(dims)], channels_last=last)


@generator("ReorderOutput", domain=NCHWC)
def reorder_output(c):
    depth = c.pick(16, 32)
    c.apply([image(c, depth)], channels=depth - c.pick(0, 0, 3, 7, -1), channels_last=c.pick(None, 0, 1))


@generator("Conv", domain=NCHWC)
def conv(c):
    depth, filters, kernel = c.pick(3, channels(c), channels(c)), c.pick(16, 32), c.between(1, 3)
    depthwise = depth % 16 == 0 and c.chance(0.3)
    filters = depth if depthwise else filters
    x = image(c, depth)
    weight = exactly(c, [filters, 1 if depthwise else depth + 16 * c.rarely(), kernel, kernel])
    adds = kernel == 1 and len(x.dims) == 4 and c.chance(0.7)
    total = shaped(c, [x.dims[0], filters, *x.dims[2:]]) if adds else None
    bias = optional(c, unchecked, [filters])
    c.apply([x, weight, bias, total], group=depth if depthwise else None, **({} if adds else window(c)))


@generator("AveragePool", "MaxPool", domain=NCHWC, unknown=0.6)
def pool(c):
    c.apply([image(c, channels(c))], kernel_shape=[c.between(2, 3)] * 2, ceil_mode=c.pick(None, 1), **window(c))


@generator("GlobalAveragePool", "GlobalMaxPool", domain=NCHWC)
def global_pool(c):
    c.apply([image(c, channels(c))])


@generator("Upsample", domain=NCHWC)
def upsample(c):
    scales = [1 + c.rarely(), 1, c.between(1, 3), 0 if c.rarely() else c.between(1, 3)]
    c.apply([image(c, channels(c))], scales=scales, mode=c.pick(None, "linear"))

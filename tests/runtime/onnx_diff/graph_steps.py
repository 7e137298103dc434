"""The steps that random graphs are made of. Each adds a few nodes and returns a tensor."""

from math import prod

import numpy as np
from onnx import TensorProto

from .graph_state import Value, need, value_of

STEPS = []


def step(weight):
    def register(function):
        STEPS.append((function, weight))
        return function

    return register


def replaced(shape, axis, *sizes):
    return [*shape[:axis], *sizes, *shape[axis + 1 :]]


def broadcast(a, b):
    try:
        return list(np.broadcast_shapes(a, b))
    except ValueError:
        return None


@step(1)
def unary(g, c):
    x = g.value()
    return Value(c.node(c.pick("Relu", "Softmax", "Neg", "Identity"), [x.name]), x.shape)


@step(6)
def binary(g, c):
    x = g.value(0)
    y = g.partner(x, lambda shape: broadcast(shape, x.shape) is not None)
    if c.chance(0.15):
        return Value(c.node("Where", [c.node("Less", [x.name, y.name]), x.name, y.name]), broadcast(x.shape, y.shape))
    return Value(c.node(c.pick("Add", "Mul", "Max"), c.rng.sample([x.name, y.name], 2)), broadcast(x.shape, y.shape))


@step(5)
def concat(g, c):
    x, axis = g.value_and_axis()
    y = g.partner(x, lambda shape: len(shape) == x.rank and replaced(shape, axis) == replaced(x.shape, axis))
    name = c.node("Concat", [x.name, y.name], axis=axis)
    return Value(name, replaced(x.shape, axis, x.shape[axis] + y.shape[axis]))


@step(3)
def matmul(g, c):
    x = g.value(2)
    others = [y for y in g.values if y.rank >= 2 and y.shape[-2] == x.shape[-1]]
    y = c.pick(*others) if others and c.chance(0.7) else g.input([x.shape[-1], c.between(1, 4)])
    batch = broadcast(x.shape[:-2], y.shape[:-2])
    need(batch is not None)
    return Value(c.node("MatMul", [x.name, y.name]), [*batch, x.shape[-2], y.shape[-1]])


@step(2)
def transpose(g, c):
    x = g.value(2)
    order = c.rng.sample(range(x.rank), x.rank)
    return Value(c.node("Transpose", [x.name], perm=order), [x.shape[axis] for axis in order])


@step(7)
def reshape(g, c):
    x, axis = g.value_and_axis()
    need(prod(x.shape) > 0)
    size = x.shape[axis]

    def kept(at, may_copy):
        return 0 if may_copy and c.chance(0.4) else g.dim(x, at) if c.chance(0.8) else x.shape[at]

    if c.chance(0.5) and axis + 1 < x.rank:
        shape, end = [*x.shape[:axis], size * x.shape[axis + 1], *x.shape[axis + 2 :]], axis + 2
        middle = [-1 if c.chance(0.5) else g.combine("Mul", g.dim(x, axis), g.dim(x, axis + 1))]
    else:
        factor = c.pick(*(factor for factor in (1, 2, 3, 4) if size % factor == 0))
        middle, end = [-1 if c.chance(0.5) else g.combine("Div", g.dim(x, axis), factor), factor], axis + 1
        shape = replaced(x.shape, axis, size // factor, factor)
    target = [*(kept(at, True) for at in range(axis)), *middle, *(kept(at, False) for at in range(end, x.rank))]
    return Value(
        c.node("Reshape", [x.name, g.list(target)], allowzero=None if 0 in target else c.pick(None, None, 1)), shape
    )


@step(2)
def reshape_like(g, c):
    x = g.value()
    y = g.partner(x, lambda shape: prod(shape) == prod(x.shape))
    return Value(c.node("Reshape", [x.name, c.node("Shape", [y.name])]), y.shape)


@step(1)
def flatten(g, c):
    x, axis = g.value_and_axis()
    return Value(c.node("Flatten", [x.name], axis=axis), [prod(x.shape[:axis]), prod(x.shape[axis:])])


@step(7)
def slice_axis(g, c):
    x, axis = g.value_and_axis()
    stride = c.pick(1, 1, 1, 2, 3, -1, -2)
    start = g.number() if c.chance(0.25) else c.pick(0, 0, 1, 2, -2, -3) if stride > 0 else c.pick(-1, -2, 3)
    end = g.number() if c.chance(0.5) else c.pick(2**63 - 1, -1, 3, 5) if stride > 0 else c.pick(-(2**63), 0)
    size = len(range(x.shape[axis])[value_of(start) : value_of(end) : stride])
    operands = [g.list([start]), g.list([end]), c.constant([axis]), c.constant([stride])]
    return Value(c.node("Slice", [x.name, *operands]), replaced(x.shape, axis, size))


@step(3)
def expand(g, c):
    x = g.value(0, 4)
    target = [g.number() if size == 1 else g.dim(x, axis) if c.chance(0.3) else 1 for axis, size in enumerate(x.shape)]
    target = [g.number(), *target] if c.chance(0.4) or not target else target
    need(min(map(value_of, target)) >= 0)
    return Value(c.node("Expand", [x.name, g.list(target)]), broadcast(x.shape, [value_of(size) for size in target]))


@step(1)
def tile(g, c):
    x, axis = g.value_and_axis()
    count = g.number() if c.chance(0.5) else 2
    repeats = g.list(replaced([1] * x.rank, axis, count))
    return Value(c.node("Tile", [x.name, repeats]), replaced(x.shape, axis, x.shape[axis] * value_of(count)))


def positions(g, c):
    start, limit, stride = c.pick(0, 0, 1, -2), g.number(), c.pick(1, 1, 2)
    if c.chance(0.15):
        start, limit, stride = limit, start, -stride
    name = c.node("Range", [g.scalar(start), g.scalar(limit), g.scalar(stride)])
    return name, range(value_of(start), value_of(limit), stride)


@step(2)
def arange(g, c):
    name, indices = positions(g, c)
    return Value(c.node("Cast", [name], to=TensorProto.FLOAT), [len(indices)])


@step(4)
def gather(g, c):
    x, axis = g.value_and_axis()
    if c.chance(0.6):
        name, indices = positions(g, c)
        shape = replaced(x.shape, axis, len(indices))
    else:
        index = g.number() if c.chance(0.5) else c.between(-3, 3)
        name, indices, shape = g.scalar(index), [value_of(index)], replaced(x.shape, axis)
    need(all(-x.shape[axis] <= index < x.shape[axis] for index in indices))
    return Value(c.node("Gather", [x.name, name], axis=axis), shape)


@step(1)
def filled(g, c):
    dims = [g.number() for _ in range(c.between(1, 2))]
    return Value(c.node("ConstantOfShape", [g.list(dims)]), [dim.value for dim in dims])


@step(6)
def window(g, c):
    x = g.value(3, 4)
    count = x.rank - 2
    kernel, strides = ([c.between(1, 3) for _ in range(count)] for _ in range(2))
    pads = [c.between(0, size - 1) if c.chance(0.5) else 0 for size in kernel] * 2
    attributes = {"kernel_shape": kernel, "strides": strides, "pads": pads}
    op = c.pick("Conv", "Conv", "MaxPool", "AveragePool", "ConvTranspose")
    axes = list(zip(x.shape[2:], kernel, strides, pads[:count], strict=True))
    need(x.shape[1] > 0 and all(size + 2 * pad >= width for size, width, _, pad in axes))
    sizes = [(size + 2 * pad - width) // stride + 1 for size, width, stride, pad in axes]
    if op.endswith("Pool"):
        return Value(c.node(op, [x.name], ceil_mode=int(c.chance(0.15)), **attributes), [*x.shape[:2], *sizes])
    channels = [c.between(1, 4), x.shape[1]]
    if op == "ConvTranspose":
        sizes = [(size - 1) * stride + width - 2 * pad for size, width, stride, pad in axes]
    weights = g.weights([*(channels if op == "Conv" else channels[::-1]), *kernel])
    return Value(c.node(op, [x.name, weights], **attributes), [x.shape[0], channels[0], *sizes])


@step(4)
def pad(g, c):
    x, axis = g.value_and_axis()
    before, after = c.pick(0, 0, 1, 2, -1), g.number() if c.chance(0.3) else c.between(-1, 2)
    if c.chance(0.3):
        multiple = c.between(2, 4)
        after = g.combine("Mod", g.combine("Sub", multiple, g.combine("Mod", g.dim(x, axis), multiple)), multiple)
    mode = c.pick("constant", "constant", "edge", "reflect")
    need(mode != "reflect" or max(before, value_of(after)) < x.shape[axis])
    name = c.node("Pad", [x.name, g.list([before, after]), None, c.constant([axis])], mode=mode)
    return Value(name, replaced(x.shape, axis, x.shape[axis] + before + value_of(after)))


@step(4)
def resize(g, c):
    x = g.value(2, 4)
    axis = x.rank - c.between(1, 2)
    if c.chance(0.5):
        scale = c.pick(2, 2, 0.5, 1.5, 3)
        operands, size = [c.constant(replaced([1] * x.rank, axis, scale), "f32")], int(x.shape[axis] * scale)
        return Value(c.node("Resize", [x.name, None, *operands]), replaced(x.shape, axis, size))
    size = g.number()
    sizes = g.list([size if at == axis else g.dim(x, at) for at in range(x.rank)])
    name = c.node("Resize", [x.name, None, None, sizes])
    return Value(name, replaced(x.shape, axis, size.value))


@step(2)
def reduce(g, c):
    x, axis = g.value_and_axis()
    keep = c.pick(0, 1)
    name = c.node(c.pick("ReduceSum", "ReduceMean", "ReduceMax"), [x.name, c.constant([axis])], keepdims=keep)
    return Value(name, replaced(x.shape, axis, *[1] * keep))


@step(2)
def unsqueeze(g, c):
    x = g.value(0, 4)
    axis = c.between(0, x.rank)
    return Value(c.node("Unsqueeze", [x.name, c.constant([axis])]), [*x.shape[:axis], 1, *x.shape[axis:]])


@step(2)
def squeeze(g, c):
    x, axis = g.value_and_axis()
    if x.shape[axis] == 1:
        return Value(c.node("Squeeze", [x.name, c.constant([axis])]), replaced(x.shape, axis))
    need(x.rank <= 3)
    return Value(c.node("Squeeze", [x.name]), [size for size in x.shape if size != 1])


@step(2)
def split(g, c):
    x, axis = g.value_and_axis()
    need(x.shape[axis] >= 2)
    if c.chance(0.5):
        first, parts = -(-x.shape[axis] // 2), c.node("Split", [x.name], 2, axis=axis, num_outputs=2)
    else:
        first = c.between(1, min(x.shape[axis], 3))
        parts = c.node("Split", [x.name, g.list([first, g.combine("Sub", g.dim(x, axis), first)])], 2, axis=axis)
    return c.pick(*map(Value, parts, (replaced(x.shape, axis, size) for size in (first, x.shape[axis] - first))))


@step(1)
def top_k(g, c):
    x, axis = g.value_and_axis()
    count = g.number() if c.chance(0.5) else c.between(1, 3)
    need(0 <= value_of(count) <= x.shape[axis])
    return Value(c.node("TopK", [x.name, g.list([count])], 2, axis=axis)[0], replaced(x.shape, axis, value_of(count)))


@step(1)
def space_to_depth(g, c):
    x = g.value(4, 4)
    batch, channels, height, width = x.shape
    need(height % 2 == width % 2 == 0)
    return Value(c.node("SpaceToDepth", [x.name], blocksize=2), [batch, channels * 4, height // 2, width // 2])


def choice(c, condition, holds, then, otherwise):
    results = []
    for build in (then, otherwise):
        with c.subgraph() as body:
            result = build()
            body.outputs = [result.name]
        results.append((body.proto, result.shape))
    name = c.node("If", [condition], then_branch=results[0][0], else_branch=results[1][0])
    return Value(name, results[0 if holds else 1][1])


@step(1)
def squeeze_if_one(g, c):
    x, axis = g.value_and_axis()
    condition = c.node("Equal", [g.dim(x, axis).name, c.constant([1])])

    def squeezed():
        return Value(c.node("Squeeze", [x.name, c.constant([axis])]), replaced(x.shape, axis))

    return choice(c, condition, x.shape[axis] == 1, squeezed, lambda: x)


@step(3)
def branch(g, c):
    number, limit = g.number(), c.between(1, 8)

    def any_step():
        result = c.pick(binary, concat, reshape, slice_axis, pad, window, gather, unary)(g, c)
        need(min(result.shape, default=0) >= 0)
        return result

    return choice(c, c.node("Less", [number.name, c.constant([limit])]), number.value < limit, any_step, any_step)

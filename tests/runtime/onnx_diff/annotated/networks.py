"""Random networks of the layers that the runtime's optimiser fuses, which the plain random graphs seldom have."""

import numpy as np

from ..case import Case
from ..graph_state import Graph, Value, need
from ..graph_steps import STEPS

ACTIVATIONS = ("Relu", "Sigmoid", "Tanh", "LeakyRelu", "HardSigmoid", "Softplus", "Identity", "Neg", "Erf", "Dropout")


def weights(c, *shape):
    return c.constant(np.full(shape, 0.125), "f32")


def activation(g, c):
    x = g.value()
    return Value(c.node(c.pick(*ACTIVATIONS), [x.name]), x.shape)


def convolution(g, c):
    x = g.value(4, 4)
    n, channels, height, width = x.shape
    filters, kernel, stride = c.pick(channels, channels, 8, 16), c.pick(1, 3), c.pick(1, 1, 2)
    operands = [x.name, weights(c, filters, channels, kernel, kernel), c.maybe(weights(c, filters))]
    y = c.node("Conv", operands, pads=[kernel // 2] * 4, strides=[stride] * 2)
    if c.chance(0.3):
        y = c.node("BatchNormalization", [y, *(weights(c, filters) for _ in range(4))])
    elif c.chance(0.2):
        y = c.node("Add", [y, weights(c, 1, filters, 1, 1)])
    return Value(y, [n, filters, (height - 1) // stride + 1, (width - 1) // stride + 1])


def pool(g, c):
    x = g.value(4, 4)
    if c.chance(0.5):
        return Value(c.node("GlobalAveragePool", [x.name]), [*x.shape[:2], 1, 1])
    y = c.node(c.pick("MaxPool", "AveragePool"), [x.name], kernel_shape=[3, 3], pads=[1] * 4, strides=[2, 2])
    return Value(y, [*x.shape[:2], *((side - 1) // 2 + 1 for side in x.shape[2:])])


def upsample(g, c):
    x = g.value(4, 4)
    y = c.node("Resize", [x.name, None, c.constant([1, 1, 2, 2], "f32")], coordinate_transformation_mode="asymmetric")
    return Value(y, [*x.shape[:2], *(2 * side for side in x.shape[2:])])


def residual(g, c):
    x = g.value()
    y = g.partner(
        x, lambda shape: len(shape) == x.rank and all(a in (b, 1) for a, b in zip(shape, x.shape, strict=True))
    )
    return Value(c.node(c.pick("Add", "Add", "Mul"), c.pick([x.name, y.name], [y.name, x.name])), x.shape)


def dense(g, c):
    x = g.value(2, 4)
    width = c.pick(x.shape[-1], 8)
    y = c.node("MatMul", [x.name, weights(c, x.shape[-1], width)])
    return Value(c.node("Add", [y, weights(c, width)]) if c.chance(0.7) else y, [*x.shape[:-1], width])


def layer_norm(g, c):
    x = g.value(2, 3)
    return Value(c.node("LayerNormalization", [x.name, weights(c, x.shape[-1]), weights(c, x.shape[-1])]), x.shape)


def gelu(g, c):
    x = g.value()
    erf = c.node("Erf", [c.node("Div", [x.name, c.constant(2**0.5, "f32")])])
    doubled = c.node("Mul", [x.name, c.node("Add", [erf, c.constant(1, "f32")])])
    return Value(c.node("Mul", [doubled, c.constant(0.5, "f32")]), x.shape)


def attention(g, c):
    x = g.value(3, 3)
    n, length, width = x.shape
    need(width % 2 == 0)
    shape = c.node("Shape", [x.name])
    leading = [c.node("Unsqueeze", [c.node("Gather", [shape, c.constant(axis)]), c.constant([0])]) for axis in (0, 1)]

    def view(value, *rest):
        target = c.node("Concat", [*leading, c.constant(rest)], axis=0) if c.chance(0.6) else c.constant([0, 0, *rest])
        return c.node("Reshape", [value, target])

    heads = view(x.name, 2, width // 2)
    query, key = (c.node("Transpose", [heads], perm=perm) for perm in ([0, 2, 1, 3], [0, 2, 3, 1]))
    mixed = c.node("MatMul", [c.node("Softmax", [c.node("MatMul", [query, key])]), query])
    return Value(view(c.node("Transpose", [mixed], perm=[0, 2, 1, 3]), width), [n, length, width])


def flatten(g, c):
    x = g.value(3, 4)
    width = int(np.prod(x.shape[1:]))
    target = c.pick(lambda: g.list([g.dim(x, 0), -1]), lambda: c.constant([-1, width]), lambda: c.constant([0, -1]))
    return Value(c.node("Reshape", [x.name, target()]), [x.shape[0], width])


def join(g, c):
    x = g.value(2)
    axis = c.pick(0, 1, 1)
    y = g.partner(
        x,
        lambda shape: len(shape) == x.rank and shape[:axis] + shape[axis + 1 :] == x.shape[:axis] + x.shape[axis + 1 :],
    )
    shape = [size + y.shape[axis] * (index == axis) for index, size in enumerate(x.shape)]
    return Value(c.node("Concat", [x.name, y.name], axis=axis), shape)


LAYERS = [
    (activation, 6), (convolution, 8), (pool, 2), (upsample, 1), (residual, 6), (dense, 5),
    (layer_norm, 2), (gelu, 1), (attention, 1), (flatten, 1), (join, 2),
]  # fmt: skip
MOST_NODES = 40


def random_network(number):
    case = Case(f"network:{number}", opsets=(18, 21))
    graph = Graph(case, 3)
    graph.values.clear()
    case.restore(([], {}, {}))
    form = case.pick([0, 8, 1, 2], [0, 16, 1, 1], [0, 3, 1, 2], [0, 1, 8], [0, 8])
    for _ in range(case.pick(1, 1, 2)):
        dims = [graph.symbols[dim] if dim < len(graph.symbols) else dim for dim in form]
        graph.values.append(Value(case.input(dims), [int(dim) for dim in dims]))
    share = case.pick(0, 0, 0.05, 0.3)
    layers, rates = zip(*LAYERS, *((step, rate * share) for step, rate in STEPS), strict=True)
    wanted = case.between(4, 25)
    for _ in range(10 * wanted):
        if len(case.nodes) < wanted:
            graph.attempt(case.rng.choices(layers, rates)[0], MOST_NODES)
    return case

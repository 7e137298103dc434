"""Convolutions, pools and elementwise ops that are quantised or fused."""

from ..catalog import generator
from ..operands import MICROSOFT, exactly, lenient_single, optional, shaped, single, unchecked
from ..tensor_operands import broadcastable


def parameters(c, draw=single):
    return [draw(c), draw(c, "u8")]


def scalar(c, type="f32"):
    return shaped(c, [], type)


def window(c, axes):
    padding = c.pick(None, None, None, "VALID", "SAME_UPPER", "SAME_LOWER")
    return {
        "auto_pad": padding,
        "strides": c.maybe([c.between(1, 3) for _ in range(axes)]),
        "pads": None if padding else c.maybe([c.between(0, 1) for _ in range(2 * axes)]),
    }


def image(c, channels, axes, channels_last):
    batch, lengths = c.size(greatest=2), c.dims(axes, greatest=9)
    return [batch, *lengths, channels] if channels_last else [batch, channels, *lengths]


@generator("QLinearConv", "FusedConv", domain=MICROSOFT)
@generator("ConvInteger", "QLinearConv")
def convolution(c):
    axes, groups = c.between(1, 2), c.pick(1, 1, 2)
    last = c.op == "QLinearConv" and c.domain and c.chance(0.6)
    depth, filters = c.between(1, 2), c.size(groups * c.between(1, 2) + c.rarely())
    type = "f32" if c.op == "FusedConv" else "u8"
    x = c.input(image(c, c.like(groups * depth), axes, last), type)
    kernel = [c.size(c.between(1, 3)) for _ in range(axes)]
    w = exactly(c, [filters, c.like(depth), *kernel], type)
    # The runtime does not check for an empty kernel, and with no channels it may crash.
    c.invalid_when(lambda at: 0 in at(kernel))
    c.skip_when(lambda at: at(w.dims[1]) == 0)
    attributes = window(c, axes) | {"group": groups, "dilations": c.maybe([2] * axes, 0.2)}
    if c.op == "FusedConv":
        c.apply([x, w, optional(c, unchecked, [filters])], activation="Relu", **attributes)
    elif c.op == "ConvInteger":
        c.apply([x, w, c.maybe(single(c, "u8")), c.maybe(single(c, "u8"))], **attributes)
    else:
        per_filter = [shaped(c, c.pick([], [filters]), kind) for kind in ("f32", "u8")]
        inputs = [x, *parameters(c), w, *per_filter, *parameters(c), optional(c, unchecked, [filters], "i32")]
        c.apply(inputs, channels_last=1 if last else None, **attributes)


@generator("QLinearAveragePool", "QLinearGlobalAveragePool", "NhwcMaxPool", domain=MICROSOFT)
def pool(c):
    axes, last = c.between(1, 3), c.op == "NhwcMaxPool" or c.chance(0.5)
    inputs, attributes = [c.input(image(c, c.size(), axes, last), "u8")], {}
    if c.op != "NhwcMaxPool":
        draw = single if "Global" in c.op else scalar
        inputs += [*parameters(c, draw), *parameters(c, draw)]
        attributes["channels_last"] = int(last)
    if "Global" not in c.op:
        kernel = [c.between(1, 3) for _ in range(axes)]
        attributes |= window(c, axes) | {"kernel_shape": kernel, "ceil_mode": c.pick(None, None, 1)}
    c.apply(inputs, **attributes)


@generator("QLinearSigmoid", "QLinearLeakyRelu", domain=MICROSOFT)
def activation(c):
    c.apply([c.input(c.dims(0, 3), "u8"), *parameters(c), *parameters(c)])


@generator("QLinearSoftmax", domain=MICROSOFT)
def softmax(c):
    x = exactly(c, c.dims(1, 3), "u8")
    # An empty input makes the runtime return nothing at all.
    c.invalid_when(lambda at: 0 in at(x.dims))
    c.apply([x, *parameters(c, lenient_single), *parameters(c, lenient_single)], axis=c.axis(len(x.dims)), opset=13)


@generator("QLinearAdd", "QLinearMul", domain=MICROSOFT)
def arithmetic(c):
    dims = c.dims(0, 3)
    a, b = (c.input(broadcastable(c, dims), "u8") for _ in range(2))
    c.apply([a, *parameters(c, scalar), b, *parameters(c, scalar), *parameters(c, scalar)])


@generator("QLinearWhere", domain=MICROSOFT)
def where(c):
    dims = c.dims(0, 3)
    inputs = [c.input(broadcastable(c, dims), "bool")]
    for _ in range(2):
        inputs += [c.input(broadcastable(c, dims), "u8"), *parameters(c, lenient_single)]
    c.apply([*inputs, *parameters(c, lenient_single)])


@generator("QLinearConcat", domain=MICROSOFT)
def concat(c):
    dims = c.dims(1, 3)
    axis = c.axis(len(dims))
    inputs = parameters(c, lenient_single)
    for _ in range(c.between(1, 3)):
        part = c.like(dims)
        part[axis % len(dims)] = c.size()
        inputs += [c.input(part, "u8"), *parameters(c, lenient_single)]
    c.apply(inputs, axis=axis)

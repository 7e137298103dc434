"""Convolutions and pools."""

from math import prod

from ..catalog import generator


def per_axis(c, count, least, greatest, probability=0.6):
    """An attribute with an entry an axis: often omitted, and rarely too long or too small."""
    if not count or not c.chance(probability):
        return None
    values = [c.between(least, greatest) for _ in range(count + c.chance(0.02))]
    return [0, *values[1:]] if c.chance(0.02) else values


def padding(c, axes, greatest=2):
    auto_pad = "SAME" if c.chance(0.01) else c.pick(None, None, None, "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER")
    explicit = auto_pad in (None, "NOTSET") or c.rarely()
    return {"auto_pad": auto_pad, "pads": per_axis(c, 2 * axes, 0, greatest) if explicit else None}


def kernel_of(c, axes):
    return [c.size(c.between(1, 3)) if c.chance(0.3) else c.between(1, 3) for _ in range(axes)]


def stated_kernel(c, kernel):
    return c.maybe([int(size) + c.chance(0.03) for size in kernel])


def positions(length, kernel, axis, axes, attributes):
    strides, dilations, pads = (attributes.get(name) for name in ("strides", "dilations", "pads"))
    span = (dilations[axis] if dilations else 1) * (kernel - 1) + 1
    padded = length + (pads[axis] + pads[axes + axis] if pads else 0)
    return (padded - span) // max(strides[axis] if strides else 1, 1) + 1


@generator("Conv")
def conv(c):
    axes, group = c.pick(1, 1, 2, 2, 3, 4), c.pick(1, 1, 2, 3)
    per_group, filters = c.size(c.between(1, 3)), c.size(group * c.between(0, 2) + c.rarely())
    x = [c.size(greatest=3), c.size(int(per_group) * group + c.rarely()), *c.dims(axes, greatest=9 - axes)]
    kernel = kernel_of(c, axes)
    bias = c.maybe([c.like(filters)])
    c.apply(
        [c.input(c.misranked(x)), c.input([filters, per_group, *kernel]), bias and c.input(bias)],
        group=c.maybe(1) if group == 1 else group,
        kernel_shape=stated_kernel(c, kernel),
        strides=per_axis(c, axes, 1, 3),
        dilations=per_axis(c, axes, 1, 2, 0.3),
        **(pads := padding(c, axes)),
    )
    # It notices a pad too many only on loading, and only if it knows the kernel's shape then.
    c.invalid_when(lambda at: len(pads["pads"] or ()) > 2 * axes)
    # The runtime checks neither the bias nor an empty kernel, and with no channels it may crash.
    c.invalid_when(lambda at: (bias and at(bias) != [at(filters)]) or 0 in at(kernel))
    c.skip_when(lambda at: at(x[1]) == 0)


@generator("ConvTranspose", unknown=0.1)
def conv_transpose(c):
    axes, group = c.pick(1, 1, 2, 2, 3), c.pick(1, 1, 2)
    channels, per_group = c.size(group * c.between(1, 2) + c.rarely()), c.size(greatest=3)
    x = [c.size(greatest=3), channels, *c.dims(axes, greatest=5)]
    kernel = kernel_of(c, axes)
    given, pads = per_axis(c, axes, 1, 12, 0.2), padding(c, axes)
    steps = {
        "strides": per_axis(c, axes, 1, 3),
        "dilations": per_axis(c, axes, 1, 2, 0.3),
        "output_padding": per_axis(c, axes, 0, 1, 0.3),
    }
    c.apply(
        [
            c.input(c.misranked(x)),
            c.input([c.like(channels), per_group, *kernel]),
            c.maybe(c.input(c.misranked([c.like(per_group * group)]))),
        ],
        group=group,
        kernel_shape=stated_kernel(c, kernel),
        **steps,
        output_shape=given and given[:axes],
        **pads,
    )
    # The runtime reads the entries that it needs, however many there are.
    too_long = len(pads["pads"] or ()) > 2 * axes or any(len(values or ()) > axes for values in steps.values())
    c.invalid_when(lambda at: too_long)


@generator("DeformConv")
def deform_conv(c):
    group, offset_group = c.pick(1, 1, 2), c.pick(1, 1, 2)
    per_group, filters = c.size(c.pick(2, 2, 2, 4, 1)), c.size(group * c.between(1, 2) + c.rarely())
    batch, image, kernel = c.size(greatest=2), c.dims(2, greatest=7), kernel_of(c, 2)
    attributes = {
        "strides": per_axis(c, 2, 1, 3),
        "dilations": per_axis(c, 2, 1, 2, 0.3),
        "pads": per_axis(c, 4, 0, 2),
    }
    grid = [c.like(c.size(positions(int(image[i]), int(kernel[i]), i, 2, attributes))) for i in range(2)]
    taps = offset_group * prod(map(int, kernel))
    c.apply(
        [
            c.input([batch, c.like(per_group * group), *image]),
            c.input([filters, per_group, *kernel]),
            c.input(c.misranked([c.like(batch), c.like(2 * taps), *grid])),
            c.maybe(c.input([c.like(filters)])),
            c.maybe(c.input([batch, c.like(taps), *grid])),
        ],
        group=group,
        offset_group=offset_group,
        kernel_shape=stated_kernel(c, kernel),
        **attributes,
    )


@generator("Col2Im")
def col2im(c):
    axes = c.between(1, 3)
    image, block = [c.size(c.between(2, 7)) for _ in range(axes)], kernel_of(c, axes)
    attributes = {
        "strides": c.maybe([c.between(1, 3) for _ in range(axes)]),
        "dilations": c.maybe([c.between(1, 2) for _ in range(axes)], 0.3),
        "pads": c.maybe([c.between(0, 2) for _ in range(2 * axes)]),
    }

    def counts(value):
        return [positions(value(image[i]), value(block[i]), i, axes, attributes) for i in range(axes)]

    rows = c.size(prod(map(int, block)) * c.between(1, 2) + c.rarely())
    columns = c.size(prod(counts(int)) + c.rarely())
    c.apply([c.input([c.size(greatest=2), rows, columns]), c.computed(image), c.computed(block)], **attributes)
    # The runtime checks nothing.
    c.invalid_when(
        lambda at: (
            min(at(image + block) + counts(at)) < 1 or at(rows) % prod(at(block)) or at(columns) != prod(counts(at))
        )
    )


@generator("MaxPool", "AveragePool", "LpPool")
def pool(c):
    axes = 4 if c.chance(0.02) else c.pick(1, 1, 2, 2, 3)
    dilated = c.opset >= {"MaxPool": 10, "AveragePool": 19, "LpPool": 18}[c.op]
    has_ceil_mode = c.opset >= (18 if c.op == "LpPool" else 10)
    kernel = [c.between(1, 4) for _ in range(axes)]
    c.apply(
        [c.input(c.misranked([*c.dims(2, greatest=2), *c.dims(axes, greatest=9)]))],
        2 if c.op == "MaxPool" and c.opset >= 8 and c.chance(0.3) else 1,
        kernel_shape=kernel,
        strides=per_axis(c, axes, 1, 4, 0.8),
        dilations=per_axis(c, axes, 1, 3, 0.4) if dilated else None,
        ceil_mode=c.pick(None, 0, 1, 1) if has_ceil_mode else None,
        **padding(c, axes, min(kernel) - 1 + c.rarely()),
    )


@generator("GlobalAveragePool", "GlobalMaxPool", "GlobalLpPool", opsets=(7, 21, 22))
def global_pool(c):
    c.apply([c.input(c.dims(2, 6, 3) if c.chance(0.2) else c.dims(3, 5, 4))])


@generator("MaxUnpool")
def max_unpool(c):
    axes = c.between(1, 3)
    x = [*c.dims(2, greatest=2), *c.dims(axes, greatest=4)]
    kernel = [c.between(1, 3) for _ in range(axes)]
    strides = per_axis(c, axes, 1, 3, 0.8)
    given = [*x[:2], *(x[2 + i] * (strides[i] if strides else 1) + c.between(-1, 2) for i in range(axes))]
    c.apply(
        [c.input(x), c.input(c.like(x), "i64"), c.maybe(c.computed(c.misranked(given)), 0.4)],
        kernel_shape=kernel,
        strides=strides,
        pads=per_axis(c, 2 * axes, 0, min(kernel) - 1 + c.rarely(), 0.4),
    )

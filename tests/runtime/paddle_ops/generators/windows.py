"""Convolutions, pools, and the ops that cut an image into blocks."""

from ..operands import image, input_exported_static, integers, layout, sometimes_spoil
from ..sizes import derived
from . import generates


def paddings_and_algorithm(p, axes):
    paddings = integers(p, p.pick(axes, 2 * axes), 0, p.pick(0, 2))
    return paddings, p.pick("EXPLICIT", "EXPLICIT", "VALID", "SAME")


def positions(length, kernel, stride, padding, dilation):
    return derived(lambda n: max(int((n + 2 * padding - dilation * (kernel - 1) - 1) / stride) + 1, 0), length)


@generates("conv2d", "conv3d", "depthwise_conv2d")
def conv(p):
    axes = 3 if p.op_name == "conv3d" else 2
    groups, per_group, data_format = p.integer(1, 3), p.size(1, 2), layout(p, axes)
    x = image(p, data_format, per_group * groups, [p.size(1, 9) for _ in range(axes)])
    kernel = [p.pick(p.integer(1, 3), p.size(1, 3)) for _ in range(axes)]
    weights = p.input([p.size(1, 2) * groups, per_group, *kernel])
    strides, dilations = integers(p, axes, 1, 3), integers(p, axes, 1, 2)
    rest = (dilations, groups) if p.op_name == "conv2d" else (groups, dilations)
    sometimes_spoil(p, {"strides": [0] * axes}, {"dilations": [0] * axes}, {"strides": [1]}, {"paddings": [0] * 5})
    return p.op(x, weights, strides, *paddings_and_algorithm(p, axes), *rest, data_format)


@generates("conv2d_transpose", "conv3d_transpose", "depthwise_conv2d_transpose")
def conv_transpose(p):
    axes = 3 if p.op_name == "conv3d_transpose" else 2
    groups, data_format = p.integer(1, 2), layout(p, 2)
    channels, lengths = p.size(1, 2) * groups, [p.size(1, 4) for _ in range(axes)]
    x = image(p, data_format, channels, lengths)
    kernel, strides, dilations = (integers(p, axes, 1, 3) for _ in range(3))
    weights = p.input([channels, p.size(1, 2), *kernel])
    paddings, algorithm = paddings_and_algorithm(p, axes)
    extra, size = [], []
    if p.chance():
        extra = [p.integer(0, stride - p.pick(1, 1, 1, 0)) for stride in strides]
    if axes == 2 and p.chance(0.3):
        algorithm = "VALID"
        steps = zip(lengths, kernel, strides, dilations, strict=True)
        size = p.int_list([p.number((n - 1) * s + d * (k - 1) + p.size(1, s)) for n, k, s, d in steps])
    p.relies_on(lambda shape: shape[0] % groups == 0, weights)
    sometimes_spoil(p, {"strides": [0] * axes}, {"strides": [1]}, {"paddings": [0] * 5}, {"output_padding": [0]})
    return p.op(x, weights, strides, paddings, extra, size, algorithm, groups, dilations, data_format)


@generates("deformable_conv")
def deformable_conv(p):
    groups, deformable, step = p.integer(1, 2), p.integer(1, 2), p.pick(1, 2, 64, 64)
    kernel, strides, dilations = (integers(p, 2, 1, greatest) for greatest in (3, 2, 2))
    paddings, lengths = integers(p, 2, 0, 2), [p.size(2, 7), p.size(2, 7)]
    batch, per_group = p.one_of(1, 2, 2, 3, 4, 4), p.size(1, 2) * deformable
    grid = list(map(positions, lengths, kernel, strides, paddings, dilations))
    points = deformable * kernel[0] * kernel[1]
    x = p.input([batch, per_group * groups, *lengths])
    offset = p.input([batch, p.one_of(2 * points), *grid])
    filters = p.size(1, 2) * groups * deformable
    weights = input_exported_static(p, [4, -1, *kernel], [filters, per_group, *kernel])
    p.relies_on(lambda x, o: x[1] % deformable == 0 and o[:2] == [x[0], 2 * points], x, offset)
    mask = p.input([batch, p.one_of(points), *grid]) if p.chance() else None
    if mask is not None:
        p.relies_on(lambda x, m: m[0] == x[0], x, mask)
    sometimes_spoil(p, {"strides": [0, 1]}, {"dilations": [1, 0]}, {"groups": 3}, {"deformable_groups": 3})
    return p.op(x, offset, weights, mask, strides, paddings, dilations, deformable, groups, step)


@generates("pool2d", "pool3d", "lp_pool2d")
def pool(p):
    axes = 3 if p.op_name == "pool3d" else 2
    data_format = layout(p, axes)
    x = image(p, data_format, p.size(1, 2), [p.size(1, 6) for _ in range(axes)])
    kernel = integers(p, axes, p.pick(1, 3), 6)
    if p.op_name == "pool2d" and p.chance(0.3):
        kernel = p.int_list([p.number(p.size(), least=0), kernel[1]])
    paddings, algorithm = paddings_and_algorithm(p, axes)
    kind, order = ("lp", [p.pick(2.0, 2.0, 2.0, 0.0)]) if p.op_name == "lp_pool2d" else (p.pick("max", "avg"), [])
    adaptive = p.chance(0.15)
    if not adaptive:
        sometimes_spoil(p, {"strides": [0] * axes}, {"strides": [1]}, {"paddings": [0] * 5})
    strides, ceil_mode, is_global = (integers(p, axes, 1, p.pick(1, 3)), p.chance(), p.chance(0.1))
    return p.op(
        x, kernel, strides, paddings, ceil_mode, p.chance(), data_format, kind, is_global, adaptive, algorithm, *order
    )


@generates("max_pool2d_with_index", "max_pool3d_with_index")
def max_pool_with_index(p):
    axes = 3 if "3d" in p.op_name else 2
    x = image(p, "NCHW", p.size(1, 2), [p.size(1, 6) for _ in range(axes)])
    adaptive = p.chance(0.15)
    if not adaptive:
        sometimes_spoil(p, {"strides": [0] * axes}, {"strides": [1]}, {"kernel_size": [1]})
    window = integers(p, axes, 2, 6), integers(p, axes, 1, 3), integers(p, axes, 0, 1)
    return p.op(x, *window, p.chance(0.1), adaptive, p.chance())


@generates("unfold")
def unfold(p):
    x = image(p, "NCHW", p.size(1, 2), [p.size(2, 8), p.size(2, 8)])
    sometimes_spoil(p, {"strides": [0, 1]}, {"kernel_sizes": [0, 1]}, {"dilations": [1]}, {"paddings": [0, 0]})
    return p.op(x, integers(p, 2, 1, 4), integers(p, 2, 1, 3), integers(p, 4, 0, 1), integers(p, 2, 1, 2))


@generates("fold")
def fold(p):
    sizes, kernel, strides = (integers(p, 2, p.pick(1, 5, 5), 8), integers(p, 2, 1, 3), integers(p, 2, 1, 3))
    paddings, dilations = integers(p, 2, 0, 2), integers(p, 2, 1, 2)
    rows, columns = map(positions, sizes, kernel, strides, paddings, dilations)
    # Paddle refuses to export a dynamic count of blocks, so that goes into the saved program.
    x = p.input([1, 1, 1])
    p.redeclare(x, [p.size(), p.size(1, 2) * kernel[0] * kernel[1], p.one_of(rows * columns)])
    paddings += integers(p, 2, 0, 2) if p.chance(0.2) else paddings
    p.spoil(output_sizes=sizes, kernel_sizes=kernel, strides=strides, paddings=paddings, dilations=dilations)
    if p.integer(1, 12) == 12:
        p.spoil(**p.pick({"strides": [0, 1]}, {"output_sizes": [0, 1]}, {"paddings": [0, 0]}))
    return p.op(x, [1, 1], [1, 1], [1, 1], [0, 0, 0, 0], [1, 1])


@generates("pixel_shuffle", "pixel_unshuffle", "channel_shuffle")
def shuffle(p):
    factor, data_format = p.pick(1, 2, 2, 3, 3), layout(p, 2)
    channels = p.size() * (factor**2 if p.op_name == "pixel_shuffle" else factor)
    lengths = [p.size() * factor, p.size() * factor]
    dims = [p.size(), channels, *lengths] if data_format == "NCHW" else [p.size(), *lengths, channels]
    x = input_exported_static(p, [factor**2] * 4, p.shape(*p.pick((3, 3), (5, 5))) if p.chance(0.2) else dims)
    return p.op(x, factor, data_format)


@generates("temporal_shift")
def temporal_shift(p):
    segments = p.integer(1, 3)
    x = p.input([p.size() * segments, *p.shape(3, 3)])
    sometimes_spoil(p, {"seg_num": 0}, {"shift_ratio": 0.5}, {"seg_num": 4})
    return p.op(x, segments, 0.25, layout(p, 2))


@generates("maxout")
def maxout(p):
    groups, axis = p.integer(2, 3), p.pick(1, 3, -1)
    dims = p.shape(4, 4)
    dims[axis] *= groups
    x = input_exported_static(p, [groups] * 4, dims)
    sometimes_spoil(p, {"groups": 1}, {"axis": 2})
    return p.op(x, groups, axis)

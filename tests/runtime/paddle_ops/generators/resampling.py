"""Interpolation, sampling and padding."""

import paddle

from ..operands import image, integers, layout, sometimes_spoil
from ..program import ops
from . import generates

AXES = {"linear": [1], "bilinear": [2], "bicubic": [2], "trilinear": [3], "nearest": [2, 3]}


@generates(*(f"{method}_interp" for method in AXES))
def interpolate(p):
    method = p.op_name.removesuffix("_interp")
    axes, data_format = p.pick(*AXES[method]), layout(p, 2)
    x = image(p, data_format, p.size(1, 2), [p.size(1, 11) for _ in range(axes)])
    out_size = size_list = scale_tensor = None
    sizes, scales = [-1] * 3, []
    factors = [p.pick(0.25, 0.5, 0.7, 1 / 3, 1.5, 2.0) for _ in range(axes)]
    form = p.pick("sizes", "scales", "scales", "out_size", "size_list", "scale_tensor")
    if form == "sizes":
        sizes = integers(p, 3, p.pick(1, 1, 0), 5)
    elif form == "scales":
        scales = factors
    elif form == "out_size":
        out_size = ops.cast(ops.concat([p.number(p.size()) for _ in range(axes)], 0), paddle.int32)
    elif form == "size_list":
        size_list = [p.number(p.size()) for _ in range(axes)]
    else:
        scale_tensor = paddle.full(p.pick([1], [axes]), factors[0], "float32")
    if form not in ("sizes", "scales"):
        p.relies_on(lambda shape: 0 not in shape, x)
    if p.chance(0.15):
        p.spoil(interp_method="linear" if axes > 1 else "nearest")
    return p.op(x, out_size, size_list, scale_tensor, data_format, *sizes, scales, method, p.chance(), p.integer(0, 1))


@generates("grid_sample")
def grid_sample(p):
    axes, batch = p.integer(2, 3), p.size()
    x = p.input([batch, *p.shape(axes + 1, axes + 1)])
    grid = p.input([batch, *p.shape(axes, axes), p.one_of(axes, axes, axes, axes, axes, 1)])
    return p.op(x, grid, p.pick("bilinear", "nearest"), p.pick("zeros", "border", "reflection"), p.chance())


@generates("affine_grid")
def affine_grid(p):
    axes, batch = p.integer(2, 3), p.size()
    theta = p.input([1, axes, axes + 1])
    p.redeclare(theta, [batch, p.one_of(axes), p.one_of(axes + 1)])
    p.relies_on(lambda shape: shape[1:] == [axes, axes + 1], theta)
    lengths = [p.number(p.size()) for _ in range(axes)]
    return p.op(theta, ops.concat([p.number(batch), p.number(3), *lengths], 0), p.chance())


@generates("pad")
def pad(p):
    dims = [p.size(1, 3) for _ in range(p.integer(1, 7))]
    paddings = integers(p, 2 * len(dims), 0, 2)
    if p.chance(0.25):
        p.spoil(paddings=p.pick([*paddings, 0], [-1, *paddings[1:]]))
    return p.op(p.input(dims), paddings, 0.0)


@generates("pad3d")
def pad3d(p):
    data_format = layout(p, 3)
    x = image(p, data_format, p.size(1, 2), p.shape(3, 3))
    paddings = integers(p, 6, p.pick(0, -1), 2)
    if p.chance():
        paddings[p.integer(0, 5)] = p.number(p.size(-3, 3), least=-4)
    sometimes_spoil(p, {"mode": "reflect"})
    mode = p.pick("constant", "reflect", "reflect", "replicate", "circular")
    return p.op(x, p.int_list(paddings), mode, 0.0, data_format)

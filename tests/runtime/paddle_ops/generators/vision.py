"""Unpooling, rarer pools, and the ops around detectors."""

import paddle

from ..operands import CPU, by_example, filled, integers, with_all_results
from ..placeholder_kernel import compare_statically
from ..program import ops
from . import generates
from .detection import counted_boxes


@generates("unpool", "unpool3d")
@by_example
def unpool(p):
    axes = 2 if p.op_name == "unpool" else 3
    dims = [p.size(1, 3) for _ in range(axes + 2)]
    x, indices = p.input(dims), p.input(dims, "int32")
    return p.op(
        x, indices, [2] * axes, [2] * axes, [0] * axes, integers(p, axes, 1, 6), "NCHW" if axes == 2 else "NCDHW"
    )


@generates("fractional_max_pool2d", "fractional_max_pool3d")
@by_example
def fractional_max_pool(p):
    axes = int(p.op_name[-2])
    x = p.input([*p.shape(2, 2), *(p.size(3, 8) for _ in range(axes))])
    return p.op(x, integers(p, axes, 1, 3), p.pick([0] * axes, integers(p, axes, 1, 3)), 0.3, True)


@generates("psroi_pool")
def psroi_pool(p):
    p.export_by_example()
    p.never_empty()
    images, (height, width, channels) = p.integer(1, 2), integers(p, 3, 1, 3)
    x = p.input([p.one_of(images), p.one_of(height * width * channels), *p.shape(2, 2)])
    return p.op(x, *counted_boxes(p, images, x), height, width, channels, 1.0)


@generates("lrn")
@by_example
def lrn(p):
    window = {"n": p.pick(1, 3, 5, 5, 2), "k": 2.0, "alpha": 0.1, "beta": 0.75}
    return p.write_op([p.input(p.shape(4, 4))], ["float32"] * 2, **window, data_format=p.pick("NCHW", "NHWC"))


@generates("shuffle_channel")
@by_example
def shuffle_channel(p):
    groups = p.integer(1, 3)
    x = p.input([p.size(), groups * p.size(), *p.shape(2, 2)])
    p.relies_on(lambda x: x[1] % groups == 0, x)
    return p.op(x, groups)


@generates("interp_antialias")
@by_example
def interp_antialias(p):
    sizes, scales = p.pick((integers(p, 2, 1, 5), []), ([-1, -1], [p.pick(0.5, 0.7, 2.0), 1.5]))
    method = p.pick("bilinear", "bicubic")
    return p.op(p.input(p.shape(4, 4)), None, None, None, "NCHW", -1, *sizes, scales, method, p.chance(), 0)


@generates("box_clip")
@by_example
def box_clip(p):
    return p.op(p.sequence([*p.shape(1, 2), p.one_of(4)]), p.input([p.size(), p.one_of(3)], fill=filled(9)))


@generates("bipartite_match")
@by_example
def bipartite_match(p):
    return p.op(p.input(p.shape(2, 2)), p.pick("bipartite", "per_prediction"), 0.5)


@generates("yolo_box_head")
@by_example
def yolo_box_head(p):
    compare_statically(p)
    return p.op(p.input(p.shape(4, 4), "float16"), [10, 13], 2)


@generates("read_file")
def read_file(p):
    return with_all_results(ops.read_file(__file__, paddle.uint8, CPU), 1)

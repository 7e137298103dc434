"""Normalisation, and the small layers."""

import math

from ..operands import (
    image,
    input_exported_static,
    layout,
    optional,
    sometimes_change_rank,
    sometimes_spoil,
    with_all_results,
)
from ..placeholder_kernel import compare_statically
from ..sizes import derived
from . import generates


@generates("batch_norm", "sync_batch_norm_")
def batch_norm(p):
    channels, data_format = p.size(), layout(p, 2)
    x = image(p, data_format, channels, p.shape(0, 3), "float32" if p.op_name == "batch_norm" else "float16")
    mean, variance = p.input([channels]), p.input([channels])
    axis = 1 if data_format == "NCHW" else -1
    p.relies_on(lambda x, m, v: 0 in x or m == v == [x[axis]], x, mean, variance)
    if p.op_name == "batch_norm":
        affine = optional(p, [channels]), optional(p, [channels])
    else:
        compare_statically(p)
        affine = p.input([channels]), p.input([channels])
    for operand in affine:
        if operand is not None:
            p.relies_on(lambda x, operand: 0 in x or operand == [x[axis]], x, operand)
    results = p.op(x, mean, variance, *affine, p.chance(), 0.9, 1e-5, data_format, False, False)
    return with_all_results(results, 5)


@generates("instance_norm")
def instance_norm(p):
    channels = p.size()
    x = image(p, "NCHW", channels, p.shape(0, 3))
    sometimes_change_rank(p, x, 1, 6)
    return with_all_results(p.op(x, optional(p, [channels]), optional(p, [channels]), 1e-5), 3)


@generates("group_norm")
def group_norm(p):
    groups, data_format = p.integer(1, 3), layout(p, 2)
    channels = p.size(1, 3) * groups
    x = image(p, data_format, channels, p.shape(0, 3))
    sometimes_spoil(p, {"groups": 0}, {"groups": 4})
    return with_all_results(p.op(x, optional(p, [channels]), optional(p, [channels]), 1e-5, groups, data_format), 3)


@generates("layer_norm")
def layer_norm(p):
    leading, normalised = p.shape(1, 2), p.shape(1, 2)
    length = derived(lambda *dims: math.prod(dims), *normalised)
    x = p.input(leading + normalised)
    sometimes_spoil(p, {"begin_norm_axis": 0}, {"begin_norm_axis": 3}, {"epsilon": 0.5})
    return with_all_results(p.op(x, optional(p, [length]), optional(p, [length]), 1e-5, len(leading)), 3)


@generates("rms_norm")
def rms_norm(p):
    compare_statically(p)
    normalised = [p.integer(1, 4) for _ in range(p.integer(1, 2))]
    dims, leading = [p.one_of(dim) for dim in normalised], p.shape(1, 2)
    x = input_exported_static(p, [-1] * len(leading) + normalised, leading + dims, "float16")
    scale = input_exported_static(p, normalised, dims, "float16")
    return with_all_results(p.op(x, scale, normalised, 1e-5), 2)


@generates("norm")
def norm(p):
    dims = p.shape(1, 4)
    if p.chance(0.35):
        p.spoil(axis=p.pick(len(dims), -len(dims) - 1))
        p.relies_on(lambda: False)  # nothing checks the axis
    return p.op(p.input(dims), p.axis(len(dims)), 1e-5, False)


@generates("softmax", "log_softmax", "gumbel_softmax")
def softmax(p):
    dims = p.shape()
    if p.chance(0.4):
        p.spoil(axis=p.pick(max(len(dims), 1), -max(len(dims), 1) - 1))
    options = (1.0, p.chance()) if p.op_name == "gumbel_softmax" else ()
    return p.op(p.input(dims), *options, p.axis(len(dims)))


@generates("dropout")
def dropout(p):
    is_test = p.chance()
    result = p.op(p.input(p.shape()), None, 0.5, is_test, "upscale_in_train", 0, False)
    return with_all_results(result, 1 if is_test else 2)


@generates("rrelu")
def rrelu(p):
    if p.chance(0.35):
        p.spoil(**p.pick({"lower": -0.5}, {"upper": 1.5}, {"lower": 0.75}))
    return with_all_results(p.op(p.input(p.shape()), 0.125, 0.5, p.chance()), 2)


@generates("prelu")
def prelu(p):
    dims, data_format, mode = (p.shape(2, 4), layout(p, 2), p.pick("all", "channel", "element"))
    slopes = {"all": [p.one_of(1)], "channel": [dims[1 if data_format == "NCHW" else -1]], "element": [1, *dims[1:]]}
    x, alpha = p.input([1] * len(dims)), p.input([1] * len(slopes[mode]))
    p.redeclare(x, dims)
    p.redeclare(alpha, slopes[mode])
    sometimes_change_rank(p, x, 0, 3, 0.1)
    return p.op(x, alpha, data_format, mode)


@generates("embedding")
def embedding(p):
    rows = p.size(2, 6)
    table = p.input([rows, p.size()])
    sometimes_change_rank(p, table, 1, 3, 0.15)
    if p.chance():
        ids = p.number(p.size(0, 5))
    else:
        ids = p.input(p.shape(0, 3), p.pick("int32", "int64"))
        # Whether an id is in the table is then a data condition.
        p.leave_out(lambda shape: shape[0] == 0, table)
    return p.op(ids, table, -1, False)


@generates("apply_per_channel_scale")
def apply_per_channel_scale(p):
    compare_statically(p)
    channels = p.size()
    rows = p.shape(0, 2) if p.chance(0.1) else [p.size()]
    return p.op(p.input([*rows, channels], "float16"), p.input([channels], "float16"))

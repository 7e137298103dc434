"""Distances, histograms, norms, ranges and random numbers."""

import paddle

from ..operands import CPU, broadcastable, by_example, optional, signed_number, spoiled_axis, with_all_results
from ..placeholder_kernel import compare_statically
from . import generates


def some_axes(p, rank):
    return [axis - p.pick(0, rank) for axis in p.rng.sample(range(rank), p.integer(0, rank))]


@generates("dist")
@by_example
def dist(p):
    dims = p.shape(0, 3)
    return p.op(p.input(broadcastable(p, dims)), p.input(broadcastable(p, dims)), p.pick(0.0, 2.0, float("inf")))


@generates("histogram")
@by_example
def histogram(p):
    dims = p.shape(0, 3)
    return p.op(p.input(dims), optional(p, dims), p.integer(1, 4), 0.0, p.pick(0.0, 1.0), p.chance())


@generates("nanmedian", "variance")
@by_example
def over_axes(p):
    dims = p.shape(1, 4)
    x, axes = p.input(dims), some_axes(p, len(dims))
    if p.op_name == "variance":
        return p.op(x, axes, p.chance())
    return with_all_results(p.op(x, axes, p.chance(), p.pick("avg", "min")), 2)


@generates("l1_norm_")
@by_example
def l1_norm(p):
    return p.op(p.input(p.shape()))


@generates("reduce_as")
@by_example
def reduce_as(p):
    dims, dtype = p.shape(1, 3), p.pick("float32", "int32", "bool")
    x, target = p.input(dims, dtype), p.input(broadcastable(p, dims), dtype)
    p.relies_on(lambda x, target: len(target) <= len(x), x, target)
    return p.op(x, target)


@generates("renorm", "renorm_")
@by_example
def renorm(p):
    dims = p.shape(1, 3)
    return p.op(p.input(dims), 2.0, spoiled_axis(p, len(dims)) % len(dims), 1.0)


@generates("clip_by_norm")
@by_example
def clip_by_norm(p):
    if p.chance(0.15):
        p.spoil(max_norm=0.0)
    return p.op(p.input(p.shape()), 1.0)


@generates("max_with_index", "min_with_index")
@by_example
def extreme_with_index(p):
    compare_statically(p)
    dims = p.shape(1, 3)
    return p.op(p.input(dims, "float16"), p.axis(len(dims)), p.chance(), False)


@generates("partial_sum")
@by_example
def partial_sum(p):
    dims = p.shape(2, 2)
    terms = paddle.base.core.pir.ops.builtin_combine([p.input(dims) for _ in range(p.integer(1, 3))])
    return p.write_op([terms], ["float32"], start_index=p.integer(0, 2), length=p.pick(-1, 1, 2))


@generates("random", "random_")
@by_example
def random(p):
    return p.op(p.input(p.shape(), p.pick("float32", "int64")), 0, 5)


@generates("uniform_random_batch_size_like")
@by_example
def uniform_like_batch(p):
    x = p.input(p.shape(1, 3))
    return p.op(x, [2, 3], p.integer(0, 1), p.integer(0, 1), 0.0, 1.0, 0, 0, 0, 1.0, paddle.float32)


@generates("seed")
def seed(p):
    return p.write_op([], ["int32"], seed=1, deterministic=False, rng_name="", force_cpu=False)


@generates("range_v2")
def closed_range(p):
    return p.op(signed_number(p), signed_number(p), signed_number(p, p.size(-3, 3)), paddle.int64, CPU)

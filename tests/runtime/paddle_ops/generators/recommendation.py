"""The ops of recommenders and of mixtures of experts."""

import paddle

from ..operands import by_example, filled
from ..placeholder_kernel import compare_statically
from . import generates


@generates("rank_attention")
@by_example
def rank_attention(p):
    compare_statically(p)
    rows, ranks = p.size(), p.integer(1, 3)
    x, offsets = p.input([rows, p.size()]), p.input([rows, p.one_of(2 * ranks + 1)], "int32")
    weight = p.input(p.shape(2, 2))
    p.relies_on_agreement(x, offsets, weight)
    return p.op(x, offsets, weight, ranks, 0)


@generates("shuffle_batch")
@by_example
def shuffle_batch(p):
    return p.op(p.input(p.shape(1, 3)), p.input([1], "int64", filled(1)), 0)


@generates("tdm_child")
@by_example
def tdm_child(p):
    children = p.integer(1, 2)
    nodes, tree = p.input(p.shape(1, 2), "int32"), p.input([p.size(), p.one_of(children + 3)], "int32")
    p.relies_on(lambda shape: len(shape) != 2 or shape[1] >= children + 3, tree)
    return p.op(nodes, tree, children, p.pick(paddle.int32, paddle.int64))


@generates("prune_gate_by_capacity")
@by_example
def prune_gate_by_capacity(p):
    compare_statically(p)
    return p.op(p.input(p.shape(1, 1), "int64"), p.input([p.one_of(6)], "int64"), 2, 3)


@generates("random_routing_")
@by_example
def random_routing(p):
    compare_statically(p)
    rows = p.size()
    operands = p.input([rows]), p.input([rows, 2]), p.input([rows, 2], "int64")
    p.relies_on_agreement(*operands)
    return p.op(*operands)

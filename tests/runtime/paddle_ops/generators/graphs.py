"""Segments, and sampling from graphs."""

import numpy as np
import paddle

from ..operands import CPU, by_example, constant, filled, with_all_results
from ..program import ops
from . import generates


def counting_from(first):
    return lambda shape, actual: first + np.arange(np.prod(shape)).reshape(shape)


@generates("send_u_recv", "send_ue_recv", "send_uv")
@by_example
def message_passing(p):
    edges, features = p.size(), p.shape(1, 2)
    x = p.input([p.size(), *features])
    ends = [p.input([edges], "int64") for _ in range(2)]
    receiving = p.pick("SUM", "MEAN", "MAX"), [p.pick(0, 7)]
    if p.op_name == "send_u_recv":
        return with_all_results(p.op(x, *ends, *receiving), 1)
    y = p.input([edges, *(p.one_of(size, 1) for size in features)])
    if p.op_name == "send_uv":
        return p.op(x, y, *ends, p.pick("ADD", "MUL"))
    return with_all_results(p.op(x, y, *ends, p.pick("ADD", "MUL"), *receiving), 1)


@generates("segment_pool")
@by_example
def segment_pool(p):
    rows = p.size()
    if p.chance():
        ids = p.input(p.pick([rows], [rows, p.one_of(1)]), "int32")
    else:
        ids = ops.arange(constant(0, "int64"), p.number(rows), constant(1, "int64"), paddle.int64, CPU)
    return with_all_results(p.op(p.input([rows, *p.shape(0, 2)]), ids, p.pick("SUM", "MEAN", "MAX")), 1)


@generates("graph_sample_neighbors", "weighted_sample_neighbors")
@by_example
def sample_neighbours(p):
    """Node 0 has the first edge, and every other node none."""
    edges, with_ids = p.size(), p.chance()
    rows = p.input([edges], "int64")
    offsets = p.input([p.size(2, 5)], "int64", lambda shape, actual: np.arange(np.prod(shape)).reshape(shape) > 0)
    nodes, ids = p.input([p.size()], "int64"), p.input([edges], "int64") if with_ids else None
    p.relies_on(lambda shape: shape[0] > 1, offsets)
    if p.op_name == "graph_sample_neighbors":
        p.relies_on_agreement(rows, ids)
        return p.op(rows, offsets, nodes, ids, None, p.pick(-1, 0, 1, 1, 2, 2, 3, 3), with_ids, False)[: 2 + with_ids]
    weights = p.input([edges])
    p.relies_on_agreement(rows, ids, weights)
    return p.op(rows, offsets, weights, nodes, ids, p.pick(-1, 0, 1, 1, 2, 2, 3, 3), with_ids)[: 2 + with_ids]


@generates("graph_khop_sampler")
@by_example
def sample_hops(p):
    """The neighbour of each node is the next one, and the hops start from the first nodes."""
    with_ids = p.chance()
    rows, offsets = p.input([20], "int64", counting_from(1)), p.input([21], "int64", counting_from(0))
    nodes, ids = p.input([p.size()], "int64", counting_from(0)), p.input([p.one_of(20)], "int64") if with_ids else None
    p.relies_on_agreement(rows, offsets)
    p.relies_on(lambda shape: shape is None or shape[0] == 20, ids)
    sizes = [p.pick(1, 1, 2, 2, 3, 3, 4, 0, -1) for _ in range(p.integer(1, 2))]
    return p.op(rows, offsets, nodes, ids, sizes, with_ids)[: 4 + with_ids]


@generates("reindex_graph")
@by_example
def reindex_graph(p):
    count = p.size()
    nodes = p.input([count], "int64", counting_from(0))
    neighbours = p.input([p.size()], "int64", filled(9))

    def all_at_first_node(shape, actual):
        return (np.arange(np.prod(shape)).reshape(shape) == 0) * np.prod(actual(neighbours))

    counts = p.input([count * p.integer(1, 2)], "int32", all_at_first_node)
    p.relies_on(lambda nodes, counts: counts[0] % nodes[0] == 0, nodes, counts)
    return p.op(nodes, neighbours, counts, None, None)

"""The plain edits of an ONNX graph that optimise.py makes once it has its proofs."""

from collections.abc import Iterable, Iterator, Set

import onnx
from onnx import helper


def is_standard(node: onnx.NodeProto) -> bool:
    return node.domain in ("", "ai.onnx")


def operation_count(graph: onnx.GraphProto) -> int:
    """Top-level nodes but for Constant, which is an initializer by another name."""
    return sum(node.op_type != "Constant" for node in graph.node)


def subgraphs(node: onnx.NodeProto) -> Iterator[onnx.GraphProto]:
    """At any depth."""
    for attribute in node.attribute:
        for graph in [attribute.g] if attribute.HasField("g") else attribute.graphs:
            yield graph
            for inner in graph.node:
                yield from subgraphs(inner)


def used_in_subgraphs(node: onnx.NodeProto) -> Iterator[str]:
    for graph in subgraphs(node):
        yield from (name for inner in graph.node for name in inner.input)
        yield from (output.name for output in graph.output)


def tensors(model: onnx.ModelProto) -> Iterator[onnx.TensorProto]:
    for graph in [model.graph, *(graph for node in model.graph.node for graph in subgraphs(node))]:
        yield from graph.initializer
        yield from (attribute.t for node in graph.node for attribute in node.attribute if attribute.HasField("t"))


def external_files(model: onnx.ModelProto) -> set[str]:
    return {entry.value for tensor in tensors(model) for entry in tensor.external_data if entry.key == "location"}


def live_nodes(graph: onnx.GraphProto, roots: Set[str], ends: Set[str] = frozenset()) -> list[onnx.NodeProto]:
    """The nodes that the outputs and `roots` need, in the graph's order. Those that make `ends` need no input."""
    maker = {name: index for index, node in enumerate(graph.node) for name in node.output if name}
    wanted = [*roots, *(output.name for output in graph.output)]
    live: set[int] = set()
    while wanted:
        name = wanted.pop()
        if name in maker and maker[name] not in live:
            live.add(maker[name])
            node = graph.node[maker[name]]
            if name not in ends:
                wanted += [*node.input, *used_in_subgraphs(node)]
    return [graph.node[index] for index in sorted(live)]


def bypass(graph: onnx.GraphProto, copies: Iterable[onnx.NodeProto]) -> None:
    """Gives the users of each node its first input. A name that an output or a subgraph has stays, on an Identity."""
    fixed = {output.name for output in graph.output}
    fixed.update(name for node in graph.node for name in used_in_subgraphs(node))
    original = {}
    for node in copies:
        original[node.output[0]] = node.input[0]
        if node.output[0] in fixed:
            node.CopyFrom(helper.make_node("Identity", node.input[:1], node.output[:], node.name))
    for node in graph.node:
        for position, name in enumerate(node.input):
            while name in original:
                name = original[name]
            node.input[position] = name


def replace_nodes(graph: onnx.GraphProto, nodes: Iterable[onnx.NodeProto]) -> None:
    """Also drops the initializers and annotations that nothing uses any more."""
    copies = onnx.GraphProto(node=nodes)
    del graph.node[:]
    graph.node.extend(copies.node)
    names = {value.name for value in (*graph.input, *graph.output)}
    for node in graph.node:
        names.update(node.input, node.output, used_in_subgraphs(node))
    for entries in (graph.initializer, graph.value_info):
        for index in reversed(range(len(entries))):
            if entries[index].name not in names:
                del entries[index]

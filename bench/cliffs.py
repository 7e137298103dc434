"""Small irregular graphs, of the kinds whose cost is apt to grow faster than their size."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from graph_writer import GraphWriter
from onnx import TensorProto

Build = Callable[[GraphWriter, int], str]


def size_of(g: GraphWriter, x: str, axis: int) -> str:
    return g.node("Gather", g.node("Shape", x), g.constant(axis))


def branch(g: GraphWriter, condition: str, *sides: Callable[[GraphWriter], str]) -> str:
    then, otherwise = GraphWriter(g), GraphWriter(g)
    for graph, side in zip((then, otherwise), sides, strict=True):
        graph.output(side(graph))
    return g.node("If", condition, then_branch=then, else_branch=otherwise)


def loop(g: GraphWriter, trips: str, x: str, step: Callable[[GraphWriter, str], str]) -> str:
    body, true = GraphWriter(g), g.node("Cast", g.constant(1), to=TensorProto.BOOL)
    body.input(true + ".trip", [], TensorProto.INT64)
    body.output(body.node("Identity", body.input(true + ".goes_on", [], TensorProto.BOOL)), TensorProto.BOOL)
    body.output(step(body, body.input(true + ".carried", None)))
    return g.node("Loop", trips, true, x, body=body)


def streams(g: GraphWriter, count: int) -> list[str]:
    return [g.input(f"x{index}", ["b", f"s{index}"]) for index in range(count)]


def else_if(g: GraphWriter, count: int) -> str:
    x = g.input("x", ["b", "s"])
    length = size_of(g, x, 1)

    def case(outer: GraphWriter, index: int) -> str:
        if index == count:
            return outer.node("Reshape", x, g.constant([0, -1, 1]))
        return branch(
            outer,
            outer.node("Less", length, g.constant(8 * index + 8)),
            lambda then: then.node("Reshape", x, g.constant([0, -1, 2 + index % 3])),
            lambda otherwise: case(otherwise, index + 1),
        )

    return case(g, 0)


def ifs_in_a_row(g: GraphWriter, count: int) -> str:
    x = g.input("x", ["b", "s"])
    length = size_of(g, x, 1)

    def case(index: int) -> str:
        return branch(
            g,
            g.node("Equal", g.node("Div", length, g.constant(8)), g.constant(index)),
            lambda then: then.node("Flatten", then.node("Reshape", x, g.constant([0, -1, 2 + index % 3]))),
            lambda otherwise: otherwise.node("Relu", x),
        )

    return g.node("Sum", *map(case, range(count)))


def nested_loops(g: GraphWriter, count: int) -> str:
    x = g.input("x", ["b", "s"])
    trips = size_of(g, x, 0)

    def level(outer: GraphWriter, value: str, depth: int) -> str:
        if depth == count:
            return outer.node("Pad", value, g.constant([0, 0, 0, 1]))
        return loop(outer, trips, value, lambda body, carried: level(body, carried, depth + 1))

    return level(g, x, 0)


def excluded_values(g: GraphWriter, count: int) -> str:
    x = g.input("x", ["s"])
    length = size_of(g, x, 0)
    for index in range(count):
        g.output(g.node("Div", length, g.node("Sub", length, g.constant(3 * index + 2))), TensorProto.INT64)
    return g.node("Relu", x)


def sum_of_slices(g: GraphWriter, count: int) -> str:
    x = g.input("x", ["b", "s"])
    slices = [g.node("Slice", x, g.constant([4 * i]), g.constant([4 * i + 4]), g.constant([1])) for i in range(count)]
    return reduce(lambda a, b: g.node("Add", a, b), slices)


def wide_concat(g: GraphWriter, count: int) -> str:
    return g.node("Reshape", g.node("Concat", *streams(g, count), axis=1), g.constant([0, -1, 8]))


def concat_chain(g: GraphWriter, count: int) -> str:
    return reduce(lambda a, b: g.node("Concat", a, b, axis=1), streams(g, count))


def broadcast_chain(g: GraphWriter, count: int) -> str:
    return reduce(lambda a, b: g.node("Add", a, b), streams(g, count))


@dataclass(frozen=True)
class Cliff:
    build: Build
    count: int


CLIFFS = {
    "else-if branches": Cliff(else_if, 30),
    "Ifs in a row": Cliff(ifs_in_a_row, 30),
    "nested loops": Cliff(nested_loops, 10),
    "excluded values": Cliff(excluded_values, 1000),
    "summed slices": Cliff(sum_of_slices, 200),
    "inputs of one Concat": Cliff(wide_concat, 300),
    "Concats in a chain": Cliff(concat_chain, 3000),
    "broadcasts in a chain": Cliff(broadcast_chain, 200),
}


def write_graph(build: Build, count: int, path: Path) -> None:
    g = GraphWriter()
    g.output(build(g, count))
    g.save(path)

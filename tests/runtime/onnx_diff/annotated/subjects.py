"""The models to try: random graphs, random networks and the cases of single ops, each with annotations."""

import random
from dataclasses import dataclass
from functools import cache
from math import prod

import numpy as np
import onnx
from onnx import TensorProto, helper

from ..case import Case
from ..catalog import all_generators
from ..compare import LARGEST_INPUT
from ..graphs import random_graph
from ..sizes import Point
from .annotate import annotate, as_shipped, dims_in
from .networks import random_network

LARGEST_SIZE = 64
FLOW_OPS = ("If", "Loop", "Scan", "SequenceAt", "SequenceMap", "OptionalGetElement")


@dataclass
class Subject:
    number: int
    model: onnx.ModelProto
    steps: list
    # By input: each dim as a number or the name of its symbol.
    inputs: dict
    drawn: dict
    # Set where the inputs have contents that matter.
    case: Case = None

    def feeds(self, sizes):
        if self.case:
            return self.case.feeds(Point(self.case.drawn | sizes))
        return {name: np.ones([sizes.get(dim, dim) for dim in dims], np.float32) for name, dims in self.inputs.items()}

    def can_be_run_at(self, sizes):
        if self.case and any(when(Point(self.case.drawn | sizes)) for when, _ in self.case.expectations):
            return False
        counts = (prod(sizes.get(dim, dim) for dim in dims) for dims in self.inputs.values())
        return max(sizes.values(), default=0) <= LARGEST_SIZE and max(counts, default=0) <= LARGEST_INPUT


@cache
def generators():
    every = all_generators()
    return [*every.values(), *(every[op] for op in FLOW_OPS for _ in range(12))]


def followed_op(number, rng, runtime):
    """One op's case, and after it a few nodes that can share its result's buffer, or clash with its shape."""
    case = rng.choice(generators()).case(number)
    point = Point(case.drawn)
    if case.uses_reference or any(when(point) for when, _ in case.expectations) or case.largest_input(point) > 10_000:
        return None
    tensors = runtime.run(case.model().SerializeToString(), case.feeds(point)).tensors
    results = [name for name, (element, _) in tensors.items() if element == TensorProto.FLOAT]
    for name in results[-2:]:
        negated = case.node("Neg", [case.node("Abs", [case.node("Neg", [name])])])
        if case.chance(0.5):
            case.node("Add", [negated, case.input([case.size(size) for size in tensors[name][1]])])
        else:
            case.node("Reshape", [negated, case.node("Shape", [name])])
    return case


def in_untaken_branch(model):
    """The runtime infers the nodes all the same, whether or not they could run."""
    graph = model.graph

    def branch(name, nodes):
        result = helper.make_node("Constant", [], [name], value=onnx.numpy_helper.from_array(np.zeros(1, np.float32)))
        return helper.make_graph([*nodes, result], name, [], [onnx.ValueInfoProto(name=name)])

    choice = helper.make_node(
        "If", ["never"], ["chosen"], then_branch=branch("untaken", graph.node), else_branch=branch("taken", [])
    )
    never = helper.make_node("Constant", [], ["never"], value=onnx.numpy_helper.from_array(np.array(False)))
    graph.ClearField("node")
    graph.ClearField("output")
    graph.node.extend([never, choice])
    graph.output.add().name = "chosen"


def with_static_inputs(model, case):
    for dim in dims_in(model, ["input"]):
        if dim.dim_param in case.drawn:
            dim.dim_value = case.drawn[dim.dim_param]


def symbols_of(model, feeds):
    inputs, drawn = {}, {}
    for info in (info for info in model.graph.input if info.name in feeds):
        inputs[info.name] = []
        for axis, dim in enumerate(info.type.tensor_type.shape.dim):
            size = feeds[info.name].shape[axis]
            is_static = dim.HasField("dim_value") and dim.dim_value >= 0
            symbol = dim.dim_param if dim.dim_param.isidentifier() else f"{info.name}_{axis}"
            inputs[info.name].append(size if is_static else symbol)
            if not is_static:
                drawn[symbol] = size
    return inputs, drawn


def subject_numbered(number, runtime):
    """None where the graph fails at its drawn sizes before it has annotations."""
    rng = random.Random(f"annotations:{number}")
    is_op = number % 3 == 2
    case = followed_op(number, rng, runtime) if is_op else (random_graph, random_network)[number % 3](number)
    if case is None or not case.nodes:
        return None
    feeds = case.feeds(Point(case.drawn))
    if not all(isinstance(feed, np.ndarray) for feed in feeds.values()):
        return None
    model = as_shipped(case, rng)
    if rng.random() < (0.4 if is_op else 0.1):
        with_static_inputs(model, case)
    if is_op and rng.random() < 0.2:
        in_untaken_branch(model)
        return Subject(number, model, ["untaken"], *symbols_of(model, feeds), case)
    outcome = runtime.run(case.model().SerializeToString(), feeds)
    # Results in shared buffers come without their types.
    if outcome.status != "ran" or any(element is None for element, _ in outcome.tensors.values()):
        return None
    given = {name: (helper.np_dtype_to_tensor_dtype(feed.dtype), list(feed.shape)) for name, feed in feeds.items()}
    steps = annotate(model, outcome.tensors, given, rng, renames_inputs=not is_op)
    return Subject(number, model, steps, *symbols_of(model, feeds), case if is_op else None)

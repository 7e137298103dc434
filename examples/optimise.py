"""Removes each Reshape, Expand and Slice that is proved to change nothing, and folds shape computations."""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
from graph_edits import bypass, external_files, is_standard, live_nodes, operation_count, replace_nodes
from onnx import helper, numpy_helper

import shapeproof
from shapeproof.results import Grounds, Place

EXACT_TYPES = {"bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"}


@dataclass
class Changes:
    no_ops: Counter[str]
    constants: int
    kept_for_checks: int
    """Nodes that change nothing, or give a constant, but that a check needs."""


class Optimiser:
    """All proofs are about the graph as it was analysed. Each says that a value is the same in every run that
    succeeds, so they don't undo each other. Only a check could be lost, and so the nodes that check stay."""

    def __init__(self, graph: onnx.GraphProto, analysis: shapeproof.Analysis) -> None:
        self.graph = graph
        self.analysis = analysis
        self.types = analysis.infer().values
        self.outputs = [[name for name in node.outputs if name] for node in analysis.nodes()]
        self.position = {name: index for index, names in enumerate(self.outputs) for name in names}
        self.declined = 0
        self.checking: set[str] = set()  # a node is known by its outputs, as names may repeat

    def run(self) -> Changes:
        guards = self.analysis.guards()
        self.keep(place for guard in guards.on_sizes for place in guard.needed_by)
        self.keep(condition.requirement.place for condition in guards.on_data)
        self.keep(unknown.place for unknown in guards.unknown)
        self.checking.update(name for node in self.graph.node if not is_standard(node) for name in node.output)

        proved, no_ops = self.find()
        folded = {name: node for name, node in proved.items() if name not in self.checking}
        removed = [node for name, node in no_ops.items() if name not in self.checking]
        kept = self.declined + len(proved) + len(no_ops) - len(folded) - len(removed)
        changes = Changes(Counter(node.op_type for node in removed), len(folded), kept)
        bypass(self.graph, removed)
        replace_nodes(self.graph, [folded.get(next(iter(node.output), ""), node) for node in self.graph.node])
        replace_nodes(self.graph, live_nodes(self.graph, self.checking))
        return changes

    def find(self) -> tuple[dict[str, onnx.NodeProto], dict[str, onnx.NodeProto]]:
        """By output: the Constant nodes that may stand in, and the nodes that change nothing."""
        constants = {node.output[0]: value for node in self.graph.node if (value := self.constant(node)) is not None}
        proved: dict[str, onnx.NodeProto] = {}
        no_ops: dict[str, onnx.NodeProto] = {}
        seen: set[str] = set()
        # What only constants use will be dead, and needs no proof unless such a constant turns out to stay.
        while needed := [
            node
            for node in live_nodes(self.graph, self.checking, ends=constants.keys() - self.checking)
            if node.output[0] not in seen
        ]:
            for node in needed:
                name = node.output[0]
                seen.add(name)
                if name in constants and self.rely_on(self.analysis.grounds_of_elements(name), name):
                    proved[name] = helper.make_node("Constant", [], [name], node.name, value=constants[name])
                    continue
                constants.pop(name, None)
                if (claim := self.no_op_claim(node)) and self.rely_on(self.analysis.grounds(claim), name):
                    no_ops[name] = node
        return proved, no_ops

    def keep(self, places: Iterable[Place]) -> None:
        self.checking.update(name for place in places if place.index is not None for name in self.outputs[place.index])

    def rely_on(self, grounds: Grounds, value: str) -> bool:
        """Accepts a proof about `value` that rests on earlier nodes alone, and keeps those. The check of the value's
        own node would go with it, and that of a later one may see the sizes only through this value."""
        places = [requirement.place for requirement in grounds.requirements]
        if not grounds.answer.proved:
            return False
        if any(place.index is not None and place.index >= self.position.get(value, 0) for place in places):
            self.declined += 1
            return False
        self.keep(places)
        return True

    def constant(self, node: onnx.NodeProto) -> onnx.TensorProto | None:
        if not is_standard(node) or node.op_type == "Constant" or len(node.output) != 1:
            return None
        tensor = self.types.get(node.output[0])
        if tensor is None or tensor.element not in EXACT_TYPES or tensor.shape is None:
            return None
        elements = self.analysis.elements(node.output[0])
        if elements is None or not all(isinstance(number, int) for number in (*elements, *tensor.shape)):
            return None
        array = np.array(elements, np.int64).astype(tensor.element)
        return numpy_helper.from_array(array.reshape([int(dim) for dim in tensor.shape]))

    def no_op_claim(self, node: onnx.NodeProto) -> str | None:
        if not is_standard(node) or node.op_type not in ("Reshape", "Expand", "Slice"):
            return None
        claim = shapeproof.same_shape(node.input[0], node.output[0])
        axes, steps = (*node.input[3:], "", "")[:2]
        if node.op_type != "Slice" or not steps:
            return claim
        # A negative step may keep the shape and reverse the contents, unless the axis has nothing to reverse.
        strides = self.analysis.elements(steps)
        dims = self.analysis.axes(node.input[0])
        if strides is None or dims is None:
            return None
        sliced = self.analysis.elements(axes) if axes else range(len(strides))
        if sliced is None or len(sliced) != len(strides):
            return None
        for axis, stride in zip(sliced, strides, strict=True):
            if not isinstance(axis, int) or not isinstance(stride, int) or not -len(dims) <= axis < len(dims):
                return None
            if stride < 0:
                claim += f" and {dims[axis]} <= 1"
        return claim


def optimise(model: onnx.ModelProto, analysis: shapeproof.Analysis) -> Changes:
    """Changes `model`, of which `analysis` is. The result is for the sizes that the analysis takes for granted."""
    return Optimiser(model.graph, analysis).run()


def optimise_file(source: Path, target: Path, options: shapeproof.Options) -> None:
    # Where the runtime refuses the source already, as it does for shapes in external data, only shapes count.
    options = {"shapes_only": bool(shapeproof.check(source, **options).refusals), **options}
    # By path, so that shape constants in external data are read.
    analysis = shapeproof.Analysis(source, **options)
    if source.is_dir() or source.suffix == ".json":
        raise shapeproof.Error(f"{source}: this pass is for ONNX models")
    model = onnx.load(source, format="protobuf", load_external_data=False)
    before = operation_count(model.graph)
    changes = optimise(model, analysis)
    for name in sorted(external_files(model)):
        old, new = source.parent / name, target.parent / name
        if old.exists() and not (new.exists() and new.samefile(old)):
            raise shapeproof.Error(f"{target}: the weights stay in {old}, so write the result beside {source}")

    with tempfile.NamedTemporaryFile(dir=target.parent, suffix=".onnx") as draft:
        draft.write(model.SerializeToString())
        draft.flush()
        comparison = shapeproof.compare(source, draft.name, **options)
    if comparison.outcome in ("refuted", "vacuous"):
        reason = comparison.counterexample.failure.message if comparison.counterexample else comparison.reason
        raise shapeproof.Error(f"{source}: nothing is written, as the comparison is {comparison.outcome}: {reason}")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        whole = Path(folder, target.name)
        whole.write_bytes(model.SerializeToString())
        whole.replace(target)

    print(f"{before} nodes before, {operation_count(model.graph)} after")
    print("no-ops removed:", ", ".join(f"{count} {op}" for op, count in sorted(changes.no_ops.items())) or "none")
    print(f"constants folded: {changes.constants}")
    print(f"kept for their checks: {changes.kept_for_checks}")
    print(f"compare: {comparison.outcome}; accepts more sizes: {comparison.accepts_more}")
    ranges = [f"{symbol.least} <= {symbol.name} <= {symbol.greatest}" for symbol in analysis.symbols()]
    print("only for:", "; ".join([*ranges, *analysis.assumptions()]))


def size_range(text: str) -> tuple[str, tuple[int, int]]:
    name, _, sizes = text.rpartition("=")
    least, _, greatest = sizes.partition("..")
    return name, (int(least), int(greatest or least))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("--dim", type=size_range, action="append", default=[], metavar="NAME=LEAST[..GREATEST]")
    parser.add_argument("--assume", action="append", default=[], metavar="FACT")
    arguments = parser.parse_args()
    try:
        optimise_file(arguments.source, arguments.target, {"dims": dict(arguments.dim), "assume": arguments.assume})
    except (shapeproof.Error, OSError) as error:
        print(f"optimise: {error}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()

"""Sizes computed in floating point: shapeproof's expression against ONNX Runtime, at small sizes and at the largest."""

import json
import random
import re
import subprocess

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from onnx_diff.answers import evaluate, program, scope_of
from onnx_diff.runtime import open_session

CONSTANTS = (1, 2, 3, 7, 16, 224, -3, 0.5, 1.5, 0.1, 0.3, 0.7, 1.3, -0.6, 1 / 3, 10 / 7, 2**0.5, 1e-6)
BINARY = ("Add", "Sub", "Mul", "Mul", "Mul", "Div", "Div", "Div", "Min", "Max")
UNARY = ("Floor", "Ceil", "Round", "Neg", "Abs")
COMPARISONS = ("Less", "GreaterOrEqual", "Equal")
TYPES = (TensorProto.FLOAT, TensorProto.FLOAT, TensorProto.FLOAT, TensorProto.DOUBLE)
OFFSET = 2**58
CHAINS = 50


class Chain:
    """Random float ops that turn the integers `size` into the integers `result`."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.nodes, self.constants = [], []
        self.type = self.rng.choice(TYPES)
        value = size = self.node("Cast", "size", to=self.type)
        for _ in range(self.rng.randint(1, 4)):
            value = self.step(value, size)
        if self.rng.random() < 0.15:
            value = self.node(self.rng.choice(COMPARISONS), value, self.constant())
        self.nodes.append(helper.make_node("Cast", [value], ["result"], to=TensorProto.INT64))

    def node(self, op, *inputs, **attributes):
        self.nodes.append(helper.make_node(op, inputs, [f"v{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def constant(self):
        value = np.array(self.rng.choice(CONSTANTS), helper.tensor_dtype_to_np_dtype(self.type))
        self.constants.append(numpy_helper.from_array(value, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def step(self, value, size):
        kind = self.rng.random()
        if kind < 0.2:
            return self.node(self.rng.choice(UNARY), value)
        if kind < 0.25:
            return self.node("Mul", value, self.node("Div", self.constant(), size))
        return self.node(self.rng.choice(BINARY), value, size if kind < 0.35 else self.constant())

    def model(self, source, before=(), after=(), output="result"):
        graph = helper.make_graph(
            [*before, *self.nodes, *after], "chain", [source], [onnx.ValueInfoProto(name=output)], self.constants
        )
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 19)], ir_version=9)

    def results(self, sizes):
        model = self.model(helper.make_tensor_value_info("size", TensorProto.INT64, ["count"]))
        session = open_session(model.SerializeToString())
        return session.run(None, {"size": np.array(sizes, np.int64)})[0].tolist()

    def as_dim(self):
        """The model whose output `y` has length `result + OFFSET`, where `size` is the length of its input."""
        return self.model(
            helper.make_tensor_value_info("x", TensorProto.FLOAT, ["n"]),
            [helper.make_node("Shape", ["x"], ["size"])],
            [
                helper.make_node("Constant", [], ["offset"], value_ints=[OFFSET]),
                helper.make_node("Add", ["result", "offset"], ["length"]),
                helper.make_node("ConstantOfShape", ["length"], ["y"]),
            ],
            "y",
        )


def sizes_up_to(greatest, rng):
    """Errors grow with the size and change at powers of two."""
    near_powers = [2**bits + step for bits in range(31) for step in range(-3, 4)]
    spread = [rng.randint(1, greatest) for _ in range(500)]
    sizes = {*range(1, 500), *near_powers, *spread, *range(greatest - 500, greatest + 1)}
    return sorted(size for size in sizes if 1 <= size <= greatest)


@pytest.mark.parametrize("limit", [300, 2**31 - 1])
@pytest.mark.parametrize("batch", range(4))
def test_closed_forms_agree_with_the_runtime(tmp_path, batch, limit):
    chains = [Chain(batch * CHAINS + index) for index in range(CHAINS)]
    paths = [tmp_path / f"{index}.onnx" for index in range(CHAINS)]
    for chain, path in zip(chains, paths, strict=True):
        onnx.save(chain.as_dim(), path)
    words = [program(), "infer", *paths, "--json", "--dim", f"n=1..{limit}"]
    lines = subprocess.run(words, capture_output=True, text=True, check=False).stdout.splitlines()

    decided = 0
    for chain, answer in zip(chains, map(json.loads, lines), strict=True):
        greatest = min([limit, *map(int, re.findall(r"\bn <= (\d+)", " ".join(answer["assumptions"])))])
        assert answer["symbols"]["n"]["max"] == greatest
        assert greatest >= min(limit, 65536)
        [dim] = answer["values"]["y"]["shape"]
        sizes = sizes_up_to(greatest, chain.rng)
        said = [evaluate(dim, scope_of(answer, {"n": size})) for size in sizes]
        wrong = [
            (size, length - OFFSET, result)
            for size, length, result in zip(sizes, said, chain.results(sizes), strict=True)
            if length is not None and length - OFFSET != result
        ]
        assert not wrong[:3], f"{dim}\n{onnx.printer.to_text(chain.as_dim())}"
        decided += None not in said
    assert decided >= CHAINS / 2


def fitted_image_model():
    """Scales the short side to 96, or the long side to 160 if that is less, as detection models do."""
    return onnx.parser.parse_model("""
        <ir_version: 9, opset_import: ["" : 19]>
        fit (uint8[h, w] image) => (uint8[?, ?] fitted) <float short = {96}, float long = {160}> {
            shape = Shape(image)
            sides = Cast<to = 1>(shape)
            least = ReduceMin(sides)
            greatest = ReduceMax(sides)
            per_least = Reciprocal(least)
            per_greatest = Reciprocal(greatest)
            to_short = Mul(per_least, short)
            to_long = Mul(per_greatest, long)
            scale = Min(to_short, to_long)
            scaled = Mul(sides, scale)
            floored = Floor(scaled)
            sizes = Cast<to = 7>(floored)
            fitted = Resize(image, "", "", sizes)
        }""")


def test_a_fitted_image_is_empty_exactly_where_the_runtime_says(tmp_path):
    model = fitted_image_model()
    onnx.save(model, tmp_path / "fit.onnx")
    done = subprocess.run([program(), "check", tmp_path / "fit.onnx", "--json"], capture_output=True, check=False)
    answer = json.loads(done.stdout)
    assert answer["verdict"] == "conditional"

    session = open_session(model.SerializeToString())

    def runs(h, w):
        try:
            session.run(None, {"image": np.zeros((h, w), np.uint8)})
        except Exception:  # The runtime's errors share no other base class.
            return False
        return True

    boundary = [(side, 160 * side + step) for side in range(1, 410) for step in (-1, 0, 1)]
    outcomes = {(h, w): runs(h, w) for h, w in boundary + [(w, h) for h, w in boundary[:300]]}
    assert {outcomes[side, 160 * side] for side in range(1, 410)} == {True, False}
    assert outcomes == {(h, w): evaluate(answer["valid_when"], scope_of(answer, {"h": h, "w": w})) for h, w in outcomes}

"""Any series of edits gives the answers of a fresh analysis, and of the saved file, which ONNX Runtime runs.

SHAPEPROOF_EDIT_SERIES=2000 makes a long run.
"""

import dataclasses
import os
import random
import re
from collections import Counter

import numpy as np
import onnx
import onnxruntime
import pytest

import shapeproof

SERIES = int(os.environ.get("SHAPEPROOF_EDIT_SERIES", "40"))
STEPS = 25

LOADED = onnx.parser.parse_model("""
<ir_version: 10, opset_import: ["": 18, "own": 1]>
g (float[n, 12] x, float[m, 12] w, bool flag) => (float[?, ?] y, float[?, ?] z) <float[n, 12] a, int64 trips = {2}> {
    [first] a = Relu (x)
    target = Constant <value = int64[2] {-1, 24}> ()
    b = Reshape (a, target)
    c = If (flag) <then_branch = t () => (float[?, ?] t1) { t1 = Add (a, w) },
                   else_branch = e () => (float[?, ?] e1) { e1 = Neg (a) }>
    d = Loop (trips, "", c) <body = l (int64 i, bool go, float[?, ?] state) => (bool more, float[?, ?] next) {
        more = Identity (go)
        next = Mul (state, a)
    }>
    y = own.Double (d)
    z = Abs (b)
}
<domain: "own", opset_import: ["": 18]>
Double (p) => (q) { q = Concat <axis = 0> (p, p) }
""").SerializeToString()

COMMON_EDITS = ["insert", "insert", "append", "replace", "replace", "remove", "remove", "rewire", "constant"]
RARE_EDITS = ["input", "rename", "outputs", "annotations", "checkpoint", "checkpoint", "roll back"]
TARGETS = [[-1, 12], [-1, 24], [-1, 36], [0, -1], [2, -1], [-1, 5], [12, -1]]
SIZES = [1, 2, 3, 5, 6, 12, 24]
SHAPES = [["n", 12], ["m", 12], ["n", "k"], [4, 12], ["n", 6]]


def built():
    model = shapeproof.Model()
    model.use_opset(18)
    model.add_input("x", ["n", 12])
    model.add_input("w", ["m", 12])
    model.add_node("Relu", ["x"], ["y"])
    model.add_output("y")
    return model


class Series:
    """Names tell the types: `ints…` are int64 constants, `part…` are not to be used, and most others are matrices."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.model = shapeproof.Model(LOADED) if seed % 2 else built()
        self.count = 0
        self.checkpoints = []

    def name(self, stem="v"):
        self.count += 1
        return f"{stem}{self.count}"

    def results(self, before=None):
        names = [name for node in self.model.nodes()[:before] for name in node.outputs]
        return [name for name in names if not name.startswith(("part", "target", "ints"))]

    def matrix(self, before=None):
        return self.random.choice(["x", "w", *self.results(before), *self.results(before)[-2:] * 2])

    def result(self):
        return self.random.choice(self.results() or ["x"])

    def integers(self, elements):
        name = self.name("ints")
        self.model.add_constant(name, elements)
        return name

    def helper(self, before, op, inputs, attributes=None):
        name = self.name("part")
        self.model.insert_node(before, op, inputs, [name], attributes)
        return name

    def some_op(self, at):
        """The op, its inputs and its attributes. It may insert helpers at the index."""
        choice, a, b = self.random.choice, self.matrix(at), self.matrix(at)

        def through(*ops):
            value = a
            for offset, op in enumerate(ops):
                value = self.helper(at + offset, op, [value])
            return value

        ops = [
            *[lambda: (choice(["Relu", "Neg", "Tanh", "Identity"]), [a], {})] * 5,
            lambda: (choice(["Add", "Max"]), [a, b], {}),
            lambda: ("Concat", [a, b], {"axis": choice([0, 1])}),
            lambda: ("Gemm", [a, b], {"transB": 1, "alpha": 2}),
            lambda: ("Transpose", [a], {"perm": [1, 0]}),
            *[lambda: ("Reshape", [a, self.integers(choice(TARGETS))], {})] * 2,
            lambda: ("Slice", [a, self.integers([choice([0, 1])]), self.integers([choice([-1, 5, 2**62])])], {}),
            lambda: ("Gather", [a, self.integers([0, choice([0, 2])])], {}),
            lambda: ("Expand", [b, through("Shape")], {}),
            lambda: ("Cast", [through("NonZero")], {"to": 1}),
            lambda: choice([("Mystery", [a], {}), ("Relu", [a], {"alpha": 1.0}), ("Not", [a], {})]),
        ]
        return choice(ops)()

    def edit(self):
        model, choice = self.model, self.random.choice
        kind = choice(COMMON_EDITS * 2 + RARE_EDITS)
        size = len(model.nodes())
        if kind in ("insert", "append"):
            at = size if kind == "append" else self.random.randint(0, size)
            op, inputs, attributes = self.some_op(at)
            name = self.name()
            model.insert_node(at + len(model.nodes()) - size, op, inputs, [name], attributes, choice(["", name]))
            if self.random.random() < 0.6:
                model.replace_uses(inputs[0] if not inputs[0].startswith("part") else self.matrix(), name)
        elif kind == "replace":
            value = self.result()
            model.replace_node(value, *self.some_op(model.producer(value) or 0))
        elif kind == "remove":
            value = self.result()
            model.replace_uses(value, self.matrix(model.producer(value)))
            model.remove_node(value)
        elif kind == "rewire":
            model.replace_uses(self.matrix(), self.matrix())
        elif kind == "constant":
            targets = [node.inputs[1] for node in model.nodes() if node.op == "Reshape"]
            model.set_constant(choice(targets or ["x"]), choice(TARGETS))
        elif kind == "input":
            model.set_input_shape("w", choice(SHAPES))
        elif kind == "rename":
            model.rename_value(self.result(), self.name())
        elif kind == "outputs":
            model.set_outputs(sorted({self.result(), self.result()}))
        elif kind == "annotations":
            model.remove_annotations()
        elif kind == "checkpoint":
            self.checkpoints.append(model.checkpoint())
        else:
            model.roll_back(choice(self.checkpoints or [model.checkpoint()]))
        return kind


def meaning(text):
    """The operands of `or` or `+` may come in another order, so text is compared by its words and its values."""
    words = sorted(re.findall(r"\w+|[^\w\s()]", text))
    try:
        code = compile(text, "", "eval")
        names = sorted(set(code.co_names) - {"min", "max"})
        points = [{name: SIZES[(i // 7**j + j) % 7] for j, name in enumerate(names)} for i in range(49)]
        return words, [eval(code, point) for point in points]
    except (SyntaxError, TypeError, AttributeError, ZeroDivisionError):
        return words


def flattened(item, path=""):
    if dataclasses.is_dataclass(item):
        item = vars(item)
    if isinstance(item, list | tuple):
        item = dict(enumerate(item))
    if not isinstance(item, dict):
        return {path: item}
    return {key: leaf for name, part in item.items() for key, leaf in flattened(part, f"{path}/{name}").items()}


def answers(analysis, model):
    values = [name for node in model.nodes() for name in node.outputs]
    return flattened(
        {
            "check": analysis.check(),
            "infer": analysis.infer(),
            "findings": sorted(analysis.findings(), key=lambda finding: (finding.kind, finding.place.index)),
            "shapes": {name: analysis.shape(name) for name in values},
            "claims": {name: analysis.prove(shapeproof.same_shape(name, "x")).outcome for name in values},
        }
    )


def is_only_weaker(key, a, b, fresh):
    """Where tensor contents come in, how far an expression is simplified can hang on the order of its operands."""
    if key.startswith("/claims/"):
        return {a, b} == {"refuted", "unknown"}
    return "shape" in key and None not in (a, b) and fresh.prove(f"({a}) == ({b})").proved


def assert_same(got, expected, fresh, tally):
    for key in sorted(got.keys() | expected.keys()):
        a, b = got.get(key), expected.get(key)
        tally["compared"] += 1
        if a != b and not (isinstance(a, str) and isinstance(b, str) and meaning(a) == meaning(b)):
            assert is_only_weaker(key, a, b, fresh), (key, a, b)
            tally["weaker"] += 1


def run_in_runtime(path, result, inference):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(path, options)
    feeds = {}
    for given in session.get_inputs():
        shape = [result.witness.get(dim, dim) for dim in given.shape]
        feeds[given.name] = np.ones(shape, bool if given.name == "flag" else np.float32)
    for output, array in zip(session.get_outputs(), session.run(None, feeds), strict=True):
        for dim, size in zip(inference.values[output.name].shape or array.shape, array.shape, strict=True):
            if not any(word in str(dim) for word in ("data_", "flag", "unknown_", "_e")):
                assert eval(str(dim), dict(result.witness)) == size


def check_file(model, path, options, tally):
    model.save(path)
    saved = shapeproof.Model(path)
    assert saved.nodes() == model.nodes()
    of_file, of_model = (shapeproof.Analysis(one, shapes_only=True, **options) for one in (saved, model))
    assert_same(answers(of_file, model), answers(of_model, model), of_model, tally)
    result = shapeproof.check(saved, **options)
    if result.refusals:
        tally["refused"] += 1
        with pytest.raises(Exception, match="ONNXRuntimeError"):
            run_in_runtime(path, result, None)
    elif result.verdict in ("always", "conditional") and not (result.data_conditions or result.branch_limits):
        tally["run"] += 1
        run_in_runtime(path, result, shapeproof.infer(saved, **options))
    return result


def run_series(seed, path, tally):
    series = Series(seed)
    model, chance = series.model, series.random.random
    options = series.random.choice([{}, {}, {"assume": "n % 2 == 0"}, {"dims": {"n": (1, 64)}}])
    shapes = shapeproof.Analysis(model, shapes_only=True, **options)
    whole = shapeproof.Analysis(model, shapes_only=False, **options)
    model.set_input_shape("x", ["n", 12])
    for step in range(STEPS):
        before = model.checkpoint()
        try:
            tally[series.edit()] += 1
        except shapeproof.Error:
            tally["bad edit"] += 1
        # Some edits are taken in together.
        if chance() < 0.25:
            continue
        got = answers(shapes, model)
        fresh = shapeproof.Analysis(model.clone(), shapes_only=True, **options)
        assert_same(got, answers(fresh, model), fresh, tally)
        tally[got["/check/verdict"]] += 1
        if step % 5 == 4:
            assert_same(flattened(whole.check()), flattened(check_file(model, path, options, tally)), fresh, tally)
        if chance() < (0.85 if got["/check/verdict"] in ("never", "unknown") else 0.1):
            try:
                model.roll_back(before)
            except shapeproof.Error:
                tally["checkpoint gone"] += 1


def test_any_series_of_edits_gives_the_answers_of_a_fresh_analysis(tmp_path):
    tally = Counter()
    for seed in range(SERIES):
        print("series", seed)
        run_series(seed, str(tmp_path / "edited.onnx"), tally)
    print(dict(tally))
    assert tally["weaker"] <= tally["compared"] / 5_000, tally
    seen = ["always", "conditional", "never", "unknown", "run", "refused", "remove", "constant", "roll back", "input"]
    assert all(tally[what] > 0 for what in seen), tally

"""Each way in which an annotation breaks a run, beside one that does no harm. Every answer is held to the runtime."""

import itertools

import numpy as np
import onnx
import pytest

from ..runtime import Runtime
from .trial import failures_of, promise_of

WEIGHTS = "float[2, 2] w = {1, 1, 1, 1}, int64[1] zero = {0}, int64[1] one = {1}, int64[1] rest = {-1}"


@pytest.fixture(scope="module")
def runtime():
    with Runtime() as started:
        yield started


def model_of(inputs, nodes, declared="", outputs="y", opset=18):
    values = ", ".join(filter(None, (WEIGHTS, declared)))
    text = f'<ir_version: 10, opset_import: ["": {opset}]> g ({inputs}) => ({outputs}) <{values}> {{ {nodes} }}'
    return onnx.parser.parse_model(text)


def feeds_of(model, sizes):
    def size(info, axis, dim):
        return dim.dim_value or sizes.get(dim.dim_param) or sizes[f"{info.name}_{axis}"]

    shapes = {
        info.name: [size(info, *each) for each in enumerate(info.type.tensor_type.shape.dim)]
        for info in model.graph.input
    }
    return {name: np.ones(shape, np.float32) for name, shape in shapes.items()}


@pytest.fixture
def save(tmp_path):
    def saved(model, name="model.onnx"):
        onnx.save(model, tmp_path / name)
        return tmp_path / name

    return saved


@pytest.fixture
def check(shapeproof, runtime, save):
    """The answer, once all that it promises or refutes at small sizes has been tried."""

    def tried(model):
        answer = shapeproof.json("check", save(model))
        names = list(answer["symbols"])
        points = [dict(zip(names, sizes, strict=True)) for sizes in itertools.product((1, 2, 3, 7), repeat=len(names))]
        failures = failures_of(model, [feeds_of(model, sizes) for sizes in points], runtime)
        for sizes, failure in zip(points, failures, strict=True):
            assert promise_of(answer, sizes) in (None, not failure), (sizes, failure)
        return answer

    return tried


def blamed(answer):
    return [annotation["value"] for annotation in answer["annotations"]]


GROWING = "a = MatMul (x, w) b = Neg (a) c = Concat <axis = 0> (b, z) d = Neg (c) y = Neg (d)"
FLATTENED = """a = Neg (x) s = Shape (a) n = Gather (s, zero) t = Concat <axis = 0> (n, rest) f = Reshape (a, t)
    y = MatMul (f, w)"""
TWO_TOWERS = "p = Neg (a) q = Neg (p) r = Neg (b) s = Neg (r) y = Concat <axis = 0> (q, s)"


def test_a_name_on_a_larger_size_never_runs(check):
    answer = check(model_of("float[n, 2] x, float[1, 2] z", GROWING, "float[n, 2] c"))
    assert answer["verdict"] == "never"
    assert "the buffer of a" in answer["conflict"][0]["message"]
    assert answer["annotations"] == [
        {
            "value": "c",
            "node": "Concat(c)",
            "op": "Concat",
            "message": "c is declared with n on axis 0, like axis 0 of x, but has n + 1",
            "fix": "remove the declared shape, or declare it as [n + 1, 2]",
        }
    ]


def test_a_name_on_a_smaller_size_that_comes_later_does_no_harm(check):
    nodes = "a = Neg (x) b = Neg (a) c = Slice (b, zero, one) d = Neg (c) y = Neg (d)"
    answer = check(model_of("float[n, 2] x", nodes, "float[n, 2] c"))
    assert (answer["verdict"], answer["annotations"]) == ("always", [])
    assert [finding["kind"] for finding in answer["findings"]] == ["wrong_declaration"]


def test_a_buffer_that_is_large_enough_for_some_sizes_gives_their_condition(check):
    nodes = "a = Neg (x) b = ReduceSum (a, zero) c = Add (b, z) y = Neg (c)"
    answer = check(model_of("float[n, 2] x, float[m, 2] z", nodes, "float[n, 2] c"))
    assert (answer["verdict"], answer["witness"], blamed(answer)) == ("conditional", {"n": 1, "m": 1}, ["c"])
    assert answer["counterexample"]["sizes"] == {"n": 1, "m": 2}


@pytest.mark.parametrize("name", ['"?"', '"-1"'])
def test_a_placeholder_is_a_name_to_the_runtime(check, name):
    answer = check(model_of(f"float[{name}, 2] a, float[{name}, 2] b", TWO_TOWERS))
    assert (answer["verdict"], answer["valid_when"], answer["certain_when"]) == ("unknown", "a_0 <= b_0", "a_0 == b_0")
    assert answer["annotations"][0]["fix"] == "give that dim a name of its own"


def test_placeholders_in_shapes_that_differ_elsewhere_do_no_harm(check):
    nodes = TWO_TOWERS.replace("y = Concat <axis = 0> (q, s)", "")
    assert check(model_of('float["?", 2] a, float["?", 3] b', nodes, outputs="q, s"))["verdict"] == "always"


UNARY = """Abs Ceil Celu Clip Cos Elu Erf Exp Floor Gelu HardSigmoid Hardmax Identity LeakyRelu Log LogSoftmax
    LpNormalization Max Neg Reciprocal Relu Round Selu Shrink Sigmoid Sign Softmax Softplus Softsign Sqrt Sum Tanh
    ThresholdedRelu Trilu Flatten"""
SAME_SHAPE = [
    *(f"{op} (s)" for op in UNARY.split()),
    "Cast <to = 1> (s)", "Add (s, k)", "Mul (s, k)", "PRelu (s, k)", "MatMul (s, w)", "LayerNormalization (s, k)",
    "CumSum (s, one)", "Concat <axis = 1> (s)", "Expand (s, one)", "ScatterElements (s, corner, item)",
    "ScatterND (s, place, k)",
]  # fmt: skip


@pytest.mark.parametrize("node", SAME_SHAPE)
def test_the_plan_knows_which_kernels_work_in_place(shapeproof, runtime, save, node):
    """The buffer of `d` is free when `r` is made, and too small for it unless the kernel keeps that of `s`."""
    nodes = f"d = Neg (b) s = Neg (a) r = {node} q = Concat <axis = 0> (d, s) y = Concat <axis = 0> (r, q)"
    constants = "float[2] k = {1, 1}, int64[1, 1] corner = {0}, float[1, 1] item = {1}, int64[1] place = {0}"
    model = model_of('float["?", 2] a, float["?", 2] b', nodes, constants, opset=21)
    sizes = {"a_0": 3, "b_0": 1}
    outcome = runtime.run(model.SerializeToString(), feeds_of(model, sizes))
    assert outcome.status == "ran" or "re-use buffer" in outcome.message
    assert (promise_of(shapeproof.json("check", save(model)), sizes) is False) == (outcome.status != "ran")


def test_a_stale_size_is_folded_into_the_graph(check):
    answer = check(model_of("float[n, 2] x", FLATTENED, "float[1, 2] a"))
    assert (answer["verdict"], answer["valid_when"], blamed(answer)) == ("conditional", "n == 1", ["a"])
    assert "folds Shape" in answer["counterexample"]["message"]


def test_a_stale_size_that_the_optimiser_may_rely_on_leaves_only_that_size_certain(check):
    declared = "float[1, 3, 2] a, float[1, 3, 2] b, float[2] bias = {1, 1}"
    answer = check(model_of("float[n, 3, 2] x", "a = Neg (x) b = MatMul (a, w) y = Add (b, bias)", declared))
    assert (answer["verdict"], answer["certain_when"], blamed(answer)) == ("unknown", "n == 1", ["a", "b"])
    assert "witness" not in answer


@pytest.mark.parametrize(
    ("nodes", "declared", "outputs"),
    [
        ("a = MatMul (x, w) b = Relu (a) y = MatMul (b, w)", "float[1, 2] a, float[1, 2] b", "float[1, 2] y"),
        ("y = MatMul (x, w)", "", "float[5] y"),
        (FLATTENED, "float[1, 3] a", "y"),
    ],
    ids=["stale batch", "output of another rank", "dropped for a clash"],
)
def test_a_false_annotation_that_does_no_harm_stays_a_finding(check, nodes, declared, outputs):
    answer = check(model_of("float[n, 2] x", nodes, declared, outputs))
    assert (answer["verdict"], answer["annotations"]) == ("always", [])
    assert "wrong_declaration" in [finding["kind"] for finding in answer["findings"]]


def test_a_false_annotation_can_stop_the_loading(check):
    answer = check(model_of("float[n, m] x", "a = Neg (x) y = MatMul (a, w)", "float[n, 3] a"))
    assert (answer["verdict"], blamed(answer)) == ("never", ["a"])
    assert "shape inference fails" in answer["conflict"][0]["message"]


BRANCHES = """s = Size (x) c = Greater (s, one)
    y = If (c) <then_branch = t () => (a) <{}> {{ a = Neg (x) }}, else_branch = e () => (b) {{ b = Abs (x) }}>"""


@pytest.mark.parametrize(
    ("declared", "verdict"), [("float[n, 2] x", "always"), ("float[n, 3] x", "never"), ("float[1, 2] x", "unknown")]
)
def test_what_a_subgraph_declares_for_an_outer_value_counts(check, declared, verdict):
    assert check(model_of("float[n, 2] x", BRANCHES.format(declared)))["verdict"] == verdict


@pytest.mark.parametrize(("items", "verdict"), [("n, 2", "always"), ("n, 3", "unknown")])
def test_what_a_sequence_declares_for_its_items_counts(check, items, verdict):
    nodes = "q = SequenceConstruct (x, x) a = SequenceAt (q, first) y = MatMul (a, w)"
    assert check(model_of("float[n, 2] x", nodes, f"int64 first = {{0}}, seq(float[{items}]) q"))["verdict"] == verdict


@pytest.mark.parametrize(("result", "verdict"), [("float[] r", "never"), ("float[?] r", "always")])
def test_a_scan_needs_the_rank_of_each_result(check, result, verdict):
    body = f"b (float[] v) => ({result}) {{ s = Shape (v) r = Reshape (v, s) }}"
    assert (
        check(model_of("float[n, m] x", f"y = Scan (x) <num_scan_inputs = 1, body = {body}>", opset=13))["verdict"]
        == verdict
    )


def test_the_runtimes_own_wrong_shape_can_share_a_buffer(check):
    """It infers the input's shape for PRelu, whose kernel broadcasts to the slope's."""
    nodes = "a = Neg (x) b = Neg (a) c = PRelu (b, slope) y = Neg (c)"
    assert check(model_of("float[1, 2] x, float[n, 2] slope", nodes))["valid_when"] == "n == 1"


def test_one_mask_gives_two_tensors_one_count(check):
    picked = "{0}i = NonZero (x) {0}t = Transpose ({0}i) {0} = GatherND (x, {0}t) "
    model = model_of("float[n] x", picked.format("a") + picked.format("b") + "y = Add (a, b)", "float[k] a, float[k] b")
    assert check(model)["verdict"] == "always"


def test_other_questions_are_about_the_kernels_alone(shapeproof, save):
    path = save(model_of("float[n, 2] x", FLATTENED, "float[1, 2] a"))
    assert shapeproof.json("check", path, "--shapes-only")["verdict"] == "always"
    assert shapeproof.json("infer", path)["values"]["y"]["shape"] == ["n", 2]
    assert shapeproof.json("prove", path, "n == 1")["claims"][0]["result"] == "refuted"


def test_annotations_do_not_count_against_a_shape_that_the_user_replaces(shapeproof, save):
    path = save(model_of("float[1, 2] x", FLATTENED, "float[1, 2] a"))
    assert shapeproof.json("check", path, "--shape", "x=n,2")["verdict"] == "always"


@pytest.mark.parametrize(
    "model",
    [
        model_of("float[n, 2] x", FLATTENED, "float[1, 2] a"),
        model_of("float[n, 2] x, float[1, 2] z", GROWING, "float[n, 2] c"),
        model_of('float["?", 2] a, float["?", 2] b', TWO_TOWERS),
    ],
)
def test_infer_writes_the_cure(shapeproof, check, save, tmp_path, model):
    shapeproof.json("infer", save(model), "-o", tmp_path / "cured.onnx")
    assert check(onnx.load(tmp_path / "cured.onnx"))["verdict"] == "always"


def test_compare_proves_nothing_of_a_model_that_its_annotations_may_break(shapeproof, save):
    plain = save(model_of("float[n, 2] x", FLATTENED), "plain.onnx")
    stale = save(model_of("float[n, 2] x", FLATTENED, "float[1, 2] a"), "stale.onnx")
    answer = shapeproof.json("compare", plain, stale)
    assert answer["result"] == "unknown"
    assert "folds Shape" in answer["reason"]
    assert shapeproof.json("compare", plain, stale, "--dim", "n=1")["result"] == "proved"
    assert shapeproof.json("compare", stale, plain)["result"] == "proved"
    assert shapeproof.json("compare", stale, stale)["result"] == "proved"


def test_the_text_names_the_certain_sizes_the_annotations_and_the_cure(shapeproof, save):
    done = shapeproof("check", save(model_of('float["?", 2] a, float["?", 2] b', TWO_TOWERS)))
    assert "it is certain to run when\n  a_0 == b_0\n" in done.stdout
    assert "at fault  b is declared with ? on axis 0, like axis 0 of a, but has b_0\n" in done.stdout
    assert "give that dim a name of its own" in done.stdout

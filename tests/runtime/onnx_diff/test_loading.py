"""Models that ONNX Runtime refuses on loading though its kernels would run them, each beside a near one that loads."""

import subprocess

import numpy as np
import onnx
import pytest

from .answers import ask, evaluate, program, scope_of
from .compare import LOAD_DOUBT
from .runtime import Runtime

ONE = "one = Constant <value_ints = [1]> ()"
GATHERED_K = f"{ONE} s = Shape (x) k = Gather (s, one) y, at = TopK (x, k)"
SQUARED_K = f"{ONE} s = Shape (x) a = Gather (s, one) k = Div (a, a) y, at = TopK (x, k)"
CEIL_POOL = "p = MaxPool <kernel_shape = [2], strides = [2], pads = [1, 1], ceil_mode = 1> (x) y = Add (p, z)"
SAME_POOL = 'p = MaxPool <kernel_shape = [3], dilations = [2], auto_pad = "SAME_UPPER"> (x) y = Add (p, z)'
SAME_TRANSPOSE = """p = ConvTranspose <strides = [2], output_padding = [1], auto_pad = "SAME_UPPER"> (x, w)
    y = Add (p, z)"""
SQUEEZE_IF_ONE = f"""{ONE} s = Shape <start = 1> (x) c = Equal (s, one)
    y = If (c) <then_branch = t () => (a) {{ a = Squeeze (x, one) }}, else_branch = e () => (b) {{ b = Relu (x) }}>"""
NO_TRIP = f"""{ONE} none = Constant <value_int = 0> () yes = Constant <value = bool {{1}}> ()
    y, all = Loop (none, yes, x) <body = b (int64 i, bool going, v) => (more, next, item) {{
        more = Identity (going) next = Relu (v) item = Squeeze (x, one) }}>"""
RESIZE_LIKE = "q = Squeeze (z) s = Shape (q) y = Resize (x, , , s)"
JOIN = "y = Concat <axis = 0> (x, z)"
SUM_OF_SQUEEZED = f"{ONE} q = Squeeze (x) y = ReduceSum (q, one)"
WINDOW = f"{ONE} s = Shape (x) k = Gather (s, one) y = HannWindow (k)"

# Each is the nodes, the input shapes at which the kernels run them, and an input whose static dims stop the loading.
STATIC_SHAPES_REFUSED = {
    "gathered k": (GATHERED_K, {"x": [3, 4]}, "x"),
    "computed k": (SQUARED_K, {"x": [3, 4]}, "x"),
    "ceil_mode": (CEIL_POOL, {"x": [1, 1, 5], "z": [1, 1, 3]}, "x"),
    "dilated SAME pool": (SAME_POOL, {"x": [1, 1, 9], "z": [1, 1, 7]}, "x"),
    "SAME ConvTranspose": (SAME_TRANSPOSE, {"x": [1, 1, 3], "w": [1, 1, 3], "z": [1, 1, 6]}, "x"),
    "branch not taken": (SQUEEZE_IF_ONE, {"x": [3, 4]}, "x"),
    "loop with no trip": (NO_TRIP, {"x": [3, 4]}, "x"),
    "empty operand": (JOIN, {"x": [0, 2], "z": [3, 3]}, "x"),
    "axis of a scalar": (SUM_OF_SQUEEZED, {"x": [1, 1]}, "x"),
}


@pytest.fixture(scope="module")
def runtime():
    with Runtime() as started:
        yield started


def outcomes(runtime, nodes, shapes, dynamic=None, opset=18):
    """The runtime's outcome and shapeproof's check. The dims of the input `dynamic` are symbols."""
    sizes = {f"d{axis}": size for axis, size in enumerate(shapes[dynamic])} if dynamic else {}
    declared = shapes | ({dynamic: list(sizes)} if dynamic else {})
    inputs = ", ".join(f"float[{','.join(map(str, dims))}] {name}" for name, dims in declared.items())
    text = f'<ir_version: 10, opset_import: ["": {opset}]> g ({inputs}) => (y) {{ {nodes} }}'
    model = onnx.parser.parse_model(text).SerializeToString()
    outcome = runtime.run(model, {name: np.ones(dims, np.float32) for name, dims in shapes.items()})
    (answer,) = ask([(model, list(sizes))])
    return outcome, answer.check, sizes


def assert_refused(outcome, check, _sizes):
    assert "InferenceError" in outcome.message
    assert check["verdict"] == "never"
    assert [refusal["kind"] for refusal in check["refusals"]] == ["shape"]


def assert_runs(outcome, check, sizes):
    assert outcome.status == "ran", outcome.message
    assert not any(LOAD_DOUBT in unknown["reason"] for unknown in check["unknown"])
    assert evaluate(check["valid_when"], scope_of(check, sizes))


@pytest.mark.parametrize("name", STATIC_SHAPES_REFUSED)
def test_static_shapes_stop_the_loading_and_dynamic_ones_do_not(runtime, name):
    nodes, shapes, dynamic = STATIC_SHAPES_REFUSED[name]
    assert_refused(*outcomes(runtime, nodes, shapes))
    assert_runs(*outcomes(runtime, nodes, shapes, dynamic))


def test_resize_needs_a_static_number_of_sizes(runtime):
    shapes = {"x": [2, 2], "z": [3, 4]}
    assert_runs(*outcomes(runtime, RESIZE_LIKE, shapes))
    assert_refused(*outcomes(runtime, RESIZE_LIKE, shapes, "z"))


@pytest.mark.parametrize(("nodes", "opset"), [(CEIL_POOL, 22), (CEIL_POOL.replace("Add (p, z)", "Relu (p)"), 18)])
def test_a_dropped_window_matters_only_if_inference_keeps_it_and_then_fails(runtime, nodes, opset):
    assert_runs(*outcomes(runtime, nodes, {"x": [1, 1, 5], "z": [1, 1, 3]}, opset=opset))


@pytest.mark.parametrize(
    ("nodes", "shape"),
    [
        (SUM_OF_SQUEEZED, [0, 1]),
        ("q = Squeeze (x) y = ArgMax <axis = 1> (q)", [1, 1]),
        ("q = Squeeze (x) y = Softmax <axis = 1> (q)", [0, 1]),
        ("q = Squeeze (x) s = Constant <value_ints = [4]> () y = Resize (q, , , s)", [2, 0]),
        (WINDOW, [2, 3]),
    ],
)
def test_what_is_checked_only_on_loading_runs_where_the_runtime_cannot_see_it(runtime, nodes, shape):
    assert_runs(*outcomes(runtime, nodes, {"x": shape}, "x"))


def test_a_size_that_only_an_option_fixes_is_not_static(runtime, tmp_path):
    graph = "g (string[n, 2] x) => (y) { y = StringNormalizer (x) }"
    model = onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["": 18]> {graph}').SerializeToString()
    assert "InferenceError" in runtime.run(model, {"x": np.array([["a", "b"]])}).message
    path = tmp_path / "model.onnx"
    path.write_bytes(model)
    done = subprocess.run([program(), "check", path, "--dim", "n=1"], capture_output=True, text=True, check=False)
    assert LOAD_DOUBT in done.stdout


def model_of(inputs, nodes, declared=""):
    return onnx.parser.parse_model(
        f'<ir_version: 9, opset_import: ["": 18]> g ({inputs}) => (y) <{declared}> {{ {nodes} }}'
    )


@pytest.fixture
def compare(shapeproof, tmp_path):
    def answer(before, after, *options):
        onnx.save(before, tmp_path / "before")
        onnx.save(after, tmp_path / "after")
        return shapeproof.json("compare", tmp_path / "before", tmp_path / "after", *options)

    return answer


def test_compare_refutes_a_model_that_static_shapes_keep_from_loading(compare):
    dynamic, static = (model_of(f"float[3, {columns}] x", SQUEEZE_IF_ONE) for columns in ("m", 4))
    answer = compare(dynamic, static, "--dim", "m=4")
    assert answer["result"] == "refuted"
    assert answer["refusals"][0]["kind"] == "shape"


def test_compare_refutes_a_folding_that_shows_the_runtime_a_fault(runtime, compare):
    reshaped = "x = Reshape (flat, to) " + SQUEEZE_IF_ONE
    before = model_of("float[12] flat", "minus = Constant <value_ints = [-3, -4]> () to = Neg (minus) " + reshaped)
    folded = model_of("float[12] flat", "to = Constant <value_ints = [3, 4]> () " + reshaped)
    feeds = {"flat": np.ones(12, np.float32)}
    assert [runtime.run(model.SerializeToString(), feeds).status for model in (before, folded)] == ["ran", "failed"]
    assert compare(before, folded)["result"] == "refuted"


def test_a_model_that_loads_may_accept_more_than_one_that_does_not(compare):
    plain = model_of("float[3, 4] x", "y = Relu (x)")
    assert compare(plain, plain)["accepts_more"] == "no"
    answer = compare(model_of("float[3, 4] x", SQUEEZE_IF_ONE), plain)
    assert (answer["result"], answer["accepts_more"]) == ("vacuous", "unknown")


# `x` is [n, 4], which the runtime can't infer.
HIDDEN = "t = Shape (z) x = Reshape (z, t) "


@pytest.mark.parametrize("nodes", [SQUEEZE_IF_ONE, NO_TRIP, GATHERED_K])
def test_a_declared_shape_can_stop_the_loading(runtime, nodes):
    for declared, check in (("", assert_runs), ("float[3, 4] x", assert_refused)):
        model = model_of("float[n, 4] z", HIDDEN + nodes, declared).SerializeToString()
        (answer,) = ask([(model, [])])
        check(runtime.run(model, {"z": np.ones((3, 4), np.float32)}), answer.check, {"n": 3})


def guarded(nodes):
    """The nodes make `a`, in a branch that no run takes."""
    return f"""{ONE} n = Size (x) none = Constant <value_int = 0> () c = Less (n, none)
        y = If (c) <then_branch = t () => (a) {{ {nodes} }}, else_branch = e () => (b) {{ b = Relu (x) }}>"""


FAR = "far = Constant <value_int = 7> ()"


@pytest.mark.parametrize(
    ("nodes", "shapes"),
    [
        (f"{FAR} a = Gather <axis = 1> (x, far)", {"x": [3, 2]}),
        (f"{FAR} a = Gather (x, far)", {"x": [2]}),
        ("a = Conv (x, w)", {"x": [1, 1, 5], "w": [2, 3, 1]}),
        ("a = Conv (x, w)", {"x": [1, 3, 2], "w": [2, 3, 5]}),
        ("a = Conv (x, w, v)", {"x": [1, 3, 5], "w": [2, 3, 1], "v": [4]}),
        ("a = MaxPool <kernel_shape = [4]> (x)", {"x": [1, 1, 2]}),
        ("to = Constant <value_ints = [4, 4]> () a = Reshape (x, to)", {"x": [2, 3]}),
        ("a = Gemm (x, w)", {"x": [2, 3], "w": [4, 5]}),
        ("a = PRelu (x, w)", {"x": [2, 3], "w": [4]}),
        ("a = InstanceNormalization (x, w, w)", {"x": [1, 3, 2], "w": [4]}),
        ("at = Constant <value_ints = [7]> () a = GatherElements (x, at)", {"x": [2]}),
        ("at = Constant <value_ints = [7]> () a = ScatterElements (x, at, w)", {"x": [2], "w": [1]}),
        ("at = Constant <value = int64[1, 1] {7}> () a = ScatterND (x, at, w)", {"x": [2], "w": [1]}),
    ],
)
def test_what_only_a_kernel_checks_does_not_stop_the_loading(runtime, nodes, shapes):
    assert_runs(*outcomes(runtime, guarded(nodes), shapes))


@pytest.mark.parametrize(
    ("nodes", "shapes"),
    [
        ("p = Conv (x, w) a = Add (p, z)", {"x": [1, 1, 5], "w": [2, 3, 1], "z": [1, 2, 4]}),
        ("to = Constant <value_ints = [4, 4]> () p = Reshape (x, to) a = Add (p, x)", {"x": [2, 3]}),
        ("a, rest = Split <axis = 7, num_outputs = 2> (x)", {"x": [2, 4]}),
    ],
)
def test_inference_goes_on_past_what_only_a_kernel_checks(runtime, nodes, shapes):
    assert_refused(*outcomes(runtime, guarded(nodes), shapes))


@pytest.mark.parametrize(("end", "check"), [("one", assert_runs), ("same", assert_refused)])
def test_resize_needs_literal_bounds_for_a_slice_of_its_sizes(runtime, end, check):
    nodes = f"""{ONE} zero = Constant <value_ints = [0]> () same = Identity (one) s = Shape (x)
        head = Slice (s, zero, {end}) sizes = Concat <axis = 0> (head, one) y = Resize (x, , , sizes)"""
    check(*outcomes(runtime, nodes, {"x": [2, 3]}, "x"))

import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import numpy_helper

import shapeproof

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
sys.path.insert(0, str(EXAMPLES))
from optimise import optimise  # noqa: E402

CONSTANTS = """int64[1] zero = {0}, int64[1] one = {1}, int64[1] two = {2}, int64[1] back = {-1},
    int64[1] end = {9223372036854775807}, int64[1] start = {-9223372036854775807}, int64[1] five = {5},
    int64[3] same = {0, -1, 4}, int64[3] three = {3, 1, 4}, int64[2] pairs = {-1, 8}"""
BRANCHES = """then_branch = a () => (float[?, ?, ?] p) { p = Neg(r) },
    else_branch = b () => (float[?, ?, ?] q) { q = Abs(r) }"""

# The nodes of a graph from x, float[n, 1, 4], to y; and the ops that are to remain.
CASES = {
    "reshape": ("r = Reshape(x, same) y = Neg(r)", "Neg"),
    "chain": ("s = Shape(x) e = Expand(x, s) r = Reshape(e, s) c = Slice(r, zero, end) y = Neg(c)", "Neg"),
    "expand that stretches": ("y = Expand(x, three)", "Expand"),
    "slice of large sizes": ("y = Slice(x, zero, five)", "Slice"),
    "slice with a stride": ("y = Slice(x, zero, end, zero, two)", "Slice"),
    "slice that reverses": ("y = Slice(x, back, start, zero, back)", "Slice"),
    "slice that reverses the last axis": ("y = Slice(x, back, start, back, back)", "Slice"),
    "slice that reverses one element": ("c = Slice(x, back, start, one, back) y = Neg(c)", "Neg"),
    "graph output": ("y = Reshape(x, same)", "Identity"),
    "use in a subgraph": (
        f"r = Reshape(x, same) t = ReduceSum<keepdims = 0>(x) c = Cast<to = 9>(t) y = If<{BRANCHES}>(c)",
        "Identity ReduceSum Cast If",
    ),
    "constant": ("s = Shape(x) w = Gather(s, two) f = Cast<to = 1>(w) y = Mul(x, f)", "Cast Mul"),
    "no constant": ("s = Shape(x) w = Gather(s, zero) f = Cast<to = 1>(w) y = Mul(x, f)", "Shape Gather Cast Mul"),
    "its own requirement": ("r = Reshape(x, three) y = Neg(r)", "Reshape Neg"),
    "a check that the proof doesn't use": (
        "s = Shape<end = 1>(x) e = Expand(x, s) y = Neg(e)",
        "Shape Expand Neg",
    ),
    "a later check that sees the size through the constant": (
        "s = Shape<end = 1>(x) r = Reshape(three, s) f = Cast<to = 1>(r) t = ReduceSum(f) y = Mul(x, t)",
        "Shape Reshape Cast ReduceSum Mul",
    ),
    "a check that would be dead": (
        "r = Reshape(x, pairs) w = Shape<start = 1>(r) f = Cast<to = 1>(w) y = Mul(x, f)",
        "Reshape Cast Mul",
    ),
}


def model_of(nodes):
    header = '<ir_version: 8, opset_import: ["" : 18]> g (float[n, 1, 4] x) => (float[?, ?, ?] y)'
    return onnx.parser.parse_model(f"{header} <{CONSTANTS}> {{ {nodes} }}")


def run(model, n):
    """The output, or None where the runtime refuses the size."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(model if isinstance(model, Path) else model.SerializeToString(), options)
    try:
        return session.run(None, {"x": np.arange(4 * n, dtype=np.float32).reshape(n, 1, 4)})[0].tolist()
    except Exception:
        return None


def command(*arguments):
    line = [sys.executable, EXAMPLES / "optimise.py", *arguments]
    return subprocess.run(line, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("case", CASES)
def test_the_same_sizes_give_the_same_outputs(case):
    nodes, remaining = CASES[case]
    before, after = model_of(nodes), model_of(nodes)
    optimise(after, shapeproof.Analysis(before))
    assert [node.op_type for node in after.graph.node if node.op_type != "Constant"] == remaining.split()
    onnx.checker.check_model(after)
    comparison = shapeproof.compare(before, after)
    assert (comparison.outcome, comparison.accepts_more) == ("proved", "no")
    expected = [run(before, n) for n in range(1, 8)]
    assert any(expected)
    assert [run(after, n) for n in range(1, 8)] == expected


def test_a_range_lets_more_go(tmp_path):
    onnx.save(model_of("c = Slice(x, zero, five) y = Neg(c)"), tmp_path / "in.onnx")
    done = command(tmp_path / "in.onnx", tmp_path / "out.onnx", "--dim", "n=1..5")
    assert "1 Slice" in done.stdout
    assert "only for: 1 <= n <= 5" in done.stdout
    assert [node.op_type for node in onnx.load(tmp_path / "out.onnx").graph.node] == ["Neg"]


def test_external_data_is_read_for_shapes_and_stays_where_it_is(tmp_path):
    model = model_of("r = Reshape(x, target) y = Mul(r, w)")
    model.graph.initializer.append(numpy_helper.from_array(np.array([-1, 1, 4]), "target"))
    model.graph.initializer.append(numpy_helper.from_array(np.arange(4, dtype=np.float32), "w"))
    expected = run(model, 3)
    onnx.save(model, tmp_path / "in.onnx", save_as_external_data=True, location="weights", size_threshold=0)
    assert "1 Reshape" in command(tmp_path / "in.onnx", tmp_path / "out.onnx").stdout
    assert run(tmp_path / "out.onnx", 3) == expected

    (tmp_path / "elsewhere").mkdir()
    done = command(tmp_path / "in.onnx", tmp_path / "elsewhere/out.onnx")
    assert done.returncode == 2
    assert "weights stay in" in done.stderr
    assert not list((tmp_path / "elsewhere").iterdir())


def test_a_model_that_never_runs_is_refused(tmp_path):
    onnx.save(model_of("y = Reshape(x, five)"), tmp_path / "in.onnx")
    done = command(tmp_path / "in.onnx", tmp_path / "out.onnx")
    assert done.returncode == 2
    assert "vacuous" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["in.onnx"]

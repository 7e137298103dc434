import runpy
from pathlib import Path

import onnx
import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"

HEADER = '<ir_version: 8, opset_import: ["": 18, "my": 1]>'

# In the text syntax of onnx.parser.
GRAPHS = {
    "relu": "g (float[batch, 3, n] x) => (y) { [act] y = Relu(x) }",
    "fixed": "g (float[2, 3] x) => (y) { [act] y = Relu(x) }",
    "pair": "g (float[batch, a] x, float[batch, b] z) => (y) { [join] y = Concat<axis = 0>(x, z) }",
    "cache": 'g (float[past] x, float[n] z, float["past + n"] mask) => (y) { [join] y = Concat<axis = 0>(x, z) }',
    "never": """g (float[n, 4] x, float[3, 4] three, float[5, 4] five) => (y, z) {
        [first] y = Concat<axis = 1>(x, three)
        [second] z = Concat<axis = 1>(x, five)
    }""",
    "embedding": "g (int64[batch, n] ids, float[50, 8] table) => (y) { [embed] y = Gather(table, ids) }",
    "mystery": "g (float[n] x) => (y) { [odd] y = my.Mystery(x) }",
    "partly": """g (float[n, 4] x, float[3, 4] three) => (z) {
        [join] y = Concat<axis = 1>(x, three)
        [odd] z = my.Mystery(y)
    }""",
    "frozen": """g (float[batch, 8, n] x) => (y) <int64[1] one = {1}, int64[1] eight = {8}> {
        [length] n = Shape<start = 2>(x)
        [target] shape = Concat<axis = 0>(one, n, eight)
        [heads] y = Reshape(x, shape)
    }""",
    "doubled": """g (float[n, 4] x) => (float[n, 4] y, float[rows, 4] z) {
        [twice] y = Concat<axis = 0>(x, x)
        [act] z = Relu(y)
    }""",
    "branch": """g (float[n] x) => (y) <int64 zero = {0}> {
        count = Size(x)
        empty = Equal(count, zero)
        [choose] y = If(empty) <
            then_branch = a () => (float[?] p) { p = Neg(x) },
            else_branch = b () => (float[?] q) { q = Relu(x) }>
    }""",
    "masked": "g (float[batch, n] x, float[batch, m] mask) => (y) { [apply] y = Mul(x, mask) }",
    "flatten": """g (float[batch, 3, side] x) => (y) <float[2, 3, 3] w = {0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0},
                                                     int64[1] first = {0}, int64[1] rest = {-1}> {
        [conv] c = Conv<strides = [2]>(x, w)
        [act] r = Relu(c)
        [sizes] s = Shape(r)
        [pick] b = Gather(s, first)
        [target] t = Concat<axis = 0>(b, rest)
        [flat] f = Reshape(r, t)
        [last] y = Sigmoid(f)
    }""",
    "kept": """g (float[n] x, int64[3, 1] three) => (y) {
        [where] found = NonZero(x)
        [weigh] y = MatMul(found, three)
    }""",
    "free": "g (float[a] x, float[b] y, float[c] z) => (r) { [act] r = Relu(x) }",
}


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    """A folder with unet.onnx and each graph above."""
    folder = tmp_path_factory.mktemp("models")
    onnx.save(runpy.run_path(str(EXAMPLES / "make_unet.py"))["make_unet"](), folder / "unet.onnx")
    for name, graph in GRAPHS.items():
        model = onnx.parser.parse_model(HEADER + graph)
        onnx.save(model, folder / f"{name}.onnx")
    return folder


@pytest.fixture
def saved(tmp_path):
    """Saves a graph in that syntax, and returns its path."""

    def save(graph):
        path = tmp_path / "model.onnx"
        onnx.save(onnx.parser.parse_model(HEADER + graph), path)
        return path

    return save


@pytest.fixture(autouse=True)
def in_models(models, monkeypatch):
    monkeypatch.chdir(models)


@pytest.fixture
def refusal(shapeproof):
    """Runs the command, checks that it refuses in the one way that it may, and returns the message."""

    def run(*arguments):
        done = shapeproof(*arguments)
        assert (done.returncode, done.stdout) == (2, ""), done
        assert done.stderr.startswith("shapeproof: ")
        assert done.stderr.count("\n") == 1
        return done.stderr

    return run

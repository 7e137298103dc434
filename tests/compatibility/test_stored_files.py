"""The rule and assumption files of each release open whole: every line of them still has its effect."""

from pathlib import Path

import onnx
import pytest

RELEASE = Path(__file__).with_name("0.1.0")
RULE_FILES = ["example.rules", "documented.rules"]


@pytest.fixture
def saved(tmp_path):
    def save(graph, version=1):
        header = f'<ir_version: 8, opset_import: ["": 18, "my.domain": {version}]>'
        onnx.save(onnx.parser.parse_model(f"{header} g {graph}"), tmp_path / "model.onnx")
        return tmp_path / "model.onnx"

    return save


@pytest.mark.parametrize("rules", RULE_FILES)
@pytest.mark.parametrize(
    ("graph", "condition", "shape"),
    [
        ("(float[b, n, 8] x, float[8, 4] w) => (y) { y = my.domain.Pack(x, w) }", "n % 2 == 0", ["b", "n // 2", 4]),
        (
            "(float[b, 16] x, float[8, k] w) => (y) { y = my.domain.Linear<groups = 2>(x, w) }",
            "k % 2 == 0",
            ["b", "k"],
        ),
    ],
)
def test_a_stored_rule_gives_its_condition_and_shape(shapeproof, saved, rules, graph, condition, shape):
    arguments = (saved(graph), "--rules", RELEASE / rules)
    assert shapeproof.json("check", *arguments)["valid_when"] == condition
    assert shapeproof.json("infer", *arguments)["values"]["y"]["shape"] == shape


@pytest.mark.parametrize(
    ("rules", "version", "dims", "claim"),
    [
        *((rules, 1, "n", 'shape("y") == shape("at") and numel("y") <= n') for rules in RULE_FILES),
        ("documented.rules", 2, "n, 3", 'shape("at")[1] == 2 and numel("y") <= 3 * n'),
    ],
)
def test_a_stored_rule_gives_its_data_dependent_size(shapeproof, saved, rules, version, dims, claim):
    model = saved(f"(float[{dims}] x) => (y, at) {{ y, at = my.domain.Select(x) }}", version)
    assert shapeproof("prove", model, claim, "--rules", RELEASE / rules).returncode == 0
    assert shapeproof("prove", model, 'numel("y") >= 1', "--rules", RELEASE / rules).returncode == 3


@pytest.mark.parametrize("claim", ["height % 32 == 0", "width % 32 == 0", "height * width <= 4000000"])
def test_each_stored_assumption_is_taken(shapeproof, saved, claim):
    model = saved("(float[height, width] x) => (y) { y = Relu(x) }")
    assert shapeproof("prove", model, claim).returncode == 1
    assert shapeproof("prove", model, claim, "--assume-file", RELEASE / "documented.assumptions").returncode == 0

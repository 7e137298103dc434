import runpy
from pathlib import Path

import onnx
import pytest
from second_opinion import ask_cvc5, second_opinion

GRAPHS = {
    "always": "g (float[n] x) => (y) { y = Relu(x) }",
    "broadcast": "g (float[div, abs] x, float[Int, 1] z) => (y) { y = Add(x, z) }",
    "product": "g (float[a, b] x) => (y) <int64[2] to = {-1, 6}> { y = Reshape(x, to) }",
    "never": """g (float[n, 4] x, float[3, 4] three, float[5, 4] five) => (y, z) {
        y = Concat<axis = 1>(x, three)
        z = Concat<axis = 1>(x, five)
    }""",
}


def saved(folder, graph):
    model = onnx.parser.parse_model('<ir_version: 8, opset_import: ["": 18]>' + graph)
    for node in model.graph.node:
        node.name = "a|) (assert false)\n\\é"
    onnx.save(model, folder / "model.onnx")
    return folder / "model.onnx"


@pytest.fixture
def unet(tmp_path):
    make_unet = runpy.run_path(str(Path(__file__).resolve().parents[2] / "examples/make_unet.py"))["make_unet"]
    onnx.save(make_unet(), tmp_path / "unet.onnx")
    return tmp_path / "unet.onnx"


@pytest.mark.parametrize("name", GRAPHS)
def test_cvc5_and_the_audit_agree_with_check(shapeproof, tmp_path, name):
    counts = second_opinion(shapeproof, saved(tmp_path, GRAPHS[name]))
    assert counts["questions agreed"] >= 1
    assert counts["disagreements"] == 0


def test_they_agree_with_proofs_and_refutations(shapeproof, unet):
    claims = ['shape("mask")[2] == height', "height == width", "--assume", "height <= 64", "--dim", "width=1..64"]
    counts = second_opinion(shapeproof, unet, *claims, command="prove")
    assert (counts["questions agreed"], counts["disagreements"]) == (2, 0)
    assert counts["steps proved"] > 100


def test_a_script_without_one_requirement_is_caught(shapeproof, tmp_path):
    script = tmp_path / "never.smt2"
    shapeproof("check", saved(tmp_path, GRAPHS["never"]), "--smtlib", script)
    assert ask_cvc5(script) == [("unsat", "unsat")]
    script.write_text("".join(line for line in script.read_text().splitlines(True) if ":named |2 " not in line))
    assert ask_cvc5(script) == [("unsat", "sat")]


def test_assertions_are_named_after_their_nodes(shapeproof, unet, tmp_path):
    shapeproof("check", unet, "--smtlib", tmp_path / "unet.smt2")
    assert "/Concat|))" in (tmp_path / "unet.smt2").read_text()


def test_one_script_is_for_one_model(shapeproof, unet, tmp_path):
    done = shapeproof("check", unet, unet, "--smtlib", tmp_path / "both.smt2")
    assert (done.returncode, (tmp_path / "both.smt2").exists()) == (2, False)

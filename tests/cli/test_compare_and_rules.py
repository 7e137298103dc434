from pathlib import Path

import onnx
import pytest

RULES = Path(__file__).resolve().parents[2] / "examples" / "custom.rules"


@pytest.fixture
def saved(tmp_path):
    def save(name, graph):
        path = tmp_path / f"{name}.onnx"
        onnx.save(onnx.parser.parse_model('<ir_version: 8, opset_import: ["": 18, "my.domain": 1]>' + graph), path)
        return path

    return save


def test_compare_proves_a_model_against_itself(shapeproof):
    done = shapeproof("compare", "unet.onnx", "unet.onnx")
    assert done.returncode == 0
    assert done.stdout.startswith("proved")
    assert shapeproof.json("compare", "unet.onnx", "unet.onnx")["accepts_more"] == "no"


def test_compare_claims_no_audit(shapeproof):
    done = shapeproof("compare", "unet.onnx", "unet.onnx", "--audit")
    assert (done.returncode, "passed" in done.stderr, "ignored" in done.stderr) == (0, False, True)


def test_compare_gives_the_size_and_node(shapeproof, saved):
    loose = saved("loose", "g (float[n, 2] x) => (y) { y = Relu(x) }")
    tight = saved(
        "tight",
        "g (float[n, 2] x) => (y) <float[1, 1] w = {0}> { y = Relu(x) [join] z = Concat<axis = 1>(x, w) }",
    )
    assert shapeproof("compare", loose, tight).returncode == 1
    answer = shapeproof.json("compare", loose, tight)
    assert (answer["result"], answer["after"]) == ("refuted", str(tight))
    assert (answer["counterexample"]["sizes"], answer["counterexample"]["node"]) == ({"n": 2}, "join")
    assert shapeproof("compare", loose, tight, "--dim", "n=1").returncode == 0
    answer = shapeproof.json("compare", tight, loose)
    assert (answer["result"], answer["accepts_more"]) == ("proved", "yes")
    assert answer["newly_accepted"]["sizes"] == {"n": 2}


def test_compare_looks_into_subgraphs(shapeproof, saved):
    graph = """g (float[n] x, bool c) => (y) {
        t = If(c) <then_branch = a () => (p) { p = OP(x) }, else_branch = b () => (q) { q = Abs(x) }>
        y = NonZero(t)
    }"""
    relu, sign = (saved(op, graph.replace("OP", op)) for op in ("Relu", "Sign"))
    assert shapeproof("compare", relu, relu).returncode == 0
    assert shapeproof("compare", relu, sign).returncode == 3


def test_compare_does_not_overlook_a_smaller_table(shapeproof, saved):
    graph = "g (int64[n] ids) => (y) <float[SIZE] table = {ITEMS}> { [embed] y = Gather(table, ids) }"
    large = saved("large", graph.replace("SIZE", "3").replace("ITEMS", "1, 2, 3"))
    small = saved("small", graph.replace("SIZE", "2").replace("ITEMS", "1, 2"))
    other = saved("other", graph.replace("SIZE", "3").replace("ITEMS", "4, 5, 6"))
    assert shapeproof.json("compare", large, other)["result"] == "proved"
    assert shapeproof.json("compare", large, small)["reason"].startswith("embed: ")


def test_compare_names_the_file_that_is_missing(refusal):
    assert "absent.onnx" in refusal("compare", "relu.onnx", "absent.onnx")
    assert "absent.onnx" in refusal("compare", "absent.onnx", "relu.onnx")


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_rules_decide_a_custom_op(shapeproof, saved, tmp_path, encoding, line_end):
    model = saved("pack", "g (float[b, n, 8] x, float[8, 4] w) => (y) { y = my.domain.Pack(x, w) }")
    rules = tmp_path / "ops.rules"
    rules.write_text(RULES.read_text(), encoding=encoding, newline=line_end)
    assert shapeproof.json("check", model)["verdict"] == "unknown"
    assert shapeproof.json("check", model, "--rules", rules)["valid_when"] == "n % 2 == 0"
    assert shapeproof.json("infer", model, "--rules", rules)["values"]["y"]["shape"] == ["b", "n // 2", 4]


def test_a_bad_rule_file_is_refused(refusal, tmp_path):
    rules = tmp_path / "ops.rules"
    assert "ops.rules" in refusal("check", "relu.onnx", "--rules", rules)
    rules.write_text("\nmy::Op(x: [n]) -> [m]\n")
    assert 'ops.rules: line 2, column 20: "m" is not defined' in refusal("check", "relu.onnx", "--rules", rules)

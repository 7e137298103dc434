import json
from pathlib import Path

import onnx
import pytest


@pytest.mark.parametrize(
    ("model", "verdict", "status"),
    [
        ("relu", "always", 0),
        ("embedding", "always", 0),
        ("unet", "conditional", 1),
        ("never", "never", 1),
        ("mystery", "unknown", 3),
        ("partly", "unknown", 1),
    ],
)
def test_verdict_and_status(shapeproof, model, verdict, status):
    done = shapeproof("check", f"{model}.onnx", "--json")
    answer = json.loads(done.stdout)
    assert (answer["verdict"], done.returncode, done.stderr) == (verdict, status, "")
    assert {"valid_when", "definitions", "conflict", "data_conditions", "unknown"} <= answer.keys()


def test_conditional(shapeproof):
    answer = shapeproof.json("check", "unet.onnx")
    assert answer["valid_when"] == "height % 16 == 0 and width % 16 == 0"
    assert list(answer["witness"].items()) == [("batch", 1), ("height", 16), ("width", 16)]
    assert not eval(answer["valid_when"], {}, answer["counterexample"]["sizes"])
    assert answer["counterexample"]["node"] == "/up1/Concat"
    assert [clause["condition"] for clause in answer["clauses"]] == answer["valid_when"].split(" and ")
    assert answer["symbols"]["batch"] == {"min": 1, "max": 2**31 - 1}


def test_conflict(shapeproof):
    answer = shapeproof.json("check", "never.onnx")
    assert answer["valid_when"] == "False"
    assert [entry["node"] for entry in answer["conflict"]] == ["first", "second"]
    assert answer["conflicts"] == [answer["conflict"]]


def test_infer(shapeproof):
    assert shapeproof.json("infer", "relu.onnx")["values"]["y"] == {"shape": ["batch", 3, "n"], "type": "float32"}
    answer = shapeproof.json("infer", "mystery.onnx")
    assert answer["values"]["y"]["shape"] is None
    assert answer["unknown"][0]["node"] == "odd"


@pytest.mark.parametrize(
    ("model", "claims", "results", "status"),
    [
        ("unet", ['shape("mask") == (batch, 2, height, width)', "height>=16"], ["proved", "proved"], 0),
        ("unet", ["height > 0", "height == width"], ["proved", "refuted"], 1),
        ("never", ["n == 7"], ["vacuous"], 1),
        ("mystery", ['rank("y") == 1'], ["unknown"], 3),
    ],
)
def test_prove(shapeproof, model, claims, results, status):
    done = shapeproof("prove", f"{model}.onnx", *claims, "--json")
    answers = json.loads(done.stdout)["claims"]
    assert [(answer["claim"], answer["result"]) for answer in answers] == list(zip(claims, results, strict=True))
    assert done.returncode == status
    for answer in answers:
        if answer["result"] == "refuted":
            assert not eval(answer["claim"], {}, answer["counterexample"]["sizes"])


def test_every_command_states_the_same_premises(shapeproof):
    options = ["cache.onnx", "--dim", "past=0..9", "--assume", "n % 2 == 0"]
    answers = [
        shapeproof.json("check", *options),
        shapeproof.json("infer", *options),
        shapeproof.json("prove", *options, "True"),
    ]
    assert {"n % 2 == 0", "element counts fit int64"} <= set(answers[0]["assumptions"])
    for answer in answers[1:]:
        assert (answer["symbols"], answer["assumptions"]) == (answers[0]["symbols"], answers[0]["assumptions"])


@pytest.mark.parametrize("command", ["check", "infer"])
def test_several_models_keep_their_order(shapeproof, command):
    paths = ["unet.onnx", "relu.onnx", "missing.onnx", "never.onnx"] * 10
    done = shapeproof(command, *paths, "--json")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer["model"] for answer in answers] == paths
    assert ["error" in answer for answer in answers] == [path == "missing.onnx" for path in paths]
    assert answers[-4] == shapeproof.json(command, "unet.onnx")
    assert done.returncode == 2


def test_the_worst_status_wins(shapeproof):
    assert shapeproof("check", "relu.onnx", "mystery.onnx").returncode == 3
    assert shapeproof("check", "never.onnx", "mystery.onnx").returncode == 1


def test_any_name_stays_text(shapeproof, tmp_path):
    name = 'a"\\\n\x1b[31m\x9b\u202e高😀'
    model = onnx.load("relu.onnx")
    model.graph.node[0].output[0] = model.graph.output[0].name = name + "@@@"
    path = tmp_path / "names.onnx"
    path.write_bytes(model.SerializeToString().replace(b"@@@", b"\xff\xc0\x80"))

    assert name + r"\xff\xc0\x80" in shapeproof.json("infer", path)["values"]
    assert r'a"\\x0a\x1b[31m\xc2\x9b\xe2\x80\xae高😀\xff\xc0\x80' in shapeproof("infer", path).stdout


def test_json_is_one_line_of_utf8_that_a_terminal_does_not_obey(shapeproof, saved):
    path = saved("g (float[n] x) => (y) { [NODE] y = my.Mystery(x) }")
    model = onnx.load(path)
    # Long enough for a character to straddle any buffer.
    name = "高" * 300 + "\x7f\x9b\u2028\u2029\0"
    model.graph.node[0].name = model.graph.node[0].output[0] = model.graph.output[0].name = name + "@@@@@@@@@"
    # A surrogate, a code above the last, and a character that is cut short.
    path.write_bytes(model.SerializeToString().replace(b"@@@@@@@@@", b"\xed\xa0\x80\xf4\x90\x80\x80\xe9\xab"))
    name += r"\xed\xa0\x80\xf4\x90\x80\x80\xe9\xab"

    checked, inferred = (shapeproof(command, path, "--json").stdout for command in ("check", "infer"))
    for line in checked, inferred:
        assert line.removesuffix("\n").isprintable()
        assert json.loads(line)["unknown"][0]["node"] == name
    assert list(json.loads(inferred)["values"]) == ["x", name]


def test_a_model_without_values(shapeproof, saved):
    path = saved("g (seq(float[n]) xs) => (ys) { ys = Identity(xs) }")
    assert shapeproof.json("infer", path)["values"] == {}


def test_a_limit_is_named_only_where_one_was_reached(shapeproof):
    late = ["--timeout", "1e-9"]
    assert shapeproof.json("check", "relu.onnx", *late)["limit"] == "time"
    assert shapeproof.json("prove", "relu.onnx", "n > 0", *late)["claims"][0]["limit"] == "time"
    assert "limit" not in shapeproof.json("check", "mystery.onnx")
    assert "limit" not in shapeproof.json("prove", "mystery.onnx", 'rank("y") == 1')["claims"][0]


def test_a_claim_that_the_solver_gives_up_on(shapeproof):
    (answer,) = shapeproof.json("prove", "free.onnx", "a * a * a + b * b * b != c * c * c")["claims"]
    # On a very slow machine, the clock stops Z3 first.
    assert (answer["result"], answer["limit"]) in {("unknown", "solver_resources"), ("unknown", "time")}


def test_ops(shapeproof):
    ops = shapeproof.json("ops")["ops"]
    assert {("ai.onnx", "Conv"), ("pd_op", "reshape")} <= {(op["domain"], op["name"]) for op in ops}
    listed = [line.split()[0] for line in shapeproof("ops").stdout.splitlines() if line.startswith(" ")]
    assert listed == [op["name"] for op in ops]


def test_the_docs_list_the_ops_of_the_registry(shapeproof):
    page = Path(__file__).resolve().parents[2] / "docs" / "ops.md"
    assert page.read_text() == shapeproof("ops", "--markdown").stdout, "run: shapeproof ops --markdown > docs/ops.md"

"""Folders of models, shapeproof.toml, JUnit XML, and the hook and the workflow of the manual."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import onnx
import pytest
import yaml

DOCS = Path(__file__).resolve().parents[2] / "docs"
MANUAL = (DOCS / "repository.md").read_text()
[CONFIG] = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
HOOK, WORKFLOW = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)

EMPTY_PADDLE_PROGRAM = json.dumps(
    {
        "base_code": {"magic": "pir", "trainable": False, "version": 1},
        "program": {"regions": [{"#": "region_0", "blocks": [{"#": "block_0", "args": [], "ops": []}]}]},
    }
)


@pytest.fixture
def repository(models, tmp_path, monkeypatch, in_models):
    """The current folder, with the models and the shapeproof.toml of the manual."""
    root = tmp_path / "repository"
    (root / "models/experiments").mkdir(parents=True)
    for name, folder in [("unet", "models"), ("relu", "models"), ("never", "models/experiments")]:
        shutil.copy(models / f"{name}.onnx", root / folder)
    (root / "shapeproof.toml").write_text(CONFIG)
    monkeypatch.chdir(root)
    return root


def answers_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def verdicts_of(done):
    return [(answer["model"], answer.get("verdict", "error")) for answer in answers_of(done)]


def test_a_folder_has_models_of_every_format_and_nothing_else(shapeproof, repository):
    files = {
        "ocr/inference.json": EMPTY_PADDLE_PROGRAM,
        "named.json": EMPTY_PADDLE_PROGRAM,
        "broken.pt2": "no archive",
        "config.json": '{"layers": 2}',
        "web/model.json": '{"modelTopology": {}}',
        ".cache/old.onnx": "",
        "env/pyvenv.cfg": "",
        "env/test.onnx": "",
    }
    for name, text in files.items():
        (repository / "models" / name).parent.mkdir(exist_ok=True)
        (repository / "models" / name).write_text(text)
    Path("models/relu.onnx").rename("models/RELU.ONNX")
    Path("models/loop").symlink_to(".")
    Path("models/gone.onnx").symlink_to("nowhere")
    done = shapeproof("check", "models", "--json")
    assert verdicts_of(done) == [
        ("models/RELU.ONNX", "always"),
        ("models/broken.pt2", "error"),
        ("models/experiments/never.onnx", "never"),
        ("models/gone.onnx", "error"),
        ("models/named.json", "always"),
        ("models/ocr/inference.json", "always"),
        ("models/unet.onnx", "conditional"),
    ]
    assert done.returncode == 2
    for folder in ["models/ocr", "models/ocr/"]:
        assert shapeproof.json("check", folder)["model"] == folder


def test_a_folder_without_models_is_an_error(refusal, tmp_path):
    assert "no model" in refusal("check", tmp_path)


def test_the_file_of_the_manual(shapeproof, repository, monkeypatch):
    done = shapeproof("check", "--json")
    assert verdicts_of(done) == [("models/relu.onnx", "always"), ("models/unet.onnx", "always")]
    assert [answer["symbols"]["batch"]["max"] for answer in answers_of(done)] == [64, 8]
    assert done.returncode == 0
    assert shapeproof("check", "shapeproof.toml", "--json").stdout == done.stdout
    monkeypatch.chdir("models/experiments")
    assert verdicts_of(shapeproof("check", "--json"))[1] == ("../../models/unet.onnx", "always")


def test_named_models_get_their_options_only_on_request(shapeproof, repository, models):
    assert shapeproof("check", "models/unet.onnx").returncode == 1
    config = ["check", "--config", "shapeproof.toml"]
    assert shapeproof(*config, repository / "models/unet.onnx").returncode == 0
    assert shapeproof(*config, models / "unet.onnx").returncode == 1
    skipped = shapeproof(*config, "./models/experiments/never.onnx")
    assert (skipped.returncode, skipped.stdout, "skipped" in skipped.stderr) == (0, "", True)


@pytest.mark.parametrize(
    ("model", "keys", "options"),
    [
        ("relu", 'dim = { batch = 4, n = "2.." }', ["--dim", "batch=4,n=2.."]),
        ("relu", 'shape.x = ["N", 3]\ndim.N = "0..5"', ["--shape", "x=N,3", "--dim", "N=0..5"]),
        ("relu", 'shape = { x = "N,3" }\nassume = "N > 2"', ["--shape", "x=N,3", "--assume", "N > 2"]),
        ("relu", 'min-shapes = "x:1x3x2"\nmax-shapes = "x:2x3x9"', ["--min-shapes=x:1x3x2", "--max-shapes=x:2x3x9"]),
        ("embedding", 'value = { ids = "0..49" }', ["--value", "ids=0..49"]),
        ("embedding", "value = { ids = true }", ["--value", "ids=1"]),
        ("embedding", "shape.ids = [1, 2]\nvalue.ids = [3, 50]", ["--shape", "ids=1,2", "--value", "ids=3,50"]),
        ("mystery", 'rules = ["ops.rules"]', ["--rules", "options/ops.rules"]),
        ("relu", 'assume-file = "facts.txt"', ["--assume", "n > 7"]),
        ("branch", "strict = true\nshapes-only = true\nportable = true", ["--strict", "--shapes-only", "--portable"]),
        ("branch", "strict = false", []),
        ("frozen", 'dim.batch = "1..4"', ["--dim", "batch=1..4"]),
    ],
)
def test_each_key_means_its_flag(shapeproof, models, repository, model, keys, options):
    path = models / f"{model}.onnx"
    Path("options").mkdir()
    Path("options/ops.rules").write_text("my::Mystery(x: [n]) -> [n] where n > 3")
    Path("options/facts.txt").write_text("n > 7")
    Path("options/other.toml").write_text(f'[[model]]\npath = "{path}"\n{keys}')
    stored = shapeproof("check", "--config", "options/other.toml", "--json")
    typed = shapeproof("check", path, *options, "--json")
    assert (stored.returncode, stored.stdout, stored.stderr) == (typed.returncode, typed.stdout, "")


def test_a_name_with_dots_needs_no_quotes(shapeproof, repository):
    model = onnx.load("models/relu.onnx")
    model.graph.input[0].name = model.graph.node[0].input[0] = "past.0.key"
    onnx.save(model, "models/relu.onnx")
    Path("shapeproof.toml").write_text('[[model]]\npath = "models/relu.onnx"\nshape.past.0.key = [5]')
    assert shapeproof.json("check")["inputs"]["past.0.key"]["shape"] == [5]


def test_the_closest_option_counts(shapeproof, repository):
    Path("shapeproof.toml").write_text("""
        dim = { batch = 2, n = "1..9" }
        assume = "n > 1"
        [[model]]
        path = "models/r*.onnx"
        dim.batch = 7
        [[model]]
        path = "models/relu.onnx"
        name = "three"
        dim.batch = 3
        assume = "n > 2"
        [[model]]
        path = "./models/relu.onnx"
        name = "plain"
    """)
    three, plain = answers_of(shapeproof("check", "--json"))
    assert (three["name"], three["witness"]) == ("three", {"batch": 3, "n": 3})
    assert (plain["name"], plain["witness"]) == ("plain", {"batch": 2, "n": 2})
    typed = answers_of(shapeproof("check", "--json", "--dim", "batch=5", "--assume", "n != 3"))
    assert [answer["witness"] for answer in typed] == [{"batch": 5, "n": 4}, {"batch": 5, "n": 2}]
    assert "models/relu.onnx (three) runs" in shapeproof("check").stdout


@pytest.mark.parametrize("contents", [CONFIG.encode("utf-8-sig"), CONFIG.replace("\n", "\r\n").encode("utf-16")])
def test_the_file_as_windows_saves_it(shapeproof, repository, contents):
    clean = shapeproof("check").stdout
    Path("shapeproof.toml").write_bytes(contents)
    assert shapeproof("check").stdout == clean


RELU = '[[model]]\npath = "models/relu.onnx"\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "lists no model"),
        ("version = 2\nnew-key = 1", "line 1: this shapeproof reads only version = 1"),
        ('[model]\npath = "models"', "line 1: start each model with a line [[model]]"),
        ('[[models]]\npath = "models"', 'there is no key "models"'),
        ("[[model]]\nskip = true", "line 1: this model has no path"),
        ('[[model]]\npath = "models/*.pt2"', "line 2: models/*.pt2 has no model"),
        (RELU + "dims = { n = 1 }", 'line 3: there is no key "dims" here; the keys are path, name, skip, dim,'),
        (RELU + "dim = { n = 1..8 }", "a range needs quotes"),
        (RELU + "dim = { n = [1, 8] }", 'line 3: n takes a number or text in quotes, such as "1..8"'),
        (RELU + 'dim = "n=1"', "line 3: dim takes a table"),
        (RELU + 'dim.n = "8..1"', "line 3: the range is empty"),
        (RELU + 'assume = [\n"n > 1",\n"n = 2"]', "line 5: "),
        (RELU + 'strict = "yes"', "line 3: strict takes true or false"),
        (RELU + 'rules = "missing.rules"', "line 3: missing.rules: No such file"),
        pytest.param("a" + ".a" * 200_000 + " = 1", "more than 1000 dots", id="deep key"),
        pytest.param("a = " + "[" * 200_000, "line 1", id="deep list"),
    ],
)
def test_a_bad_file(refusal, repository, text, words):
    Path("shapeproof.toml").write_text(text)
    message = refusal("check")
    assert message.startswith("shapeproof: shapeproof.toml: ")
    assert words in message


def test_junit(shapeproof, tmp_path):
    paths = ["relu.onnx", "unet.onnx", "mystery.onnx", "missing.onnx"]
    done = shapeproof("check", *paths, "--junit", tmp_path / "results.xml", "--json")
    assert (done.returncode, len(answers_of(done))) == (2, 4)
    suite = ElementTree.parse(tmp_path / "results.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["4", "1", "2"]
    assert [(case.get("name"), case[0].tag, case[0].get("type")) for case in suite] == [
        ("relu.onnx", "system-out", None),
        ("unet.onnx", "failure", "conditional"),
        ("mystery.onnx", "error", "unknown"),
        ("missing.onnx", "error", "error"),
    ]
    assert suite[1][0].get("message") == "unet.onnx runs only when: height % 16 == 0 and width % 16 == 0"
    assert suite[1][0].text == shapeproof("check", "unet.onnx").stdout
    assert "No such file" in suite[3][0].get("message")


def test_junit_is_written_when_the_time_runs_out(shapeproof, tmp_path):
    os.mkfifo(tmp_path / "stuck")
    assert shapeproof("check", tmp_path / "stuck", "--timeout", "0.1", "--junit", tmp_path / "out.xml").returncode == 3
    assert "time limit" in ElementTree.parse(tmp_path / "out.xml").find(".//error").get("message")


def test_names_stay_text_in_junit(shapeproof, tmp_path):
    model = onnx.load("never.onnx")
    model.graph.node[0].name = "]]></failure><b a='&amp;\">\x00\x1b\r\uffff\ufffeé@@"
    path = tmp_path / "<a>&\"b'\n.onnx"
    path.write_bytes(model.SerializeToString().replace(b"@@", b"\xff\xc0"))
    shapeproof("check", path, "--junit", tmp_path / "out.xml")
    [case] = ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    assert case.get("name") == str(path).replace("\n", r"\x0a")
    assert [element.tag for element in case.iter()] == ["testcase", "failure"]
    assert r"""]]></failure><b a='&amp;">\x00\x1b\x0d\xef\xbf\xbf\xef\xbf\xbeé\xff\xc0""" in case[0].text


def test_junit_loses_nothing(shapeproof, refusal, repository):
    for file in ["shapeproof.toml", "models/relu.onnx"]:
        assert "would overwrite" in refusal("check", "--junit", file)
    done = shapeproof("check", "--junit", "no/folder.xml")
    assert (done.returncode, "2 models: 2 always" in done.stdout, "no/folder.xml" in done.stderr) == (2, True, True)


@pytest.fixture
def run_in_repository(shapeproof, repository, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/shapeproof").symlink_to(shapeproof.path)
    environment = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}", "HOME": str(tmp_path)}
    return lambda *words: subprocess.run(words, env=environment, capture_output=True, text=True, check=False)


def test_the_hook_stops_a_commit(run_in_repository):
    run = run_in_repository
    commit = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-am", "Export"]
    Path(".pre-commit-config.yaml").write_text(HOOK)
    for step in [["git", "init"], [sys.executable, "-m", "pre_commit", "install"], ["git", "add", "."], commit]:
        done = run(*step)
        assert done.returncode == 0, done
    Path("shapeproof.toml").write_text(CONFIG.replace("height % 32", "height % 8"))
    done = run(*commit)
    assert done.returncode == 1
    assert "models/unet.onnx runs only when" in done.stderr


def test_the_workflow(run_in_repository):
    _, install, check, upload = yaml.safe_load(WORKFLOW)["jobs"]["check"]["steps"]
    assert run_in_repository("bash", "-n", "-c", install["run"]).returncode == 0
    needed = re.search(r"    apt install (.*?)\n\n", (DOCS / "building.md").read_text(), re.DOTALL)[1]
    assert set(needed.replace("1.81", "").split()) <= set(install["run"].split())

    assert run_in_repository("bash", "-e", "-c", check["run"]).returncode == 0
    shutil.copy("models/unet.onnx", "models/new.onnx")
    assert run_in_repository("bash", "-e", "-c", check["run"]).returncode == 1
    assert ElementTree.parse(upload["with"]["path"]).getroot().get("failures") == "1"


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("models/**/*.onnx", ["experiments/deep/er/relu", "experiments/never", "relu", "unet"]),
        ("models/**", ["experiments/deep/er/relu", "experiments/never", "relu", "unet"]),
        ("models/*", ["experiments/deep/er/relu", "experiments/never", "relu", "unet"]),
        ("models/*.*", ["relu", "unet"]),
        ("**/relu.onnx", ["experiments/deep/er/relu", "relu"]),
        ("m*/**/deep/**/*.onnx", ["experiments/deep/er/relu"]),
        ("**/experiments/", ["experiments/deep/er/relu", "experiments/never"]),
    ],
)
def test_a_pattern_takes_each_model_that_it_matches_once(shapeproof, repository, pattern, found):
    Path("models/experiments/deep/er").mkdir(parents=True)
    shutil.copy("models/relu.onnx", "models/experiments/deep/er")
    Path("models/README.md").write_text("Our models")
    Path("models/unet.onnx.data").write_text("weights")
    Path("shapeproof.toml").write_text(f'[[model]]\npath = "{pattern}"')
    checked = sorted(Path(answer["model"]) for answer in answers_of(shapeproof("check", "--json")))
    assert checked == [Path(f"models/{name}.onnx") for name in found]


def test_two_stars_inside_a_name_are_refused(refusal, repository):
    Path("shapeproof.toml").write_text('[[model]]\npath = "models/**.onnx"')
    assert "models/**/*.onnx" in refusal("check")


@pytest.mark.parametrize("flag", ["--junit", "--html", "--smtlib"])
def test_a_flag_without_its_file_spares_the_first_model(refusal, repository, flag):
    before = Path("models/relu.onnx").read_bytes()
    assert "would overwrite the model" in refusal("check", flag, "models/relu.onnx", "models/unet.onnx")
    assert Path("models/relu.onnx").read_bytes() == before


def test_a_paddle_program_in_both_formats_is_one_model(shapeproof, repository):
    Path("ocr").mkdir()
    Path("ocr/inference.json").write_text(EMPTY_PADDLE_PROGRAM)
    Path("ocr/inference.pdmodel").write_text("")
    assert verdicts_of(shapeproof("check", "ocr", "--json")) == [("ocr", "always")]


def test_an_error_names_its_entry(shapeproof, repository):
    Path("shapeproof.toml").write_text(f'{RELU}name = "good"\n{RELU}name = "bad"\ndim.bacth = 1')
    good, bad = answers_of(shapeproof("check", "--json"))
    assert (good["name"], bad["name"]) == ("good", "bad")
    assert bad["error"].startswith("models/relu.onnx (bad): ")

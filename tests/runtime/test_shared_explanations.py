"""What `check` tells people about the models in ../shared, held to their records and to ONNX Runtime."""

import functools
import json
import subprocess
import sys
from pathlib import Path

import onnx
import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"
REPORTS = sorted(SHARED.glob("reports/*.onnx"))
MODELS = sorted(SHARED.glob("models/*.onnx"))

pytestmark = pytest.mark.skipif(not (REPORTS and MODELS), reason="there is no ../shared")


@pytest.fixture(scope="module")
def answer_for(shapeproof):
    return functools.cache(lambda path: shapeproof.json("check", path))


@pytest.fixture(scope="module")
def runtime():
    """Says whether a model runs with inputs of those shapes. A crash in the run is a failure."""
    workers = []

    def runs(path, shapes, contents=None):
        if not workers or workers[-1].poll() is not None:
            command = [sys.executable, Path(__file__).with_name("run_at_sizes.py")]
            workers.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
        worker = workers[-1]
        job = {"model": str(path), "inputs": shapes, "contents": contents or {}}
        print(json.dumps(job), file=worker.stdin, flush=True)
        started, outcome = worker.stdout.readline(), worker.stdout.readline()
        if not outcome:
            worker.wait()
        assert started == "started\n", "the runtime could not load the model"
        return outcome == "runs\n"

    yield runs
    for worker in workers:
        worker.communicate()


def input_shapes(path, sizes):
    def size_of(name, axis, dim):
        if dim.HasField("dim_value") and dim.dim_value >= 0:
            return dim.dim_value
        return eval(f"{name}_{axis}" if dim.dim_param in ("", "?", "-1") else dim.dim_param, {}, sizes)

    return {
        value.name: [size_of(value.name, axis, dim) for axis, dim in enumerate(value.type.tensor_type.shape.dim)]
        for value in onnx.load(path, load_external_data=False).graph.input
    }


@pytest.mark.parametrize("path", REPORTS, ids=lambda path: path.stem)
def test_a_report_is_explained(shapeproof, answer_for, path):
    record = json.loads(path.with_suffix(".json").read_text())
    answer = answer_for(path)
    assert answer["verdict"] == record["expect"]
    assert len(answer["valid_when"]) <= 1.5 * len(record["condition"]) + 20
    assert sorted(item["node"] for item in answer["conflict"]) == sorted(record.get("conflict", []))
    at_fault = {run["node"] for run in record["runs"] if run.get("node")}
    words = {word.rstrip(":,").rsplit("/", 1)[-1] for word in shapeproof("check", path).stdout.split()}
    assert at_fault & words or record["expect"] == "always"
    assert set(record.get("conflict", [])) <= words


def test_most_conditions_are_short(answer_for):
    answers = [answer_for(path) for path in MODELS]
    short = [answer for answer in answers if len(answer["valid_when"]) < 200 and not answer["definitions"]]
    print(f"{len(short)} of {len(answers)} conditions are short")
    assert len(short) >= 0.9 * len(answers)


@pytest.mark.parametrize("path", REPORTS + MODELS, ids=lambda path: path.stem)
def test_the_runtime_agrees_with_the_examples(answer_for, runtime, path):
    answer = answer_for(path)
    if answer["verdict"] == "never":
        assert not runtime(path, input_shapes(path, dict.fromkeys(answer["symbols"], 4)))
    if "witness" in answer:
        assert runtime(path, input_shapes(path, answer["witness"])), answer["witness"]
    if "counterexample" in answer:
        assert not runtime(path, input_shapes(path, answer["counterexample"]["sizes"])), answer["counterexample"]
    for finding in answer["findings"]:
        if "example" in finding:
            assert runtime(path, input_shapes(path, finding["example"])), finding


@pytest.mark.parametrize("name", ["models/faster_rcnn", "models/ssdlite", "deployed/piper"])
def test_few_data_conditions_are_listed_and_the_decided_ones_break(answer_for, runtime, name):
    path = SHARED / f"{name}.onnx"
    conditions = answer_for(path)["data_conditions"]
    assert len(conditions) <= 3
    for condition in conditions:
        assert condition["decided"] == ("broken_by" in condition)
        if condition["decided"]:
            shapes = input_shapes(path, condition["broken_by"]["sizes"])
            assert runtime(path, shapes)
            assert not runtime(path, shapes, condition["broken_by"]["contents"])

"""Plans and guards for the models in ../shared, held to their recorded runs."""

import functools
import gzip
import json
import math
from pathlib import Path

import numpy as np
import onnx
import pytest
from measured import Lifetimes, evaluate, input_shapes
from written_guards import c_answers, python_answers

SHARED = Path(__file__).resolve().parents[3] / "shared"
MODELS = sorted(SHARED.glob("models/*.onnx"))
ALL = MODELS + sorted(SHARED.glob("deployed/*.onnx"))

pytestmark = pytest.mark.skipif(not MODELS, reason="there is no ../shared")


def name_of(path):
    return f"{path.parent.name}_{path.stem}"


@functools.cache
def record_of(path):
    packed = path.with_suffix(".json.gz")
    record = json.loads(
        gzip.decompress(packed.read_bytes()) if packed.exists() else path.with_suffix(".json").read_text()
    )
    for run, default in zip(record["runs"], record.get("default_runs", ()), strict=False):
        run["ok"] = run["ok"] and default["ok"]
    return record


@functools.cache
def model_of(path):
    return onnx.load(path, load_external_data=False)


@pytest.fixture(scope="module")
def ask(shapeproof):
    @functools.cache
    def answer(command, path, *options):
        return shapeproof.json(command, path, *record_of(path).get("arguments", ()), *options)

    return answer


@pytest.fixture(scope="module")
def runnable(ask):
    paths = [path for path in ALL if ask("plan", path)["verdict"] in ("always", "conditional")]
    assert len(paths) >= 0.9 * len(ALL)
    return paths


def test_every_size_runs_under_the_policy(ask, runnable):
    for path in runnable:
        plan = ask("plan", path)
        assert ask("check", path, "--assume", plan["policy"])["verdict"] == "always", (path, plan["policy"])
        for run in record_of(path)["runs"]:
            assert run["ok"] or not eval(plan["policy"], {}, run["sizes"]), (path, run["sizes"])
        least, usual, greatest = (plan["profile"][corner] for corner in ("min", "opt", "max"))
        assert all(eval(plan["policy"], {}, sizes) for sizes in (least, usual, greatest)), path
        assert all(least[name] <= usual[name] <= greatest[name] for name in least), path


def test_the_guards_agree_with_every_run(ask, runnable, tmp_path):
    requests, answers = {}, {}
    for path in runnable:
        module, header = tmp_path / f"{name_of(path)}.py", tmp_path / f"{name_of(path)}.h"
        assert all(ask("guard", path, "-o", file)["written"] for file in (module, header))
        record, model = record_of(path), model_of(path)
        requests[header] = [input_shapes(model, run["sizes"]) for run in record["runs"]]
        answers[header] = python_answers(module, requests[header])
        for run, answer in zip(record["runs"], answers[header], strict=True):
            assert isinstance(answer, list) == run["ok"], (path, run["sizes"], answer)
            for output, shape in zip(model.graph.output, answer if run["ok"] else (), strict=False):
                recorded = run["shapes"].get(output.name)
                if recorded is not None and output.name not in record.get("data_dependent", ()):
                    assert shape == tuple(recorded), (path, output.name)
    assert c_answers(requests) == answers


@pytest.mark.parametrize("path", MODELS, ids=name_of)
def test_the_peak_is_that_of_the_recorded_shapes(shapeproof, ask, path):
    plan, record, model = ask("plan", path), record_of(path), model_of(path)
    types = {name: value["type"] for name, value in shapeproof.json("infer", path)["values"].items()}
    lifetimes = Lifetimes(model)
    item_sizes = {name: np.dtype(types[name]).itemsize for name in lifetimes.spans}
    assert plan["peak_is_exact"] or record["data_dependent"]
    for run in (run for run in record["runs"] if run["ok"]):
        shapes = input_shapes(model, run["sizes"]) | run["shapes"]
        peak = max(lifetimes.live_bytes(shapes, item_sizes))
        stated = evaluate(plan, plan["peak_bytes"], run["sizes"])
        assert stated == peak if plan["peak_is_exact"] else stated >= peak, run["sizes"]
        assert not plan["fits_int32"] or max(map(math.prod, shapes.values())) < 2**31


@pytest.mark.parametrize(
    "path", sorted([*SHARED.glob("paddle/models/PP-LCNet*.json"), *SHARED.glob("torch/*net.pt2")]), ids=name_of
)
def test_the_other_formats_get_a_whole_plan(shapeproof, path):
    plan = shapeproof.json("plan", path)
    assert (plan["unknown"], plan["peak_is_exact"]) == ([], True)
    assert shapeproof("check", path, "--assume", plan["policy"]).returncode == 0

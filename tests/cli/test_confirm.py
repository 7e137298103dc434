"""check --confirm, against the ONNX Runtime of the Python that runs the tests."""

import os
import sys
from pathlib import Path

import numpy as np
import onnx
import pytest


@pytest.fixture(autouse=True)
def runtime_on_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


def results(answer):
    return [(trial["role"], trial["result"]) for trial in answer["confirmation"]["trials"]]


def test_the_witness_runs_and_the_counterexample_fails(shapeproof):
    answer = shapeproof.json("check", "unet.onnx", "--confirm")
    assert results(answer) == [("witness", "ran"), ("counterexample", "failed")]
    assert answer["confirmation"]["runtime"].startswith("ONNX Runtime 1.")
    assert answer["counterexample"]["node"] in answer["confirmation"]["trials"][1]["message"]


def test_a_witness_that_fails_exits_with_the_runtimes_message(shapeproof, tmp_path):
    # The rule promises an op that the runtime doesn't have.
    rules = tmp_path / "mystery.rules"
    rules.write_text("my::Mystery(x: [n]) -> [n]\n")
    arguments = ("check", "mystery.onnx", "--rules", rules, "--shapes-only")
    assert shapeproof(*arguments).returncode == 0
    done = shapeproof(*arguments, "--confirm")
    assert done.returncode == 1
    assert "refuted" in done.stdout
    assert "Mystery" in done.stdout.split("on loading: ")[1]


def test_an_unknown_verdict_is_tried_at_its_least_sizes(shapeproof):
    answer = shapeproof.json("check", "partly.onnx", "--confirm", "--shapes-only")
    assert results(answer)[0] == ("candidate", "failed")
    assert answer["confirmation"]["trials"][0]["sizes"] == {"n": 3}


def test_a_model_that_never_runs_fails(shapeproof):
    assert results(shapeproof.json("check", "never.onnx", "--confirm")) == [("counterexample", "failed")]


def test_contents_meet_the_data_conditions(shapeproof, saved):
    path = saved("""g (int64[n] ids, float[1, 4] row, int64[2] target, int32[n] divisor, bool[n] keep, float[n] x,
                       float[3] three, seq(float[n]) list, string[n] words, bfloat16[n] half, float16[n] small)
        => (a, b, c, d, e, f, g, h) {
        a = Gather(row, ids)  b = Reshape(row, target)  c = Div(divisor, divisor)
        kept = Compress(x, keep)  d = MatMul(kept, three)
        e = ConcatFromSequence<axis = 0>(list)  f = Identity(words)  g = Cast<to = 1>(half)  h = Relu(small) }""")
    answer = shapeproof.json("check", path, "--confirm", "--dim", "n=5..")
    assert results(answer) == [("witness", "ran")], answer["confirmation"]


def test_other_floats_are_tried_where_a_count_depends_on_them(shapeproof, saved):
    path = saved("""g (float[n] x) => (y, i) <float limit = {0.5}, int64[1] k = {4}> {
        low = Less(x, limit)  kept = Compress(x, low)  y, i = TopK(kept, k) }""")
    assert results(shapeproof.json("check", path, "--confirm")) == [("witness", "ran"), ("counterexample", "failed")]
    done = shapeproof("check", path, "--confirm", "--value", "x=0.7..0.9", "--dim", "n=4")
    assert (done.returncode, "refuted" in done.stdout, "--value" in done.stdout) == (1, True, True)


@pytest.mark.parametrize("value", ["0..n - 1", "n - 1", "-n..0", "0..2 * n"])
def test_given_values_are_fed(shapeproof, value):
    answer = shapeproof.json("check", "embedding.onnx", "--confirm", "--value", f"ids={value}")
    assert results(answer) == [("witness", "ran"), ("counterexample", "failed")]


def not_tried(shapeproof, *arguments, **options):
    """The reason. The verdict must be `always`, and stands unless the check is strict."""
    done = shapeproof("check", *arguments, "--confirm", **options)
    assert done.returncode == 0, done
    [line] = [line for line in done.stdout.splitlines() if line.startswith("not tried")]
    return line


def test_without_python(shapeproof, tmp_path):
    environment = {"PATH": str(tmp_path)}
    assert "no python3 on the PATH" in not_tried(shapeproof, "relu.onnx", env=environment)
    assert shapeproof("check", "relu.onnx", "--confirm", "--strict", env=environment).returncode == 3


def test_without_the_runtime(shapeproof, tmp_path):
    python = tmp_path / "python3"
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n')
    python.chmod(0o755)
    assert "onnxruntime is not installed" in not_tried(shapeproof, "relu.onnx", env={"PATH": str(tmp_path)})


def test_with_and_without_weights(shapeproof, saved, tmp_path):
    model = onnx.load(saved("g (float[n, 64] x) => (y) { y = MatMul(x, w) }"))
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.ones((64, 64), np.float32), "w"))
    onnx.save(model, tmp_path / "large.onnx", save_as_external_data=True, location="large.data")
    # The current folder is no place to import from.
    (tmp_path / "json.py").write_text("raise SystemExit(7)")
    assert results(shapeproof.json("check", "large.onnx", "--confirm", cwd=tmp_path)) == [("witness", "ran")]
    (tmp_path / "large.data").unlink()
    assert 'weights are missing: "large.data"' in not_tried(shapeproof, tmp_path / "large.onnx")


def test_a_format_without_a_runner(shapeproof, tmp_path):
    path = tmp_path / "empty.json"
    path.write_text("""{"base_code": {"magic": "pir", "trainable": false, "version": 1},
        "program": {"regions": [{"#": "region_0", "blocks": [{"#": "block_0", "args": [], "ops": []}]}]}}""")
    assert "no runner for Paddle" in not_tried(shapeproof, path)


def test_a_shape_that_the_file_forbids(shapeproof):
    assert "the shape in the file" in not_tried(shapeproof, "fixed.onnx", "--shape", "x=n,3")


def test_the_time_limit(shapeproof, saved):
    path = saved("""g (float[n] x) => (y) <int64 trips = {1000000000000}, bool yes = {1}> {
        y = Loop(trips, yes, x) <body = b (int64 i, bool go, float[n] s) => (bool more, float[n] t) {
            more = Identity(go)  t = Neg(s) }> }""")
    assert "time limit of 1 s" in not_tried(shapeproof, path, "--confirm-seconds", 1)


@pytest.mark.parametrize("rows", [1, 100_000])
def test_the_memory_cap(shapeproof, saved, rows):
    path = saved("g (float[rows, n] x) => (y) { t = Transpose(x)  y = MatMul(t, x) }")
    arguments = ("--dim", f"rows={rows},n=100000", "--confirm-memory", 2048)
    assert "memory cap of 2048 MiB" in not_tried(shapeproof, path, *arguments)


def test_a_crash_is_a_failure(shapeproof, tmp_path):
    (tmp_path / "onnxruntime.py").write_text(
        "import os\n__version__ = '0'\nInferenceSession = lambda *_, **__: os.abort()"
    )
    done = shapeproof("check", "relu.onnx", "--confirm", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert (done.returncode, "the runtime crashed" in done.stdout) == (1, True)


def test_bad_limits(refusal):
    assert "need --confirm" in refusal("check", "relu.onnx", "--confirm-seconds", 5)
    assert "seconds above 0" in refusal("check", "relu.onnx", "--confirm", "--confirm-seconds", 0)
    assert "mebibytes" in refusal("check", "relu.onnx", "--confirm", "--confirm-memory", "2G")


def test_a_flag_is_fed_as_assumed(shapeproof, saved):
    path = saved("""g (float[n] x, int64 sr) => (y) <int64 high = {16000}, int64 four = {4}> {
        fast = Equal(sr, high)
        y = If(fast) <then_branch = a () => (p) { p = Gather(x, four) },
                      else_branch = b () => (q) { q = ReduceSum<keepdims = 0>(x) }> }""")
    assert results(shapeproof.json("check", path, "--confirm")) == [("witness", "ran")]
    answer = shapeproof.json("check", path, "--confirm", "--assume", "sr == 16000")
    assert results(answer) == [("witness", "ran"), ("counterexample", "failed")]

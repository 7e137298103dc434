"""Findings blame the model only for what it does, and suggest only sizes that run."""

import numpy as np
import onnx
import onnxruntime
import pytest

onnxruntime.set_default_logger_severity(4)


@pytest.mark.parametrize("options", [["--dim", "height=1001..1010"], ["--assume", "1001 <= height <= 1010"]])
def test_a_narrow_range_is_no_pin(shapeproof, options):
    answer = shapeproof.json("check", "unet.onnx", *options)
    assert (answer["witness"]["height"], answer["findings"]) == (1008, [])


def test_a_true_pin_is_found_in_a_narrow_range(shapeproof):
    [finding] = shapeproof.json("check", "frozen.onnx", "--dim", "batch=1..8")["findings"]
    assert (finding["kind"], finding["node"]) == ("pinned", "heads")


def test_a_size_that_the_user_fixes_pins_no_other(shapeproof):
    answer = shapeproof.json("check", "pair.onnx", "--dim", "a=4")
    assert (answer["valid_when"], answer["findings"]) == ("b == 4", [])


@pytest.mark.parametrize("shape", ["mask=T", "z=S"])
def test_a_declared_sum_keeps_its_meaning_under_another_shape(shapeproof, tmp_path, shape):
    model = onnx.load("cache.onnx")
    model.graph.output[0].CopyFrom(onnx.helper.make_tensor_value_info("y", onnx.TensorProto.FLOAT, ["past + n"]))
    onnx.save(model, tmp_path / "declared.onnx")
    assert shapeproof.json("check", tmp_path / "declared.onnx", "--shape", shape)["findings"] == []


def test_every_suggested_size_runs(shapeproof, saved):
    path = saved("""g (float[n] x, float[m] mask) => (y, z) <int64[2] pairs = {-1, 2}> {
        [pair] z = Reshape(x, pairs) [apply] y = Mul(x, mask)
    }""")
    [finding] = shapeproof.json("check", path)["findings"]
    suggested = finding["fix"].removeprefix("refuse sizes unless ").partition(";")[0]
    allowed = [(n, m) for n in range(1, 7) for m in range(1, 7) if eval(suggested, {"n": n, "m": m})]
    assert allowed == [(2, 2), (4, 4), (6, 6)]
    session = onnxruntime.InferenceSession(path)
    for n, m in allowed:
        assert session.run(None, {"x": np.ones(n, "f"), "mask": np.ones(m, "f")})[0].shape == (n,)

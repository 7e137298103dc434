"""compare of a model with a copy of itself, and of look-ups with the kernels that they are fused into."""

import shutil

import numpy as np
import onnx
import onnxruntime
import pytest
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument

RANDOM = """g (float[n] x) => (y) <float half = {0.5}> {
    draw = RandomUniformLike(x)  keep = Greater(draw, half)  y = NonZero(keep) }"""


def test_every_model_that_runs_is_proved_against_its_copy(shapeproof, models, saved, tmp_path):
    for path in [*sorted(models.glob("*.onnx")), saved(RANDOM)]:
        copy = shutil.copy(path, tmp_path / "copy.onnx")
        answer = shapeproof.json("compare", path, copy)
        never_runs = shapeproof.json("check", path)["verdict"] == "never"
        assert (answer["result"], answer["accepts_more"]) == ("vacuous" if never_runs else "proved", "no"), path


def test_random_draws_match_only_in_a_copy(shapeproof, saved, tmp_path):
    before = shutil.copy(saved(RANDOM), tmp_path / "before.onnx")
    assert any("random ops" in text for text in shapeproof.json("compare", before, before)["assumptions"])
    after = saved(RANDOM.replace("RandomUniformLike", "RandomUniformLike<high = 0.1>"))
    assert shapeproof.json("compare", before, after)["result"] == "unknown"


def embedding(path, node, rows=6):
    model = onnx.parser.parse_model(f"""<ir_version: 8, opset_import: ["": 18, "com.microsoft": 1]>
        g (int64[b, n] ids) => (y) {{ {node} }}""")
    shapes = {"words": (rows, 4), "places": (8, 4), "gamma": (4,), "beta": (4,)}
    model.graph.initializer.extend(
        onnx.numpy_helper.from_array(np.ones(shape, np.float32), name) for name, shape in shapes.items()
    )
    onnx.save(model, path)
    return path


PLAIN = "y = Gather(words, ids)"
FUSED = """short = Cast<to = 6>(ids)
    y, mask = com.microsoft.EmbedLayerNormalization(short, "", words, places, "", gamma, beta)"""


def test_a_fused_look_up_is_proved_for_indices_that_are_not_negative(shapeproof, tmp_path):
    plain, fused = embedding(tmp_path / "plain.onnx", PLAIN), embedding(tmp_path / "fused.onnx", FUSED)
    onnxruntime.InferenceSession(plain).run(None, {"ids": [[-1]]})
    onnxruntime.InferenceSession(fused).run(None, {"ids": [[0, 5]]})
    with pytest.raises((Fail, InvalidArgument)):
        onnxruntime.InferenceSession(fused).run(None, {"ids": [[-1]]})

    answer = shapeproof.json("compare", plain, fused, "--dim", "n=1..8")
    assert answer["result"] == "proved"
    assert "no index in ids is negative" in answer["assumptions"]
    back = shapeproof.json("compare", fused, plain)
    assert back["result"] == "proved"
    assert not any("negative" in text for text in back["assumptions"])
    assert shapeproof.json("compare", plain, fused, "--dim", "n=1..8", "--value", "ids=-1..5")["result"] == "refuted"


def test_a_smaller_table_is_not_proved(shapeproof, tmp_path):
    plain, fused = embedding(tmp_path / "plain.onnx", PLAIN), embedding(tmp_path / "fused.onnx", FUSED, rows=5)
    assert shapeproof.json("compare", plain, fused, "--dim", "n=1..8")["result"] == "unknown"

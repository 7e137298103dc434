"""Published models against ONNX Runtime. It downloads about 600 MB, so it needs SHAPEPROOF_PUBLISHED=1."""

import os
import re

import numpy as np
import onnx
import pytest

from .answers import evaluate, scope_of
from .runtime import open_session

pytestmark = pytest.mark.skipif(not os.environ.get("SHAPEPROOF_PUBLISHED"), reason="SHAPEPROOF_PUBLISHED is not set")

MINILM = "Xenova/all-MiniLM-L6-v2"
KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
SMOLLM = "HuggingFaceTB/SmolLM2-135M-Instruct"
ENCODER_SIZES = [{"batch_size": b, "sequence_length": s} for b, s in ((1, 1), (3, 17), (1, 512), (1, 513))]
VOICE_SIZES = [{"batch_size": b, "phonemes": p} for b, p in ((1, 1), (1, 4), (2, 9))]
KOKORO_SIZES = [{"sequence_length": s} for s in (1, 6, 513)]
DECODER_SIZES = [
    {"batch_size": b, "sequence_length": s, "past_sequence_length": p, "total_sequence_length": p + s}
    for b, s, p in ((1, 1, 1), (2, 1, 7), (1, 5, 3))
]
MODELS = [
    (MINILM, "onnx/model.onnx", ENCODER_SIZES),
    (MINILM, "onnx/model_quantized.onnx", ENCODER_SIZES),
    (MINILM, "onnx/model_q4.onnx", ENCODER_SIZES),
    (MINILM, "onnx/model_bnb4.onnx", ENCODER_SIZES),
    ("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx", VOICE_SIZES),
    (KOKORO, "onnx/model.onnx", KOKORO_SIZES),
    (KOKORO, "onnx/model_quantized.onnx", KOKORO_SIZES),
    (SMOLLM, "onnx/model.onnx", DECODER_SIZES),
    (SMOLLM, "onnx/model_q4.onnx", DECODER_SIZES),
]


def download(repository, file):
    hub = pytest.importorskip("huggingface_hub")
    try:
        return hub.hf_hub_download(repository, file)
    except OSError as error:
        pytest.skip(f"{repository} has no {file} to download: {error}")


def session_with_every_value(model):
    outputs = {output.name for output in model.graph.output}
    values = [name for node in model.graph.node for name in node.output if name and name not in outputs]
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in values)
    return open_session(model.SerializeToString())


def feeds_at(model, sizes):
    feeds = {}
    for value in model.graph.input:
        tensor = value.type.tensor_type
        shape = [evaluate(dim.dim_param or dim.dim_value, dict(sizes)) for dim in tensor.shape.dim]
        # The voice sizes its mask by the longest of the lengths.
        fill = {"input_lengths": sizes.get("phonemes"), "style": 0}.get(value.name, 1)
        feeds[value.name] = np.full(shape, fill, onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type))
    return feeds


def real_shapes(session, feeds):
    """None if the run fails."""
    try:
        results = session.run(None, feeds)
    except Exception:  # The runtime's errors share no other base class.
        return None
    return {output.name: result.shape for output, result in zip(session.get_outputs(), results, strict=True)}


def assert_same_shapes(inferred, sizes, real, outputs):
    scope = scope_of(inferred, sizes)
    for name, shape in real.items():
        dims = inferred["values"][name]["shape"]
        assert dims is not None or name not in outputs, f"{name} has no rank"
        if dims is None:
            continue
        said = [evaluate(dim, scope) for dim in dims]
        assert len(said) == len(shape), (name, dims, shape)
        assert all(dim in (None, size) for dim, size in zip(said, shape, strict=True)), (name, dims, shape, sizes)


@pytest.mark.parametrize(("repository", "file", "points"), MODELS, ids=[f"{model[0]}/{model[1]}" for model in MODELS])
def test_agrees_with_the_runtime(shapeproof, repository, file, points):
    path = download(repository, file)
    model = onnx.load(path)
    known_ops = set(re.findall(r"\w+", shapeproof("ops").stdout))
    assert {node.op_type for node in model.graph.node} <= known_ops

    checked, inferred = shapeproof.json("check", path), shapeproof.json("infer", path)
    assert checked["verdict"] != "never"
    outputs = {output.name for output in model.graph.output}
    session = session_with_every_value(model)
    runs = 0
    for sizes in points:
        real = real_shapes(session, feeds_at(model, sizes))
        valid = evaluate(checked["valid_when"], scope_of(checked, sizes))
        if real is None:
            assert not valid or checked["verdict"] == "unknown", f"a false proof at {sizes}"
            continue
        assert valid is not False, f"a false alarm at {sizes}"
        assert_same_shapes(inferred, sizes, real, outputs)
        runs += 1
    assert runs >= 2

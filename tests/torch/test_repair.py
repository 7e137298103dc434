"""Exports networks at fixed sizes, repairs them, and compares their numbers with PyTorch's at other sizes.

REPAIR_EXPORTS=all takes every network with both exporters. REPAIR_CACHE=FOLDER keeps the exports between runs.
"""

import os
import warnings
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
import torch
from repair_architectures import REPAIRABLE, TRAPS

# torch.export takes seconds for each network, so by default it gets these alone.
QUICK_WITH_DYNAMO = {"encoder", "token_and_grid", "unet", "timm_vit", "bert", "windows", "pyramid_pooling"}

# It fails on this one.
NOT_WITH_DYNAMO = {"t5"}


def exports_of(architectures):
    everything = os.environ.get("REPAIR_EXPORTS") == "all"
    with_dynamo = [
        name for name in architectures if name in QUICK_WITH_DYNAMO or (everything and name not in NOT_WITH_DYNAMO)
    ]
    return [(name, "torchscript") for name in architectures] + [(name, "dynamo") for name in with_dynamo]


def random_input(name, dims, sizes):
    shape = [sizes.get(dim) or int(dim) for dim in dims.split(",")]
    if name == "mask":
        return (torch.arange(shape[1]) < torch.randint(3, shape[1], (shape[0], 1))).long()
    return torch.randint(1, 40, shape) if name == "ids" else torch.randn(shape)


def export(name, architecture, exporter, model):
    """Writes the model, and beside it PyTorch's inputs and outputs."""
    torch.manual_seed(zlib.crc32(name.encode()))
    network = architecture.build().eval()
    arrays, examples = {}, []
    with torch.no_grad():
        # Libraries start many weights at 0 or 1, which would hide a wrong repair.
        for weight in network.parameters():
            weight += 0.1 * torch.randn_like(weight)
        for run, sizes in enumerate(architecture.sizes):
            inputs = {key: random_input(key, dims, sizes) for key, dims in architecture.inputs.items()}
            examples.append(tuple(inputs.values()))
            arrays |= {f"{key}{run}": x.numpy() for key, x in (inputs | {"y": network(*inputs.values())}).items()}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network, examples[0], model, input_names=list(architecture.inputs), dynamo=exporter == "dynamo"
        )
    np.savez(model.with_suffix(".npz"), **arrays)


def agrees(model, architecture, arrays):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    for run in range(len(architecture.sizes)):
        got = session.run(None, {key: arrays[f"{key}{run}"] for key in architecture.inputs})[0]
        wanted = arrays[f"y{run}"]
        if got.shape != wanted.shape or not np.allclose(got, wanted, rtol=1e-3, atol=1e-4):
            return False
    return True


@pytest.fixture
def outcomes(shapeproof, tmp_path):
    cache = Path(os.environ.get("REPAIR_CACHE", tmp_path / "exports"))
    cache.mkdir(exist_ok=True)

    def outcome(name, architecture, exporter):
        model, fixed = cache / f"{name}.{exporter}.onnx", tmp_path / f"{name}.{exporter}.onnx"
        if not model.with_suffix(".npz").exists():
            export(name, architecture, exporter, model)
        shapes = [f"--shape={key}={dims}" for key, dims in architecture.inputs.items()]
        done = shapeproof("fix", model, "-o", fixed, *shapes)
        if done.returncode == 0:
            return "repaired" if agrees(fixed, architecture, np.load(model.with_suffix(".npz"))) else "wrong"
        assert done.returncode in (1, 3) and not fixed.exists(), done.stderr
        return "declined"

    def of(architectures):
        found = {key: outcome(key[0], architectures[key[0]], key[1]) for key in exports_of(architectures)}
        print(dict(Counter(found.values())), {key: word for key, word in found.items() if word != "repaired"})
        return found

    return of


def test_most_exports_are_repaired_and_none_wrongly(outcomes):
    found = outcomes(REPAIRABLE)
    assert len(REPAIRABLE) >= 25
    assert [key for key, word in found.items() if word == "wrong"] == []
    assert list(found.values()).count("repaired") >= 0.85 * len(found)


def test_no_trap_is_repaired_wrongly(outcomes):
    assert [key for key, word in outcomes(TRAPS).items() if word == "wrong"] == []

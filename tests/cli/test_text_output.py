"""The text for people, held as golden files. UPDATE_GOLDEN=1 writes them anew."""

import os
import shlex
from pathlib import Path

import pytest

GOLDEN = Path(__file__).parent / "golden"

COMMANDS = {
    "check_always": "check relu.onnx",
    "check_fixed": "check fixed.onnx",
    "check_conditional": "check unet.onnx",
    "check_assumed": "check unet.onnx --dim batch=1 --dim width=64 --assume 'height % 32 == 0'",
    "check_never": "check never.onnx",
    "check_data": "check embedding.onnx",
    "check_unknown": "check partly.onnx",
    "check_profile": "check unet.onnx --min-shapes image:1x3x64x64 --opt-shapes image:2x3x128x128"
    " --max-shapes image:8x3x256x256",
    "check_several": "check relu.onnx missing.onnx pair.onnx mystery.onnx",
    "check_count": "check kept.onnx",
    "check_nearest": "check unet.onnx --dim batch=1 --dim height=225 --dim width=300",
    "finding_pinned": "check frozen.onnx",
    "finding_declared": "check doubled.onnx --strict",
    "finding_branch": "check branch.onnx",
    "finding_accident": "check masked.onnx",
    "explain": "explain flatten.onnx y",
    "explain_unknown": "explain mystery.onnx y",
    "infer": "infer unet.onnx",
    "infer_unknown": "infer partly.onnx",
    "prove": """prove unet.onnx 'shape("mask")[2] == height' 'height == width'""",
}


@pytest.mark.parametrize("name", COMMANDS)
def test_text(shapeproof, name):
    done = shapeproof(*shlex.split(COMMANDS[name]))
    transcript = f"$ shapeproof {COMMANDS[name]}\n{done.stdout}{done.stderr}[exit {done.returncode}]\n"
    golden = GOLDEN / f"{name}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(transcript)
    assert transcript == golden.read_text()

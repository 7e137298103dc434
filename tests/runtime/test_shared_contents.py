"""compare and check --confirm on the models of ../shared, where it is at hand."""

import os
import sys
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"
pytestmark = pytest.mark.skipif(not (SHARED / "deployed").is_dir(), reason=f"no {SHARED}")


@pytest.mark.parametrize("folder", ["deployed", "faults", "reports"])
def test_a_model_is_proved_against_itself(shapeproof, folder):
    for path in sorted((SHARED / folder).glob("*.onnx")):
        result = shapeproof.json("compare", path, path)["result"]
        assert result == "proved" or (result, shapeproof.json("check", path)["verdict"]) == ("vacuous", "never"), path


def test_fused_bert_is_proved(shapeproof):
    folder = SHARED / "deployed"
    assert shapeproof.json("compare", folder / "bert.onnx", folder / "bert_fused.onnx")["result"] == "proved"


def test_a_fault_of_the_optimiser_is_caught(shapeproof):
    path = SHARED / "optimiser" / "optimiser_only.onnx"
    environment = os.environ | {"PATH": str(Path(sys.executable).parent)}
    assert shapeproof("check", path, "--dim", "N=3").returncode == 0
    done = shapeproof("check", path, "--dim", "N=3", "--confirm", env=environment)
    assert (done.returncode, "does not match expected type" in done.stdout) == (1, True)

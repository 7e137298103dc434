"""Published PaddleOCR programs, where ../shared has them."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "paddle" / "models"
PROGRAMS = sorted(FOLDER.glob("*.json")) or [pytest.param(None, marks=pytest.mark.skip(reason=f"no {FOLDER}"))]


def stored_dims(path):
    """The dims that the file gives each top-level tensor; -1 is dynamic."""
    dims = {}
    for node in json.loads(path.read_text())["program"]["regions"][0]["blocks"][0]["ops"]:
        results = [node["O"]] if node["#"] == "p" else node["O"]
        for result in results[:5] if "batch_norm" in node["#"] else results:  # its last result is scratch space
            if result["TT"]["#"] == "0.t_dtensor":
                dims[f"%{result['%']}"] = result["TT"]["D"][1]
    return dims


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: getattr(path, "stem", "absent"))
def test_program_is_decided_and_agrees_with_its_stored_types(shapeproof, path):
    checked = shapeproof.json("check", path)
    assert checked["verdict"] in ("always", "conditional"), checked["unknown"] or checked["conflict"]

    inferred = shapeproof.json("infer", path)
    names = {"__builtins__": {}, "min": min, "max": max, **checked["witness"]}
    for name, definition in inferred["definitions"].items():
        names[name] = eval(definition, names)
    for name, stored in stored_dims(path).items():
        shape = inferred["values"][name]["shape"]
        assert shape is not None and len(shape) == len(stored), name
        for dim, size in zip(shape, stored, strict=True):
            assert size == -1 or eval(str(dim), names) == size, (name, shape, stored)

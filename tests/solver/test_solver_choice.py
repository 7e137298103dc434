"""`--solver z3` and the default solver agree on the reported faults in ../shared."""

from pathlib import Path

import pytest

REPORTS = sorted((Path(__file__).resolve().parents[3] / "shared").glob("reports/*.onnx"))
MOST_UNDECIDED = 0.05

pytestmark = pytest.mark.skipif(not REPORTS, reason="there is no ../shared")


@pytest.fixture(scope="module")
def by_z3(shapeproof):
    return {path: shapeproof.json("check", path, "--solver", "z3") for path in REPORTS}


def test_z3_alone_decides_nearly_all(by_z3):
    undecided = [path.stem for path, answer in by_z3.items() if answer["verdict"] == "unknown"]
    assert len(undecided) <= MOST_UNDECIDED * len(REPORTS), undecided


@pytest.mark.parametrize("path", REPORTS, ids=lambda path: path.stem)
def test_the_verdicts_agree_and_the_conditions_are_equivalent(shapeproof, by_z3, path):
    answer, default = by_z3[path], shapeproof.json("check", path)
    assert answer["verdict"] in (default["verdict"], "unknown")
    if answer["verdict"] == "conditional":
        # The default solver finds Z3's condition necessary, and then sufficient.
        assert shapeproof("prove", path, answer["valid_when"]).returncode == 0
        assert shapeproof.json("check", path, "--assume", answer["valid_when"])["verdict"] == "always"

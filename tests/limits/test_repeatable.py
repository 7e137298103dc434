"""Two runs give the same bytes, although their addresses differ."""

import sys
from pathlib import Path

import pytest
from extreme_models import hard_nonlinear

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "runtime"))

from onnx_diff.graphs import random_graph

GRAPHS = 100


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graphs")
    for number, model in enumerate([hard_nonlinear(), *(random_graph(number).model() for number in range(GRAPHS))]):
        (folder / f"{number}.onnx").write_bytes(model.SerializeToString())
    return sorted(folder.iterdir())


@pytest.mark.parametrize("arguments", [["check"], ["check", "--json"], ["infer", "--json"]], ids=" ".join)
def test_the_output_is_the_same(shapeproof, paths, arguments):
    first = shapeproof(*arguments, *paths)
    # Other allocations give the objects another order in memory.
    second = shapeproof(*arguments, *paths, env={"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"})
    assert first.stdout.count("\n") >= len(paths)
    assert (first.returncode, first.stdout, first.stderr) == (second.returncode, second.stdout, second.stderr)

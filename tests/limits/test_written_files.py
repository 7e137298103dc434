"""Each file that the command writes appears whole or not at all, and is the same each time."""

import os
import resource

import onnx
import pytest
from extreme_models import chain

WRITERS = [("infer", "-o"), ("check", "--smtlib"), ("check", "--html")]
pytestmark = pytest.mark.parametrize(("command", "flag"), WRITERS)


@pytest.fixture
def write(shapeproof, tmp_path, command, flag):
    model = chain("NEXT = Concat<axis = 0>(LAST, x)", "y = Add(LAST, z)", "v0 = Relu(x)", "float[n] x, float[m] z")
    (tmp_path / "in.onnx").write_bytes(model.SerializeToString())
    return lambda path, **options: shapeproof(command, tmp_path / "in.onnx", flag, path, **options)


def fill_disk_after_100_bytes():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


@pytest.mark.parametrize("old", [None, "old"])
def test_a_write_that_fails_midway_changes_nothing(write, tmp_path, old):
    out = tmp_path / "out"
    if old:
        out.write_text(old)
    assert write(out, preexec_fn=fill_disk_after_100_bytes).returncode == 2
    assert (out.read_text() if out.exists() else None) == old


def test_a_full_disk_is_named(write):
    done = write("/dev/full")
    assert done.returncode == 2
    assert "No space left" in done.stderr


def test_a_closed_pipe_leaves_no_part_of_a_file(write, tmp_path):
    write(tmp_path / "whole")
    reader, writer = os.pipe()
    os.close(reader)
    write(tmp_path / "out", stdout=writer)
    os.close(writer)
    left = {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.name != "in.onnx"}
    assert left.keys() <= {"whole", "out"}
    assert len(set(left.values())) == 1


def test_two_runs_write_the_same_bytes(write, tmp_path):
    write(tmp_path / "first")
    write(tmp_path / "second")
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes() != b""


def test_the_model_is_never_lost(write, tmp_path, flag):
    assert write(tmp_path / "in.onnx").returncode == (0 if flag == "-o" else 2)
    assert onnx.load(tmp_path / "in.onnx").graph.node


def test_writing_to_stdout_keeps_what_is_there(write, tmp_path):
    write(tmp_path / "whole")
    (tmp_path / "log").write_text("earlier")
    with (tmp_path / "log").open("a") as log:
        write("/dev/stdout", stdout=log)
    assert (tmp_path / "log").read_bytes().startswith(b"earlier" + (tmp_path / "whole").read_bytes())

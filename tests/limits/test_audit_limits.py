"""An audit that runs out of memory or time keeps the verdict."""

import functools
import resource

import onnx
import pytest

HEADER = '<ir_version: 8, opset_import: ["": 18]>'


@pytest.fixture
def model(tmp_path):
    path = tmp_path / "model.onnx"
    graph = "g (float[a, 2] x, float[b, 2] z) => (y) { y = Concat<axis = 1>(x, z) }"
    onnx.save(onnx.parser.parse_model(HEADER + graph), path)
    return path


def test_an_audit_without_room_keeps_the_verdict(shapeproof, model):
    expected = shapeproof("check", model).stdout
    endings = set()
    for megabytes in range(40, 160, 3):
        cap = functools.partial(resource.setrlimit, resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))
        if not endings and shapeproof("check", model, preexec_fn=cap).stdout != expected:
            continue
        done = shapeproof("check", model, "--audit", preexec_fn=cap)
        assert (done.returncode, done.stdout) == (1, expected), megabytes
        endings.add("passed" if "audit passed" in done.stderr else done.stderr.partition("not finished: ")[2])
    assert endings == {"memory ran out\n", "passed"}

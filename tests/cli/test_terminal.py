"""How the command behaves on terminals and pipes, and when it is stopped."""

import json
import os
import pty
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest


@contextmanager
def running(shapeproof, *arguments, **options):
    with subprocess.Popen([shapeproof, *arguments], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def on_terminal(shapeproof, *arguments, **variables):
    master, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables
    shapeproof(*arguments, stdout=terminal, env=environment)
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(master, 4096):
            shown += chunk
    os.close(master)
    return shown.decode()


@pytest.fixture
def stuck(tmp_path):
    """A model whose reading never ends, as on a dead network drive."""
    path = tmp_path / "stuck"
    os.mkfifo(path)
    return path


def test_colour_only_on_a_terminal(shapeproof):
    assert "\x1b[" in on_terminal(shapeproof, "check", "unet.onnx")
    plain = shapeproof("check", "unet.onnx").stdout
    assert "\x1b" not in plain
    for variables in [{"NO_COLOR": "1"}, {"TERM": "dumb"}]:
        assert on_terminal(shapeproof, "check", "unet.onnx", **variables).replace("\r\n", "\n") == plain
    assert json.loads(on_terminal(shapeproof, "check", "relu.onnx", "--json"))["verdict"] == "always"


@pytest.mark.parametrize("keep_ignoring", [False, True])
def test_a_closed_pipe_ends_it_quietly(shapeproof, keep_ignoring):
    reader, writer = os.pipe()
    os.close(reader)
    done = shapeproof("infer", "unet.onnx", stdout=writer, restore_signals=not keep_ignoring)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2 if keep_ignoring else -signal.SIGPIPE, "")


@pytest.mark.parametrize("arguments", [["check", "relu.onnx"], ["ops"], ["--help"]])
def test_a_full_disk_is_an_error(shapeproof, arguments):
    with Path("/dev/full").open("w") as full:
        done = shapeproof(*arguments, stdout=full)
    assert done.returncode == 2
    assert "No space left" in done.stderr


@pytest.mark.parametrize("arguments", [["check"], ["infer"], ["prove", "n > 0"]])
def test_no_time_left_is_unknown(shapeproof, arguments):
    done = shapeproof(arguments[0], "relu.onnx", *arguments[1:], "--timeout", "1e-9", "--json")
    answer = json.loads(done.stdout)
    assert "time limit" in answer.get("unknown", answer.get("claims"))[0]["reason"]
    assert done.returncode == 3


def test_the_time_limit_ends_work_that_never_would(shapeproof, stuck):
    done = shapeproof("check", "relu.onnx", stuck, "--timeout", "2", "--json")
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["verdict"], second["verdict"], second["valid_when"]) == ("always", "unknown", "True")
    assert done.returncode == 3


@pytest.mark.parametrize(
    "arguments",
    [["check", "relu.onnx", "--assume-file"], ["check", "relu.onnx", "--rules"], ["compare", "relu.onnx"]],
)
def test_the_time_limit_covers_every_file_that_is_read(shapeproof, stuck, arguments):
    done = shapeproof(*arguments, stuck, "--timeout", "0.1")
    assert "time limit" in done.stdout
    assert done.returncode == 3


def test_long_work_shows_progress_and_stops_at_ctrl_c(shapeproof, stuck):
    master, terminal = pty.openpty()
    options = {
        "stderr": terminal,
        "env": os.environ | {"TERM": "xterm"},
        # A shell makes its background jobs, such as this test may be, ignore the signal.
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    }
    with running(shapeproof, "check", stuck, "--timeout", "60", **options) as process:
        os.close(terminal)
        assert f"analysing {stuck}" in os.read(master, 4096).decode()
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT
    os.close(master)

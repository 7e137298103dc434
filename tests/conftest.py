import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


class Program:
    """The command under test. It also serves as its own path, as in subprocess.run([shapeproof, ...])."""

    def __init__(self, path):
        self.path = path

    def __fspath__(self):
        return str(self.path)

    __str__ = __fspath__

    def __call__(self, *arguments, **options):
        """Runs it, and returns the CompletedProcess with stdout and stderr as text."""
        defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", "timeout": 300}
        return subprocess.run([self.path, *map(str, arguments)], check=False, **(defaults | options))

    def json(self, *arguments, **options):
        """The answer for one model. Fails on exit status 2 or a crash."""
        done = self(*arguments, "--json", **options)
        assert done.returncode in (0, 1, 3), done.stderr
        return json.loads(done.stdout)


@pytest.fixture(scope="session")
def shapeproof():
    path = Path(os.environ.get("SHAPEPROOF", ROOT / "build" / "shapeproof")).resolve()
    if not path.is_file():
        pytest.exit(f"{path} doesn't exist: run scripts/test, or set SHAPEPROOF", returncode=2)
    return Program(path)

"""The Python examples of each release's docs run unchanged."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

RELEASES = Path(__file__).resolve().parents[1] / "compatibility"


@pytest.mark.parametrize("release", ["0.1.0"])
def test_the_examples_of_a_release_run(tmp_path, release):
    examples = re.findall(r"^```python\n(.*?)^```", (RELEASES / release / "python.md").read_text(), re.DOTALL | re.M)
    assert examples
    (tmp_path / "examples.py").write_text("\n".join(examples))
    done = subprocess.run([sys.executable, "examples.py"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr

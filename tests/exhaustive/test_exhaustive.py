import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_a_share_of_the_graphs():
    done = subprocess.run(
        [sys.executable, "-m", "tests.exhaustive", "-n", "600"], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert " 600 graphs\n" in done.stdout

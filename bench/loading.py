"""Measures what the checks on loading add to `check`: the command with and without `--shapes-only`.

It counts instructions with Valgrind, since the difference is smaller than the noise of a clock.
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

from families import FAMILIES, write_family

ROOT = Path(__file__).resolve().parents[1]


def instructions(*command: str | Path) -> int:
    counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]
    done = subprocess.run([*counter, *command], capture_output=True, text=True, check=False)
    found = re.search(r"I\s+refs:\s+([\d,]+)", done.stderr)
    if not found or "never runs" in done.stdout:
        raise RuntimeError(done.stdout + done.stderr)
    return int(found[1].replace(",", ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/shapeproof")
    parser.add_argument("--nodes", type=int, default=100_000)
    arguments = parser.parse_args()
    print("| Family | Instructions with `--shapes-only` | Added by the checks on loading |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for family in FAMILIES:
            model = Path(folder, f"{family}.onnx")
            write_family(family, arguments.nodes, model)
            plain = instructions(arguments.program, "check", model, "--shapes-only")
            whole = instructions(arguments.program, "check", model)
            print(f"| {family} | {plain / 1e6:,.0f} million | {whole / plain - 1:.1%} |", flush=True)


if __name__ == "__main__":
    main()

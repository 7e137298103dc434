"""Compares the answers for random small graphs with direct evaluation at all sizes up to 12."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.runtime.onnx_diff.graphs import random_graph

ROOT = Path(__file__).resolve().parents[2]
# Within 12, the enumeration is complete; beyond it, the answer needs algebra and Z3. A narrow range makes conflicts.
RANGES = [(1, 2**31 - 1), (1, 12), (0, 2**31 - 1), (0, 12), (9, 11)]
MOST_SYMBOLS = [1, 2, 3]


def listing_of(folder, numbers):
    for number in numbers:
        path = folder / f"{number}.onnx"
        path.write_bytes(random_graph(number, MOST_SYMBOLS[number % len(MOST_SYMBOLS)]).model().SerializeToString())
        least, greatest = RANGES[number % len(RANGES)]
        yield f"{least} {greatest} {path}\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", "--count", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first graph")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the graphs there")
    arguments = parser.parse_args()
    tests = Path(os.environ.get("SHAPEPROOF", ROOT / "build" / "shapeproof")).with_name("shapeproof_tests")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        listing = "".join(listing_of(folder, range(arguments.first, arguments.first + arguments.count)))
        command = [tests, "--test-suite=exhaustive", "--no-skip"]
        return subprocess.run(command, input=listing, text=True, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())

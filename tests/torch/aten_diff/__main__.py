"""python -m aten_diff [PATTERN...] [-n CASES], from tests/torch. A pattern may be one case, such as add.Tensor:17."""

import argparse
import copyreg
import fnmatch
import json
import os
import pkgutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import torch

from .calls import collect
from .runner import run_all


def ops_with_rules(program):
    listing = json.loads(subprocess.run([program, "ops", "--json"], capture_output=True, check=True).stdout)
    return {op["name"] for op in listing["ops"] if op["domain"] == "aten"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"])
    parser.add_argument("-n", type=int, default=50, help="cases an op")
    parser.add_argument("--calls", type=Path, help="a file that keeps the collected calls between runs")
    options = parser.parse_args()
    wanted = ops_with_rules(os.environ.get("SHAPEPROOF", Path(__file__).resolve().parents[3] / "build" / "shapeproof"))
    if options.calls and options.calls.exists():
        calls = torch.load(options.calls, weights_only=False)
    else:
        calls = collect(wanted, most=40)
        if options.calls:
            copyreg.pickle(torch.memory_format, lambda value: (pkgutil.resolve_name, (str(value),)))
            torch.save(calls, options.calls)
    names = sorted({name for pattern in options.patterns for name in fnmatch.filter(wanted & set(calls), pattern)})
    seeds = [f"{name}:{number}" for name in names for number in range(options.n)]
    counts, faults = run_all(calls, seeds + [pattern for pattern in options.patterns if ":" in pattern])
    print(*faults, sep="\n")
    print("no calls of:", *sorted(wanted - set(calls)))
    print("crashes in:", *(name for name, found in counts.items() if found["crashes"]))
    print("mostly undecided:", *(name for name, found in counts.items() if 2 * found["decided"] < found["runs"]))
    print(len(counts), "ops,", dict(sum(counts.values(), Counter())), len(faults), "disagreements")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())

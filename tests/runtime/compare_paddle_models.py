"""Compares the answers for whole Paddle models with Paddle, at sizes that run and sizes that don't."""

import argparse
import sys
import tempfile
from pathlib import Path

from paddle_models.compare import check_architecture, compare
from paddle_models.zoo import SPECIMENS, architectures


def compare_runs(name, options, folder):
    tally = compare(name, options.seed, options.sizes, folder)
    print(f"{name}: {tally}", flush=True)
    for _, shapes, fault in tally.disagreements:
        print(f"  at {shapes}: {fault}")
    return not (tally.disagreements or tally.unknown or tally.open_dims)


def is_decided(name, _options, folder):
    answer = check_architecture(name, folder)
    print(f"{name}: {answer['verdict']}", *(entry["reason"] for entry in answer["unknown"][:1]), flush=True)
    return answer["verdict"] in ("always", "conditional")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a model (default: all)")
    parser.add_argument("--sizes", type=int, default=15, help="runs for each model")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder to keep the exports in")
    parser.add_argument(
        "--architectures", action="store_true", help="run nothing, and check that every architecture gets a verdict"
    )
    options = parser.parse_args()
    known, passes = (architectures(), is_decided) if options.architectures else (SPECIMENS, compare_runs)
    if strangers := set(options.names) - set(known):
        parser.error(f"no model named {', '.join(sorted(strangers))}")
    names = options.names or list(known)
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        failed = [name for name in names if not passes(name, options, folder)]
    print(f"{len(names)} models, {len(failed)} failed", *failed)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

"""Compares the rules of Paddle ops with Paddle, at random attributes and sizes."""

import argparse
import sys
import tempfile
from pathlib import Path

from paddle_ops.compare import compare, summary_of
from paddle_ops.generators import all_generators
from paddle_ops.worker import record


def show_runs(name, generator, options, folder):
    exports, refusals = record(name, generator, options.seed, options.cases, folder)
    for export in exports:
        print(summary_of(export.path))
        for run in export.runs:
            print("   ", *run.shapes.values(), "->", run.error or [shape for shape, _ in run.results])
    for refusal in sorted(set(refusals)):
        print("not exported:", refusal)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="an op or a generator module (default: all)")
    parser.add_argument("--cases", type=int, default=200, help="runs for each op")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", type=int, default=5, help="disagreements to print for each op")
    parser.add_argument("--keep", type=Path, help="a folder to keep the programs in")
    parser.add_argument("--paddle-only", action="store_true", help="print what Paddle does, and compare nothing")
    options = parser.parse_args()
    generators = all_generators()
    families = {name: generator.__module__.rpartition(".")[2] for name, generator in generators.items()}
    if strangers := set(options.names) - set(families) - set(families.values()):
        parser.error(f"no generator for {', '.join(sorted(strangers))}")
    tallies = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name, generator in generators.items():
            if options.names and not {name, families[name]} & set(options.names):
                continue
            if options.paddle_only:
                show_runs(name, generator, options, folder)
                continue
            tally = compare(name, generator, options.seed, options.cases, folder)
            tallies.append(tally)
            print(f"{name}: {tally}", flush=True)
            if tally.cases < options.cases:
                print("  too few cases:", *sorted(set(tally.refusals))[:3])
            spacing = max(1, len(tally.disagreements) // max(options.show, 1))
            for path, shapes, fault in tally.disagreements[::spacing][: options.show]:
                print(f"  {path.name}: {summary_of(path)[-300:]}\n    at {shapes}: {fault}")
    faults = sum(len(tally.disagreements) for tally in tallies)
    cases, invalid, unknown = (sum(getattr(tally, key) for tally in tallies) for key in ("cases", "invalid", "unknown"))
    print(f"{len(tallies)} ops, {cases} cases, {invalid} invalid, {unknown} unknown, {faults} disagreements")
    return 1 if faults or any(tally.cases < options.cases for tally in tallies) else 0


if __name__ == "__main__":
    sys.exit(main())

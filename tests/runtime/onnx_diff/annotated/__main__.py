"""python -m tests.runtime.onnx_diff.annotated: compares shapeproof with ONNX Runtime on annotated random graphs."""

import argparse
import sys
from pathlib import Path

import onnx

from ..runtime import Runtime
from .trial import try_out


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.runtime.onnx_diff.annotated", description=__doc__)
    parser.add_argument("-n", "--graphs", type=int, default=6000, help="how many to draw (default: 6000)")
    parser.add_argument("--first", type=int, default=0, help="the number of the first graph")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write the models that disagree")
    arguments = parser.parse_args()
    with Runtime() as runtime:
        tally = try_out(range(arguments.first, arguments.first + arguments.graphs), runtime)
    for subject, fault in tally.disagreements:
        print(f"graph {subject.number} ({', '.join(subject.steps)}): {fault}")
        if arguments.save:
            arguments.save.mkdir(parents=True, exist_ok=True)
            onnx.save(subject.model, arguments.save / f"{subject.number}.onnx")
    print(*(f"{name}: {count}" for name, count in sorted(tally.counts.items())), sep="\n")
    print(f"disagreements: {len(tally.disagreements)}")
    return bool(tally.disagreements)


if __name__ == "__main__":
    sys.exit(main())

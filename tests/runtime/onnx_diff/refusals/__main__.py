"""python -m tests.runtime.onnx_diff.refusals changes|types: holds `check` to the runtime on loading."""

import argparse
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from .changes import CHANGES, changed_trial
from .every_type import combinations_of, histories, trials_of
from .judge import judge
from .sessions import Sessions


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.runtime.onnx_diff.refusals", description=__doc__)
    parser.add_argument("test", choices=["changes", "types"])
    parser.add_argument("names", nargs="*", help="only these changes, or these ops; patterns such as Reduce* work")
    parser.add_argument("-n", "--count", type=int, default=5000, help="how many changed graphs")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first changed graph")
    parser.add_argument("--all", action="store_true", help="also list the differences that are no faults")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write the models that are listed")
    return parser.parse_args()


def selected(names, patterns):
    return [name for name in names if any(fnmatchcase(name, pattern) for pattern in patterns or ["*"])]


def trials(arguments, sessions):
    if arguments.test == "changes":
        for number in range(arguments.first, arguments.first + arguments.count):
            yield changed_trial(number, sessions, selected(CHANGES, arguments.names))
    else:
        for name in selected(histories(), arguments.names):
            yield from trials_of(name, sessions, combinations_of(name))


def main():
    arguments = parse_arguments()
    with Sessions() as sessions:
        tally = judge(trials(arguments, sessions), sessions)
    others = {"OPTIMISER: ": tally.optimiser, "UNCHECKED: ": tally.unchecked, "UNDECIDED: ": tally.undecided}
    for heading, entries in ({"": tally.faults} | (others if arguments.all else {})).items():
        for trial, message in entries:
            print(f"{trial.name}: {heading}{' '.join(message.split())}")
            if arguments.save:
                arguments.save.mkdir(parents=True, exist_ok=True)
                name = trial.name.partition(" (")[0].replace(" ", "_")
                (arguments.save / f"{name}.onnx").write_bytes(trial.model.SerializeToString())
    for (said, status), count in sorted(tally.counts.items()):
        print(f"{count:7} where shapeproof says {said}, and the runtime {status}")
    print(f"{len(tally.optimiser):7} fail only with the optimiser, and {len(tally.unchecked)} break the spec unchecked")
    print(f"{tally.total()} models, {len(tally.faults)} faults")
    return bool(tally.faults)


if __name__ == "__main__":
    sys.exit(main())

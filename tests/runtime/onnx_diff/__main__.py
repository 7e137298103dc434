"""python -m tests.runtime.onnx_diff [OP...]: compares shapeproof with ONNX Runtime on random cases."""

import argparse
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from .catalog import GRAPHS, all_generators
from .compare import Report, compare
from .runtime import Runtime
from .shrink import shrink


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.runtime.onnx_diff", description=__doc__)
    parser.add_argument("ops", nargs="*", help="ops, patterns (Reduce*), generator files, graph, or seeds (Conv:17)")
    parser.add_argument("-n", "--cases", type=int, help="how many of each (default: 300 an op, 5000 graphs)")
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--show", type=int, default=1, help="disagreements an op to print with their model")
    parser.add_argument("--unknown", action="store_true", help="list the unknown verdicts")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="write the models that disagree")
    return parser.parse_args()


def matching(pattern):
    if pattern in GRAPHS:
        return [GRAPHS[pattern]]
    generators = all_generators().values()
    return [each for each in generators if fnmatchcase(each.name, pattern)] or [
        each
        for each in generators
        if fnmatchcase(each.op, pattern) or fnmatchcase(each.draw.__module__.rpartition(".")[2], pattern)
    ]


def selection(arguments):
    """Each is a generator and its case numbers."""
    for word in arguments.ops or ["*", "graph"]:
        pattern, _, number = word.partition(":")
        count = arguments.cases or (5000 if pattern in GRAPHS else 300)
        for each in matching(pattern) or sys.exit(f"no generator matches {pattern}"):
            yield each, [int(number)] if number else range(arguments.first, arguments.first + count)


def print_details(report, arguments):
    for index, disagreement in enumerate(report.disagreements[: arguments.show + 8]):
        print("  ", disagreement if index < arguments.show else str(disagreement).partition("\n")[0][:400])
    for line in report.unknown if arguments.unknown else ():
        print("   unknown:", line)
    for disagreement in report.disagreements if arguments.save else ():
        arguments.save.mkdir(parents=True, exist_ok=True)
        path = arguments.save / f"{disagreement.case.seed.replace(':', '_')}.onnx"
        path.write_bytes(disagreement.case.model().SerializeToString())


def main():
    arguments = parse_arguments()
    failed = []
    print(f"{'op':44}", *(f"{column:>9}" for column in (*Report.COLUMNS, "disagree")))
    with Runtime() as runtime:
        for generator, numbers in list(selection(arguments)):
            report = compare(map(generator.case, numbers), runtime)
            row = [*(report.counts[column] for column in Report.COLUMNS), len(report.disagreements)]
            print(f"{generator.name:44}", *(f"{count:9}" for count in row), flush=True)
            if generator.name in GRAPHS:
                shown = report.disagreements[: arguments.show]
                report.disagreements[: len(shown)] = [shrink(each, runtime) for each in shown]
            print_details(report, arguments)
            shortfalls = list(report.shortfalls(generator.unknown))
            for shortfall in shortfalls:
                print("  ", shortfall)
            if report.disagreements or shortfalls:
                failed.append(generator.name)
    print(f"failed: {' '.join(failed)}" if failed else "no disagreement")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())

"""Searches for graphs whose cost grows faster than their size.

Each graph repeats a few steps, which are drawn by its seed, and whose constants differ from one repeat to the next.
It is checked at one size and at four times that, and reported if the second check is both slow and far slower.
"""

import argparse
import random
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from cliffs import Build, branch, loop, size_of, write_graph
from graph_writer import GraphWriter
from measure import cpu_seconds
from onnx import TensorProto

ROOT = Path(__file__).resolve().parents[1]
# Takes the tensor at hand, which has two axes, and the number of the repeat.
Step = Callable[[GraphWriter, str, int], str]


def new_input(g: GraphWriter) -> str:
    return g.input(f"x{g.node_count}", ["b", f"s{g.node_count}"])


def cut(g: GraphWriter, x: str, start: int, end: int, step: int = 1) -> str:
    return g.node("Slice", x, g.constant([start]), g.constant([end]), g.constant([1]), g.constant([step]))


def padded(g: GraphWriter, x: str, amount: int) -> str:
    return g.node("Pad", x, g.constant([0, 0, 0, amount]))


def folded(g: GraphWriter, x: str, width: int) -> str:
    return g.node("Flatten", g.node("Reshape", x, g.constant([0, -1, width])))


def if_shorter(g: GraphWriter, x: str, length: int, then: Callable[[GraphWriter], str]) -> str:
    shorter = g.node("Less", size_of(g, x, 1), g.constant(length))
    return branch(g, shorter, then, lambda otherwise: otherwise.node("Relu", x))


def excluding(g: GraphWriter, x: str, index: int) -> str:
    length = size_of(g, x, 1)
    g.output(g.node("Div", length, g.node("Sub", length, g.constant(5 * index + 2))), TensorProto.INT64)
    return x


STEPS: dict[str, Step] = {
    "add an input": lambda g, x, i: g.node("Add", x, new_input(g)),
    "add a slice": lambda g, x, i: g.node("Add", x, cut(g, "x", i, i + 4)),
    "join an input": lambda g, x, i: g.node("Concat", x, new_input(g), axis=1),
    "join a slice": lambda g, x, i: g.node("Concat", x, cut(g, "x", 0, i + 2), axis=1),
    "stack an input": lambda g, x, i: g.node("Concat", x, new_input(g), axis=0),
    "crop": lambda g, x, i: cut(g, x, 1, 2**40),
    "cap": lambda g, x, i: cut(g, x, 0, 1000 - i),
    "stride": lambda g, x, i: cut(g, x, 0, 2**40, 2),
    "repeat": lambda g, x, i: g.node("Tile", x, g.constant([1, 2])),
    "pad": lambda g, x, i: padded(g, x, 1 + i % 3),
    "fold": lambda g, x, i: folded(g, x, 2 + i % 3),
    "exclude": excluding,
    "index": lambda g, x, i: g.node("Add", x, g.node("Gather", x, g.constant([i]), axis=1)),
    "filter": lambda g, x, i: g.node("Compress", x, g.input(f"x{g.node_count}", ["m"], TensorProto.BOOL), axis=1),
    "pad if short": lambda g, x, i: if_shorter(g, x, 8 * i + 8, lambda then: padded(then, x, 1)),
    "fold if short": lambda g, x, i: if_shorter(g, x, 8 * i + 8, lambda then: folded(then, x, 2)),
    "pad in a loop": lambda g, x, i: loop(g, size_of(g, x, 0), x, lambda body, carried: padded(body, carried, 1)),
}


def repeated(steps: list[str], g: GraphWriter, count: int) -> str:
    x = g.input("x", ["b", "s"])
    for index in range(count):
        for step in steps:
            x = STEPS[step](g, x, index)
    return g.node("Relu", x)


def steps_of(seed: int) -> list[str]:
    """The first seeds give each step alone."""
    draw = random.Random(seed)
    return [list(STEPS)[seed]] if seed < len(STEPS) else draw.sample(list(STEPS), draw.randint(2, 3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/shapeproof")
    parser.add_argument("--seeds", type=int, nargs=2, default=[0, 100], metavar=("FIRST", "END"))
    parser.add_argument("--repeats", type=int, default=25, help="of the steps, in the smaller graph")
    parser.add_argument("--timeout", type=float, default=2)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the graphs that are reported")
    arguments = parser.parse_args()
    print("| Seed | Steps | CPU time | At four times the size |\n|---|---|---|---|")
    reported = 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(*arguments.seeds):
            build: Build = partial(repeated, steps_of(seed))
            model, times = Path(folder, "model.onnx"), []
            for count in (arguments.repeats, 4 * arguments.repeats):
                write_graph(build, count, model)
                times.append(cpu_seconds(arguments.program, "check", model, "--timeout", str(arguments.timeout)))
                if times[0] > arguments.timeout / 2:
                    break
            if times[-1] < min(max(0.3, 8 * times[0]), arguments.timeout / 2):
                continue
            reported += 1
            print(
                f"| {seed} | {', '.join(steps_of(seed))} | " + " | ".join(f"{t:.2f} s" for t in times) + " |",
                flush=True,
            )
            if arguments.keep:
                (arguments.keep / f"seed{seed}.onnx").write_bytes(model.read_bytes())
    print(f"\n{reported} of {len(range(*arguments.seeds))} graphs are reported.")


if __name__ == "__main__":
    main()

"""Measures how long after --timeout the command ends on hard nonlinear constraints. Prints a Markdown table.

Each model first needs n >= 5, which is easy. An answer that is cut short must still say so.
"""

import argparse
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import reduce
from pathlib import Path

from graph_writer import GraphWriter

SEMIPRIME = 2_147_483_629 * 2_147_483_587


class Sizes:
    """A graph that computes with its inputs' lengths."""

    def __init__(self) -> None:
        self.graph = GraphWriter()
        self.graph.output(self.graph.node("Gather", self.graph.input("easy", ["n"]), self.graph.constant(4)))
        self._count = 0

    def symbols(self, count: int) -> list[str]:
        first, self._count = self._count, self._count + count
        return [self.graph.node("Shape", self.graph.input(f"x{i}", [f"s{i}"])) for i in range(first, self._count)]

    def number(self, value: int) -> str:
        return self.graph.constant([value])

    def fold(self, op: str, *operands: str) -> str:
        return reduce(lambda a, b: self.graph.node(op, a, b), operands)

    def require_equal(self, a: str, b: str) -> None:
        self.graph.output(self.graph.node("Reshape", self.graph.node("ConstantOfShape", a), b))


def cubes(sizes: Sizes) -> None:
    a, b, c = (sizes.fold("Mul", s, s, s) for s in sizes.symbols(3))
    sizes.require_equal(sizes.fold("Add", a, b), c)


def many_cubes(sizes: Sizes) -> None:
    for _ in range(200):
        cubes(sizes)


def factors(sizes: Sizes) -> None:
    above_one = (sizes.fold("Add", s, sizes.number(1)) for s in sizes.symbols(2))
    sizes.require_equal(sizes.fold("Mul", *above_one), sizes.number(SEMIPRIME))


def polynomials(symbols: int, degree: int, terms: int, *, remainder: bool = False) -> Callable[[Sizes], None]:
    def add(sizes: Sizes) -> None:
        draw, names = random.Random(degree), sizes.symbols(symbols)

        def term() -> str:
            powers = draw.choices(names, k=draw.randint(2, degree))
            return sizes.fold("Mul", sizes.number(draw.randint(1, 99)), *powers)

        def polynomial() -> str:
            return sizes.fold("Add", sizes.number(draw.randint(1, 99)), *(term() for _ in range(terms)))

        for _ in range(3):
            left = sizes.fold("Mod", polynomial(), polynomial()) if remainder else polynomial()
            sizes.require_equal(left, polynomial())

    return add


CASES: dict[str, Callable[[Sizes], None]] = {
    "a³ + b³ = c³": cubes,
    "the same, 200 times": many_cubes,
    "the factors of a 62-bit number": factors,
    "three equations of degree 5": polynomials(4, 5, 8),
    "three of degree 20": polynomials(4, 20, 8),
    "three of degree 9, with 200 terms a side": polynomials(8, 9, 200),
    "three with remainders of polynomials": polynomials(6, 4, 5, remainder=True),
}
COMMANDS = (["check"], ["infer"], ["prove", "s0 >= 2", "n >= 5"])


def keeps_what_is_known(command: str, answer: dict[str, object]) -> bool:
    match command, answer:
        case "check", {"valid_when": str(condition), "verdict": verdict}:
            return "n >= 5" in condition or verdict == "never"
        case "infer", {"values": {"easy": {"shape": ["n"]}}}:
            return True
        case "prove", {"claims": [_, {"result": "proved" | "vacuous"}]}:
            return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("build/shapeproof"))
    parser.add_argument("--timeouts", type=float, nargs="+", default=[0.2, 1, 3])
    arguments = parser.parse_args()
    print("| Constraints | Runs that reach the limit | Latest end | Keep what is known |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model.onnx"
        for name, add in CASES.items():
            sizes = Sizes()
            add(sizes)
            sizes.graph.save(model)
            late, kept = [], 0
            for seconds in arguments.timeouts:
                for command, *claims in COMMANDS:
                    line = [arguments.program, command, model, *claims, "--json", "--timeout", str(seconds)]
                    start = time.monotonic()
                    done = subprocess.run(line, capture_output=True, check=False, timeout=seconds + 60)
                    late.append(time.monotonic() - start - seconds)
                    kept += keeps_what_is_known(command, json.loads(done.stdout))
            reached = sum(overrun >= 0 for overrun in late)
            print(f"| {name} | {reached} of {len(late)} | {max(late):+.2f} s | {kept} of {len(late)} |", flush=True)


if __name__ == "__main__":
    main()

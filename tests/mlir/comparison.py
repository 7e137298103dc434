"""Holds a transformed module to the original, by running both."""

import random
import re
from dataclasses import dataclass

from tests.mlir.tools import Program

SMALL = [*range(10), 12, 15, 16, 17, 24, 31, 32, 33, 48, 64]


@dataclass
class Function:
    name: str
    types: list[str]
    lines: range
    # It allocates, or has undefined results for large or negative arguments.
    needs_small_arguments: bool


def functions_in(text):
    for found in re.finditer(r"(?ms)^func\.func @(\w+)\((.*?)\) \{$.*?^\}", text):
        first = text.count("\n", 0, found.start()) + 1
        lines = range(first, first + found[0].count("\n"))
        yield Function(found[1], re.findall(r": ([^,]+)", found[2]), lines, "// small arguments" in found[0])


def number(rng, bits, is_small, is_dim=False):
    if is_small or rng.random() < 0.5:
        return rng.choice(SMALL)
    centre = rng.choice([0, 0, 1 << (bits - 1), 1 << (bits - 1), 1 << rng.randrange(bits), rng.getrandbits(bits)])
    value = (centre + rng.randint(-8, 8)) % (1 << bits)
    if is_dim:
        return value % (1 << (bits - 1))
    return value - (value >> (bits - 1) << bits)


def arguments_for(function, rng):
    is_small = function.needs_small_arguments
    arguments = []
    for name in function.types:
        if dims := re.findall(r"(\?|\d+)x", name):
            arguments.append([number(rng, 64, is_small, True) if dim == "?" else int(dim) for dim in dims])
        else:
            arguments.append(number(rng, 64 if name == "index" else int(name[1:]), is_small))
    return arguments


def differences(text, transformed, folder, runs=400):
    """For each function that behaves otherwise once it is transformed, arguments that show it."""
    folder.mkdir()
    before, after = Program(text, folder / "before"), Program(transformed, folder / "after")
    found = {}
    for function in functions_in(text):
        rng = random.Random(function.name)
        for _ in range(runs):
            arguments = arguments_for(function, rng)
            if before.run(function.name, arguments) != after.run(function.name, arguments):
                found[function.name] = arguments
                break
    return found


def false_alarms(text, reports, path):
    """The warnings at whose values no assertion fails."""
    program = Program(text, path)
    alarms = []
    for function in functions_in(text):
        for report in (reports[line] for line in function.lines if reports.get(line, "").startswith("warning")):
            arguments = arguments_for(function, random.Random(0))
            for axis, place, value in re.findall(r"(?:dim (\d+) of )?%arg(\d+) = (-?\w+)", report):
                if axis:
                    arguments[int(place)][int(axis)] = int(value)
                elif int(place) < len(arguments):  # the others are loops' counters
                    arguments[int(place)] = int({"true": "1", "false": "0"}.get(value, value))
            if not re.search("failed|cut short", program.run(function.name, arguments)):
                alarms.append((function.name, report))
    return alarms

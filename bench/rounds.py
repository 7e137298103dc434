"""Times an analysis that grows as a compiler's does: each round adds a symbol and two facts, and asks for a proof.

Needs the Python package. If the cost is linear, the time of a round is the same in every column.
"""

import time
from collections.abc import Callable

import shapeproof

COUNTS = (100, 800, 6400)
SIGNED = (-(2**63), 2**63 - 1)

# For the new symbol, the one before it and the first: the two facts, and the claim.
Round = Callable[[str, str, str], tuple[str, str, str]]
FAMILIES: dict[str, Round] = {
    "unrelated symbols": lambda new, last, first: (f"{new} >= 8", f"{new} % 4 == 0", f"{new} // 4 * 4 > 7"),
    "each bounded by the first": lambda new, last, first: (f"{new} >= 0", f"{new} < {first}", f"{new} + 1 <= {first}"),
    "each bounded by the one before": lambda new, last, first: (
        f"{new} >= {last}",
        f"{new} <= {last} + 8",
        f"{new} + 1 > {last}",
    ),
    "each a tile of the first": lambda new, last, first: (
        f"{new} >= 1",
        f"{first} % {new} == 0",
        f"{first} // {new} * {new} == {first}",
    ),
}


def seconds_of(family: Round, count: int) -> float:
    start = time.process_time()
    analysis = shapeproof.Analysis()
    first = last = analysis.add_symbol("n")
    for index in range(count):
        new = analysis.add_symbol(f"s{index}", *SIGNED)
        *facts, claim = family(new, last, first)
        for fact in facts:
            analysis.assume(fact)
        if analysis.prove(claim).outcome != "proved":
            raise SystemExit(f"{claim} was not proved")
        last = new
    return time.process_time() - start


def main() -> None:
    print(f"{'CPU microseconds a round, in so many rounds':<46}" + "".join(f"{count:>8}" for count in COUNTS))
    for name, family in FAMILIES.items():
        print(
            f"{name:<46}" + "".join(f"{seconds_of(family, count) / count * 1e6:>8.0f}" for count in COUNTS), flush=True
        )


if __name__ == "__main__":
    main()

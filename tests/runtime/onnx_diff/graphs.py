"""Random graphs that mix shape computations with the ops that they feed.

`random_graph(number)` gives a `Case`, whose `model()`, `symbols()` and `feeds(point)` are all that a checker needs.
Each step knows its operands' shapes at the drawn sizes, and mostly picks what is valid there.
"""

from .case import Case
from .graph_state import Graph
from .graph_steps import STEPS

LEAST_OPS, MOST_OPS = 5, 30


def random_graph(number, most_symbols=None):
    case = Case(f"{'graph' if most_symbols is None else 'small-graph'}:{number}", opsets=(18, 19, 21))
    graph = Graph(case, most_symbols or case.between(1, 5))
    steps, weights = zip(*STEPS, strict=True)
    wanted = case.between(LEAST_OPS, MOST_OPS)
    while len(case.nodes) < wanted:
        graph.attempt(case.rng.choices(steps, weights)[0], MOST_OPS)
    return case


def small_graph(number):
    return random_graph(number, most_symbols=3)

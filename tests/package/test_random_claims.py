"""Random signed claims and simplifications, against Python's own arithmetic at every point of a box.

SHAPEPROOF_PROPERTY_FACTOR multiplies the number of seeds.
"""

import ast
import itertools
import os
import random
from collections import Counter

import pytest

import shapeproof

FACTOR = int(os.environ.get("SHAPEPROOF_PROPERTY_FACTOR", "1"))
NAMES = ("x", "y", "z")
SHORT_RANGES = [(-5, 5), (-6, 3), (0, 8), (1, 8), (1, 6), (-7, -1)]
LONG_RANGES = [(-(2**63), 2**63 - 1), (-(2**31), 2**31 - 1), (0, 2**31 - 1), (1, 2**31 - 1)]


def trunc_div(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def trunc_mod(a, b):
    return a - b * trunc_div(a, b)


def function_of(text):
    """Gives None where the expression divides by zero."""
    function = eval(f"lambda {', '.join(NAMES)}: {text}", {"trunc_div": trunc_div, "trunc_mod": trunc_mod})

    def value(point):
        try:
            return function(*point)
        except ZeroDivisionError:
            return None

    return value


def operator_count(text):
    def is_operator(node):
        if isinstance(node, ast.UnaryOp):
            return not isinstance(node.operand, ast.Constant)
        return isinstance(node, ast.BinOp | ast.Call | ast.IfExp | ast.Compare)

    return sum(map(is_operator, ast.walk(ast.parse(str(text)))))


class Problem:
    """Ranges and facts, with the points that meet them: all of short ranges, or those near 0 and at the ends."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.parts = []
        self.is_complete = seed % 3 != 0
        self.ranges = {name: self.random.choice(SHORT_RANGES if self.is_complete else LONG_RANGES) for name in NAMES}
        self.points = list(itertools.product(*map(self.values_in, self.ranges.values())))
        self.facts = []
        for _ in range(self.random.randrange(3)):
            fact = self.fact()
            if left := list(filter(function_of(fact), self.points)):
                self.facts.append(fact)
                self.points = left
        self.analysis = shapeproof.Analysis(dims=self.ranges, assume=self.facts)

    def values_in(self, ends):
        values = range(-8, 9) if self.is_complete else sorted({*range(-4, 7), *ends})
        return [value for value in values if ends[0] <= value <= ends[1]]

    def dim(self, depth):
        pick = self.random.choice
        if depth == 0:
            return pick([*NAMES, *NAMES, f"({self.random.randint(-4, 8)})"])
        # Parts that repeat make expressions that cancel, and claims that hold.
        if self.parts and self.random.random() < 0.25:
            return pick(self.parts)
        a, b = self.dim(depth - 1), self.dim(self.random.randrange(depth))
        number = pick([2, 2, 3, 4, 8, -2, -3])
        divisor = pick([number, number, pick(NAMES), pick(NAMES), b])
        forms = [f"{a} + {b}", f"{a} - {b}", f"{a} * {pick([number, b])}", f"min({a}, {b})", f"max({a}, {b})"]
        forms += [f"{a} // {divisor}", f"{a} % {divisor}"]
        rare = [f"trunc_div({a}, {divisor})", f"trunc_mod({a}, {divisor})", f"{a} >> 2", f"{a} << 1", f"{b} ** 2"]
        rare += [f"{a} if {b} > {self.dim(0)} else {b}", f"{a} // {divisor} * {divisor}"]
        text = f"({pick([*forms, pick(rare), pick(rare)])})"
        if depth <= 2:
            self.parts.append(text)
        return text

    def comparison(self, depth):
        return f"{self.dim(depth)} {self.random.choice(['==', '!=', '<', '<=', '>='])} {self.dim(depth - 1)}"

    def fact(self):
        a, b = self.random.sample(NAMES, 2)
        return self.random.choice(
            [f"{a} % {b} == 0", f"{a} % 4 == 0", f"0 <= {a} < {b}", f"{a} != 0", self.comparison(2)]
        )

    def claims(self):
        """Those that are only just true, or only just false, are the ones that an unsound step gets wrong."""
        yield f"({self.comparison(2)}) {self.random.choice(['or', '=='])} ({self.comparison(1)})"
        dim = self.dim(3)
        values = set(map(function_of(dim), self.points)) - {None}
        if values and all(abs(value) < 2**62 for value in values):
            yield from (f"{dim} >= {min(values)}", f"{dim} > {min(values)}", f"{dim} <= {max(values)}")
            yield f"{dim} != {self.random.choice([min(values) + 1, max(values) - 1, max(values)])}"


@pytest.mark.parametrize("batch", range(FACTOR))
def test_a_proved_claim_holds_everywhere_and_a_counterexample_breaks_it(batch):
    outcomes = Counter()
    for seed in range(300 * batch, 300 * (batch + 1)):
        problem = Problem(seed)
        for claim in problem.claims():
            case = seed, problem.ranges, problem.facts, claim
            answer = problem.analysis.prove(claim)
            outcomes[answer.outcome] += 1
            if answer.outcome == "proved":
                assert all(map(function_of(claim), problem.points)), case
            elif answer.outcome == "refuted":
                point = [answer.counterexample[name] for name in NAMES]
                assert all(lo <= value <= hi for value, (lo, hi) in zip(point, problem.ranges.values(), strict=True))
                assert all(function_of(fact)(point) for fact in problem.facts), case
                assert not function_of(claim)(point), case
            else:
                assert answer.outcome == "unknown" and not problem.is_complete, case
    assert outcomes["proved"] > 300 and outcomes["refuted"] > 300
    assert outcomes["unknown"] <= outcomes.total() // 100


@pytest.mark.parametrize("batch", range(FACTOR))
def test_a_simplified_dim_has_the_same_values_and_is_no_longer(batch):
    shortened = 0
    for seed in range(300 * batch, 300 * (batch + 1)):
        problem = Problem(seed)
        for depth in (2, 3):
            dim = problem.dim(depth)
            simple = problem.analysis.simplify(dim)
            case = seed, problem.ranges, problem.facts, dim, simple
            values = list(map(function_of(dim), problem.points))
            assert list(map(function_of(simple), problem.points)) == values, case
            assert operator_count(simple) <= operator_count(dim), case
            if problem.is_complete and len(set(values)) == 1 and values[0] is not None:
                assert simple == values[0], case
            shortened += operator_count(simple) < operator_count(dim)
    assert shortened > 200

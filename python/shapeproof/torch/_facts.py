"""An analysis that grows with what one ShapeEnv knows."""

import contextlib
import weakref
from collections.abc import Callable
from dataclasses import dataclass

import sympy

from shapeproof import Analysis, Error
from shapeproof.torch._translation import (
    INT64_MAX,
    INT64_MIN,
    Expr,
    Translation,
    UntranslatableError,
    is_condition,
)

Range = tuple[int, int]
NO_ANSWER = (UntranslatableError, Error, RecursionError)


@dataclass(frozen=True)
class Knowledge:
    """What a proof may rely on at one moment."""

    conditions: frozenset[Expr]
    range_of: Callable[[Expr], Range | None]
    """None for a symbol that is no plain integer."""


class Facts:
    def __init__(self, knowledge: Knowledge, query_timeout: float) -> None:
        self._query_timeout = query_timeout
        self._knowledge = knowledge
        self._start_over()

    def _start_over(self) -> None:
        self._analysis = Analysis(query_timeout=self._query_timeout)
        # Without a cycle, the solver's memory is freed as soon as the block ends.
        this = weakref.proxy(self)
        self._translation = Translation(lambda expr: this._name_of(expr), lambda claim: this._holds(claim))
        self._names: dict[Expr, str] = {}
        self._ranges: dict[Expr, Range] = {}
        self._assumed: frozenset[Expr] = frozenset()
        self._settled: dict[Expr, Expr] = {}
        self._open: set[Expr] = set()

    def catch_up(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        changed = {s: now for s, before in self._ranges.items() if (now := knowledge.range_of(s)) != before}
        narrowed = {s: now for s, now in changed.items() if now and _is_within(now, self._ranges[s])}
        # PyTorch takes back what it only supposed, such as the sizes of one specialisation among several.
        if narrowed != changed or not self._assumed <= knowledge.conditions:
            self._start_over()
            narrowed = {}
        for symbol, (least, greatest) in narrowed.items():
            self._ranges[symbol] = least, greatest
            self._assume(f"{least} <= {self._names[symbol]} <= {greatest}")
        # In a fixed order, so that the same program gets the same answers.
        for condition in sorted(knowledge.conditions - self._assumed, key=sympy.default_sort_key):
            for part in sympy.And.make_args(condition):
                with contextlib.suppress(*NO_ANSWER):
                    self._assume(self._translation.condition(part))
        self._assumed = knowledge.conditions

    def value(self, question: Expr, example: Callable[[], Expr]) -> Expr | None:
        """The one value that a condition or an integer can have. Where `example` gives a value, no other is tried."""
        if question not in self._settled and question not in self._open:
            try:
                value = (self._truth if is_condition(question) else self._number)(question, example)
            except NO_ANSWER:
                value = None
            if value is None:
                self._open.add(question)
            else:
                self._settled[question] = value
        return self._settled.get(question)

    def follows(self, condition: Expr, premises: list[Expr]) -> bool:
        texts = ["True"]
        for premise in premises:
            with contextlib.suppress(*NO_ANSWER):
                texts.append(self._translation.condition(premise))
        with contextlib.suppress(*NO_ANSWER):
            return self._holds(f"not ({' and '.join(texts)}) or {self._translation.condition(condition)}")
        return False

    def _truth(self, question: Expr, example: Callable[[], Expr]) -> Expr | None:
        claim, seen = self._translation.condition(question), example()
        if seen is not sympy.false and self._holds(claim):
            return sympy.true
        if seen is not sympy.true and self._holds(f"not {claim}"):
            return sympy.false
        return None

    def _number(self, question: Expr, example: Callable[[], Expr]) -> Expr | None:
        dim, seen = self._translation.integer(question), example()
        candidate = int(seen) if isinstance(seen, sympy.Integer) else self._analysis.simplify(dim)
        is_proved = isinstance(candidate, int) and self._holds(f"{dim} == {candidate}")
        return sympy.Integer(candidate) if is_proved else None

    def _holds(self, claim: str) -> bool:
        return self._analysis.prove(claim).outcome == "proved"

    def _assume(self, fact: str) -> None:
        self._open.clear()
        with contextlib.suppress(Error):
            self._analysis.assume(fact)

    def _name_of(self, expr: Expr) -> str:
        if expr not in self._names:
            limits = self._knowledge.range_of(expr) if expr.is_Symbol else (INT64_MIN, INT64_MAX)
            if limits is None:
                raise UntranslatableError
            self._names[expr] = self._analysis.add_symbol(f"x{len(self._names)}", *limits)
            if expr.is_Symbol:
                self._ranges[expr] = limits
        return self._names[expr]


def _is_within(inner: Range, outer: Range) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]

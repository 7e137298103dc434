"""Reads from a ShapeEnv what is sure to hold when its program runs."""

import collections
import enum
import functools
import math
import weakref
from typing import Any, TypeAlias

import sympy
import torch
from torch._dynamo.source import ConstantSource, TensorPropertySource

from shapeproof.torch._facts import Knowledge, Range
from shapeproof.torch._translation import INT64_MAX, INT64_MIN, Expr

ShapeEnv: TypeAlias = Any

# An exported program checks a lower bound only if it is above this, though it was traced as if 0 and 1 never came.
UNCHECKED_BOUND = 2
_MOST_ASSERTS = 32


class Grounds(enum.Enum):
    """What a proof may rely on. Each has an analysis of its own, from its first question on."""

    SIGNS = enum.auto()
    """That sizes are not negative, and nothing else."""
    TRACED_RANGES = enum.auto()
    """The ranges as PyTorch has them, and nothing else."""
    RANGES = enum.auto()
    """The ranges as far as the program checks them, and nothing else."""
    GUARDS = enum.auto()
    """Those ranges, and all that is checked about the inputs' sizes."""
    ASSERTS = enum.auto()
    """Also the run-time asserts on sizes that depend on data."""


class Reader:
    def __init__(self) -> None:
        self.is_export = False
        self._checked_guard_count: int | None = None
        self._symbols: dict[Expr, list[Expr]] = {}

    def look_at(self, env: ShapeEnv) -> None:
        self.is_export |= torch.compiler.is_exporting()
        # Guards that are added to a frozen ShapeEnv are never checked.
        if not env.frozen:
            self._checked_guard_count = None
        elif self._checked_guard_count is None:
            self._checked_guard_count = len(env.guards)

    def grounds_for(self, env: ShapeEnv, question: Expr, *, from_ranges_alone: bool) -> Grounds:
        symbols = question.free_symbols
        if not from_ranges_alone:
            # An assert is checked only if its data is computed, so a question about the inputs doesn't lean on it.
            return Grounds.GUARDS if symbols <= env.backed_var_to_val.keys() else Grounds.ASSERTS
        # PyTorch asks whether a guard narrows the declared ranges, from 2 on. An exported program checks the guard
        # whatever the answer, and so refuses 0 or 1 where it must, unless the guard is on the root of a derived Dim.
        is_on_root = any(
            isinstance(source, ConstantSource) for s in symbols for source in env.var_to_sources.get(s, ())
        )
        return Grounds.RANGES if is_on_root else Grounds.TRACED_RANGES

    def knowledge(self, env: ShapeEnv, grounds: Grounds, about: Expr) -> Knowledge:
        range_of = functools.partial(self._range_of, weakref.proxy(env), grounds)
        if grounds in (Grounds.SIGNS, Grounds.TRACED_RANGES, Grounds.RANGES):
            return Knowledge(frozenset(), range_of)

        conditions = [guard.expr for guard in env.guards[: self._checked_guard_count]]
        # A cached graph keeps only the guards on its own inputs, and no guard can stand for an answer about data.
        if grounds is Grounds.ASSERTS and not self.is_export:
            conditions = [condition for condition in conditions if len(condition.free_symbols) == 1]
        conditions += [check.expr for check in env.deferred_runtime_asserts.get(None, ())]
        # Questions are rewritten with these, but earlier conditions are not.
        replacements = {s: sympy.Eq(s, value, evaluate=False) for s, value in env.replacements.items()}
        conditions += [equation for s, equation in replacements.items() if s in env.backed_var_to_val]
        if grounds is Grounds.ASSERTS:
            on_data = [
                check.expr for s, checks in env.deferred_runtime_asserts.items() if s is not None for check in checks
            ]
            on_data += [equation for s, equation in replacements.items() if s not in env.backed_var_to_val]
            conditions += self._nearest(env, on_data, about)
        return Knowledge(frozenset(conditions), range_of)

    def _nearest(self, env: ShapeEnv, conditions: list[Expr], question: Expr) -> list[Expr]:
        """Those that data-dependent sizes link to the question. With hundreds, each open question would be slow."""
        linking: dict[Expr, list[Expr]] = {}
        for condition in conditions:
            for symbol in self._data_symbols(env, condition):
                linking.setdefault(symbol, []).append(condition)
        nearest: dict[Expr, None] = {}
        unvisited = collections.deque(self._data_symbols(env, question))
        while unvisited and len(nearest) < _MOST_ASSERTS:
            for condition in linking.pop(unvisited.popleft(), ()):
                if condition not in nearest:
                    nearest[condition] = None
                    unvisited += self._data_symbols(env, condition)
        return list(nearest)[:_MOST_ASSERTS]

    def _data_symbols(self, env: ShapeEnv, expr: Expr) -> list[Expr]:
        if expr not in self._symbols:
            self._symbols[expr] = sorted(expr.free_symbols - env.backed_var_to_val.keys(), key=str)
        return self._symbols[expr]

    def _range_of(self, env: ShapeEnv, grounds: Grounds, symbol: Expr) -> Range | None:
        limits, example = env.var_to_range.get(symbol), env.backed_var_to_val.get(symbol)
        if limits is None or not limits.is_int:
            return None
        least, greatest = integer_range(limits)
        if example is None:
            return least, greatest
        # The ragged dim of a nested tensor is no integer, and a Python int may be too large.
        if not example.is_Integer or not least <= example.p <= greatest:
            return None
        if not self.is_export or grounds is Grounds.TRACED_RANGES:
            return least, greatest
        sources = env.var_to_sources.get(symbol, ())
        is_size = least >= 0 and any(isinstance(source, TensorPropertySource | ConstantSource) for source in sources)
        least_possible = 0 if is_size else INT64_MIN
        if grounds is Grounds.SIGNS:
            return least_possible, INT64_MAX
        return least if least > UNCHECKED_BOUND else least_possible, greatest

    @staticmethod
    def example(env: ShapeEnv, question: Expr) -> Expr:
        """The question at the sizes of the example inputs."""
        try:
            return question.xreplace(env.backed_var_to_val)
        except (ArithmeticError, AssertionError):
            return question


def integer_range(limits: Any) -> Range:
    """Of PyTorch's `ValueRanges`."""
    least = int(limits.lower) if limits.lower.is_Integer else INT64_MIN
    greatest = int(limits.upper) if limits.upper.is_Integer else INT64_MAX
    return max(least, INT64_MIN), min(greatest, INT64_MAX)


def has_gaps(tensor: Any) -> bool:
    """At the example's sizes, does the tensor skip or repeat memory, as a cropped or an expanded one does?"""
    if tensor.layout is not torch.strided or tensor.is_nested:
        return False
    sizes, strides = list(map(_example_of, tensor.shape)), list(map(_example_of, tensor.stride()))
    if not all(type(n) is int for n in sizes + strides) or 0 in sizes:
        return False
    return bool(1 + sum((size - 1) * stride for size, stride in zip(sizes, strides, strict=True)) != math.prod(sizes))


def _example_of(number: Any) -> Any:
    return getattr(number.node, "hint", None) if isinstance(number, torch.SymInt) else number

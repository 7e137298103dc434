"""Writes PyTorch's SymPy expressions in shapeproof's syntax."""

from collections.abc import Callable
from typing import Any, TypeAlias

import sympy
from torch.utils._sympy import functions

Expr: TypeAlias = Any
"""A SymPy expression or condition."""

INT64_MIN, INT64_MAX = -(2**63), 2**63 - 1
# Below this, a double holds every integer, and a quotient of two can't be rounded to or past an integer.
_EXACT_IN_DOUBLE = 2**53
# The text repeats operands, so it can be far longer than the expression.
_LONGEST_TEXT = 100_000

_COMPARISONS = {sympy.Eq: "==", sympy.Ne: "!=", sympy.Lt: "<", sympy.Le: "<=", sympy.Gt: ">", sympy.Ge: ">="}
_INTEGER_JOINS = {sympy.Add: " + ", sympy.Mul: " * "}
_LOGICAL_JOINS = {sympy.And: " and ", sympy.Or: " or "}
_EXTREMES = {functions.Min: "min", functions.Max: "max", sympy.Min: "min", sympy.Max: "max"}
_ROUNDINGS = {
    functions.FloorToInt: "({} // {})",
    functions.CeilToInt: "(-(-{} // {}))",
    functions.TruncToInt: "trunc_div({}, {})",
}


class UntranslatableError(Exception):
    """The expression is about something other than integers, or uses a function whose meaning we don't know."""


def is_condition(expr: Expr) -> bool:
    # To SymPy, a symbol is both.
    return isinstance(expr, sympy.logic.boolalg.Boolean) and not expr.is_Symbol


def rounds_float(expr: Expr) -> bool:
    return type(expr) in _ROUNDINGS or type(expr) is functions.RoundToInt


class Translation:
    """Each text is parenthesised or atomic, and has the value that PyTorch's Python and C++ code both compute.

    `name_of` names a symbol, or stands in for an integer expression whose value we can't state. `holds` says whether a
    condition is proved for good.
    """

    def __init__(self, name_of: Callable[[Expr], str], holds: Callable[[str], bool]) -> None:
        self._name_of = name_of
        self._holds = holds
        self._integers: dict[Expr, str] = {}

    def condition(self, expr: Expr) -> str:
        kind = type(expr)
        if expr is sympy.true or expr is sympy.false:
            return str(bool(expr))
        if kind in _COMPARISONS:
            compares_conditions = kind in (sympy.Eq, sympy.Ne) and all(map(is_condition, expr.args))
            left, right = map(self.condition if compares_conditions else self.integer, expr.args)
            return f"({left} {_COMPARISONS[kind]} {right})"
        if kind in _LOGICAL_JOINS:
            return f"({_LOGICAL_JOINS[kind].join(map(self.condition, expr.args))})"
        if kind is sympy.Not:
            return f"(not {self.condition(expr.args[0])})"
        if kind is sympy.ITE:
            test, then, otherwise = map(self.condition, expr.args)
            return f"({test} and {then} or not {test} and {otherwise})"
        raise UntranslatableError

    def integer(self, expr: Expr) -> str:
        if expr not in self._integers:
            text = self._integer(expr)
            if len(text) > _LONGEST_TEXT:
                raise UntranslatableError
            self._integers[expr] = text
        return self._integers[expr]

    def _integer(self, expr: Expr) -> str:
        kind = type(expr)
        if isinstance(expr, sympy.Integer) and INT64_MIN <= expr.p <= INT64_MAX:
            return f"({expr.p})"
        if expr.is_Symbol and expr.is_integer:
            return self._name_of(expr)
        if kind in _INTEGER_JOINS:
            return f"({_INTEGER_JOINS[kind].join(map(self.integer, expr.args))})"
        if kind in _EXTREMES:
            return f"{_EXTREMES[kind]}({', '.join(map(self.integer, expr.args))})"
        if kind in (sympy.Pow, functions.PowByNatural) and expr.args[1].is_Integer and expr.args[1] >= 0:
            return f"({self.integer(expr.args[0])} ** {expr.args[1]})"
        if kind is sympy.Abs:
            operand = self.integer(expr.args[0])
            return f"max({operand}, -{operand})"
        if kind is functions.Identity:
            return self.integer(expr.args[0])
        if kind is functions.Where:
            return self._choice([(expr.args[1], expr.args[0]), (expr.args[2], sympy.true)])
        if kind is sympy.Piecewise and expr.args[-1][1] is sympy.true:
            return self._choice(list(expr.args))
        if rounds_float(expr):
            return self._rounded(expr)
        return self._division(expr)

    def _choice(self, cases: list[Expr]) -> str:
        tested = "".join(f"{self.integer(value)} if {self.condition(test)} else " for value, test in cases[:-1])
        return f"({tested}{self.integer(cases[-1][0])})"

    def _division(self, expr: Expr) -> str:
        kind = type(expr)
        if kind in (functions.FloorDiv, functions.CleanDiv):
            a, b = map(self.integer, expr.args)
            return self._partly_known(expr, f"({a} // {b})", f"{b} != 0")
        if kind in (functions.PythonMod, sympy.Mod):
            a, b = map(self.integer, expr.args)
            return self._partly_known(expr, f"({a} % {b})", f"{b} != 0")
        # These two become Python's remainder in guards and C's in kernels, which differ on negative numbers.
        if kind is functions.Mod:
            a, b = map(self.integer, expr.args)
            return self._partly_known(expr, f"({a} % {b})", f"{a} >= 0 and {b} > 0")
        if kind is functions.ModularIndexing:
            a, b, c = map(self.integer, expr.args)
            return self._partly_known(expr, f"({a} // {b} % {c})", f"{a} >= 0 and {b} > 0 and {c} > 0")
        raise UntranslatableError

    def _rounded(self, expr: Expr) -> str:
        """Of all floats, only the quotient of two integers is followed, as in `math.ceil(n / stride)`."""
        quotient = expr.args[0]
        if type(expr) not in _ROUNDINGS or type(quotient) is not functions.IntTrueDiv:
            return self._name_of(expr)
        a, b = map(self.integer, quotient.args)
        is_exact = f"-{_EXACT_IN_DOUBLE} < {a} < {_EXACT_IN_DOUBLE} and 0 < {b} < {_EXACT_IN_DOUBLE}"
        return self._partly_known(expr, _ROUNDINGS[type(expr)].format(a, b), is_exact)

    def _partly_known(self, expr: Expr, value: str, where: str) -> str:
        return value if self._holds(where) else f"({value} if {where} else {self._name_of(expr)})"

"""Explains a failed export: for each Dim, the least size that breaks a guard, and the sizes that pass."""

import contextlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import torch
from torch.fx.experimental.symbolic_shapes import StrictMinMaxConstraint
from torch.utils._sympy.printers import PythonPrinter

from shapeproof import Analysis, symbol
from shapeproof.torch._facts import NO_ANSWER, Range
from shapeproof.torch._shape_env import UNCHECKED_BOUND, ShapeEnv, integer_range
from shapeproof.torch._translation import INT64_MAX, Expr, Translation, UntranslatableError

_LONGEST_PERIOD = 64
_MOST_LISTED = 8


@dataclass(frozen=True)
class _Declared:
    """A dim of an input, as the user declared it. It is `text`, an expression of the Dim called `root`."""

    root: str
    text: str
    limits: Range


def advice(env: ShapeEnv, guards: list[Any], inputs: Iterable[tuple[Any, Any, Any]], query_timeout: float) -> str:
    """Lines to add to PyTorch's message. `inputs` has each fake input with its source and its constraints."""
    declared = _declared_dims(env, inputs)
    checks = [check.expr for check in [*guards, *env.deferred_runtime_asserts.get(None, ())]]
    by_roots: dict[frozenset[str], list[Expr]] = {}
    for check in checks:
        if check.free_symbols and check.free_symbols <= declared.keys():
            by_roots.setdefault(frozenset(declared[size].root for size in check.free_symbols), []).append(check)
    lines: list[str] = []
    for roots in sorted(by_roots, key=lambda roots: (len(roots), sorted(roots))):
        with contextlib.suppress(*NO_ANSWER):
            sizes = _Sizes({size: dim for size, dim in declared.items() if dim.root in roots}, query_timeout)
            lines += sizes.explain(by_roots[roots]) if len(roots) == 1 else sizes.explain_link(by_roots[roots])
    return "".join(f"\n{line}" for line in lines)


def _declared_dims(env: ShapeEnv, inputs: Iterable[tuple[Any, Any, Any]]) -> dict[Expr, _Declared]:
    declared = {}
    for tensor, source, context in inputs:
        if not isinstance(tensor, torch.Tensor):
            continue
        for axis, constraint in enumerate(getattr(context, "constraint_sizes", None) or ()):
            size, text = tensor.shape[axis], env.source_name_to_debug_name.get(f"{source.name}.size()[{axis}]")
            if not (isinstance(constraint, StrictMinMaxConstraint) and isinstance(size, torch.SymInt) and text):
                continue
            # A derived Dim is named like 4*k + 1.
            if found := re.fullmatch(r"(\d+\*)?([^\W\d]\w*)( [+-] \d+)?", text):
                text = f"({found[1] or ''}{symbol(found[2])}{found[3] or ''})" if found[1] or found[3] else symbol(text)
                # `expr` would be a number once a guard has fixed the size.
                declared[size.node._expr] = _Declared(found[2], text, integer_range(constraint.vr))
    return declared


class _Sizes:
    """The declared values of some Dims. All but `explain_link` is for a single one."""

    def __init__(self, dims: dict[Expr, _Declared], query_timeout: float) -> None:
        roots = list(dict.fromkeys(dim.root for dim in dims.values()))
        self._dims, self._root, self._name = dims, roots[0], symbol(roots[0])
        self._analysis = Analysis(query_timeout=query_timeout)
        for root in roots:
            self._analysis.add_symbol(root, 0, INT64_MAX)
        for dim in dims.values():
            least, greatest = dim.limits
            self._analysis.assume(f"{max(least, UNCHECKED_BOUND)} <= {dim.text} <= {greatest}")
        self._is_unbounded = all(dim.limits[1] == INT64_MAX for dim in dims.values())
        self._translation = Translation(self._text_of, self._holds)

    def explain_link(self, guards: list[Expr]) -> list[str]:
        for guard in guards:
            with contextlib.suppress(UntranslatableError):
                if sizes := self._analysis.prove(self._translation.condition(guard)).counterexample:
                    at = ", ".join(f"{root} = {size}" for root, size in sizes.items())
                    return [f"shapeproof: the guard {self._shown(guard)} links dims, and is false at {at}."]
        return []

    def explain(self, guards: list[Expr]) -> list[str]:
        claims, is_complete = {}, True
        for guard in guards:
            try:
                claim = self._translation.condition(guard)
            except UntranslatableError:
                is_complete = False
                continue
            if not self._holds(claim):
                claims[claim] = self._shown(guard)
        passes = f"({' and '.join(claims) or 'True'})"
        if self._analysis.prove(passes).outcome != "refuted":
            return []
        least = self._ends(f"not {passes}")[0]
        false = [shown for claim, shown in claims.items() if self._holds(f"{self._name} != {least} or not {claim}")]
        if not false:
            return []
        broken = false[0]
        if not is_complete:
            return [f"shapeproof: {self._root} = {least} breaks the guard {broken}."]
        lines = [f"shapeproof: the least size that breaks a guard is {self._root} = {least}: {broken} is false."]
        try:
            return lines + self._passing(passes)
        except UntranslatableError:
            return [*lines, f"  The sizes that pass are exactly those in range where {' and '.join(claims.values())}."]

    def _passing(self, passes: str) -> list[str]:
        """Each form is guessed from a few sizes, and then proved."""
        name, root = self._name, self._root
        first, last = self._ends(passes)
        if first == last:
            return [f"  Only {root} = {first} passes:", f"    {root} = {first}"]
        is_endless = self._is_unbounded and last > INT64_MAX // 2**32
        span = f"{name} >= {first}" if is_endless else f"{first} <= {name} <= {last}"
        step = self._ends(f"{passes} and {name} > {first}")[0] - first
        condition = span if step == 1 else f"{span} and {name} % {step} == {first % step}"
        if self._holds(f"{passes} == ({condition})"):
            limits = f"min={first // step}" + ("" if is_endless else f", max={last // step}")
            dim = f"Dim({root!r}, {limits})" if step == 1 else f"{step} * Dim({'_' + root!r}, {limits})"
            offset = f" + {first % step}" if first % step else ""
            return [f"  The sizes that pass are exactly {condition}:", f"    {root} = {dim}{offset}"]
        condition = self._few(passes, first, last) or f"{span} and {self._residues(passes, span, first)}"
        return [f"  The sizes that pass are exactly {condition}, which no Dim can express."]

    def _few(self, passes: str, first: int, last: int) -> str | None:
        sizes = [first]
        while sizes[-1] != last and len(sizes) < _MOST_LISTED:
            sizes.append(self._ends(f"{passes} and {self._name} > {sizes[-1]}")[0])
        return f"{self._name} in {tuple(sizes)}" if sizes[-1] == last else None

    def _residues(self, passes: str, span: str, first: int) -> str:
        sizes = range(first, first + 2 * _LONGEST_PERIOD)
        pattern = [self._holds(f"{self._name} != {size} or {passes}") for size in sizes]
        for period in range(2, _LONGEST_PERIOD + 1):
            if pattern[period:] == pattern[:-period]:
                residues = sorted(size % period for size, ok in zip(sizes[:period], pattern, strict=False) if ok)
                condition = f"{self._name} % {period} in ({', '.join(map(str, residues))})"
                if len(residues) > 1 and self._holds(f"{passes} == ({span} and {condition})"):
                    return condition
                break
        raise UntranslatableError

    def _ends(self, condition: str) -> Range:
        with self._analysis.assuming(condition):
            bounds = self._analysis.bounds(self._name)
        if not bounds.tight or bounds.least is None or bounds.greatest is None:
            raise UntranslatableError
        return bounds.least, bounds.greatest

    def _shown(self, guard: Expr) -> str:
        """In Python, with the Dim's name."""
        names = {size.name: dim.text for size, dim in self._dims.items()}
        return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), str(PythonPrinter().doprint(guard)))

    def _text_of(self, expr: Expr) -> str:
        if expr not in self._dims:
            raise UntranslatableError
        return self._dims[expr].text

    def _holds(self, claim: str) -> bool:
        return self._analysis.prove(claim).outcome == "proved"

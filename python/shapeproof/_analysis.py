import operator
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Unpack

from shapeproof import _native, results
from shapeproof._inputs import Options, Source, native_model, native_options, native_range


class Analysis:
    """What follows from a model's shape requirements. Calls release the GIL; threads that share one take turns."""

    def __init__(
        self, model: Source | None = None, *, query_timeout: float | None = None, **options: Unpack[Options]
    ) -> None:
        """Without a model, `dims` declares the symbols. `timeout` is for all calls together, `query_timeout` each."""
        graph = _native.Model() if model is None else native_model(model)
        self._native = _native.Analysis(graph, native_options(options), query_timeout)

    def symbols(self) -> list[results.Symbol]:
        return self._native.symbols()

    def assumptions(self) -> list[str]:
        """What the answers take for granted, beside the ranges of the symbols."""
        return self._native.assumptions()

    def nodes(self) -> list[results.Node]:
        """The top-level nodes, in an order in which they can run. A `Place.index` points into this list."""
        return self._native.nodes()

    def add_symbol(self, name: str, least: int = 1, greatest: int = 2**31 - 1) -> str:
        """A new symbol with any name, and any range within int64. Returns how it is written in an expression."""
        return self._native.add_symbol(name, *native_range(name, (least, greatest)))

    def assume(self, fact: str) -> None:
        """For good, even within `assuming`."""
        self._native.assume(fact)

    @contextmanager
    def assuming(self, fact: str, *, may_be_dead: bool = False) -> Iterator[None]:
        """Assumes a fact until the `with` block ends.

        If it contradicts the other facts, calls raise `Error`; with `may_be_dead`, claims are `vacuous` instead.
        """
        key = self._native.open_scope(fact, bool(may_be_dead))
        try:
            yield
        finally:
            self._native.close_scope(key)

    def check(self) -> results.CheckResult:
        """For which input sizes does the graph run?"""
        return self._native.check()

    def findings(self) -> list[results.Finding]:
        """Likely mistakes that don't change the verdict, at most 20 of each kind."""
        return self._native.findings()

    def explain(self, value: str, axis: int | None = None) -> results.Explanation:
        """Where the value's dims come from, or one of them. A negative axis counts from the end.

        `value` may also name a value inside a subgraph, or a node, or be the runtime's message about a node.
        """
        return self._native.explain(value, axis)

    def infer(self, *, nested: bool = False) -> results.Inference:
        """The type and shape of every top-level tensor. `nested` adds those inside branches, loops and functions."""
        return self._native.infer_nested() if nested else self._native.infer()

    def prove(self, claim: str) -> results.Answer:
        """Does the claim hold in every run that succeeds?"""
        return self._native.prove(claim)

    def shape(self, value: str) -> results.Shape | None:
        """The value's dims, simplified. None where the rank is unknown."""
        return self._native.shape(value)

    def axes(self, value: str) -> results.Shape | None:
        """`shape("value")[axis]` for each axis. Unlike the dims of `shape`, these name the value, for `grounds`."""
        return self._native.axes(value)

    def elements(self, value: str) -> results.Shape | None:
        """The row-major contents of a small integer or boolean tensor. None where they are not tracked."""
        return self._native.elements(value)

    def simplify(self, dim: results.Dim) -> results.Dim:
        """Equal to `dim` in every run that succeeds."""
        return self._native.simplify(str(dim))

    def bounds(self, dim: results.Dim) -> results.Bounds:
        """They hold in every run that succeeds."""
        return self._native.bounds(str(dim))

    def equal_dims(self) -> list[results.DimClass]:
        """All axes, in classes that are proved equal."""
        return self._native.equal_dims()

    def grounds(self, claim: str) -> results.Grounds:
        """The answer of `prove`, and the requirements and assumptions that a proof relies on."""
        return self._native.grounds(claim)

    def grounds_of_elements(self, value: str) -> results.Grounds:
        """The same for the claim that the value's contents are what `elements` returns."""
        return self._native.grounds_of_elements(value)

    def guards(self) -> results.Guards:
        """What code that has no other checks must check."""
        return self._native.guards()

    def validate(self, shapes: Mapping[str, Sequence[int]]) -> None:
        """Takes each input's shape by its name, and raises `ValueError` if the model can't take those sizes.

        If the model is undecided and no known condition fails, it raises `Error` instead of promising a run.
        """
        sizes = {name: [operator.index(dim) for dim in shape] for name, shape in shapes.items()}
        for name, shape in sizes.items():
            if any(abs(dim) >= 2**63 for dim in shape):
                raise ValueError(f"the shape of {name!r} has a dim that does not fit 64 bits")
        self._native.validate(sizes)

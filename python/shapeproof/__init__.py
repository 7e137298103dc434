"""A verifier of tensor shapes. A model is a path, the bytes of a file, an `onnx.ModelProto` or a `Model`."""

import importlib
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from shapeproof import _inputs, _native, results
from shapeproof._analysis import Analysis
from shapeproof._inputs import Options, Source
from shapeproof._model import Model
from shapeproof.results import Error

__all__ = [
    "Analysis",
    "Error",
    "Model",
    "Options",
    "Source",
    "broadcast_free",
    "check",
    "compare",
    "divisible",
    "fix",
    "infer",
    "parse",
    "prove",
    "results",
    "same_element_count",
    "same_shape",
    "symbol",
]

if TYPE_CHECKING:
    from shapeproof import torch as torch
else:

    def __getattr__(name: str) -> object:
        """`shapeproof.torch` imports PyTorch, so it is loaded only when it is used."""
        if name == "torch":
            return importlib.import_module("shapeproof.torch")
        raise AttributeError(f"module 'shapeproof' has no attribute {name!r}")


def check(model: Source, **options: Unpack[Options]) -> results.CheckResult:
    """For which input sizes does the model run?"""
    return Analysis(model, **options).check()


def infer(model: Source, **options: Unpack[Options]) -> results.Inference:
    """The type and shape of every top-level tensor."""
    return Analysis(model, **options).infer()


def prove(model: Source, claim: str, **options: Unpack[Options]) -> results.Answer:
    """Does the claim hold in every run that succeeds? For several claims, keep an `Analysis`."""
    return Analysis(model, **options).prove(claim)


def compare(before: Source, after: Source, **options: Unpack[Options]) -> results.Comparison:
    """Does `after` run wherever `before` does, with the same output shapes?"""
    return _native.compare(_inputs.native_model(before), _inputs.native_model(after), _inputs.native_options(options))


def fix(
    model: Source,
    output: _inputs.Path | None,
    *,
    pad: bool = False,
    exported_at: Mapping[str, int] | None = None,
    choices: Mapping[str, int] | None = None,
    **options: Unpack[Options],
) -> results.FixResult:
    """Repairs an ONNX model and, once that is proved, writes it to `output`. With None, nothing is written."""
    path = None if output is None else _inputs.encoded_path(output)
    native = _inputs.native_options(options)
    return _native.fix(
        _inputs.native_model(model), path, native, bool(pad), {**(exported_at or {})}, {**(choices or {})}
    )


def symbol(name: str) -> str:
    """How a symbol of any name is written in an expression: bare if it is an identifier, else `symbol("name")`."""
    return _native.symbol(name)


def parse(expression: results.Dim) -> results.Expression:
    """A dim or a condition as a tree."""
    return _native.parse(str(expression))


def same_shape(a: str, b: str) -> str:
    """The claim that two values have the same shape."""
    return _native.same_shape(a, b)


def same_element_count(a: str, b: str) -> str:
    """The claim that two values have equally many elements."""
    return _native.same_element_count(a, b)


def divisible(dim: results.Dim, divisor: results.Dim) -> str:
    """The claim that `divisor` is not 0, and divides `dim`."""
    return _native.divisible(str(dim), str(divisor))


def broadcast_free(a: Sequence[results.Dim], b: Sequence[results.Dim]) -> str:
    """The claim that broadcasting two shapes stretches no dim."""
    return _native.broadcast_free(_inputs.texts(a), _inputs.texts(b))

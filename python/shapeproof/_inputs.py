"""Turns models and options, in the forms that callers give them, into the native module's."""

import math
import operator
import os
from collections.abc import Mapping, Sequence
from typing import Literal, Protocol, TypeAlias, TypedDict, runtime_checkable

from shapeproof import _native
from shapeproof.results import Dim, Error


@runtime_checkable
class Message(Protocol):
    """An `onnx.ModelProto`, without a dependency on onnx."""

    def SerializeToString(self) -> bytes: ...


@runtime_checkable
class Array(Protocol):
    """A NumPy array or scalar, without a dependency on NumPy."""

    def tolist(self) -> "Value": ...


@runtime_checkable
class Graph(Protocol):
    """A `shapeproof.Model`, whose module needs this one."""

    def _native_model(self) -> _native.Model: ...


Path: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = Path | bytes | bytearray | memoryview | Message | Graph
Value: TypeAlias = float | str | Sequence[float | str] | range | Array


class Options(TypedDict, total=False):
    """The keyword arguments that stand for the command's options."""

    dims: Mapping[str, int | tuple[int, int]]
    assume: str | Sequence[str]
    shapes: Mapping[str, Sequence[Dim]]
    values: Mapping[str, Value]
    rules: Path | Sequence[Path]
    portable: bool
    shapes_only: bool | None
    timeout: float | None
    solver: Literal["auto", "z3"]


def encoded_path(path: Path) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise Error(f"{path!r}: a path can't hold a null character")
    return encoded


def texts(dims: Sequence[Dim]) -> list[str]:
    if isinstance(dims, str):
        raise TypeError(f"a shape is a sequence of dims, not the string {dims!r}")
    return [str(dim) for dim in dims]


def _elements(value: Value) -> list[str]:
    if isinstance(value, Array):
        return _elements(value.tolist())
    if isinstance(value, str | int | float):
        if isinstance(value, float) and not math.isfinite(value):
            raise Error("an input's value must be finite")
        return [str(value)]
    if not isinstance(value, Sequence):
        raise TypeError(f"an input's value is a number, a string, a range or a list, not {type(value).__name__}")
    return [text for item in value for text in _elements(item)]


def _value_text(value: Value) -> str:
    if isinstance(value, range):
        if not value:
            raise Error(f"{value} is empty")
        return f"{min(value[0], value[-1])}..{max(value[0], value[-1])}"
    plain = value.tolist() if isinstance(value, Array) else value
    elements = ", ".join(_elements(plain))
    return elements if isinstance(plain, str | int | float) else f"[{elements}]"


def native_model(source: Source) -> _native.Model:
    if isinstance(source, Graph):
        return source._native_model()
    if isinstance(source, str | os.PathLike):
        return _native.Model.load(encoded_path(source))
    if isinstance(source, bytes | bytearray | memoryview):
        return _native.Model.from_bytes(bytes(source))
    if isinstance(source, Message):
        return _native.Model.from_bytes(source.SerializeToString())
    raise TypeError(f"a model is a path, bytes or an onnx.ModelProto, not {type(source).__name__}")


def native_range(name: str, size: int | tuple[int, int]) -> tuple[int, int]:
    least, greatest = map(operator.index, size if isinstance(size, (tuple, Sequence)) else (size, size))
    if not -(2**63) <= least <= greatest < 2**63:
        raise Error(f"{least}..{greatest} is no range of int64 values for {name!r}")
    return least, greatest


def native_options(options: Options) -> _native.Options:
    if strange := sorted(options.keys() - Options.__optional_keys__):
        raise TypeError(f"there is no option {strange[0]!r}; there are {', '.join(Options.__annotations__)}")
    native = _native.Options()
    for name, size in options.get("dims", {}).items():
        native.set_range(name, *native_range(name, size))
    for name, dims in options.get("shapes", {}).items():
        native.set_shape(name, texts(dims))
    for name, value in options.get("values", {}).items():
        native.set_value(name, _value_text(value))
    facts = options.get("assume", ())
    for fact in [facts] if isinstance(facts, str) else facts:
        native.assume(fact)
    files = options.get("rules", ())
    for file in [files] if isinstance(files, str | os.PathLike) else files:
        native.load_rules(encoded_path(file))
    native.portable = bool(options.get("portable", False))
    if (shapes_only := options.get("shapes_only")) is not None:
        native.shapes_only = bool(shapes_only)
    if (timeout := options.get("timeout")) is not None:
        native.timeout = timeout
    solver = options.get("solver", "auto")
    if solver not in ("auto", "z3"):
        raise Error(f'solver takes "auto" or "z3", not {solver!r}')
    if solver == "z3":
        native.use_z3_alone()
    return native

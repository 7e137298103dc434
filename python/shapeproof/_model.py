import operator
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from shapeproof import _native
from shapeproof._inputs import Array, Path, Source, encoded_path, native_model, texts
from shapeproof.results import Dim, Error, Node

Attribute: TypeAlias = float | str | Sequence[float] | Sequence[str] | Array
Constant: TypeAlias = float | Sequence["Constant"] | Array
NodeKey: TypeAlias = int | str
"""A node's index, or the name of one of its results."""


def _names(names: Sequence[str]) -> list[str]:
    if isinstance(names, str):
        raise TypeError(f"a list of names is needed, not the string {names!r}")
    return list(names)


def _attribute(value: Attribute) -> object:
    plain = value.tolist() if isinstance(value, Array) else value
    if isinstance(plain, Sequence) and not isinstance(plain, str | bytes):
        return [_attribute(item) for item in plain]
    if not isinstance(plain, int | float | str):
        raise TypeError(f"an attribute is a number, a string or a list of them, not {type(plain).__name__}")
    return _checked(int(plain)) if isinstance(plain, int) else plain


def _attributes(attributes: Mapping[str, Attribute] | None) -> dict[str, object]:
    return {name: _attribute(value) for name, value in (attributes or {}).items()}


def _checked(number: int) -> int:
    if not -(2**63) <= number < 2**63:
        raise Error(f"{number} doesn't fit int64")
    return number


def _flattened(name: str, value: Constant) -> tuple[list[int], list[float]]:
    """The shape, and the elements in row-major order."""
    shape: list[int] = []
    items: list[object] = [value.tolist() if isinstance(value, Array) else value]
    while items and all(isinstance(item, list | tuple | range) for item in items):
        rows = [list(item) for item in items if isinstance(item, Sequence)]
        if any(len(row) != len(rows[0]) for row in rows):
            raise Error(f"the rows of {name!r} differ in length")
        shape.append(len(rows[0]))
        items = [item.tolist() if hasattr(item, "tolist") else item for row in rows for item in row]
    elements = [item for item in items if isinstance(item, int | float)]
    if len(elements) < len(items):
        raise TypeError(f"the constant {name!r} must be a number, an array, or nested lists of numbers")
    return list(getattr(value, "shape", shape)), elements


def _type_of(value: Constant, elements: list[float]) -> str:
    if hasattr(value, "dtype"):
        return str(value.dtype).removeprefix("torch.")
    if any(isinstance(element, float) for element in elements):
        return "float32"
    return "bool" if elements and all(isinstance(element, bool) for element in elements) else "int64"


class Model:
    """A graph to build or to edit. An `Analysis` of it follows every change. A call that raises changes nothing."""

    def __init__(self, source: Source | None = None) -> None:
        """Without a source it is empty, and from another `Model` it is a clone."""
        self._native = _native.Model() if source is None else native_model(source)
        if isinstance(source, Model):
            self._native = self._native.clone()

    def _native_model(self) -> _native.Model:
        return self._native

    def inputs(self) -> list[str]:
        return self._native.inputs()

    def outputs(self) -> list[str]:
        return self._native.outputs()

    def nodes(self) -> list[Node]:
        """The top-level nodes, in an order in which they can run. Indices shift when nodes come, go or move."""
        return self._native.nodes()

    def node(self, node: NodeKey) -> Node:
        return self._native.node(self._index(node))

    def producer(self, value: str) -> int | None:
        """The index of the node that gives the value. None for an input or a constant."""
        return self._native.producer(value)

    def users(self, value: str) -> list[int]:
        """The indices of the nodes that take it as an input, or that have a subgraph in which a node does."""
        return self._native.users(value)

    def use_opset(self, version: int, domain: str = "") -> None:
        """For the ops that are added from now on. The default is the file's, or else the newest."""
        self._native.use_opset(domain, version)

    def add_input(self, name: str, shape: Sequence[Dim], dtype: str = "float32") -> None:
        self._native.add_input(name, texts(shape), dtype)

    def add_weight(self, name: str, shape: Sequence[int], dtype: str = "float32") -> None:
        """A constant whose contents don't matter. It is saved as zeros."""
        self._native.add_weight(name, shape, dtype)

    def add_constant(self, name: str, value: Constant, dtype: str | None = None) -> None:
        """An array keeps its type. Python's numbers become `float32`, `int64` or `bool`."""
        self._put_constant(name, value, dtype, is_new=True)

    def add_node(
        self,
        op: str,
        inputs: Sequence[str],
        outputs: Sequence[str],
        attributes: Mapping[str, Attribute] | None = None,
        name: str = "",
    ) -> None:
        """`op` is `Conv`, `com.microsoft::Attention` or `pd_op.reshape`. An empty name omits an optional operand."""
        self._native.add_node(op, _names(inputs), _names(outputs), _attributes(attributes), name)

    def add_output(self, name: str) -> None:
        self._native.add_output(name)

    def insert_node(
        self,
        before: NodeKey,
        op: str,
        inputs: Sequence[str],
        outputs: Sequence[str],
        attributes: Mapping[str, Attribute] | None = None,
        name: str = "",
    ) -> None:
        self._native.insert_node(
            self._index(before), op, _names(inputs), _names(outputs), _attributes(attributes), name
        )

    def replace_node(
        self, node: NodeKey, op: str, inputs: Sequence[str], attributes: Mapping[str, Attribute] | None = None
    ) -> None:
        """The node keeps its name and its results, and none of its attributes."""
        self._native.replace_node(self._index(node), op, _names(inputs), _attributes(attributes))

    def remove_node(self, node: NodeKey) -> None:
        """Its results must be unused."""
        self._native.remove_node(self._index(node))

    def set_node_input(self, node: NodeKey, index: int, value: str) -> None:
        """Replaces one input, or adds one after the last."""
        self._native.set_node_input(self._index(node), index, value)

    def set_attribute(self, node: NodeKey, name: str, value: Attribute) -> None:
        self._native.set_attribute(self._index(node), name, _attribute(value))

    def replace_uses(self, value: str, replacement: str) -> None:
        """In all nodes but those that `replacement` is computed by. The model's outputs stay as they are."""
        self._native.replace_uses(value, replacement)

    def rename_value(self, value: str, name: str) -> None:
        self._native.rename_value(value, name)

    def remove_value(self, value: str) -> None:
        """An input or a constant that is unused."""
        self._native.remove_value(value)

    def set_constant(self, name: str, value: Constant, dtype: str | None = None) -> None:
        """For a constant, or for the only result of a node, which is then removed."""
        self._put_constant(name, value, dtype, is_new=False)

    def set_input_shape(self, name: str, shape: Sequence[Dim]) -> None:
        self._native.set_input_shape(name, texts(shape))

    def set_outputs(self, values: Sequence[str]) -> None:
        self._native.set_outputs(_names(values))

    def remove_annotations(self) -> None:
        """Drops the types that the file declares for outputs and intermediate values, which other edits leave alone."""
        self._native.remove_annotations()

    def checkpoint(self) -> _native.Checkpoint:
        return self._native.checkpoint()

    def roll_back(self, checkpoint: _native.Checkpoint) -> None:
        """Undoes all that was added or edited since. The checkpoint can be used again, and later ones can't."""
        self._native.roll_back(checkpoint)

    def clone(self) -> "Model":
        """A model that changes on its own. Weights are shared, not copied."""
        return Model(self)

    def save(self, path: Path) -> None:
        """As ONNX, whole or not at all. What no edit has touched is copied from the model's file."""
        self._native.save(encoded_path(path))

    def _index(self, node: NodeKey) -> int:
        index = self._native.producer(node) if isinstance(node, str) else operator.index(node)
        if index is None:
            raise Error(f"{node!r} is an input or a constant, not the result of a node")
        if index < 0:
            raise Error(f"there is no node {index}")
        return index

    def _put_constant(self, name: str, value: Constant, dtype: str | None, *, is_new: bool) -> None:
        shape, elements = _flattened(name, value)
        dtype = dtype or _type_of(value, elements)
        integers = [_checked(int(element)) for element in elements if isinstance(element, int)]
        if "float" in dtype or len(integers) < len(elements):
            (self._native.add_reals if is_new else self._native.set_reals)(name, shape, elements, dtype)
        else:
            (self._native.add_integers if is_new else self._native.set_integers)(name, shape, integers, dtype)

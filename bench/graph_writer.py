"""Writes large ONNX models quickly, by joining serialised parts."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

Dims = Sequence[int | str]


def field(number: int, payload: bytes) -> bytes:
    """A length-delimited protobuf field."""
    head, size = bytearray([number << 3 | 2]), len(payload)
    while size > 127:
        head.append(size & 127 | 128)
        size >>= 7
    head.append(size)
    return bytes(head) + payload


class GraphWriter:
    """Each method returns the name of the value that it adds."""

    def __init__(self, outer: "GraphWriter | None" = None) -> None:
        """A subgraph takes its constants from `outer`, and counts its nodes there."""
        self.node_count = 0
        self._top: GraphWriter = outer._top if outer else self
        self._parts: list[bytes] = [field(2, b"graph")]
        self._attributes: dict[str, bytes] = {}
        self._constants: dict[str, str] = {}

    def input(self, name: str, dims: Dims | None, element: int = onnx.TensorProto.FLOAT) -> str:
        self._parts.append(field(11, helper.make_tensor_value_info(name, element, dims).SerializeToString()))
        return name

    def output(self, name: str, element: int = onnx.TensorProto.FLOAT) -> None:
        self._parts.append(field(12, helper.make_tensor_value_info(name, element, None).SerializeToString()))

    def weight(self, *dims: int, embedded: bool = False) -> str:
        """Unless embedded, it points to an external file that doesn't exist."""
        name = f"weight{len(self._parts)}"
        tensor = onnx.TensorProto(name=name, dims=dims, data_type=onnx.TensorProto.FLOAT)
        if embedded:
            tensor.raw_data = bytes(4 * math.prod(dims))
        else:
            tensor.data_location = onnx.TensorProto.EXTERNAL
            tensor.external_data.add(key="location", value="weights")
        self._parts.append(field(5, tensor.SerializeToString()))
        return name

    def constant(self, value: int | Sequence[int] | Sequence[float]) -> str:
        if self._top is not self:
            return self._top.constant(value)
        key = repr(value)
        if key not in self._constants:
            self._constants[key] = f"constant{len(self._parts)}"
            array = np.array(value, np.float32 if "." in key else np.int64)
            self._parts.append(field(5, numpy_helper.from_array(array, self._constants[key]).SerializeToString()))
        return self._constants[key]

    def node(self, op: str, *inputs: str, **attributes: "int | Sequence[int] | GraphWriter") -> str:
        self._top.node_count += 1
        name = f"/block{self._top.node_count // 50}/{op}_{self._top.node_count % 50}"
        key = repr(attributes)
        if key not in self._attributes or "GraphWriter" in key:
            self._attributes[key] = b"".join(field(5, self._attribute(*item)) for item in attributes.items())
        texts = [*((1, operand) for operand in inputs), (2, name + "_output_0"), (3, name), (4, op)]
        self._parts.append(field(1, b"".join(field(n, text.encode()) for n, text in texts) + self._attributes[key]))
        return name + "_output_0"

    def renamed(self, value: str, name: str) -> str:
        self._parts.append(field(1, helper.make_node("Identity", [value], [name]).SerializeToString()))
        return name

    @staticmethod
    def _attribute(name: str, value: "int | Sequence[int] | GraphWriter") -> bytes:
        if not isinstance(value, GraphWriter):
            return bytes(helper.make_attribute(name, value).SerializeToString())
        head = onnx.AttributeProto(name=name, type=onnx.AttributeProto.GRAPH)
        return bytes(head.SerializeToString()) + field(6, b"".join(value._parts))

    def save(self, path: Path) -> None:
        head = onnx.ModelProto(ir_version=8, opset_import=[helper.make_opsetid("", 17)])
        path.write_bytes(head.SerializeToString() + field(7, b"".join(self._parts)))

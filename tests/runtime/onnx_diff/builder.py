"""Builds an ONNX model with symbolic input dims, and its feeds at any sizes."""

import copy
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from .sizes import Size, as_size

TYPES = {
    "f16": TensorProto.FLOAT16,
    "f32": TensorProto.FLOAT,
    "f64": TensorProto.DOUBLE,
    "bf16": TensorProto.BFLOAT16,
    "bool": TensorProto.BOOL,
    "string": TensorProto.STRING,
    **{f"i{bits}": getattr(TensorProto, f"INT{bits}") for bits in (2, 4, 8, 16, 32, 64)},
    **{f"u{bits}": getattr(TensorProto, f"UINT{bits}") for bits in (2, 4, 8, 16, 32, 64)},
    **{f"f8{kind}": getattr(TensorProto, f"FLOAT8{kind.upper()}") for kind in ("e4m3fn", "e5m2", "e8m0")},
}
# Types that the runtime's Python binding can't take as a feed.
CAST_FROM_FLOAT = {"bf16", "i2", "u2", "i4", "u4", "f8e4m3fn", "f8e5m2", "f8e8m0"}
REVEAL_OFFSET = 1000


def dtype_of(type):
    return helper.tensor_dtype_to_np_dtype(TYPES[type])


def value_info(name, type=None, dims=None):
    """With no type, only the name. "f32 sequence" is a type too."""
    if type and type.endswith(" sequence"):
        return helper.make_tensor_sequence_value_info(name, TYPES[type.split()[0]], dims)
    return helper.make_tensor_value_info(name, TYPES[type], dims) if type else onnx.ValueInfoProto(name=name)


def names_read(node):
    """Those that its subgraphs read too."""
    names = set(node.input) - {""}
    for attribute in node.attribute:
        names.update(*map(names_read, attribute.g.node))
    return names


@dataclass
class Subgraph:
    """Set `outputs` inside `with builder.subgraph()`; `proto` is there afterwards."""

    inputs: list
    outputs: list = field(default_factory=list)
    # (type, dims) by position, for the outputs that have a declared type.
    declared: dict = field(default_factory=dict)
    proto: onnx.GraphProto = None


class Builder:
    """Values are their names. Wherever a size is taken, a plain int is a constant."""

    def __init__(self, opset):
        self.opsets = {"": opset}
        self.drawn = {}
        self.nodes = []
        self._inputs = {}
        self._maps = {}
        self._initializers = []
        self._computed = {}
        self._names = 0
        # The input whose buffer an output must be given, by the output's name.
        self.shared_buffers = {}

    def name(self, prefix="v"):
        self._names += 1
        return f"{prefix}{self._names}"

    def symbol(self, value):
        name = f"s{len(self.drawn)}"
        self.drawn[name] = int(value)
        return Size(int(value), symbol=name)

    def input(self, dims, type="f32", fill=None):
        """A graph input. A dim that is an expression becomes a symbol of its own with the same drawn value.

        `fill` is anything that broadcasts to the shape, or a function of (numpy generator, shape, point).
        By default floats lie in 0.5..1.5, booleans are random, integers are 0 and strings are words.
        """
        if type in CAST_FROM_FLOAT:
            return self.node("Cast", [self.input(dims, "f32", fill)], to=TYPES[type])
        name = self.name("x")
        self._inputs[name] = ([self.symbol(dim.value) if dim.op else dim for dim in map(as_size, dims)], type, fill)
        return name

    def constant(self, values, type="i64"):
        name = self.name("c")
        self._initializers.append(numpy_helper.from_array(np.array(values).astype(dtype_of(type)), name))
        return name

    def computed(self, sizes, type="i64", shape=None):
        """A tensor (a list, unless `shape` is given) of these sizes, computed from the inputs' shapes."""
        sizes = [as_size(size) for size in sizes]
        if all(size.is_constant for size in sizes):
            values = np.array([size.value for size in sizes], np.int64)
            return self.constant(values if shape is None else values.reshape(shape), type)
        parts = [self._compute(size) for size in sizes]
        result = parts[0] if len(parts) == 1 else self.node("Concat", parts, axis=0)
        if shape is not None:
            result = self.node("Reshape", [result, self.constant(shape)])
        return result if type == "i64" else self.node("Cast", [result], to=TYPES[type])

    def _compute(self, size):
        if size not in self._computed:
            if size.op:
                self._computed[size] = self.node(size.op, [self._compute(operand) for operand in size.operands])
            elif size.symbol:
                holders = ((name, dims) for name, (dims, _, _) in self._inputs.items() if size in dims)
                name, dims = next(holders, None) or (self.input([size]), [size])
                self._computed[size] = self.node(
                    "Gather", [self.node("Shape", [name]), self.constant([dims.index(size)])]
                )
            else:
                self._computed[size] = self.constant([size.value])
        return self._computed[size]

    def node(self, op, inputs, outputs=1, domain="", **attributes):
        """Returns the result, or a list of them unless `outputs` is 1. None omits an input or an attribute.

        `outputs` is a count, or a list of booleans that says which are present.
        """
        present = [True] * outputs if isinstance(outputs, int) else outputs
        results = [self.name() if wanted else "" for wanted in present]
        operands = [name or "" for name in inputs]
        while operands and not operands[-1]:
            operands.pop()
        node = helper.make_node(op, operands, results, name=self.name("n"), domain=domain or None)
        for key, value in attributes.items():
            if isinstance(value, list) and not value:
                node.attribute.append(helper.make_attribute(key, value, attr_type=onnx.AttributeProto.INTS))
            elif value is not None:
                node.attribute.append(helper.make_attribute(key, value))
        self.opsets.setdefault(domain, 1)
        self.nodes.append(node)
        return results[0] if outputs == 1 else results

    def reveal(self, value):
        """Turns the elements of a small tensor into the dims of an empty one, so that they are compared too."""
        flat = self.node("Reshape", [self.node("Cast", [value], to=TensorProto.INT64), self.constant([-1])])
        raised = self.node("Add", [flat, self.constant(REVEAL_OFFSET)])
        dims = self.node("Concat", [self.constant([0]), raised], axis=0)
        return self.node("ConstantOfShape", [dims]) if self.opsets[""] >= 9 else dims

    @contextmanager
    def subgraph(self, *inputs):
        """Collects the nodes made inside. Each input is a type, a (type, dims) pair, or None for no declared type."""
        graph = Subgraph([self.name("a") for _ in inputs])
        outer = self.nodes, self._computed
        self.nodes, self._computed = [], dict(self._computed)
        yield graph
        results = [self.node("Identity", [name]) if self._needs_copy(name, graph) else name for name in graph.outputs]
        declared = [spec if isinstance(spec, tuple) else (spec,) for spec in inputs]
        graph.proto = helper.make_graph(
            self.nodes,
            self.name("g"),
            [value_info(name, *spec) for name, spec in zip(graph.inputs, declared, strict=True)],
            [value_info(name, *graph.declared.get(index, ())) for index, name in enumerate(results)],
        )
        self.nodes, self._computed = outer

    def map_input(self, key, type, contents):
        name = self.name("x")
        self._maps[name] = (
            helper.make_map_type_proto(TYPES[key], helper.make_tensor_type_proto(TYPES[type], [])),
            contents,
        )
        return name

    def _needs_copy(self, name, graph):
        return graph.outputs.count(name) > 1 or not any(name in node.output for node in self.nodes)

    def save(self):
        return list(self.nodes), dict(self._inputs), dict(self._computed)

    def restore(self, saved):
        self.nodes, self._inputs, self._computed = saved

    def with_nodes(self, nodes):
        other = copy.copy(self)
        other.nodes = nodes
        return other

    def symbols(self):
        """Those that the inputs mention."""
        used = {dim.symbol for dims, _, _ in self._inputs.values() for dim in dims}
        return [name for name in self.drawn if name in used]

    def model(self):
        """Every top-level result is an output, with no declared type."""
        inputs = [
            value_info(name, type, [dim.symbol or dim.value for dim in dims])
            for name, (dims, type, _) in self._inputs.items()
        ]
        inputs += [helper.make_value_info(name, type) for name, (type, _) in self._maps.items()]
        outputs = [value_info(name) for node in self.nodes for name in node.output if name]
        read = set().union(*map(names_read, self.nodes))
        constants = [tensor for tensor in self._initializers if tensor.name in read]
        graph = helper.make_graph(self.nodes, "case", inputs, outputs, constants)
        imports = [helper.make_opsetid(domain, version) for domain, version in self.opsets.items()]
        model = helper.make_model(graph, opset_imports=imports, ir_version=10)
        helper.set_model_props(model, self.shared_buffers)
        return model

    def largest_input(self, point):
        return max((np.prod(point(dims), dtype=float) for dims, _, _ in self._inputs.values()), default=0)

    def feeds(self, point):
        rng = np.random.default_rng(0)
        feeds = {name: contents for name, (_, contents) in self._maps.items()}
        for name, (dims, type, fill) in self._inputs.items():
            shape = tuple(point(dims))
            if callable(fill):
                fill = fill(rng, shape, point)
            elif fill is None:
                fill = _default_contents(rng, shape, type)
            feeds[name] = np.broadcast_to(fill, shape).astype(dtype_of(type), order="C")
        return feeds


def _default_contents(rng, shape, type):
    if type == "string":
        return rng.choice(["a", "b c", "D e f", ""], shape)
    if type == "bool":
        return rng.random(shape) < 0.5
    return rng.random(shape) + 0.5 if type.startswith("f") else 0

"""Each op alone, at each opset, with each element type for each of its type parameters."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
import onnx
from onnx import AttributeProto, TensorProto, helper, numpy_helper
from onnxruntime.capi.onnxruntime_pybind11_state import get_all_operator_schema

from ..case import RUNTIME_OPSETS
from .judge import Trial
from .retyping import ELEMENT_TYPES, FEEDABLE, converted
from .sound_models import generators, sound_trial

TYPE_ATTRIBUTES = ("to", "dtype", "output_dtype", "output_datatype", "stash_type")
STAND_INS = {"INT": 1, "FLOAT": 1.0, "STRING": "a", "INTS": [1], "FLOATS": [1.0], "STRINGS": ["a"]}
# Their subgraphs copy what they are given.
FLOW = {
    "If": "(b, x) => (y) { y = If (b) <then_branch = t () => (p) { p = Identity (x) }, "
    "else_branch = e () => (q) { q = Identity (x) }> }",
    "Loop": "(m, b, x) => (y) { y = Loop (m, b, x) <body = l (int64 i, bool c, v) => (d, w) "
    "{ d = Identity (c) w = Identity (v) }> }",
    "Scan": "(x) => (y) { y = Scan (x) <num_scan_inputs = 1, body = s (v) => (w) { w = Identity (v) }> }",
    "SequenceMap": "(s) => (y) { y = SequenceMap (s) <body = s (v) => (w) { w = Identity (v) }> }",
}
FLOW_OPERANDS = {"b": np.array(True), "m": np.array(2), "x": np.ones((2, 3), "f"), "s": [np.ones(2, "f")]}


@dataclass
class Example:
    """A node, and its operands by name: an array, a list of arrays, or a TypeProto where no contents are at hand."""

    node: onnx.NodeProto
    operands: dict


@cache
def histories():
    found = {}
    for schema in sorted(get_all_operator_schema(), key=lambda one: (one.domain, one.name, one.since_version)):
        found.setdefault(f"{schema.domain}.{schema.name}".lstrip("."), []).append(schema)
    return found


def schema_at(name, opset):
    """The first one, for an opset that lacks the op."""
    return [histories()[name][0], *(one for one in histories()[name] if one.since_version <= opset)][-1]


def _extracted(trial, op, sessions):
    """The case's own node, with the values that reach it."""
    graph = trial.model.graph
    nodes = [node for node in graph.node if node.op_type == op]
    values = sessions.attempt(trial.model.SerializeToString(), trial.feeds, keeps_values=True).values or {}
    values |= trial.feeds | {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    operands = {name: values.get(name) for name in nodes[-1].input if name} if nodes else {"": None}
    is_plain = all(isinstance(one, np.ndarray) or (isinstance(one, list) and one) for one in operands.values())
    return Example(nodes[-1], operands) if is_plain else None


def running_examples(name, sessions):
    """By the version of the schema."""
    op = histories()[name][0].name
    if name in FLOW:
        node = onnx.parser.parse_graph(f"g {FLOW[name]}").node[0]
        return {
            one.since_version: Example(node, {i: FLOW_OPERANDS[i] for i in node.input}) for one in histories()[name]
        }
    examples = {}
    for number in range(40) if name in generators() else ():
        trial = sound_trial(generators()[name], number, sessions, tries=1)
        if trial and (example := _extracted(trial, op, sessions)):
            imported = {one.domain: one.version for one in trial.model.opset_import}
            version = schema_at(name, imported[example.node.domain]).since_version
            if version not in examples or len(example.operands) > len(examples[version].operands):
                examples[version] = example
    return examples


def bare_example(schema):
    """With the required inputs in no shape, and stand-ins for the required attributes. It is only loaded."""
    operands = {}
    for index, operand in enumerate(schema.inputs[: schema.min_input]):
        spelling = min(operand.types, key=lambda text: (text != "tensor(float)", not text.startswith("tensor"), text))
        element = getattr(TensorProto, spelling.strip(")").replace(",", "(").rpartition("(")[2].strip().upper())
        operands[f"x{index}"] = kind = helper.make_tensor_type_proto(element, None)
        if spelling.startswith("seq"):
            operands[f"x{index}"] = helper.make_sequence_type_proto(kind)
        elif spelling.startswith("optional"):
            operands[f"x{index}"] = helper.make_optional_type_proto(kind)
        elif spelling.startswith("map"):
            operands[f"x{index}"] = helper.make_map_type_proto(TensorProto.INT64, kind)
    node = helper.make_node(schema.name, operands, [f"y{i}" for i in range(schema.min_output)], domain=schema.domain)
    for name, attribute in schema.attributes.items():
        kind = AttributeProto.AttributeType.Name(int(attribute.type))
        if attribute.required and kind in STAND_INS:
            node.attribute.append(helper.make_attribute(name, STAND_INS[kind]))
    return Example(node, operands)


def _retyped(kind, element_type):
    kind = onnx.TypeProto.FromString(kind.SerializeToString())
    inner = kind
    while (nesting := inner.WhichOneof("value")) != "tensor_type":
        inner = inner.map_type.value_type if nesting == "map_type" else getattr(inner, nesting).elem_type
    inner.tensor_type.elem_type = element_type
    return kind


def _add_operand(trial, name, value, element_type):
    """Floats are fed if they can be. The rest are constants, so that shapeproof sees the shapes that they hold."""
    graph = trial.model.graph
    if isinstance(value, onnx.TypeProto):
        graph.input.append(helper.make_value_info(name, _retyped(value, element_type) if element_type else value))
        trial.feeds = None
        return
    arrays = value if isinstance(value, list) else [value]
    is_data = arrays[0].dtype.kind == "f" and arrays[0].ndim > 1
    arrays = [converted(array, element_type) if element_type else array for array in arrays]
    tensors = [numpy_helper.from_array(array.astype(object) if array.dtype.kind == "U" else array) for array in arrays]
    if is_data and not isinstance(value, list) and tensors[0].data_type in FEEDABLE and trial.feeds is not None:
        graph.input.append(helper.make_tensor_value_info(name, tensors[0].data_type, value.shape))
        trial.feeds[name] = arrays[0]
        return
    for index, tensor in enumerate(tensors):
        tensor.name = f"{name}_{index}" if isinstance(value, list) else name
        graph.initializer.append(tensor)
    if isinstance(value, list):
        graph.node.insert(0, helper.make_node("SequenceConstruct", [tensor.name for tensor in tensors], [name]))


def _trial(name, example, opset, target, element_type):
    """`target` is a type parameter, or an attribute that names a type."""
    node, schema = example.node, schema_at(name, opset)
    graph = helper.make_graph([node], "one", [], [onnx.ValueInfoProto(name=result) for result in node.output if result])
    imports = [helper.make_opsetid(*one) for one in ({"": 21} | {node.domain: opset}).items()]
    title = f"{name} at opset {opset} with {target}={TensorProto.DataType.Name(element_type).lower()}"
    trial = Trial(title, helper.make_model(graph, opset_imports=imports, ir_version=10), {})
    if target in TYPE_ATTRIBUTES:
        attributes = trial.model.graph.node[0].attribute
        kept = [one for one in attributes if one.name != target]
        del attributes[:]
        attributes.extend([*kept, helper.make_attribute(target, element_type)])
    formal = [operand.typeStr for operand in schema.inputs] or [""]
    parameters = {operand: formal[min(index, len(formal) - 1)] for index, operand in enumerate(node.input)}
    if name == "If":
        example = Example(node, example.operands | {"x": FLOW_OPERANDS["x"]})
    for operand, value in example.operands.items():
        _add_operand(trial, operand, value, element_type if parameters.get(operand, "V") == target else None)
    return trial


def combinations_of(name):
    """Each is (opset, target, element type). The first version and the opset before it stand for all earlier ones."""
    history = histories()[name]
    newest = RUNTIME_OPSETS.get(history[0].domain, history[-1].since_version)
    versions = {one.since_version for one in history}
    for opset in range(max(history[0].since_version - 1, 1), newest + 1):
        schema = schema_at(name, opset)
        targets = {operand.typeStr for operand in schema.inputs} | (set(TYPE_ATTRIBUTES) & set(schema.attributes))
        targets |= {"V"} if name == "If" else set()
        if opset >= 7 or opset in versions or schema.domain:
            yield from product([opset], sorted(targets), ELEMENT_TYPES)


def trials_of(name, sessions, combinations):
    examples = running_examples(name, sessions)
    for opset, target, element_type in combinations:
        schema = schema_at(name, opset)
        example = examples.get(schema.since_version) or bare_example(schema)
        yield _trial(name, example, opset, target, element_type)

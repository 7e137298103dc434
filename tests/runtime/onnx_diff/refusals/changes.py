"""The changes that people and tools make to a model, by design or by mistake.

To add one, write a function of (trial, rng) and mark it with `@change`. It edits the trial in place, and may raise
IndexError if the model has nothing that it applies to.
"""

import random
from functools import cache

import onnx
from onnx import AttributeProto, TensorProto, helper, numpy_helper

from ..builder import names_read
from ..case import RUNTIME_OPSETS
from .retyping import ELEMENT_TYPES, FEEDABLE, retype_input, retype_tensor
from .sound_models import generators, keep_last_results, sound_trial

CHANGES = {}
COMMON_TYPES = [TensorProto.FLOAT16, TensorProto.DOUBLE, TensorProto.INT32, TensorProto.INT64, TensorProto.FLOAT]


def change(function):
    CHANGES[function.__name__] = function
    return function


def graphs_in(graph):
    yield graph
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield from graphs_in(attribute.g)


def nodes_of(trial):
    return [node for graph in graphs_in(trial.model.graph) for node in graph.node]


def any_node(trial, rng):
    """Rarer ops are likelier, or the shape arithmetic around the op of a case would get most changes."""
    nodes = nodes_of(trial)
    op = rng.choice(sorted({node.op_type for node in nodes}))
    return rng.choice([node for node in nodes if node.op_type == op])


def any_type(rng):
    return rng.choice(COMMON_TYPES if rng.random() < 0.6 else ELEMENT_TYPES)


def fresh_name(rng):
    return f"added{rng.getrandbits(32)}"


def tensor_inputs(trial):
    return [given for given in trial.model.graph.input if given.type.HasField("tensor_type")]


def rename(graph, old, new):
    for inner in graphs_in(graph):
        for node in inner.node:
            for names in (node.input, node.output):
                names[:] = [new if name == old else name for name in names]
        for value in (*inner.input, *inner.output, *inner.value_info, *inner.initializer):
            value.name = new if value.name == old else value.name


# Element types.


@change
def input_type(trial, rng):
    retype_input(trial, rng.choice(tensor_inputs(trial)), any_type(rng))


@change
def constant_type(trial, rng):
    retype_tensor(rng.choice(trial.model.graph.initializer), any_type(rng))


@change
def conversion(trial, rng):
    """As a converter does, which may miss the casts."""
    old, new = rng.choice([(TensorProto.FLOAT, any_type(rng)), (TensorProto.FLOAT, 10), (TensorProto.INT64, 6)])
    for given in tensor_inputs(trial):
        if given.type.tensor_type.elem_type == old:
            retype_input(trial, given, new)
    for tensor in trial.model.graph.initializer:
        if tensor.data_type == old:
            retype_tensor(tensor, new)
    for node in nodes_of(trial) if rng.random() < 0.7 else ():
        for attribute in node.attribute:
            if attribute.name in ("to", "dtype") and attribute.i == old:
                attribute.i = new


@change
def type_attribute(trial, rng):
    names = ("to", "dtype", "output_dtype", "output_datatype", "stash_type")
    found = [attribute for node in nodes_of(trial) for attribute in node.attribute if attribute.name in names]
    rng.choice(found).i = any_type(rng)


@change
def type_annotation(trial, rng):
    graph = rng.choice(list(graphs_in(trial.model.graph)))
    name = rng.choice([name for node in graph.node for name in (*node.input, *node.output) if name])
    declaration = helper.make_tensor_value_info(name, rng.choice([0, *COMMON_TYPES, *COMMON_TYPES]), None)
    outputs = [output for output in graph.output if output.name == name]
    if outputs and rng.random() < 0.7:
        outputs[0].type.CopyFrom(declaration.type)
    else:
        graph.value_info.append(declaration)


@change
def inferred_types(trial, rng):
    """Annotates the values with their types, which a later change makes stale."""
    try:
        inferred = onnx.shape_inference.infer_shapes(trial.model).graph
    except onnx.shape_inference.InferenceError as error:
        raise IndexError from error
    for value in (*inferred.value_info, *inferred.output):
        if element_type := value.type.tensor_type.elem_type:
            trial.model.graph.value_info.append(helper.make_tensor_value_info(value.name, element_type, None))


# Attributes and operands.


def any_attribute(trial, rng):
    node = rng.choice([node for node in nodes_of(trial) if node.attribute])
    return node, rng.choice(node.attribute)


@cache
def schemas_of(domain, op):
    history = onnx.defs.get_all_schemas_with_history()
    return sorted((s for s in history if (s.domain, s.name) == (domain, op)), key=lambda s: s.since_version)


@change
def dropped_attribute(trial, rng):
    node, attribute = any_attribute(trial, rng)
    node.attribute.remove(attribute)


@change
def added_attribute(trial, rng):
    """From any version of the op, or from none."""
    node = any_node(trial, rng)
    known = {
        name: int(one.type)
        for schema in schemas_of(node.domain, node.op_type)
        for name, one in schema.attributes.items()
    }
    name, kind = rng.choice([*sorted(known.items()), (rng.choice(["extra", "__extra"]), AttributeProto.INT)])
    values = {
        AttributeProto.INT: rng.choice([0, 1]),
        AttributeProto.FLOAT: 0.5,
        AttributeProto.INTS: [rng.choice([0, 1])],
    }
    node.attribute.append(helper.make_attribute(name, values.get(kind, "none")))


@change
def attribute_kind(trial, rng):
    _, attribute = any_attribute(trial, rng)
    others = [value for value in (1, [1], 1.0, [1.0], "1") if helper.make_attribute("a", value).type != attribute.type]
    attribute.CopyFrom(helper.make_attribute(attribute.name, rng.choice(others)))


@change
def attribute_value(trial, rng):
    _, attribute = any_attribute(trial, rng)
    if attribute.type == AttributeProto.INT:
        attribute.i = rng.choice([0, 1, 2, -1, attribute.i + 1])
    elif attribute.type == AttributeProto.STRING:
        attribute.s = rng.choice([b"other", attribute.s.swapcase()])
    elif attribute.type == AttributeProto.FLOAT:
        attribute.f = rng.choice([0, -attribute.f])
    elif attribute.type == AttributeProto.STRINGS:
        attribute.strings[-1] = b"other"
    elif rng.random() < 0.5:
        attribute.ints.append(attribute.ints[-1])
    else:
        attribute.ints[rng.choice(range(len(attribute.ints)))] = rng.choice([0, -1, 2])


@change
def operand_as_attribute(trial, rng):
    """The form that the op had in an older opset."""
    constants = {tensor.name: tensor for tensor in trial.model.graph.initializer}
    moved = {"Squeeze": "axes", "Unsqueeze": "axes", "ReduceSum": "axes", "ReduceMax": "axes", "Split": "split"}
    node = rng.choice(
        [n for n in nodes_of(trial) if n.op_type in moved and len(n.input) == 2 and n.input[1] in constants]
    )
    values = [int(value) for value in numpy_helper.to_array(constants[node.input.pop()]).real.flat]
    node.attribute.append(helper.make_attribute(moved[node.op_type], values, attr_type=AttributeProto.INTS))


@change
def operand_count(trial, rng):
    node = any_node(trial, rng)
    kind = rng.randrange(5)
    if kind == 0:
        del node.input[-1]
    elif kind == 1:
        node.input.append(rng.choice(["", node.input[-1]]))
    elif kind == 2:
        node.input[rng.choice(range(len(node.input)))] = ""
    else:
        node.output.append(rng.choice(["", fresh_name(rng)]))


# Versions.


@change
def opset(trial, rng):
    imported = rng.choice(trial.model.opset_import)
    newest = RUNTIME_OPSETS.get(imported.domain, 1)
    imported.version = rng.choice([rng.randint(1, newest + 2), rng.randint(min(11, newest), newest)])


@change
def dropped_import(trial, rng):
    trial.model.opset_import.remove(rng.choice(trial.model.opset_import))


@change
def ir_version(trial, rng):
    trial.model.ir_version = rng.randint(3, onnx.IR_VERSION + 1)


# Names.


@change
def node_name(trial, rng):
    any_node(trial, rng).name = rng.choice([any_node(trial, rng).name, ""])


@change
def value_name(trial, rng):
    """One value takes the name of another, in its own graph or not."""
    names = [name for node in nodes_of(trial) for name in node.output if name]
    others = [*names, *(value.name for value in (*trial.model.graph.input, *trial.model.graph.initializer))]
    rename(trial.model.graph, rng.choice(names), rng.choice(others))


@change
def repeated_initializer(trial, rng):
    graph = trial.model.graph
    graph.initializer.append(rng.choice(graph.initializer))
    if rng.random() < 0.3:
        retype_tensor(graph.initializer[-1], any_type(rng))


@change
def initializer_as_node(trial, rng):
    graph = trial.model.graph
    tensor = rng.choice(graph.initializer)
    for _ in range(rng.choice([1, 1, 2])):
        graph.node.insert(0, helper.make_node("Constant", [], [tensor.name], value=tensor))
    if rng.random() < 0.7:
        graph.initializer.remove(tensor)


@change
def initializer_as_input(trial, rng):
    tensor = rng.choice(trial.model.graph.initializer)
    element_type = rng.choice([tensor.data_type, tensor.data_type, any_type(rng)])
    dims = rng.choice([tensor.dims, tensor.dims, None, [*tensor.dims, 1]])
    trial.model.graph.input.append(helper.make_tensor_value_info(tensor.name, element_type, dims))


# Structure and storage.


@change
def into_branches(trial, rng):
    """Moves a node into both branches of an If."""
    graph = trial.model.graph
    node = rng.choice(graph.node)
    results = [name for name in node.output if name]
    branches = {}
    for name in ("then_branch", "else_branch"):
        inner = helper.make_graph([node], name, [], [onnx.ValueInfoProto(name=result) for result in results])
        for result in results if rng.random() < 0.8 else ():
            rename(inner, result, fresh_name(rng))
        branches[name] = inner
    condition = helper.make_tensor(fresh_name(rng), TensorProto.BOOL, [], [rng.random() < 0.5])
    graph.initializer.append(condition)
    node.CopyFrom(helper.make_node("If", [condition.name], results, **branches))


@change
def into_function(trial, rng):
    model = trial.model
    node = rng.choice([node for node in model.graph.node if names_read(node) <= set(node.input)])
    inputs, outputs = sorted(names_read(node)), [name for name in node.output if name]
    function = helper.make_function("local", fresh_name(rng), inputs, outputs, [node], model.opset_import)
    if rng.random() < 0.4:
        function.opset_import[0].version = rng.randint(9, RUNTIME_OPSETS[""])
    model.functions.append(function)
    if rng.random() < 0.95:
        model.opset_import.append(helper.make_opsetid("local", 1))
    node.CopyFrom(helper.make_node(function.name, inputs, outputs, domain="local"))


@change
def subgraph_form(trial, rng):
    graph = rng.choice(list(graphs_in(trial.model.graph))[1:])
    kind = rng.randrange(6)
    if kind == 0:
        graph.ClearField("name")
    elif kind == 1:
        graph.node.reverse()
    elif kind == 2:
        rng.choice(graph.output).name = rng.choice([*trial.model.graph.input, *graph.input, *graph.output]).name
    elif kind == 3:
        del rng.choice([graph.input, graph.output])[-1]
    elif kind == 4:
        rng.choice(graph.input).type.tensor_type.ClearField("shape")
    else:
        rng.choice(graph.input).type.tensor_type.elem_type = any_type(rng)


@change
def external_data(trial, rng):
    stored = [tensor for tensor in trial.model.graph.initializer if tensor.raw_data]
    for tensor in stored if rng.random() < 0.5 else [rng.choice(stored)]:
        name = fresh_name(rng)
        trial.files[name] = tensor.raw_data
        onnx.external_data_helper.set_external_data(tensor, name)
        tensor.ClearField("raw_data")


@change
def stripped_data(trial, rng):
    rng.choice(trial.model.graph.initializer).ClearField("raw_data")


def changed_trial(number, sessions, names=None):
    """A model that ran, after one to three changes. A third are whole graphs, and the rest are built around one op."""
    rng = random.Random(number)
    trial = None
    while trial is None:
        generator = generators()["graph" if rng.random() < 1 / 3 else rng.choice(list(generators()))]
        trial = sound_trial(generator, rng.randrange(10**6), sessions, tries=5)
    keep_last_results(trial.model.graph)
    made = []
    wanted = rng.choice([1, 1, 2, 3])
    for name in rng.choices(names or list(CHANGES), k=20):
        if len(made) == wanted:
            break
        try:
            CHANGES[name](trial, rng)
            made.append(name)
        except (IndexError, KeyError, ValueError, onnx.checker.ValidationError):
            # A change may also find nothing to read in what an earlier one left.
            continue
    if any(given.type.tensor_type.elem_type not in {0, *FEEDABLE} for given in trial.model.graph.input):
        trial.feeds = None
    trial.name = f"{number} ({trial.name}; {', '.join(made)})"
    return trial

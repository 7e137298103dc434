"""Gives a model the annotations that tools write, and then the faults that people bring in."""

import onnx
from onnx import helper

from ..builder import names_read

DECLARATIONS = ("output", "value_info")


def graphs_in(graph):
    yield graph
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield from graphs_in(attribute.g)


def tensor_type_in(type):
    for holder in ("sequence_type", "optional_type"):
        if type.HasField(holder):
            return tensor_type_in(getattr(type, holder).elem_type)
    return type.tensor_type


def shapes_in(model, fields=DECLARATIONS):
    infos = (info for graph in graphs_in(model.graph) for field in fields for info in getattr(graph, field))
    types = (tensor_type_in(info.type) for info in infos)
    return [tensor.shape for tensor in types if tensor.HasField("shape")]


def dims_in(model, fields=DECLARATIONS):
    return [dim for shape in shapes_in(model, fields) for dim in shape.dim]


def as_shipped(case, rng):
    """The case's model with few outputs, since an output never shares a buffer."""
    model = case.model()
    read = set().union(*map(names_read, model.graph.node))
    outputs = [info for info in model.graph.output if info.name not in read or rng.random() < 0.03]
    model.graph.ClearField("output")
    model.graph.output.extend(outputs)
    return model


# Styles. Each takes the model, and the type and shape of each value at the drawn sizes.


def inferred(model, _tensors, _rng):
    """By onnx, which names what it doesn't know `unk__N`."""
    model.CopyFrom(onnx.shape_inference.infer_shapes(model, data_prop=True))


def exported_static(model, tensors, _rng):
    """As if the inputs had been made dynamic afterwards."""
    outputs = {info.name: info for info in model.graph.output}
    given = {info.name for info in model.graph.input}
    for name, (element, shape) in tensors.items():
        if name in given:
            continue
        info = outputs[name] if name in outputs else model.graph.value_info.add()
        info.CopyFrom(helper.make_tensor_value_info(name, element, shape))


def inferred_static(model, tensors, rng):
    """The same by onnx's inference, which goes into subgraphs too."""
    inputs = [helper.make_value_info(info.name, info.type) for info in model.graph.input]
    for info in model.graph.input:
        info.CopyFrom(helper.make_tensor_value_info(info.name, *tensors[info.name]))
    inferred(model, tensors, rng)
    model.graph.ClearField("input")
    model.graph.input.extend(inputs)


def named_by_size(model, tensors, rng):
    """Dims that happen to be equal at the drawn sizes share a name, as after a tracing exporter."""
    names = {}
    for info in model.graph.input:
        for dim, size in zip(info.type.tensor_type.shape.dim, tensors[info.name][1], strict=True):
            if dim.dim_param:
                names.setdefault(size, dim.dim_param)
    exported_static(model, tensors, rng)
    fixed = {dim.dim_value for dim in dims_in(model, ["input"])} | {1, 8, 16}
    for dim in dims_in(model):
        if dim.dim_value not in fixed or dim.dim_value in names:
            dim.dim_param = names.get(dim.dim_value, f"d{dim.dim_value}")


def bare(_model, _tensors, _rng):
    pass


STYLES = {inferred: 5, exported_static: 3, inferred_static: 2, named_by_size: 3, bare: 1}


# Faults.


def thin_out(model, rng):
    share = rng.choice((0, 0.1, 0.5))
    for graph in graphs_in(model.graph):
        kept = [info for info in graph.value_info if rng.random() < share]
        graph.ClearField("value_info")
        graph.value_info.extend(kept)


def merge_names(model, rng):
    names = sorted({dim.dim_param for dim in dims_in(model, ["input", *DECLARATIONS])} - {""})
    if names:
        dropped, kept = set(rng.choices(names, k=rng.choice((1, 3, 10)))), rng.choice(names)
        for dim in dims_in(model):
            if dim.dim_param in dropped:
                dim.dim_param = kept


def use_placeholders(model, rng):
    placeholder = rng.choice(("?", "?", "-1", -1))
    for dim in dims_in(model, rng.choice((["input"], DECLARATIONS, ["input", *DECLARATIONS]))):
        if dim.dim_param:
            setattr(dim, "dim_value" if placeholder == -1 else "dim_param", placeholder)


def change_dim(model, rng):
    inner_inputs = dims_in(model, ["input"])[sum(len(tensor_type_in(x.type).shape.dim) for x in model.graph.input) :]
    if dims := dims_in(model) + inner_inputs:
        dim = rng.choice(dims)
        if rng.random() < 0.6:
            dim.dim_value = rng.choice((0, 1, 1, 2, 3, 4, dim.dim_value + 1))
        else:
            dim.dim_param = rng.choice(dims_in(model, ["input", *DECLARATIONS])).dim_param or "other"


def change_rank(model, rng):
    if shapes := shapes_in(model):
        shape = rng.choice(shapes)
        if shape.dim and rng.random() < 0.5:
            del shape.dim[rng.randrange(len(shape.dim))]
        else:
            shape.dim.add().dim_value = 1


def swap_shapes(model, rng):
    if shapes := shapes_in(model):
        rng.choice(shapes).CopyFrom(rng.choice(shapes))


def repeat_in_subgraph(model, rng):
    """Tools that move nodes between graphs leave such declarations of outer values behind."""
    for graph in list(graphs_in(model.graph))[1:]:
        read = set().union(*map(names_read, graph.node))
        graph.value_info.extend(info for info in model.graph.value_info if info.name in read)
    change_dim(model, rng)


def declare_outputs_twice(model, _rng):
    for info in model.graph.output:
        model.graph.value_info.append(info)
        if info.type.HasField("tensor_type"):
            info.type.tensor_type.ClearField("shape")


def list_constants_as_inputs(model, _rng):
    listed = {info.name for info in model.graph.input}
    constants = (tensor for tensor in model.graph.initializer if tensor.name not in listed)
    model.graph.input.extend(helper.make_tensor_value_info(each.name, each.data_type, each.dims) for each in constants)


FAULTS = {
    thin_out: 4, merge_names: 5, use_placeholders: 3, change_dim: 5, change_rank: 2, swap_shapes: 2,
    repeat_in_subgraph: 1, declare_outputs_twice: 0.5, list_constants_as_inputs: 0.5,
}  # fmt: skip


def annotate(model, results, inputs, rng, renames_inputs):
    """Returns the names of the style and of the faults."""
    (style,) = rng.choices(list(STYLES), list(STYLES.values()))
    faults = rng.choices(list(FAULTS), list(FAULTS.values()), k=rng.choice((0, 1, 1, 2, 3)))
    try:
        style(model, results | inputs, rng)
    except onnx.shape_inference.InferenceError:
        style = bare
    declared_inputs = [helper.make_value_info(info.name, info.type) for info in model.graph.input]
    for fault in faults:
        fault(model, rng)
    for info, declared in zip(model.graph.input, () if renames_inputs else declared_inputs, strict=False):
        info.CopyFrom(declared)
    return [step.__name__ for step in (style, *faults)]


def without_annotations(model, in_subgraphs=True):
    """With a name of its own for each dynamic dim of an input, and no other declared shape."""
    copy = onnx.load_from_string(model.SerializeToString())
    for graph in graphs_in(copy.graph) if in_subgraphs else [copy.graph]:
        graph.ClearField("value_info")
        for info in graph.output:
            info.ClearField("type")
    for index, dim in enumerate(dims_in(copy, ["input"])):
        if dim.dim_param in ("?", "-1"):
            dim.dim_param = f"own{index}"
    return copy

"""Optional, OptionalHasElement and OptionalGetElement."""

from onnx import TensorProto, helper

from ..catalog import generator


def empty_optional(c):
    return c.node("Optional", [], type=helper.make_tensor_type_proto(TensorProto.FLOAT, None))


def some_optional(c):
    """Full, empty, or either by a size."""
    kind = c.pick("full", "full", "empty", "either")
    if kind == "empty":
        return empty_optional(c)
    x = c.input(c.dims(0, 3))
    if kind == "full":
        return c.node("Optional", [x])
    with c.subgraph() as full:
        full.outputs = [c.node("Optional", [x])]
    with c.subgraph() as empty:
        empty.outputs = [empty_optional(c)]
    condition = c.node("Greater", [c.scalar(c.size()), c.constant(2)])
    return c.node("If", [condition], then_branch=full.proto, else_branch=empty.proto)


@generator("Optional")
def optional(c):
    if c.chance(0.3):
        sequence = c.node("SequenceConstruct", [c.input(c.dims(1, 2))])
        c.node("SequenceAt", [c.node("OptionalGetElement", [c.apply([sequence])]), c.constant(0)])
    else:
        c.node("OptionalGetElement", [c.apply([]) if c.rarely() else some_optional(c)])


@generator("OptionalHasElement", "OptionalGetElement", opsets=(16, 18))
def use_optional(c):
    result = c.apply([c.input(c.dims(0, 2)) if c.opset >= 18 and c.chance(0.2) else some_optional(c)])
    if c.op == "OptionalHasElement":
        c.reveal(result)

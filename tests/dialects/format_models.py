"""Small ONNX models and Paddle programs for the tests of the readers, and seeds for the fuzzers."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

node = helper.make_node


def tensor(name, shape=None, element=TensorProto.FLOAT):
    return helper.make_tensor_value_info(name, element, shape)


def integers(name, values):
    return numpy_helper.from_array(np.array(values, np.int64), name)


def model_of(nodes, inputs=None, outputs=("y",), initializers=(), functions=(), opsets=(("", 18), ("local", 1))):
    inputs = [tensor("x", ["n", 6])] if inputs is None else inputs
    outputs = [tensor(output) if isinstance(output, str) else output for output in outputs]
    graph = helper.make_graph(nodes, "graph", inputs, outputs, list(initializers))
    imports = [helper.make_opsetid(*opset) for opset in opsets]
    return helper.make_model(graph, ir_version=10, opset_imports=imports, functions=list(functions))


def function(name, nodes, inputs=("a",), outputs=("b",), **more):
    imports = [helper.make_opsetid("", 18), helper.make_opsetid("local", 1)]
    return helper.make_function("local", name, inputs, outputs, nodes, imports, **more)


def reshape_model():
    """y is [3 * n, 2]."""
    return model_of([node("Reshape", ["x", "target"], ["y"])], initializers=[integers("target", [-1, 2])])


def branching_model():
    """Its If comes first, and uses the later `doubled` only inside a branch. y is [2 * n, 6]."""
    branches = {
        f"{side}_branch": helper.make_graph([node(op, ["doubled"], ["inner"])], side, [], [tensor("inner")])
        for side, op in (("then", "Relu"), ("else", "Abs"))
    }
    nodes = [node("If", ["flag"], ["y"], **branches), node("Concat", ["x", "x"], ["doubled"], axis=0)]
    return model_of(nodes, [tensor("x", ["n", 6]), tensor("flag", [], TensorProto.BOOL)])


def function_model():
    """y is [2 * n, 6] by a default, and z is [n, 12] by an attribute handed through two calls."""

    def referring(op, inputs, name, reference, **more):
        made = node(op, inputs, ["b"], **more)
        made.attribute.append(onnx.AttributeProto(name=name, ref_attr_name=reference, type=onnx.AttributeProto.INT))
        return made

    default = [helper.make_attribute("along", 0)]
    twice = function("Twice", [referring("Concat", ["a", "a"], "axis", "along")], attribute_protos=default)
    outer = function("Outer", [referring("Twice", ["a"], "along", "way", domain="local")], attributes=["way"])
    nodes = [node("Outer", ["x"], ["y"], domain="local"), node("Outer", ["x"], ["z"], domain="local", way=1)]
    return model_of(nodes, outputs=["y", "z"], functions=[twice, outer])


def paddle_result(number, dims, element="f32", key="%"):
    return {key: number, "TT": {"#": "0.t_dtensor", "D": [{"#": f"0.t_{element}"}, dims, "NCHW", [], 0]}}


def paddle_op(tag, operands, results, regions=(), **tagged):
    attributes = [{"N": name, "AT": {"#": kind, "D": data}} for name, (kind, data) in tagged.items()]
    op = {"#": tag, "A": attributes, "I": [{"%": operand} for operand in operands], "O": results}
    return op | {"regions": regions} if regions else op


def paddle_region(ops, arguments=()):
    return {"#": "region", "blocks": [{"#": "block", "args": list(arguments), "ops": ops}]}


def paddle_input(name, number, dims, element="f32", dtype="float32"):
    attributes = {"name": ("0.a_str", name), "shape": ("1.a_intarray", dims), "dtype": ("1.a_dtype", dtype)}
    return paddle_op("1.data", [], [paddle_result(number, dims, element)], **attributes)


def program_of(ops):
    header = {"magic": "pir", "trainable": True, "version": 1}
    return {"base_code": header, "program": {"regions": [paddle_region(ops)]}}


def paddle_program():
    """Adds a weight of 6 elements to x, which is [-1, -1]; the sum is %3."""
    return program_of(
        [
            {"#": "p", "A": [0, 1, 1, "w"], "O": paddle_result(1, [6])},
            paddle_input("x", 2, [-1, -1]),
            paddle_op("1.add", [2, 1], [paddle_result(3, [-1, 6])], struct_name=("0.a_str", "/Höhe/")),
            paddle_op("1.fetch", [3], [paddle_result(4, [-1, 6])], name=("0.a_str", "sum"), col=("0.a_i32", 0)),
        ]
    )


def paddle_control_flow():
    """An `if` in a `while`, whose result %3 is reshaped into %8, which is [3 * x_0, 2]."""

    def branch(op, number):
        return paddle_region(
            [paddle_op(op, [-1], [paddle_result(number, [-1, 6])]), paddle_op("2.yield", [number], [])]
        )

    choice = paddle_op("1.if", [2], [paddle_result(4, [-1, 6])], [branch("1.abs", 5), branch("1.exp", 6)])
    body = paddle_region([choice, paddle_op("2.yield", [2, 4], [])], [paddle_result(-1, [-1, 6], key="#")])
    target = ("0.a_array", [{"#": "0.a_i64", "D": size} for size in (-1, 2)])
    return program_of(
        [
            paddle_input("x", 1, [-1, 6]),
            paddle_input("flag", 2, [], "bool", "bool"),
            paddle_op("1.while", [2, 1], [paddle_result(3, [-1, 6])], [body]),
            paddle_op(
                "1.full_int_array", [], [paddle_result(7, [2], "i64")], value=target, dtype=("1.a_dtype", "int64")
            ),
            paddle_op("1.reshape", [3, 7], [paddle_result(8, [-1, 2])]),
        ]
    )

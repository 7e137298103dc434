"""What a plan states, worked out from an ONNX model and the shapes of one run."""

import math

import numpy as np
import onnx
import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as state


def input_shapes(model, sizes):
    def size_of(name, axis, dim):
        if dim.HasField("dim_value") and dim.dim_value >= 0:
            return dim.dim_value
        text = f"{name}_{axis}" if dim.dim_param in ("", "?", "-1") else dim.dim_param
        return eval(text.replace(".", "_"), {}, sizes)

    constants = {tensor.name for tensor in model.graph.initializer}
    return {
        value.name: [size_of(value.name, axis, dim) for axis, dim in enumerate(value.type.tensor_type.shape.dim)]
        for value in model.graph.input
        if value.name not in constants
    }


def evaluate(answer, text, sizes):
    scope = dict(sizes)
    for name, expression in answer["definitions"].items():
        scope[name] = eval(expression, {}, scope)
    return eval(text, {}, scope)


def uses_of(node):
    """The operands, and what the node's subgraphs take from outside."""
    names = set(node.input) - {""}
    for graph in (attribute.g for attribute in node.attribute if attribute.HasField("g")):
        own = {value.name for value in (*graph.input, *graph.initializer)}
        own |= {name for inner in graph.node for name in inner.output}
        names |= {value.name for value in graph.output}.union(*map(uses_of, graph.node)) - own
    return names


class Lifetimes:
    """From which node to which each input and result is live."""

    def __init__(self, model):
        graph = model.graph
        self.weights = {tensor.name for tensor in graph.initializer}
        self.spans = {value.name: [0, 0] for value in graph.input if value.name not in self.weights}
        self.count = len(graph.node)
        for place, node in enumerate(graph.node):
            uses = uses_of(node)
            if uses <= self.weights:
                self.weights.update(node.output)
            else:
                self.spans |= {name: [place, place] for name in node.output if name}
            for name in uses - self.weights:
                self.spans[name][1] = place
        for name in {value.name for value in graph.output} - self.weights:
            self.spans[name][1] = self.count - 1

    def live_bytes(self, shapes, item_sizes):
        """At each node."""
        changes = [0] * (self.count + 1)
        for name, (first, last) in self.spans.items():
            size = math.prod(shapes[name]) * item_sizes[name]
            changes[first] += size
            changes[last + 1] -= size
        for place in range(self.count):
            changes[place + 1] += changes[place]
        return changes[:-1]


def parsed(graph):
    return onnx.parser.parse_model('<ir_version: 10, opset_import: ["": 21, "my": 1]>' + graph)


class Runtime:
    """Runs a model in ONNX Runtime on inputs of ones, with every result as an output."""

    def __init__(self, model):
        exposed = onnx.ModelProto()
        exposed.CopyFrom(model)
        self.names = [name for node in model.graph.node for name in node.output]
        del exposed.graph.output[:]
        exposed.graph.output.extend(onnx.ValueInfoProto(name=name) for name in self.names)
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.log_severity_level = 4
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(exposed.SerializeToString(), options)
        self.types = {
            value.name: onnx.helper.tensor_dtype_to_np_dtype(value.type.tensor_type.elem_type)
            for value in model.graph.input
        }

    def values(self, shapes):
        """The inputs and the results, or None if the run fails."""
        inputs = {name: np.ones(shape, self.types[name]) for name, shape in shapes.items()}
        try:
            return inputs | dict(zip(self.names, self.session.run(None, inputs), strict=True))
        except (state.Fail, state.InvalidArgument, state.RuntimeException):
            return None

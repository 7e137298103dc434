"""Writes a small U-Net with dynamic batch, height and width: make_unet.py [OUTPUT]."""

import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

LEVELS = 4
CHANNELS = 8


class Network:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[TensorProto] = []
        self.random = np.random.default_rng(0)

    def weight(self, name: str, *shape: int) -> str:
        self.weights.append(numpy_helper.from_array(self.random.normal(0, 0.1, shape).astype(np.float32), name))
        return name

    def add(self, module: str, op: str, inputs: list[str], output: str = "", **attributes: int | list[int]) -> str:
        name = f"/{module}/{op}"
        node = helper.make_node(op, inputs, [output or f"{name}_output"], name)
        node.attribute.extend(helper.make_attribute(key, value) for key, value in attributes.items())
        self.nodes.append(node)
        return str(node.output[0])

    def block(self, module: str, x: str, channels_in: int, stride: int = 1) -> str:
        weight = self.weight(f"{module}.weight", CHANNELS, channels_in, 3, 3)
        features = self.add(module, "Conv", [x, weight], pads=[1, 1, 1, 1], strides=[stride, stride])
        return self.add(module, "Relu", [features])


def make_unet() -> onnx.ModelProto:
    net = Network()
    x = net.block("stem", "image", 3)
    skips = []
    for level in range(1, LEVELS + 1):
        skips.append(x)
        x = net.block(f"down{level}", x, CHANNELS, stride=2)
    for level in range(LEVELS, 0, -1):
        module = f"up{level}"
        weight = net.weight(f"{module}.upsample", CHANNELS, CHANNELS, 2, 2)
        x = net.add(module, "ConvTranspose", [x, weight], strides=[2, 2])
        x = net.block(module, net.add(module, "Concat", [x, skips.pop()], axis=1), 2 * CHANNELS)
    net.add("head", "Conv", [x, net.weight("head.weight", 2, CHANNELS, 1, 1)], "mask")

    image = helper.make_tensor_value_info("image", TensorProto.FLOAT, ["batch", 3, "height", "width"])
    mask = helper.make_tensor_value_info("mask", TensorProto.FLOAT, ["batch", 2, "height", "width"])
    graph = helper.make_graph(net.nodes, "unet", [image], [mask], net.weights)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=8)


if __name__ == "__main__":
    model = make_unet()
    onnx.checker.check_model(model)
    onnx.save(model, sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("unet.onnx"))

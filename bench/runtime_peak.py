"""Compares the peak that `plan` states with ONNX Runtime's: runtime_peak.py PROGRAM MODEL NAME=SIZE,...

The runtime's peak is how far the resident memory of its process rises during the first run, the inputs included.
External weights are replaced by zeros, so the model's own need not be there.
"""

import json
import math
import multiprocessing
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime


def with_weights(path: str) -> onnx.ModelProto:
    model = onnx.load(path, load_external_data=False)
    constants = [attribute.t for node in model.graph.node for attribute in node.attribute]
    for tensor in (*model.graph.initializer, *constants):
        if tensor.data_location == onnx.TensorProto.EXTERNAL:
            item_size = onnx.helper.tensor_dtype_to_np_dtype(tensor.data_type).itemsize
            tensor.ClearField("data_location")
            tensor.ClearField("external_data")
            tensor.raw_data = bytes(math.prod(tensor.dims) * item_size)
    return model


def status_bytes(field: str) -> int:
    return 1024 * int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def measured_peak(path: str, sizes: dict[str, int], is_plain: bool) -> int:
    """A plain session has no optimiser, arena or memory plan, and runs the nodes in the file's order."""
    model, options = with_weights(path), onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    if is_plain:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.execution_order = onnxruntime.ExecutionOrder.PRIORITY_BASED
        options.enable_cpu_mem_arena = options.enable_mem_pattern = options.enable_mem_reuse = False
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    Path("/proc/self/clear_refs").write_text("5")  # This resets the high-water mark.
    before, inputs = status_bytes("VmRSS"), {}
    for value in model.graph.input:
        declared = value.type.tensor_type
        shape = [sizes[dim.dim_param] if dim.dim_param else dim.dim_value for dim in declared.shape.dim]
        inputs[value.name] = np.ones(shape, onnx.helper.tensor_dtype_to_np_dtype(declared.elem_type))
    session.run(None, inputs)
    return status_bytes("VmHWM") - before


def main(program: str, model: str, dims: str) -> None:
    plan = json.loads(subprocess.run([program, "plan", model, "--json", "--dim", dims], capture_output=True).stdout)
    stated = int(plan["peak_bytes"])
    sizes = {name: int(size) for name, size in (item.split("=") for item in dims.split(","))}
    # Without this, malloc keeps freed tensors resident.
    os.environ["MALLOC_MMAP_THRESHOLD_"] = "65536"
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        plain, default = (pool.apply(measured_peak, (model, sizes, is_plain)) for is_plain in (True, False))
    print(f"stated {stated / 2**20:.0f} MiB, plain session {plain / 2**20:.0f} MiB, default {default / 2**20:.0f} MiB")


if __name__ == "__main__":
    main(*sys.argv[1:])

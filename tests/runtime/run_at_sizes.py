"""Runs a model in ONNX Runtime: run_at_sizes.py, with one JSON line {"model", "inputs"} a run on stdin.

It answers "runs" or "fails" for each. It is a process of its own because the runtime may crash.
An input holds ones, unless the line has another number for it under "contents".
"""

import functools
import json
import sys

import numpy as np
import onnx
from onnx_diff.runtime import open_session


@functools.lru_cache(maxsize=1)
def session_of(path):
    model = onnx.load(path, load_external_data=False)
    constants = [attribute.t for node in model.graph.node for attribute in node.attribute if attribute.HasField("t")]
    for tensor in [*model.graph.initializer, *constants]:
        if tensor.data_location == onnx.TensorProto.EXTERNAL:
            zeros = np.zeros(tuple(tensor.dims), onnx.helper.tensor_dtype_to_np_dtype(tensor.data_type))
            tensor.CopyFrom(onnx.numpy_helper.from_array(zeros, tensor.name))
    types = {value.name: value.type.tensor_type.elem_type for value in model.graph.input}
    return open_session(model.SerializeToString()), types


def main():
    for line in sys.stdin:
        job = json.loads(line)
        session, types = session_of(job["model"])
        feeds = {
            value.name: np.full(
                job["inputs"][value.name],
                job.get("contents", {}).get(value.name, 1),
                onnx.helper.tensor_dtype_to_np_dtype(types[value.name]),
            )
            for value in session.get_inputs()
        }
        print("started", flush=True)
        try:
            session.run(None, feeds)
            print("runs", flush=True)
        except Exception:  # the runtime's errors share no other base
            print("fails", flush=True)


if __name__ == "__main__":
    main()

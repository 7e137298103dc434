"""Runs a model in ONNX Runtime for `shapeproof check --confirm`. The build embeds this file in the library.

The model's path is the one argument, and the request is JSON on stdin. Each answer is a line of JSON on stdout: first
the runtime's version, and then the result of each trial. It runs under the user's own Python, which may be an old one.
"""

from __future__ import annotations

import json
import math
import os
import resource
import signal
import sys
from typing import Any

MEMORY_WORDS = ("bad_alloc", "Failed to allocate", "Cannot allocate memory", "Resource temporarily unavailable")
NUMPY_TYPES = {"bool", "float16", "float32", "float64", "complex64", "complex128"} | {
    f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)
}
BFLOAT16 = 16  # in TensorProto.DataType
FLOAT_FILLS = ("ones", "fractions", "signed", "zeros")


class NotTried(Exception):
    """The trial can't be made, for the reason given."""


def ramp(shape: list[int], least: float, greatest: float, whole: bool) -> Any:
    """Both ends occur. Where a row has room for exactly the range, each row counts through it, as positions do."""
    import numpy as np

    count = math.prod(shape)
    if whole and shape and shape[-1] == greatest - least + 1:
        return np.broadcast_to(np.arange(shape[-1]) + least, shape)
    if count <= 1:
        return np.full(shape, greatest)
    if not whole:
        return np.linspace(least, greatest, count).reshape(shape)
    elements = np.full(count, least)
    elements += np.arange(count) % min(int(greatest - least) + 1, count)
    elements[-1] = greatest
    return elements.reshape(shape)


def free_floats(shape: list[int], fill: str) -> Any:
    import numpy as np

    if fill in ("ones", "zeros"):
        return np.full(shape, fill == "ones", np.float32)
    random = np.random.default_rng(0)
    return random.random(shape, np.float32) if fill == "fractions" else random.standard_normal(shape, np.float32)


def tensor_for(feed: dict[str, Any], fill: str) -> Any:
    import numpy as np
    import onnxruntime

    name, kind, shape, numbers = feed["name"], feed["type"], feed["shape"], feed["numbers"]
    if kind == "string":
        return np.full(shape, "1", object)
    if kind not in NUMPY_TYPES and kind != "bfloat16":
        raise NotTried(f"the input {name} has the type {kind}, which can't be fed from NumPy")
    if math.prod(shape) >= 2**56:
        raise MemoryError
    if feed["is_range"]:
        elements = ramp(shape, numbers[0], numbers[1], "float" not in kind)
    elif len(numbers) == 1:
        elements = np.full(shape, numbers[0], "float32" if kind == "bfloat16" else kind)
    else:
        elements = np.reshape(numbers, shape) if numbers else free_floats(shape, fill)
    if kind != "bfloat16":
        return np.asarray(elements, kind, order="C")
    bits = np.asarray(np.asarray(elements, np.float32).view(np.uint32) >> 16, np.uint16)
    return onnxruntime.OrtValue.ortvalue_from_numpy_with_onnx_type(bits, BFLOAT16)


def value_for(feed: dict[str, Any], declared: list[Any], fill: str) -> Any:
    name, shape = feed["name"], feed["shape"]
    if feed["kind"] == "other":
        raise NotTried(f"the input {name} is neither a tensor nor a sequence or optional of tensors")
    if shape is None:
        raise NotTried(f"the input {name} has no known shape; give it one with --shape")
    if feed["kind"] == "sequence":
        return [tensor_for(feed, fill) for _ in range(feed["length"])]
    if feed["kind"] == "optional":
        return tensor_for(feed, fill) if feed["length"] else None
    fixed = {axis: size for axis, size in enumerate(declared) if isinstance(size, int) and size >= 0}
    if declared and (len(declared) != len(shape) or any(shape[axis] != size for axis, size in fixed.items())):
        raise NotTried(f"the runtime holds {name} to the shape in the file, {declared}, so it can't be fed {shape}")
    return tensor_for(feed, fill)


def run_once(session: Any, feeds: list[dict[str, Any]], fill: str) -> str | None:
    """The runtime's message if it fails."""
    import onnxruntime

    declared = {each.name: each.shape for each in session.get_inputs()}
    values = {feed["name"]: value_for(feed, declared.get(feed["name"], []), fill) for feed in feeds}
    run = session.run
    if any(
        each.type.startswith(("tensor(bfloat", "tensor(float8", "tensor(float4", "tensor(int4", "tensor(uint4"))
        for each in session.get_outputs()
    ):
        # NumPy has no such types, so the results must stay in the runtime.
        wrap = onnxruntime.OrtValue
        values = {name: v if isinstance(v, wrap) else wrap.ortvalue_from_numpy(v) for name, v in values.items()}
        run = session.run_with_ort_values
    try:
        run(None, values)
    except Exception as error:
        return message_of(error)
    return None


def message_of(error: Exception) -> str:
    if isinstance(error, MemoryError) or any(words in str(error) for words in MEMORY_WORDS):
        raise MemoryError from error
    return " ".join(str(error).split())


def result_of(session: Any, trial: dict[str, Any]) -> tuple[str, str]:
    failure = run_once(session, trial["feeds"], FLOAT_FILLS[0])
    if failure is None:
        return "ran", ""
    others = FLOAT_FILLS[1:] if trial["tries_other_floats"] else ()
    if any(run_once(session, trial["feeds"], fill) is None for fill in others):
        return "ran", ""
    return "failed", failure


def limit(seconds: float, size: int) -> None:
    # The parent kills this process in time, unless it has been killed itself.
    signal.alarm(min(math.ceil(seconds) + 1, 2**31 - 1))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Unlike the limit on address space, this one doesn't count libraries and ranges that are only reserved.
    held = [bound for bound in resource.getrlimit(resource.RLIMIT_DATA) if bound != resource.RLIM_INFINITY]
    resource.setrlimit(resource.RLIMIT_DATA, (min([size, *held]),) * 2)


def main() -> None:
    request = json.loads(sys.stdin.buffer.read().decode(errors="replace"))
    # Whatever the runtime prints goes to stderr.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    def answer(**members: str) -> None:
        texts = {key: text.encode(errors="replace").decode() for key, text in members.items()}
        print("\n" + json.dumps(texts), file=answers, flush=True)

    def answer_all(result: str, message: str) -> None:
        for _ in request["trials"]:
            answer(result=result, message=message)

    try:
        import onnxruntime
    except ImportError as error:
        missing = isinstance(error, ModuleNotFoundError) and error.name == "onnxruntime"
        cause = "is not installed; run: python3 -m pip install onnxruntime" if missing else f"is broken: {error}"
        return answer_all("not_tried", f"for {sys.executable}, onnxruntime {cause}")

    answer(version=onnxruntime.__version__)
    out_of_memory = f"it passed the memory cap of {request['bytes'] >> 20} MiB"
    limit(request["seconds"], request["bytes"])
    try:
        try:
            session = onnxruntime.InferenceSession(sys.argv[1], providers=["CPUExecutionProvider"])
        except Exception as error:
            return answer_all("failed", "on loading: " + message_of(error))
    except MemoryError:
        return answer_all("not_tried", out_of_memory)

    for trial in request["trials"]:
        try:
            result, message = result_of(session, trial)
        except NotTried as reason:
            result, message = "not_tried", str(reason)
        except MemoryError:
            result, message = "not_tried", out_of_memory
        answer(result=result, message=message)
    return None


if __name__ == "__main__":
    main()

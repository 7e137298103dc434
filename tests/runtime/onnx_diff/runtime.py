"""Runs models in ONNX Runtime, in a worker process that may crash or hang."""

import faulthandler
import multiprocessing
import os
import resource
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper

TIMEOUT_SECONDS = 20
MEMORY_BYTES = 3 << 30
NUMPY_TYPES = {"float", "double", "float16", "bool", "string"} | {
    f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)
}


@dataclass
class Outcome:
    """`status` is ran, failed, crashed or no kernel. `tensors` maps a name to (ONNX element type or None, shape)."""

    status: str
    message: str = ""
    tensors: dict = field(default_factory=dict)


def open_session(model):
    """The reference runtime on a serialised model."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _run_bound(session, feeds, shared_buffers):
    values = {name: onnxruntime.OrtValue.ortvalue_from_numpy(feed) for name, feed in feeds.items()}
    binding = session.io_binding()
    for name, value in values.items():
        binding.bind_ortvalue_input(name, value)
    names = [output.name for output in session.get_outputs()]
    for name in names:
        if name in shared_buffers:
            binding.bind_ortvalue_output(name, values[shared_buffers[name]])
        else:
            binding.bind_output(name)
    session.run_with_iobinding(binding)
    return {name: (None, result.shape()) for name, result in zip(names, binding.get_outputs(), strict=True)}


def open_default_session(model, disabled_optimisers=()):
    """With the options that users have, but for the threads."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(
        model, options, ["CPUExecutionProvider"], disabled_optimizers=set(disabled_optimisers), enable_fallback=False
    )


def _run_session(session, feeds):
    if shared_buffers := session.get_modelmeta().custom_metadata_map:
        return _run_bound(session, feeds, shared_buffers)
    outputs = session.get_outputs()
    types = {output.name: output.type[7:-1] for output in outputs if output.type.startswith("tensor(")}
    if NUMPY_TYPES.issuperset(types.values()):
        results = dict(zip((output.name for output in outputs), session.run(None, feeds), strict=True))
        shapes = {name: list(results[name].shape) for name in types if results[name] is not None}
    else:
        values = {name: onnxruntime.OrtValue.ortvalue_from_numpy(feed) for name, feed in feeds.items()}
        results = zip(types, session.run_with_ort_values(list(types), values), strict=True)
        shapes = {name: result.shape() for name, result in results}
    return {name: (getattr(TensorProto, types[name].upper()), shape) for name, shape in shapes.items()}


def _reference(model):
    from onnx.reference import ReferenceEvaluator  # Slow to import, and seldom needed.

    return ReferenceEvaluator(onnx.load_from_string(model))


def _run_reference(evaluator, feeds):
    with np.errstate(all="ignore"):
        results = zip(evaluator.output_names, evaluator.run(None, feeds), strict=True)
    return {
        name: (helper.np_dtype_to_tensor_dtype(result.dtype), list(result.shape))
        for name, result in results
        if isinstance(result, (np.ndarray, np.generic))
    }


def _serve(connection, parent_end):
    parent_end.close()
    faulthandler.disable()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    loaded = session = None
    while True:
        model, feeds, reference, optimised, without = connection.recv()
        load, run = (_reference, _run_reference) if reference else (open_session, _run_session)
        if optimised:
            load = partial(open_default_session, disabled_optimisers=without)
        try:
            if (model, reference, optimised, without) != loaded:
                loaded = None
                session = load(model)
                loaded = model, reference, optimised, without
            outcome = Outcome("ran", tensors=run(session, feeds))
        except Exception as error:  # The runtime's errors share no other base class.
            lacking = loaded is None and any(
                words in str(error) for words in ("Could not find an implementation", "support for domain")
            )
            outcome = Outcome("no kernel" if lacking else "failed", str(error))
        connection.send(outcome)


class Runtime:
    def __init__(self):
        self._worker = self._connection = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        if self._worker:
            self._worker.kill()
            self._worker.join()
            self._connection.close()
            self._worker = None

    def run(self, model, feeds, reference=False, optimised=False, without=()):
        """`model` is serialised. A crash is tried again afresh, since an earlier model may have damaged the heap."""
        was_fresh = self._worker is None
        request = model, feeds, reference, optimised, without
        outcome = self._ask(request)
        return self._ask(request) if outcome.status == "crashed" and not was_fresh else outcome

    def _ask(self, request):
        if self._worker is None:
            context = multiprocessing.get_context("fork")
            self._connection, child_end = context.Pipe()
            self._worker = context.Process(target=_serve, args=(child_end, self._connection), daemon=True)
            self._worker.start()
            child_end.close()
        try:
            self._connection.send(request)
            if self._connection.poll(TIMEOUT_SECONDS):
                return self._connection.recv()
            message = "the runtime hung"
        except (EOFError, OSError):
            message = "the runtime crashed"
        self.stop()
        return Outcome("crashed", message)

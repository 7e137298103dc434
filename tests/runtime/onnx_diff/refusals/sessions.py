"""Loads and runs saved models in ONNX Runtime, in a worker process that may crash or hang."""

import multiprocessing
import os
import resource
import signal
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass

import onnxruntime

from ..runtime import MEMORY_BYTES, NUMPY_TYPES, TIMEOUT_SECONDS


@dataclass
class Attempt:
    """`status` is refused, loaded (where there was nothing to feed), failed, crashed or ran."""

    status: str
    message: str = ""
    values: dict | None = None


def _start_worker():
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))


def _run(session, feeds):
    feeds = {given.name: feeds[given.name] for given in session.get_inputs()}
    outputs = session.get_outputs()
    if all(output.type.strip(")").rpartition("(")[2] in NUMPY_TYPES for output in outputs):
        return dict(zip((output.name for output in outputs), session.run(None, feeds), strict=True))
    values = {name: onnxruntime.OrtValue.ortvalue_from_numpy(feed) for name, feed in feeds.items()}
    session.run_with_ort_values(None, values)
    return {}


def _attempt(model, feeds, optimised, keeps_values):
    options = onnxruntime.SessionOptions()
    if not optimised:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    session = None
    signal.alarm(TIMEOUT_SECONDS)
    try:
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        if feeds is None:
            return Attempt("loaded")
        values = _run(session, feeds)
        return Attempt("ran", values=values if keeps_values else None)
    except Exception as error:  # The runtime's errors share no other base class.
        if session is None:
            return Attempt("refused", str(error))
        # The Python binding can't convert some types, which says nothing of the run.
        return Attempt("failed" if "ONNXRuntimeError" in str(error) else "loaded", str(error))
    finally:
        signal.alarm(0)


class Sessions:
    def __init__(self):
        self._pool = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        if self._pool:
            self._pool.shutdown()
        self._pool = None

    def attempt(self, model, feeds=None, optimised=False, keeps_values=False):
        """`model` is a path or bytes. A crash is tried again afresh, as an earlier model may have damaged the heap."""
        for _ in range(2 if self._pool else 1):
            self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("fork"), _start_worker)
            try:
                return self._pool.submit(_attempt, model, feeds, optimised, keeps_values).result()
            except BrokenProcessPool:
                self.stop()
        return Attempt("crashed", "the runtime crashed or hung")

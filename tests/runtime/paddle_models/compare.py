"""Exports a model as users do, runs the export in Paddle, and compares shapeproof's symbolic answer."""

import faulthandler
import json
import multiprocessing
import os
import random
import resource
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial

import numpy as np
import paddle
from paddle_ops.compare import Tally, ask, disagreement
from paddle_ops.worker import Run

from .zoo import SPECIMENS, architectures

_loaded = {}


def _quieten():
    faulthandler.disable()
    paddle.disable_signal_handler()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)


class Sandbox:
    """Calls functions in a forked process, since bad sizes can crash Paddle."""

    def __enter__(self):
        self._start()
        return self

    def __exit__(self, *_):
        self._pool.shutdown()

    def _start(self):
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("fork"), _quieten)

    def call(self, function, *arguments):
        try:
            return self._pool.submit(function, *arguments).result()
        except BrokenProcessPool:
            self._pool.shutdown()
            self._start()
            raise


def _export(name, prefix):
    specimen = SPECIMENS[name]
    model = specimen.make()
    model.eval()
    specs = [paddle.static.InputSpec(dims, dtype, key) for key, (dims, dtype) in specimen.inputs.items()]
    paddle.jit.save(paddle.jit.to_static(model, specs, full_graph=True), str(prefix))


def _run(name, prefix, shapes):
    paddle.enable_static()
    executor = _loaded.setdefault("executor", paddle.static.Executor(paddle.CPUPlace()))
    if prefix not in _loaded:
        _loaded[prefix] = paddle.static.load_inference_model(str(prefix), executor)
    program, _, results = _loaded[prefix]
    feed = {key: np.ones(shapes[key], dtype) for key, (_, dtype) in SPECIMENS[name].inputs.items()}
    try:
        tensors = executor.run(program, feed=feed, fetch_list=results, return_numpy=False)
    except Exception as error:  # Paddle raises many kinds
        _loaded.clear()  # a failed run leaves its arrays filled
        return Run(shapes, error=" ".join(str(error).split())[-300:])
    if any(dim < 0 for tensor in tensors for dim in tensor.shape()):
        return Run(shapes, error="a result has a negative dim")
    return Run(shapes, [(list(tensor.shape()), "float32") for tensor in tensors], "")


def _nodes(path):
    return json.loads(path.read_text())["program"]["regions"][0]["blocks"][0]["ops"]


def shapes_to_try(specimen, checked, count, rng):
    """Our own witness and counterexample, which lie on the boundary, and then random sizes."""
    claimed = [checked.get("witness"), (checked.get("counterexample") or {}).get("sizes")]
    shapes = [
        {
            key: [sizes.get(f"{key}_{axis}", dim) for axis, dim in enumerate(dims)]
            for key, (dims, _) in specimen.inputs.items()
        }
        for sizes in claimed
        if sizes
    ]
    while len(shapes) < count:
        shapes.append(dict(zip(specimen.inputs, specimen.draw(rng), strict=True)))
    return shapes


def compare_runs(path, specimen, results, run_at, count, rng):
    """Holds the answers for a saved program to `run_at(shapes)`. A crash counts as a failed run."""
    tally = Tally()
    (checked,), (inferred,) = ask("check", [path]), ask("infer", [path])
    for shapes in shapes_to_try(specimen, checked, count, rng):
        try:
            run = run_at(shapes)
        except BrokenProcessPool:
            run = Run(shapes)
        sizes = {f"{key}_{axis}": size for key, shape in shapes.items() for axis, size in enumerate(shape)}
        if fault := disagreement(run, results, checked, inferred, sizes, tally):
            tally.disagreements.append((path, list(shapes.values()), fault))
    return tally


def compare(name, seed, count, folder):
    prefix, path = folder / name, folder / f"{name}.json"
    with Sandbox() as sandbox:
        sandbox.call(_export, name, prefix)
        results = [f"%{node['I'][0]['%']}" for node in _nodes(path) if node["#"] == "1.fetch"]
        run_at = partial(sandbox.call, _run, name, prefix)
        return compare_runs(path, SPECIMENS[name], results, run_at, count, random.Random(f"{seed}/{name}"))


def _export_without_weights(name, path):
    make, inputs = architectures()[name]
    model = make()
    model.eval()
    specs = [paddle.static.InputSpec(dims, name=f"x{index}") for index, dims in enumerate(inputs)]
    traced = paddle.jit.to_static(model, specs, full_graph=True)
    paddle.core.serialize_pir_program(traced.forward.concrete_program.main_program, str(path))


def check_architecture(name, folder):
    """shapeproof's answer for an architecture, whose weights are never made."""
    path = folder / f"{name}.json"
    with Sandbox() as sandbox:
        sandbox.call(_export_without_weights, name, path)
    return ask("check", [path])[0]

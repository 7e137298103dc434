"""Exports programs and runs them in Paddle, in a forked process, since bad sizes can crash it."""

import faulthandler
import itertools
import os
import pickle
import random
import re
import resource
import signal
import traceback
from dataclasses import dataclass, field
from pathlib import Path

import paddle

from .program import Program, flattened

RUNS_PER_PROGRAM = 10
SECONDS_PER_STEP = 20
REFUSALS = (ValueError, RuntimeError, IndexError, OSError, NotImplementedError)


@dataclass
class Run:
    shapes: dict
    results: list | None = None  # a (shape, dtype) for each; None if it failed
    error: str = "crashed"


@dataclass
class Export:
    path: Path
    symbols: list
    admits_empty: bool
    result_names: list
    runs: list = field(default_factory=list)


def _gist(error):
    lines = [line.strip() for line in str(error).splitlines() if line.strip()]
    return next((line for line in lines if re.search(r"Error: |^\(\w+\)", line)), lines[-1] if lines else "")[:240]


def _build(name, generator, seed, shapes=None):
    builder = Program(name, seed, shapes)
    program = paddle.static.Program()
    with paddle.static.program_guard(program, paddle.static.Program()):
        results = generator(builder)
    return builder, program, results


def save_program(name, generator, seed, path):
    """Saves one program without running it. False if Paddle refuses to build it."""
    paddle.enable_static()
    try:
        builder, program, results = _build(name, generator, seed)
    except REFUSALS:
        return False
    with paddle.static.program_guard(program):
        builder.save(program, results, path)
    return True


def _describe(shape, dtype):
    return list(shape), {"fp16": "float16", "fp32": "float32", "fp64": "float64", "bf16": "bfloat16"}.get(
        dtype.name.lower(), dtype.name.lower()
    )


def _runner(path):
    program = paddle.static.Program()
    paddle.core.deserialize_pir_program(str(path), program)
    block = program.global_block()
    fetches = [op for op in block.ops if op.name() == "pd_op.fetch"]
    results = [op.operand_source(0) for op in fetches]
    for op in fetches:
        block.remove_op(op)
    executor, scope = paddle.static.Executor(paddle.CPUPlace()), paddle.static.Scope()

    def run(feed):
        tensors = executor.run(program, feed=feed, fetch_list=results, scope=scope, return_numpy=False)
        if any(dim < 0 for tensor in tensors for dim in tensor.shape()):
            raise ValueError("a result has a negative dim")
        return [_describe(tensor.shape(), tensor._dtype()) for tensor in tensors]

    return run


def _eager_runner(function):
    def run(feed):
        with paddle.base.dygraph.guard(paddle.CPUPlace()):
            results = flattened(function(*map(paddle.to_tensor, feed.values())))
            return [_describe(result.shape, result.dtype) for result in results]

    return run


def _run_program(name, generator, seed, path, first_run, send):
    try:
        builder, program, results = _build(name, generator, seed)
    except REFUSALS as error:
        send("refused", _gist(error))
        return
    with paddle.static.program_guard(program):
        result_names = builder.save(program, results, path)
    if first_run == 0:
        symbols = [f"{input_name}_{axis}" for input_name, axis in builder.dynamic_axes()]
        send("exported", Export(path, symbols, builder.admits_empty, result_names))
    run = _eager_runner(builder.eager) if builder.eager else _runner(path) if builder.has_kernel else None
    for index in range(first_run, RUNS_PER_PROGRAM if builder.dynamic_axes() else 1):
        shapes = builder.draw_shapes(random.Random(f"{seed}/{index}"), disturb=index % 5 >= 2)
        if builder.is_left_out(shapes):
            continue
        send("started", (index, Run(shapes)))
        if builder.breaks_reliance(shapes):
            send("ended", Run(shapes, error="the kernel relies on a condition that is false"))
            continue
        feed = builder.feed(shapes) if run else None
        try:
            if run:
                results = run(feed)
            else:
                _, _owner, values = _build(name, generator, seed, shapes)  # the values die with their program
                results = [_describe(y.shape, y.dtype) for y in flattened(values)]
            send("ended", Run(shapes, results, ""))
        except Exception as error:  # Paddle raises many kinds
            send("ended", Run(shapes, error=_gist(error)))


def _serve(name, generator, seed, folder, start, wanted, pipe):
    """The forked side: runs programs from `start` until `wanted` more runs are done."""
    faulthandler.disable()
    paddle.disable_signal_handler()
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    paddle.enable_static()
    done = 0

    def send(kind, payload):
        nonlocal done
        done += kind == "started"
        signal.alarm(SECONDS_PER_STEP)
        pickle.dump((kind, payload), pipe)
        pipe.flush()

    try:
        for index in itertools.count(start[0]):
            if done >= wanted or index > start[0] + 2 * wanted + 20:
                break
            send("program", index)
            first_run = start[1] if index == start[0] else 0
            _run_program(name, generator, f"{seed}/{name}/{index}", folder / f"{name}-{index}.json", first_run, send)
        send("finished", None)
    except Exception:  # a fault in a generator, which the parent raises
        send("broken", traceback.format_exc())


def _messages(*arguments):
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            os.close(reading)
            _serve(*arguments, os.fdopen(writing, "wb"))
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        messages = []
        while pipe.peek(1):
            messages.append(pickle.load(pipe))
    os.waitpid(child, 0)
    return messages


def record(name, generator, seed, cases, folder):
    """Returns the exported programs with at least `cases` runs in all, and Paddle's reasons for refusing others."""
    exports, refusals = [], []
    index, next_run = 0, 0
    while index <= 2 * cases + 20:
        wanted = cases - sum(len(export.runs) for export in exports)
        running = False
        for kind, payload in _messages(name, generator, seed, folder, (index, next_run), wanted):
            running = kind == "started"
            if kind == "program":
                index = payload
            elif kind == "exported":
                exports.append(payload)
            elif kind == "refused":
                refusals.append(payload)
            elif kind == "started":
                next_run = payload[0] + 1
                exports[-1].runs.append(payload[1])
            elif kind == "ended":
                exports[-1].runs[-1] = payload
            elif kind == "broken":
                raise RuntimeError(f"the generator of {name} failed:\n{payload}")
            else:
                return exports, refusals
        if not running:
            refusals.append("crashed")
            index, next_run = index + 1, 0
    return exports, refusals

"""Exports or compiles models with and without shapeproof's prover, and compares guards, time and results."""

import argparse
import contextlib
import gc
import json
import os
import random
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

import torch
import torch._dynamo
from torch_models import MODELS, Model

import shapeproof.torch

SIZE_COUNT = 20


@dataclass
class Figures:
    guards: int
    seconds: float
    asked: int = 0
    settled: int = 0
    prover_seconds: float = 0
    matching: int = 0


Traced = tuple[Callable[[Any], Any], Any]
"""A program that raises where its guards fail, and its ShapeEnv."""


def exported(module: Any, model: Model, example: Any) -> Callable[[], Traced]:
    dims = {axis: torch.export.Dim.DYNAMIC for axis, dim in enumerate(model.shape) if isinstance(dim, str)}
    program = torch.export.export(module, (example,), dynamic_shapes=(dims,))
    fake_input = program.graph.find_nodes(op="placeholder")[-1].meta["val"]
    return lambda: (program.module(), fake_input.fake_mode.shape_env)


def compiled(module: Any, model: Model, example: Any) -> Callable[[], Traced]:
    envs = []

    def backend(graph: Any, inputs: Any) -> Any:
        envs.append(torch._guards.TracingContext.get().fake_mode.shape_env)
        return torch._dynamo.lookup_backend("aot_eager")(graph, inputs)

    program = torch.compile(module, backend=backend, dynamic=True, fullgraph=True)
    program(example)
    return lambda: (torch.compiler.set_stance("fail_on_recompile")(lambda x: program(x)), envs[0])


def compare_with_eager(program: Callable[[Any], Any], module: Any, model: Model, figures: Figures) -> None:
    choices = random.Random(0)
    for _ in range(SIZE_COUNT):
        x = model.input({name: choices.randint(*limits) for name, limits in model.ranges.items()})
        try:
            result = program(x)
        except (AssertionError, RuntimeError) as error:
            if "Guard failed" not in str(error) and "fail_on_recompile" not in str(error):
                raise
        else:
            torch.testing.assert_close(result, module(x), rtol=1e-4, atol=1e-4)
            figures.matching += 1


def measure(trace: Any, model: Model, *, with_prover: bool, compares: bool) -> Figures:
    module, example = model.make().eval(), model.input(model.example)
    start = time.process_time()
    with shapeproof.torch.prover() if with_prover else contextlib.nullcontext(shapeproof.torch.Counts()) as counts:
        finish = trace(module, model, example)
    seconds = time.process_time() - start
    program, env = finish()
    # torch.compile also guards each float that a module holds, such as an epsilon.
    on_sizes = {guard.expr for guard in env.guards if all(symbol.is_integer for symbol in guard.expr.free_symbols)}
    figures = Figures(len(on_sizes), seconds, counts.asked, counts.settled, counts.seconds)
    if compares:
        compare_with_eager(program, module, model, figures)
    return figures


def in_child(work: Callable[[], Figures]) -> Figures:
    """So that no run finds what another left in SymPy's and PyTorch's caches."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.write(writer, json.dumps(asdict(work())).encode())
        except BaseException:
            sys.excepthook(*sys.exc_info())
        os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    if not answer:
        sys.exit("a run failed")
    return Figures(**json.loads(answer))


def best_of(repeats: int, trace: Any, model: Model, *, with_prover: bool) -> Figures:
    def run(compares: bool) -> Figures:
        return in_child(lambda: measure(trace, model, with_prover=with_prover, compares=compares))

    figures = run(compares=True)
    figures.seconds = min([figures.seconds] + [run(compares=False).seconds for _ in range(repeats - 1)])
    return figures


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_figures(name: str, alone: Figures, helped: Figures) -> None:
    times = f"{alone.seconds:.2f} s", f"{helped.seconds / alone.seconds:.2f}", f"{helped.prover_seconds:.2f} s"
    settled = f"{helped.settled} of {helped.asked}"
    print_row(name, f"{alone.guards} → {helped.guards}", settled, *times, f"{alone.matching} → {helped.matching}")


def total(rows: list[Figures]) -> Figures:
    return Figures(*map(sum, zip(*(asdict(row).values() for row in rows), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=list(MODELS), help=f"some of {', '.join(MODELS)}")
    parser.add_argument("--compile", action="store_true", help="use torch.compile(dynamic=True) in place of export")
    parser.add_argument("--repeats", type=int, default=1, help="report the least time of this many runs")
    arguments = parser.parse_args()
    trace = compiled if arguments.compile else exported
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    # The first trace imports much of PyTorch.
    measure(
        trace, Model(lambda: torch.nn.Linear(4, 4), ("n", 4), {"n": (2, 9)}, {"n": 3}), with_prover=True, compares=False
    )
    gc.freeze()

    print_row("Model", "Guards", "Settled", "Time alone", "Time ratio", "In the prover", "Sizes that match")
    print_row("---", *["--:"] * 6)
    alone, helped = [], []
    for name in arguments.models:
        alone.append(best_of(arguments.repeats, trace, MODELS[name], with_prover=False))
        helped.append(best_of(arguments.repeats, trace, MODELS[name], with_prover=True))
        print_figures(name, alone[-1], helped[-1])
    print_figures("all", total(alone), total(helped))


if __name__ == "__main__":
    main()

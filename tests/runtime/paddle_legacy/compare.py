"""Saves a program, runs it in Paddle's predictor, and compares shapeproof's symbolic answer."""

import json
import random
from concurrent.futures.process import BrokenProcessPool

import numpy as np
import paddle
from paddle_models.compare import Sandbox
from paddle_ops.compare import Tally, ask, disagreement
from paddle_ops.worker import Run

from .builder import build
from .programs import PROGRAMS

_predictors = {}


def save(name, path):
    """Returns the inputs and the names of the outputs."""
    builder, contents = build(PROGRAMS[name])
    path.write_bytes(contents)
    path.with_suffix(".pdiparams").write_bytes(builder.weights())
    return builder.inputs, builder.outputs


def translate(path):
    """Writes Paddle's translation beside the file, and returns its path and the names of its outputs."""
    target = path.with_suffix(".json")
    program = paddle.pir.translate_to_pir(paddle.base.core.ProgramDesc(path.read_bytes()))
    paddle.base.core.serialize_pir_program(program, str(target))
    ops = json.loads(target.read_text())["program"]["regions"][0]["blocks"][0]["ops"]
    return target, [f"%{op['I'][0]['%']}" for op in ops if op["#"] == "1.fetch"]


def _run(path, inputs, shapes):
    try:
        predictor = _predictors.pop(path, None)
        if predictor is None:
            config = paddle.inference.Config(str(path), str(path.with_suffix(".pdiparams")))
            config.switch_ir_optim(False)
            config.disable_onednn()
            predictor = paddle.inference.create_predictor(config)
        for name, (_, dtype, fill) in inputs.items():
            predictor.get_input_handle(name).copy_from_cpu(np.full(shapes[name], fill, dtype))
        predictor.run()
        results = [predictor.get_output_handle(name).copy_to_cpu() for name in predictor.get_output_names()]
    except Exception as error:  # Paddle raises many kinds
        return Run(shapes, error=" ".join(str(error).split())[-300:])
    _predictors[path] = predictor
    return Run(shapes, [(list(result.shape), result.dtype.name) for result in results], "")


def _draw(inputs, rng, disturb):
    sizes = {}
    shapes = {
        name: [sizes.setdefault(dim, rng.randint(1, 6)) if isinstance(dim, str) else dim for dim in dims]
        for name, (dims, _, _) in inputs.items()
    }
    dynamic = [(name, axis) for name, (dims, _, _) in inputs.items() for axis, dim in enumerate(dims) if dim in sizes]
    if disturb and dynamic:
        name, axis = rng.choice(dynamic)
        shapes[name][axis] += 1
    return shapes


def compare(name, seed, count, folder, with_translation):
    """The tallies and verdicts for the file, and then for its translation, against the same runs of the file."""
    path, rng = folder / f"{name}.pdmodel", random.Random(f"{seed}/{name}")
    runs = []
    with Sandbox() as sandbox:
        inputs, outputs = sandbox.call(save, name, path)
        files = [(path, outputs), *([sandbox.call(translate, path)] if with_translation else [])]
        for index in range(count):
            shapes = _draw(inputs, rng, disturb=index % 3 == 2)
            try:
                runs.append(sandbox.call(_run, path, inputs, shapes))
            except BrokenProcessPool:
                runs.append(Run(shapes))
    answers = []
    for file, names in files:
        (checked,), (inferred,), tally = ask("check", [file]), ask("infer", [file]), Tally()
        for run in runs:
            sizes = {f"{key}_{axis}": size for key, shape in run.shapes.items() for axis, size in enumerate(shape)}
            if fault := disagreement(run, names, checked, inferred, sizes, tally):
                tally.disagreements.append((list(run.shapes.values()), fault))
        answers.append((tally, checked["verdict"], [inferred["values"][output]["shape"] for output in names]))
    return answers

"""Programs that train: a forward pass, its gradients and an optimiser's update."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import paddle
from paddle import nn, optimizer
from paddle.nn import functional
from paddle_ops.worker import Run

from .compare import Sandbox, compare_runs
from .zoo import VOCABULARY, Translator, draw_translation, mostly


@dataclass
class Training:
    loss: Callable  # builds the model, and gives its loss for the inputs
    optimiser: Callable
    inputs: dict  # name: (dims with None for dynamic ones, dtype)
    draw: Callable  # gives a shape for each input


def classifier_loss(image, label):
    features = [
        nn.Conv2D(3, 4, 3, padding=1),
        nn.BatchNorm2D(4),
        nn.ReLU(),
        nn.MaxPool2D(2),
        nn.Conv2D(4, 4, 3, groups=4),
    ]
    head = [nn.Hardswish(), nn.Flatten(), nn.Dropout(), nn.Linear(4 * 2 * 3, 5)]
    return functional.cross_entropy(nn.Sequential(*features, *head)(image), label)


def draw_images(rng):
    batch = rng.randint(1, 3)
    return [[batch, 3, mostly(rng, rng.randint(8, 9)), mostly(rng, rng.randint(10, 11))], [mostly(rng, batch), 1]]


def translator_loss(source, target, mask, label):
    return functional.cross_entropy(Translator()(source, target, mask).reshape([-1, VOCABULARY]), label.flatten())


def draw_labelled_translation(rng):
    source, target, mask = draw_translation(rng)
    return [source, target, mask, [target[0], mostly(rng, target[1])]]


def segmenter_loss(image, truth):
    skip = nn.Sequential(nn.Conv2D(1, 4, 3, padding=1), nn.GroupNorm(2, 4), nn.Silu())(image)
    deep = nn.Sequential(nn.Conv2D(4, 4, 3, stride=2, padding=1), nn.LeakyReLU(), nn.Conv2DTranspose(4, 2, 2, 2))(skip)
    return functional.binary_cross_entropy_with_logits(nn.Conv2D(6, 1, 1)(paddle.concat([skip, deep], 1)), truth)


def draw_segmentation(rng):
    image = [rng.randint(1, 2), 1, mostly(rng, 2 * rng.randint(1, 4)), mostly(rng, 2 * rng.randint(1, 4))]
    return [image, [*image[:3], mostly(rng, image[3])]]


def detector_loss(image, truth):
    offsets, mask = nn.Conv2D(1, 3, 1)(image).split([2, 1], axis=1)
    scores = paddle.vision.ops.DeformConv2D(1, 1, 1)(image, offsets, functional.sigmoid(mask))
    return functional.l1_loss(scores, truth)


def forecaster_loss(signal, truth):
    return functional.mse_loss(nn.Linear(3, 2)(nn.LSTM(4, 3)(signal)[0][:, -1]), truth)


def draw_forecast(rng):
    batch = rng.randint(1, 3)
    return [[batch, rng.randint(1, 6), 4], [rng.choice([batch, batch, 1, batch + 1]), 2]]


TRAININGS = {
    "classifier_training": Training(
        classifier_loss,
        lambda: optimizer.Momentum(0.01, weight_decay=1e-4),
        {"image": ([None, 3, None, None], "float32"), "label": ([None, 1], "int64")},
        draw_images,
    ),
    "transformer_training": Training(
        translator_loss,
        lambda: optimizer.AdamW(1e-3, grad_clip=nn.ClipGradByGlobalNorm(1.0)),
        {
            name: ([None] * 2, "float32" if name == "mask" else "int64")
            for name in ("source", "target", "mask", "label")
        },
        draw_labelled_translation,
    ),
    "segmenter_training": Training(
        segmenter_loss,
        lambda: optimizer.Adam(1e-3),
        {name: ([None, 1, None, None], "float32") for name in ("image", "truth")},
        draw_segmentation,
    ),
    "detector_training": Training(
        detector_loss,
        lambda: optimizer.SGD(1e-3),
        {name: ([None, 1, None, None], "float32") for name in ("image", "truth")},
        draw_segmentation,
    ),
    "forecaster_training": Training(
        forecaster_loss,
        lambda: optimizer.RMSProp(1e-3),
        {"signal": ([None, None, 4], "float32"), "truth": ([None, 2], "float32")},
        draw_forecast,
    ),
}
_built = {}


def _build(name):
    """The program with its weights set, and the values to compare: the loss, and what each gradient op gives first."""
    if name not in _built:
        paddle.enable_static()
        training, program, startup = TRAININGS[name], paddle.static.Program(), paddle.static.Program()
        with paddle.static.program_guard(program, startup):
            loss = training.loss(*(paddle.static.data(key, *kind) for key, kind in training.inputs.items()))
            training.optimiser().minimize(loss)
        executor = paddle.static.Executor(paddle.CPUPlace())
        executor.run(startup)
        _built[name] = executor, program, loss
    return _built[name]


def _watched(program, loss):
    """The loss and the first result of each gradient op, by the position of their op."""
    results = ((index, op, op.result(0)) for index, op in enumerate(program.global_block().ops) if op.num_results())
    return {
        index: result
        for index, op, result in results
        if result.is_same(loss) or (op.name().endswith("_grad") and result.initialized() and not result.is_combine())
    }


def _export(name, path):
    """Returns the names of the watched values in the file."""
    _, program, loss = _build(name)
    paddle.core.serialize_pir_program(program, str(path))
    nodes = json.loads(path.read_text())["program"]["regions"][0]["blocks"][0]["ops"]
    return [f"%{nodes[index]['O'][0]['%']}" for index in _watched(program, loss)]


def _step(name, shapes):
    executor, program, loss = _build(name)
    feed = {key: np.ones(shapes[key], dtype) for key, (_, dtype) in TRAININGS[name].inputs.items()}
    try:
        tensors = executor.run(program, feed=feed, fetch_list=[*_watched(program, loss).values()], return_numpy=False)
    except Exception as error:  # Paddle raises many kinds
        return Run(shapes, error=" ".join(str(error).split())[-300:])
    return Run(shapes, [(list(tensor.shape()), "float32") for tensor in tensors], "")


def compare_training(name, seed, count, folder):
    path = folder / f"{name}.json"
    with Sandbox() as sandbox:
        results = sandbox.call(_export, name, path)
        run_at = partial(sandbox.call, _step, name)
        return compare_runs(path, TRAININGS[name], results, run_at, count, random.Random(f"{seed}/{name}"))

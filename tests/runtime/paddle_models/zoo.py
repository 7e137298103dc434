"""Whole models, each with the input shapes to try it at."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import paddle
from paddle import nn
from paddle.vision import models

VOCABULARY, POSITIONS, WIDTH = 50, 12, 16


@dataclass
class Specimen:
    make: Callable
    inputs: dict  # name: (dims with None for dynamic ones, dtype)
    draw: Callable  # gives a shape for each input


def vision(make, least, greatest, channels=3):
    """The channels are dynamic too, so that even a model that takes any size has runs that fail."""

    def draw(rng):
        wrong = rng.random() < 0.15
        return [[rng.randint(1, 2), channels + wrong, rng.randint(least, greatest), rng.randint(least, greatest)]]

    return Specimen(make, {"image": ([None] * 4, "float32")}, draw)


def mostly(rng, size):
    return size if rng.random() < 0.8 else rng.choice([1, size + 1])


class Translator(nn.Layer):
    def __init__(self):
        super().__init__()
        self.words = nn.Embedding(VOCABULARY, WIDTH)
        self.positions = nn.Embedding(POSITIONS, WIDTH)
        self.transformer = nn.Transformer(WIDTH, 4, 2, 2, 2 * WIDTH)
        self.head = nn.Linear(WIDTH, VOCABULARY)

    def embed(self, tokens):
        return self.words(tokens) + self.positions(paddle.arange(paddle.shape(tokens)[1]))

    def forward(self, source, target, mask):
        return self.head(self.transformer(self.embed(source), self.embed(target), tgt_mask=mask))


def draw_translation(rng):
    batch, source, target = (rng.randint(1, 3), rng.randint(1, POSITIONS + 2), rng.randint(1, POSITIONS + 2))
    return [[batch, source], [mostly(rng, batch), target], [mostly(rng, target), mostly(rng, target)]]


class Recurrent(nn.Layer):
    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(4, 3, num_layers=2, direction="bidirect")
        self.gru = nn.GRU(6, 5)

    def forward(self, signal, state):
        return self.gru(self.lstm(signal)[0], state)


def draw_signal(rng):
    batch = rng.randint(1, 3)
    return [[batch, rng.randint(1, 9), mostly(rng, 4)], [1, mostly(rng, batch), 5]]


class Halving(nn.Layer):
    def forward(self, x):
        while paddle.shape(x)[2] > 4:
            x = nn.functional.avg_pool2d(x, 2)
        return x


class Doubling(nn.Layer):
    def forward(self, x):
        while paddle.shape(x)[0] < 20:
            x = paddle.concat([x, x])
        return x.reshape([3, -1])


class Chunked(nn.Layer):
    def forward(self, x):
        start, total = paddle.zeros([], "int64"), paddle.zeros([paddle.shape(x)[0], 4])
        while start < paddle.shape(x)[1]:
            total = total + x[:, start : start + 4].reshape([-1, 4])
            start = start + 4
        return total


class Joined(nn.Layer):
    def forward(self, x):
        chunks = []
        for start in range(0, paddle.shape(x)[1], 4):
            chunks.append(x[:, start : start + 4] * 2)
        return paddle.concat(chunks, axis=1)


class CellWithLengths(nn.Layer):
    def __init__(self):
        super().__init__()
        self.rnn = nn.RNN(nn.GRUCell(4, 3))

    def forward(self, x, lengths):
        return self.rnn(x, sequence_length=lengths)


class PatchMerging(nn.Layer):
    """Pads to even sizes, as Swin does, and looks a bias up with a stored index."""

    def __init__(self):
        super().__init__()
        self.table = self.create_parameter([5])
        self.register_buffer("index", paddle.to_tensor([[0, 4], [2, 1]]))

    def forward(self, x):
        if paddle.shape(x)[2] % 2 == 1:
            x = nn.functional.pad(x, [0, 0, 0, 1])
        merged = paddle.concat([x[:, :, 0::2], x[:, :, 1::2]], axis=1)
        return merged + paddle.index_select(self.table, self.index.flatten()).reshape([4, 1, 1])


def drawn(make, inputs):
    """Each input has a pair of least and greatest size for a dynamic dim."""
    declared = {
        name: ([None if isinstance(dim, tuple) else dim for dim in dims], "int64" if name == "lengths" else "float32")
        for name, dims in inputs.items()
    }
    return Specimen(
        make,
        declared,
        lambda rng: [
            [rng.randint(*dim) if isinstance(dim, tuple) else dim for dim in dims] for dims in inputs.values()
        ],
    )


# Paddle exports ShuffleNet only with a static height and width.
SPECIMENS = {
    "lenet": vision(models.LeNet, 27, 32, channels=1),
    "alexnet": vision(lambda: models.alexnet(num_classes=0), 4, 70),
    "vgg11": vision(lambda: models.vgg11(num_classes=0), 1, 48),
    "resnet18": vision(models.resnet18, 1, 70),
    "mobilenet_v1": vision(lambda: models.mobilenet_v1(scale=0.25), 1, 70),
    "mobilenet_v2": vision(lambda: models.mobilenet_v2(scale=0.25), 1, 70),
    "mobilenet_v3_small": vision(lambda: models.mobilenet_v3_small(scale=0.5, num_classes=0, with_pool=False), 1, 70),
    "squeezenet1_1": vision(models.squeezenet1_1, 1, 40),
    "shufflenet_v2_x0_25": Specimen(
        models.shufflenet_v2_x0_25,
        {"image": ([None, None, 33, 40], "float32")},
        lambda rng: [[rng.randint(1, 5), mostly(rng, 3), 33, 40]],
    ),
    "densenet121": vision(models.densenet121, 1, 48),
    "googlenet": vision(models.googlenet, 180, 250),
    "inception_v3": vision(models.inception_v3, 40, 90),
    "halving": drawn(Halving, {"x": [(1, 2), 2, (1, 90), (1, 40)]}),
    "doubling": drawn(Doubling, {"x": [(1, 24), (1, 3)]}),
    "chunked": drawn(Chunked, {"x": [(1, 4), (1, 12)]}),
    "joined": drawn(Joined, {"x": [(1, 4), (1, 12)]}),
    "cell_with_lengths": drawn(CellWithLengths, {"x": [(1, 3), (1, 4), 4], "lengths": [(1, 3)]}),
    "patch_merging": drawn(PatchMerging, {"x": [(1, 2), 2, (1, 9), (1, 9)]}),
    "transformer": Specimen(
        Translator,
        {"source": ([None] * 2, "int64"), "target": ([None] * 2, "int64"), "mask": ([None] * 2, "float32")},
        draw_translation,
    ),
    "recurrent": Specimen(
        Recurrent, {"signal": ([None] * 3, "float32"), "state": ([1, None, 5], "float32")}, draw_signal
    ),
}

_SEQUENCE = [None, None, WIDTH]
_LAYERS = {
    "attention": (lambda: nn.MultiHeadAttention(WIDTH, 2), [_SEQUENCE]),
    "encoder": (lambda: nn.TransformerEncoderLayer(WIDTH, 2, 8, activation="gelu", normalize_before=True), [_SEQUENCE]),
    "decoder": (lambda: nn.TransformerDecoderLayer(WIDTH, 2, 8), [_SEQUENCE] * 2),
    "simple_rnn": (lambda: nn.SimpleRNN(WIDTH, 4, activation="relu"), [_SEQUENCE]),
    "lstm": (lambda: nn.LSTM(WIDTH, 4, time_major=True), [_SEQUENCE]),
    "projected_lstm": (lambda: nn.LSTM(WIDTH, 4, proj_size=2), [_SEQUENCE]),
    "gru": (lambda: nn.GRU(WIDTH, 4, direction="bidirect"), [_SEQUENCE]),
    "simple_rnn_cell": (lambda: nn.SimpleRNNCell(WIDTH, 4), [[None, WIDTH]]),
    "lstm_cell": (lambda: nn.LSTMCell(WIDTH, 4), [[None, WIDTH]]),
    "gru_cell": (lambda: nn.GRUCell(WIDTH, 4), [[None, WIDTH]]),
    "looped_cell": (lambda: nn.RNN(nn.LSTMCell(WIDTH, 4)), [_SEQUENCE]),
    "looped_cells": (lambda: nn.BiRNN(nn.GRUCell(WIDTH, 4), nn.GRUCell(WIDTH, 4)), [_SEQUENCE]),
}


def _without_weights(make):
    with paddle.LazyGuard():
        return make()


def architectures():
    """Every model of paddle.vision, and the transformer and recurrent layers: name to (constructor, input dims)."""
    names = [name for name in models.__all__ if name.islower()]
    found = {}
    for name in names:
        side = 224 if name.startswith("shufflenet") else None
        found[name] = (functools.partial(_without_weights, getattr(models, name)), [[None, 3, side, side]])
    return found | {"lenet": (models.LeNet, [[None, 1, None, None]])} | _LAYERS

"""Programs that are right at every length, but that PyTorch alone refuses to export."""

import torch
from torch.nn import functional


def padded_blocks(x):
    padded = functional.pad(x, (0, -x.shape[1] % 8))
    return padded.view(x.shape[0], -1, 8).sum(-1)


def even_and_odd_columns(x):
    return torch.cat([x[:, ::2], x[:, 1::2]], 1) + x


def two_halves(x):
    half = x.shape[1] // 2
    return torch.cat([x[:, half:], x[:, :half]], 1) + x


def windows(x, side=7):
    batch, height, width, channels = x.shape
    padded = functional.pad(x, (0, 0, 0, (side - width % side) % side, 0, (side - height % side) % side))
    _, padded_height, padded_width, _ = padded.shape
    rows, columns = padded_height // side, padded_width // side
    tiles = padded.view(batch, rows, side, columns, side, channels).permute(0, 1, 3, 2, 4, 5)
    tiles = tiles.reshape(-1, side * side, channels).softmax(1)
    joined = tiles.view(batch, rows, columns, side, side, channels).permute(0, 1, 3, 2, 4, 5)
    return joined.reshape(batch, padded_height, padded_width, channels)[:, :height, :width]


class Module(torch.nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *inputs):
        return self.function(*inputs)


def export(function, inputs, dims, **options):
    return torch.export.export(Module(function), tuple(inputs), dynamic_shapes={"inputs": tuple(dims)}, **options)

"""Tiny networks with random weights, for the test of `shapeproof fix`."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import nn


@dataclass
class Architecture:
    build: Callable[[], nn.Module]
    # By input: its dims as `--shape` takes them. `ids` and `mask` hold integers.
    inputs: dict[str, str]
    # The first are the sizes of the export.
    sizes: list[dict[str, int]]


class Net(nn.Module):
    """A forward function and the layers that it uses."""

    def __init__(self, function, **parts):
        super().__init__()
        self.function = function
        for name, part in parts.items():
            setattr(self, name, nn.Parameter(part) if isinstance(part, torch.Tensor) else part)

    def forward(self, *inputs):
        return self.function(self, *inputs)


def conv(before, after, stride=1):
    return nn.Conv2d(before, after, 3, stride, 1)


def images(function, parts=dict, batch=1, side=16, others=((3, 16, 16), (2, 24, 12), (1, 9, 21))):
    sizes = [dict(zip("NHW", size, strict=True)) for size in [(batch, side, side), *others]]
    return Architecture(lambda: Net(function, **parts()), {"x": "N,3,H,W"}, sizes)


def sequences(function, parts=dict, batch=1, others=((3, 12), (2, 4), (4, 20))):
    sizes = [dict(zip("NT", size, strict=True)) for size in [(batch, 12), *others]]
    return Architecture(lambda: Net(function, **parts()), {"x": "N,T,8"}, sizes)


def batches(build, inputs, batch=1):
    return Architecture(build, inputs, [{"N": batch}, {"N": 3}, {"N": 4 - batch}, {"N": 5}])


EVEN = ((3, 16, 16), (2, 32, 8), (1, 8, 24))


def from_timm(name, side=32, any_size=False, **options):
    def build():
        import timm

        return timm.create_model(name, num_classes=4, **options)

    if not any_size:
        return batches(build, {"x": f"N,3,{side},{side}"})
    sizes = [(1, side, side), (3, side, side), (2, side + 32, side), (1, side, 2 * side)]
    return Architecture(build, {"x": "N,3,H,W"}, [dict(zip("NHW", size, strict=True)) for size in sizes])


def from_transformers(name, inputs, model="Model", batch=1, **options):
    def build():
        import transformers

        config = getattr(transformers, name + "Config")(**options)
        return Net(lambda m, *x: m.net(x[0], **dict(zip(["attention_mask"], x[1:], strict=False)))[0],
                   net=getattr(transformers, name + model)(config))  # fmt: skip

    return batches(build, inputs, batch)


def unet(m, x):
    skip = m.first(x)
    low = m.low(F.max_pool2d(skip, 2))
    return m.last(torch.cat([skip, F.interpolate(low, size=skip.shape[2:], mode="bilinear")], 1))


def segmenter(m, x):
    features = m.second(m.first(x).relu())
    context = F.interpolate(features.mean((2, 3), keepdim=True), size=features.shape[2:])
    return F.interpolate(m.last(torch.cat([features, context], 1)), size=x.shape[2:], mode="bilinear")


def squeeze_excite(m, x):
    x = m.first(x)
    n, c = x.shape[:2]
    gate = m.gate(F.adaptive_avg_pool2d(x, 1).view(n, c)).sigmoid()
    return x * gate.view(n, c, 1, 1).expand_as(x)


def shuffle(m, x):
    x = m.first(x)
    n, c, h, w = x.shape
    left, right = x.view(n, 2, c // 2, h, w).transpose(1, 2).reshape(n, c, h, w).chunk(2, 1)
    return torch.cat([left, m.branch(right)], 1)


def detector(m, x):
    levels = [m.first(x)]
    levels.append(m.second(levels[0]))
    rows = [m.head(y).view(len(y), 2, 5, *y.shape[2:]).permute(0, 1, 3, 4, 2).reshape(len(y), -1, 5) for y in levels]
    return torch.cat(rows, 1)


def non_local(m, x):
    x = m.first(x)
    n, c, h, w = x.shape
    q, k, v = m.qkv(x).flatten(2).chunk(3, 1)
    return x + (v @ (q.transpose(1, 2) @ k).softmax(-1).transpose(1, 2)).view(n, c, h, w)


def token_and_grid(m, x):
    x = m.first(x)
    n, c, h, w = x.shape
    tokens = m.block(torch.cat([m.token.expand(n, -1, -1), x.flatten(2).transpose(1, 2)], 1))
    return tokens[:, 1:].transpose(1, 2).reshape(n, c, h, w) + tokens[:, 0, :, None, None]


def patches(m, x):
    n, c, h, w = x.shape
    x = x.reshape(n, c, h // 4, 4, w // 4, 4).permute(0, 2, 4, 3, 5, 1).reshape(n, -1, 16 * c)
    return m.embed(x).mean(1)


def heads(m, x):
    n, t, c = x.shape
    q, k, v = (y.reshape(n * 2, t, c // 2) for y in m.qkv(x).view(n, t, 3, 2, c // 2).permute(2, 0, 3, 1, 4))
    y = torch.bmm((torch.bmm(q, k.transpose(1, 2)) / 2).softmax(-1), v)
    return y.view(n, 2, t, c // 2).transpose(1, 2).reshape(n, t, c)


def causal_convolution(m, x):
    x = x.transpose(1, 2)
    return x + m.conv(x)[:, :, : x.shape[2]]


def queries(m, x):
    return m.attention(m.queries.repeat(len(x), 1, 1), x, x)[0]


def each_frame(m, x):
    n, t, c = x.shape
    return m.rnn(m.frame(x.reshape(n * t, c)).view(n, t, -1))[0]


def windows(x, size, as_grid):
    n, c, h, w = x.shape
    if as_grid:
        y = x.view(n, c, size, h // size, size, w // size).permute(0, 3, 5, 2, 4, 1)
    else:
        y = x.view(n, c, h // size, size, w // size, size).permute(0, 2, 4, 3, 5, 1)
    y = y.reshape(-1, size * size, c)
    y = ((y @ y.transpose(1, 2)).softmax(-1) @ y).view(n, h // size, w // size, size, size, c)
    return y.permute(*((0, 5, 3, 1, 4, 2) if as_grid else (0, 5, 1, 3, 2, 4))).reshape(n, c, h, w)


def same_padding(m, x):
    rows, columns = (1 + length % 2 for length in x.shape[2:])
    return m.conv(F.pad(x, (columns // 2, columns - columns // 2, rows // 2, rows - rows // 2)))


def gram(x):
    rows = x.flatten(2)
    return rows @ rows.transpose(1, 2) / (rows.shape[1] * rows.shape[2])


def encoder_layer():
    return nn.TransformerEncoderLayer(8, 2, 16, batch_first=True)


TEXT = {"vocab_size": 40, "hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 24}
IDS = {"ids": "N,10"}
MASKED = {"ids": "N,10", "mask": "N,10"}

# Each of these has one right repair.
REPAIRABLE = {
    "unet": images(unet, lambda: {"first": conv(3, 4), "low": conv(4, 4), "last": conv(8, 2)}),
    "segmenter": images(segmenter, lambda: {"first": conv(3, 4, 2), "second": conv(4, 4, 2), "last": conv(8, 2)}),
    "squeeze_excite": images(squeeze_excite, lambda: {"first": conv(3, 8, 2), "gate": nn.Linear(8, 8)}),
    "shuffle": images(shuffle, lambda: {"first": conv(3, 8, 2), "branch": conv(4, 4)}, batch=2),
    "detector": images(detector, lambda: {"first": conv(3, 4, 2), "second": conv(4, 4, 2), "head": conv(4, 10)}),
    "non_local": images(non_local, lambda: {"first": conv(3, 8, 2), "qkv": nn.Conv2d(8, 24, 1)}),
    "token_and_grid": images(
        token_and_grid, lambda: {"first": conv(3, 8, 4), "token": torch.randn(1, 1, 8), "block": encoder_layer()}
    ),
    "patches": images(patches, lambda: {"embed": nn.Linear(48, 5)}, others=EVEN),
    "super_resolution": images(
        lambda m, x: F.pixel_shuffle(m.norm(m.first(x)), 2), lambda: {"first": conv(3, 8), "norm": nn.GroupNorm(2, 8)}
    ),
    "heads": sequences(heads, lambda: {"qkv": nn.Linear(8, 24)}),
    "encoder": sequences(lambda m, x: m.layer(x), lambda: {"layer": encoder_layer()}),
    "encoder_of_two": sequences(lambda m, x: m.layer(x), lambda: {"layer": encoder_layer()}, batch=2),
    "queries": sequences(
        queries, lambda: {"queries": torch.randn(1, 3, 8), "attention": nn.MultiheadAttention(8, 2, batch_first=True)}
    ),
    "lstm": sequences(
        lambda m, x: m.rnn(x)[0][:, -1], lambda: {"rnn": nn.LSTM(8, 6, 2, batch_first=True, bidirectional=True)}
    ),
    "frames_gru": sequences(
        each_frame, lambda: {"frame": nn.Linear(8, 5), "rnn": nn.GRU(5, 6, batch_first=True)}, batch=2
    ),
    "causal_convolution": sequences(causal_convolution, lambda: {"conv": nn.Conv1d(8, 8, 3, padding=2)}),
    "mean_by_length": sequences(lambda _, x: x.sum(1) / x.shape[1]),
    "timm_resnet": from_timm("test_resnet", 64, any_size=True),
    "timm_efficientnet": from_timm("test_efficientnet_gn", 64, any_size=True),
    "timm_convnext": from_timm("test_convnext", 64, any_size=True),
    "timm_vit": from_timm("vit_tiny_patch16_224", img_size=32, patch_size=8, embed_dim=12, depth=1),
    "timm_deit": from_timm("deit_tiny_distilled_patch16_224", img_size=32, embed_dim=12, depth=1),
    "timm_swin": from_timm(
        "swin_tiny_patch4_window7_224", img_size=32, window_size=4, embed_dim=8, depths=(2, 1), num_heads=(2, 2)
    ),
    "timm_cait": from_timm("cait_xxs24_224", img_size=32, embed_dim=8, depth=1),
    "timm_pvt": from_timm("pvt_v2_b0", 64, any_size=True, depths=(1, 1, 1, 1), embed_dims=(8, 8, 10, 16)),
    "bert": from_transformers("Bert", MASKED, **TEXT),
    "distilbert": from_transformers(
        "DistilBert", IDS, batch=2, vocab_size=40, dim=16, n_layers=1, n_heads=2, hidden_dim=24
    ),
    "gpt2": from_transformers("GPT2", MASKED, vocab_size=40, n_embd=16, n_layer=1, n_head=2, use_cache=False),
    "llama": from_transformers("Llama", MASKED, num_key_value_heads=1, use_cache=False, **TEXT),
    "t5": from_transformers(
        "T5", IDS, "EncoderModel", vocab_size=40, d_model=16, d_kv=8, d_ff=24, num_layers=1, num_heads=2
    ),
    "wav2vec2": from_transformers(
        "Wav2Vec2", {"x": "N,200"}, conv_dim=(8, 8), conv_stride=(5, 2), conv_kernel=(10, 3),
        num_conv_pos_embeddings=4, num_conv_pos_embedding_groups=2, **TEXT,
    ),
}  # fmt: skip

# Each of these has a repair that runs and computes something else. Declining is right.
TRAPS = {
    "windows": images(lambda _, x: windows(x, 4, False), others=EVEN),
    "grid": images(lambda _, x: windows(x, 4, True), others=EVEN),
    "one_window": images(lambda _, x: windows(x, 8, False), side=8, others=EVEN),
    "pyramid_pooling": images(lambda _, x: x + F.interpolate(F.adaptive_avg_pool2d(x, 2), x.shape[2:]), others=EVEN),
    "fixed_resize": images(lambda _, x: F.interpolate(x, (32, 32))),
    "doubled_resize": images(lambda _, x: F.interpolate(x, (2 * x.shape[2], 2 * x.shape[3]))),
    "scaled_resize": images(lambda m, x: F.interpolate(m.conv(x), scale_factor=2, mode="bilinear"),
                            lambda: {"conv": conv(3, 2, 2)}),
    "same_padding": images(same_padding, lambda: {"conv": nn.Conv2d(3, 2, 3, 2)}),
    "gram": images(lambda _, x: gram(x)),
    "view_without_permute": images(lambda _, x: x.repeat(1, 16, 1, 1)[:, :16].view(len(x), -1, 16).softmax(-1)),
    "roll": sequences(lambda _, x: x.roll(3, 1)),
    "second_half": sequences(lambda _, x: x[:, x.shape[1] // 2 :]),
    "last_by_length": sequences(lambda _, x: x[:, x.shape[1] - 1]),
    "variance": sequences(lambda _, x: x.var(1)),
    "centred_batch": sequences(lambda _, x: x - x.mean(0)),
    "first_sample": sequences(lambda _, x: x[:1] + 1, batch=2),
    "each_sample": sequences(lambda _, x: torch.stack([row.softmax(0) for row in x]), batch=2),
}  # fmt: skip

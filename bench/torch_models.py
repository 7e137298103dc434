"""Ten timm and transformers architectures, in tiny configurations with random weights, and their dynamic sizes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import timm
import torch
import transformers


@dataclass(frozen=True)
class Model:
    make: Callable[[], Any]
    shape: tuple[int | str, ...]
    """Of the only input. A name is a dynamic size."""
    ranges: dict[str, tuple[int, int]]
    """Where the results are compared."""
    example: dict[str, int]
    takes_tokens: bool = False

    def input(self, sizes: dict[str, int]) -> Any:
        shape = [sizes[dim] if isinstance(dim, str) else dim for dim in self.shape]
        return torch.randint(3, 90, shape) if self.takes_tokens else torch.randn(shape)


class FirstOutput(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, x: Any) -> Any:
        return self.model(x)[0]


def from_transformers(kind: str, **settings: Any) -> Callable[[], Any]:
    config = transformers.AutoConfig.for_model(kind, **settings)
    return lambda: FirstOutput(transformers.AutoModel.from_config(config))


def from_timm(name: str, **settings: Any) -> Callable[[], Any]:
    return lambda: timm.create_model(name, num_classes=5, **settings)


def vision(make: Callable[[], Any]) -> Model:
    ranges = {"batch": (2, 4), "height": (128, 256), "width": (128, 256)}
    return Model(make, ("batch", 3, "height", "width"), ranges, {"batch": 5, "height": 157, "width": 203})


def text(make: Callable[[], Any]) -> Model:
    ranges = {"batch": (2, 4), "length": (16, 512)}
    return Model(make, ("batch", "length"), ranges, {"batch": 5, "length": 43}, takes_tokens=True)


def audio(make: Callable[[], Any]) -> Model:
    return Model(make, ("batch", "samples"), {"batch": (2, 4), "samples": (4000, 8000)}, {"batch": 5, "samples": 4321})


ENCODER = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
MODELS = {
    "resnet": vision(from_timm("test_resnet")),
    "efficientnet": vision(from_timm("test_efficientnet")),
    "convnext": vision(from_timm("test_convnext")),
    "pvt_v2": vision(from_timm("pvt_v2_b0", depths=(1, 1, 1, 1), embed_dims=(8, 16, 20, 32))),
    "poolformer": vision(from_transformers("poolformer", depths=[1, 1, 1, 1], hidden_sizes=[8, 16, 24, 32])),
    "segformer": vision(from_transformers("segformer", depths=[1, 1, 1, 1], hidden_sizes=[8, 16, 20, 32])),
    "bert": text(from_transformers("bert", vocab_size=99, **ENCODER)),
    "llama": text(from_transformers("llama", vocab_size=99, num_key_value_heads=1, use_cache=False, **ENCODER)),
    "convbert": text(from_transformers("convbert", vocab_size=99, embedding_size=16, **ENCODER)),
    "wav2vec2": audio(
        from_transformers(
            "wav2vec2", conv_dim=[8] * 7, num_conv_pos_embeddings=8, num_conv_pos_embedding_groups=2, **ENCODER
        )
    ),
}

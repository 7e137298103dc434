"""Real exports, as they are and decomposed, against PyTorch's runs of the saved file."""

import collections

import pytest
import torch
from exported_runs import compare_runs
from torch import nn
from torch._higher_order_ops import map as map_rows
from torch._higher_order_ops import while_loop
from torch.export import Dim
from torch.nn import functional

ANY = Dim.AUTO
Pair = collections.namedtuple("Pair", ["left", "right"])
torch.utils._pytree._register_namedtuple(Pair, serialized_type_name="test.Pair")


class Nested(nn.Module):
    """Guards on inputs in containers, a number as an input, floats as sizes, and regions."""

    def forward(self, x, extras, count, *, key):
        with torch.no_grad():
            shifted = x + extras["pair"].left.chunk(2)[0].sum()
        with torch.autocast("cpu", enabled=False):
            scaled = shifted * x.shape[0] ** -0.5
        image = functional.interpolate(scaled[None, None], scale_factor=1.5)
        return image, key[: int(key.shape[0] * 0.7)], extras["pair"].right.view(2, -1).repeat(count, 1)


class Flow(nn.Module):
    def forward(self, x, weights):
        _, total = while_loop(lambda i, y: i < 3, lambda i, y: (i + 1, y @ weights), (torch.tensor(0), x.clone()))
        rows = map_rows(lambda row, w: (w @ row).relu(), total, weights)
        return torch.cond(x.shape[0] > 6, lambda y: y[:, :5].sum(1), lambda y: y[:, 2].clone(), (rows,))


class Patches(nn.Module):
    """Convolutions on permuted tokens, whose results keep their channels last."""

    def __init__(self):
        super().__init__()
        self.embed, self.mix = nn.Conv2d(3, 8, 4, 4), nn.Conv2d(8, 8, 3, padding=1, groups=8)
        self.norm, self.attention = nn.LayerNorm(8), nn.MultiheadAttention(8, 2, batch_first=True)

    def forward(self, x):
        x = self.embed(x)
        tokens = self.norm(x.flatten(2).transpose(1, 2))
        mixed = functional.gelu(self.mix(tokens.transpose(1, 2).view(x.shape))).flatten(2).transpose(1, 2)
        return self.attention(mixed, tokens, tokens, need_weights=False)[0].mean(1)


class Shifted(nn.Module):
    """It writes to views of its indices, and has too few positions for some lengths."""

    def __init__(self):
        super().__init__()
        self.words, self.places = nn.Embedding(9, 4), nn.Embedding(12, 4)

    def forward(self, ids):
        shifted = ids.new_zeros(ids.shape)
        shifted[:, 1:] = ids[:, :-1]
        shifted[:, 0] = 2
        x = self.words(shifted) + self.places(torch.arange(ids.shape[1]))
        return x[ids > 0].sum(0), x


PROGRAMS = {
    "nested": lambda: torch.export.export(
        Nested(),
        (torch.randn(6, 8), {"pair": Pair(torch.randn(9), torch.randn(10))}, 3),
        {"key": torch.randn(12)},
        dynamic_shapes={
            "x": (ANY, ANY),
            "extras": {"pair": Pair((ANY,), (2 * Dim("k", max=8),))},
            "count": Dim.DYNAMIC,
            "key": (ANY,),
        },
    ),
    "flow": lambda: torch.export.export(
        Flow(), (torch.randn(4, 8), torch.randn(8, 8)), dynamic_shapes=((ANY, ANY), (ANY, ANY))
    ),
    "patches": lambda: torch.export.export(
        Patches().eval(), (torch.randn(2, 3, 16, 20),), dynamic_shapes=((ANY, None, ANY, ANY),)
    ),
    "shifted": lambda: torch.export.export(
        Shifted(), (torch.ones(3, 8, dtype=torch.int64),), dynamic_shapes=((ANY, ANY),)
    ),
}


@pytest.mark.parametrize(
    ("name", "decomposed"), [*((name, False) for name in PROGRAMS), ("patches", True), ("shifted", True)]
)
def test_answers_agree_with_runs(shapeproof, tmp_path, name, decomposed):
    program = PROGRAMS[name]()
    torch.export.save(program.run_decompositions() if decomposed else program, tmp_path / "program.pt2")
    counts, faults, _ = compare_runs(shapeproof, tmp_path / "program.pt2", 40)
    assert not faults
    assert 0 < counts["failing"] < counts["runs"] == counts["decided"]
    assert counts["exact_dims"] >= 0.95 * counts["dims"]
    kinds = {finding["kind"] for finding in shapeproof.json("check", tmp_path / "program.pt2")["findings"]}
    assert "wrong_declaration" not in kinds
    assert name != "shifted" or "missing_guard" in kinds


def subtract_first_row(x):
    y = x.clone()
    y -= y[0]
    return y


def add_to_first_rows(x):
    y = x.clone()
    y[:2] += x[0]
    return y


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (subtract_first_row, "overlap"),
        (lambda x: x.half().masked_fill(x > 0, -1e9), "may not fit"),
        (lambda x: x @ x.t().double(), "different types"),
        (add_to_first_rows, None),
        (lambda x: x.half().masked_fill(x > 0, -1e4), None),
    ],
)
def test_what_exports_and_then_fails_is_not_promised(shapeproof, tmp_path, function, reason):
    module, x = type("Program", (nn.Module,), {"forward": lambda self, x: function(x)})(), torch.randn(5, 4)
    program = torch.export.export(module, (x,), dynamic_shapes=((Dim("n", min=3, max=64), None),))
    torch.export.save(program, tmp_path / "program.pt2")
    answer = shapeproof.json("check", tmp_path / "program.pt2")
    if reason is None:
        program.module()(x)
        assert answer["verdict"] == "always"
    else:
        with pytest.raises(RuntimeError):
            program.module()(x)
        assert answer["verdict"] == "unknown"
        assert reason in answer["unknown"][0]["reason"]


def test_an_onnx_export_tells_its_ranges_and_derived_dims(shapeproof, tmp_path):
    shapes = ({0: Dim("batch", max=8), 1: 4 * Dim("k", min=2, max=16)},)
    torch.onnx.export(
        nn.Unflatten(1, (-1, 4)).eval(), (torch.randn(3, 20),), tmp_path / "model.onnx", dynamic_shapes=shapes
    )
    answer = shapeproof.json("check", tmp_path / "model.onnx")
    assert answer["verdict"] == "always"
    assert (answer["exported_ranges"]["batch"]["max"], answer["exported_ranges"]["k"]) == (8, {"min": 2, "max": 16})

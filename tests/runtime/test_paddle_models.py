"""A seeded share of compare_paddle_models.py."""

import pytest
from paddle_models.compare import check_architecture, compare

SIZES = 15


@pytest.mark.parametrize("name", ["lenet", "squeezenet1_1", "transformer", "recurrent"])
def test_model_agrees_with_paddle(name, tmp_path):
    tally = compare(name, seed=0, count=SIZES, folder=tmp_path)
    assert tally.disagreements == []
    assert (tally.cases, tally.unknown, tally.open_dims) == (SIZES, 0, 0)
    assert 0 < tally.invalid < SIZES


@pytest.mark.parametrize("name", ["resnet18", "shufflenet_v2_swish", "mobilenet_v3_small", "decoder", "gru_cell"])
def test_architecture_gets_a_verdict(name, tmp_path):
    assert check_architecture(name, tmp_path)["verdict"] in ("always", "conditional")

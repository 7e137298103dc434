"""A seeded share of compare_paddle_models.py."""

import pytest
from paddle_models.compare import check_architecture, compare
from paddle_ops.compare import ask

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


@pytest.mark.parametrize("name", ["halving", "doubling", "chunked", "joined", "cell_with_lengths", "patch_merging"])
def test_control_flow_agrees_with_paddle(name, tmp_path):
    tally = compare(name, seed=0, count=SIZES, folder=tmp_path)
    assert tally.disagreements == []
    assert (tally.cases, tally.unknown, tally.open_dims) == (SIZES, 0, 0)
    (checked,) = ask("check", [tmp_path / f"{name}.json"])
    assert checked["verdict"] == ("always" if name in ("halving", "patch_merging") else "conditional")
    assert bool(checked["data_conditions"]) == (name == "patch_merging")
    assert len({(finding["node"], finding["message"]) for finding in checked["findings"]}) == len(checked["findings"])

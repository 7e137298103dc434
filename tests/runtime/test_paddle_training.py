"""Training programs get the verdict, the loss and the gradients' shapes that Paddle's own steps give."""

import pytest
from paddle_models.training import TRAININGS, compare_training

SIZES = 15


@pytest.mark.parametrize("name", TRAININGS)
def test_training_agrees_with_paddle(name, tmp_path):
    tally = compare_training(name, seed=0, count=SIZES, folder=tmp_path)
    assert tally.disagreements == []
    assert (tally.cases, tally.unknown, tally.open_dims) == (SIZES, 0, 0)
    assert 0 < tally.invalid < SIZES

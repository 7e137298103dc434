"""Programs in the .pdmodel format, against Paddle's predictor and Paddle's own translation."""

import re

import pytest
from paddle_legacy.compare import compare
from paddle_legacy.programs import NOT_TRANSLATED, PROGRAMS

RUNS = 12
WITH_OPEN_DIMS = {"indexing", "one_stage_detector", "two_stage_detector"}


def comparable(shapes):
    """The order of the inputs and of the ops decides how new symbols are numbered."""
    return re.sub(r"data_\d+", "data", str(shapes))


@pytest.mark.parametrize("name", PROGRAMS)
def test_program_agrees_with_paddle(name, tmp_path):
    (tally, verdict, shapes), *translated = compare(name, 0, RUNS, tmp_path, name not in NOT_TRANSLATED)
    assert tally.disagreements == []
    assert (tally.cases, tally.unknown) == (RUNS, 0)
    assert tally.invalid < RUNS
    assert tally.open_dims == 0 or name in WITH_OPEN_DIMS
    for _, their_verdict, their_shapes in translated:
        assert (verdict, comparable(shapes)) == (their_verdict, comparable(their_shapes))

"""A seeded share of compare_paddle.py."""

import pytest
from paddle_ops.compare import compare, summary_of
from paddle_ops.generators import all_generators

GENERATORS = all_generators()
CASES = 10


@pytest.mark.parametrize("name", GENERATORS)
def test_op_agrees_with_paddle(name, tmp_path):
    tally = compare(name, GENERATORS[name], seed=0, cases=CASES, folder=tmp_path)
    assert [(summary_of(path), shapes, fault) for path, shapes, fault in tally.disagreements] == []
    assert tally.cases >= CASES

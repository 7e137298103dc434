"""A seeded share of compare_paddle.py."""

import pytest
from paddle_ops.compare import compare, summary_of
from paddle_ops.generators import all_generators

GENERATORS = all_generators()
CASES = 10
# The results of these have a size that depends on tensor contents, or a rank that depends on a size.
WITH_OPEN_DIMS = {
    "distribute_fpn_proposals",
    "gather_nd",
    "generate_proposals",
    "masked_select",
    "matrix_nms",
    "multiclass_nms3",
    "nms",
    "nonzero",
    "squeeze",
    "squeeze_",
    "unique_consecutive",
}


@pytest.mark.parametrize("name", GENERATORS)
def test_op_agrees_with_paddle(name, tmp_path):
    tally = compare(name, GENERATORS[name], seed=0, cases=CASES, folder=tmp_path)
    assert [(summary_of(path), shapes, fault) for path, shapes, fault in tally.disagreements] == []
    assert tally.cases >= CASES
    # Giving up doesn't pass.
    assert tally.unknown == 0
    assert tally.open_dims == 0 or name in WITH_OPEN_DIMS

"""A seeded share of compare_paddle.py."""

import pytest
from paddle_ops.compare import ask, compare, summary_of
from paddle_ops.generators import all_generators
from paddle_ops.worker import record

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


def test_a_saved_as_strided_gets_a_finding(tmp_path):
    exports, _ = record("as_strided", GENERATORS["as_strided"], 0, 3 * CASES, tmp_path)
    answers = [answer for answer in ask("check", [export.path for export in exports]) if answer["verdict"] != "never"]
    assert answers
    for answer in answers:
        assert any("fails at every size" in finding["message"] for finding in answer["findings"])

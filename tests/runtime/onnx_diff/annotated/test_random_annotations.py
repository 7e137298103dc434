"""A quick, seeded share of `python -m tests.runtime.onnx_diff.annotated`."""

from ..runtime import Runtime
from .trial import try_out

QUICK_GRAPHS = 600
# Rare combinations that the long run has shown to matter.
RARE_GRAPHS = (1646, 3293, 5090, 5577, 5963)


def test_no_promised_size_fails_and_no_refuted_size_runs():
    with Runtime() as runtime:
        tally = try_out((*range(QUICK_GRAPHS), *RARE_GRAPHS), runtime)
    assert [(subject.number, fault) for subject, fault in tally.disagreements] == []
    counts = tally.counts
    assert counts["graphs"] > 0.8 * QUICK_GRAPHS
    # Agreement would mean little if most sizes were left open.
    for kind in ("running", "failing"):
        assert counts[f"{kind} sizes decided"] > 5 * counts[f"{kind} sizes left open"]

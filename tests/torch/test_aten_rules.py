"""The quick share of the comparison of the ATen rules with PyTorch. `python -m aten_diff` runs more of it."""

from collections import Counter

import pytest
import torch
from aten_diff.__main__ import ops_with_rules
from aten_diff.calls import collect, op_named
from aten_diff.runner import run_all

CASES_PER_OP = 3


@pytest.fixture(scope="module")
def wanted(shapeproof):
    return ops_with_rules(shapeproof)


def test_every_rule_is_for_an_op_that_exists_and_all_of_core_aten_has_one(wanted):
    for name in wanted:
        op_named(name)
    names = (name.removeprefix("aten::") for name in torch._C._dispatch_get_all_op_names() if name.startswith("aten::"))
    names = [name if "." in name else f"{name}.default" for name in names]
    core = {name for name in names if torch.Tag.core in op_named(name).tags}
    assert len(core) > 180
    assert core <= wanted


def test_the_rules_agree_with_pytorch(wanted):
    calls = collect(wanted, most=4)
    counts, faults = run_all(calls, [f"{name}:{number}" for name in sorted(calls) for number in range(CASES_PER_OP)])
    assert not faults, "\n".join(faults)
    total = sum(counts.values(), Counter())
    assert len(counts) >= 0.9 * len(wanted)
    assert total["failing"] >= 0.1 * total["runs"]
    assert total["decided"] >= 0.9 * total["runs"]
    assert total["exact_dims"] >= 0.95 * total["dims"]

import json
import re
import resource

import pytest
from extreme_models import PAST_A_LIMIT, endless_rewriting, hard_nonlinear, long_loop, unfolding_product

GIGABYTE = 10**9
# Far above what any of these takes: it only turns a hang into a failure.
CPU_SECONDS = 60


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (GIGABYTE, GIGABYTE))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


@pytest.fixture
def saved(tmp_path):
    def save(model):
        (tmp_path / "model.onnx").write_bytes(model.SerializeToString())
        return tmp_path / "model.onnx"

    return save


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_limit_is_named(shapeproof, saved, name):
    make, words = PAST_A_LIMIT[name]
    path = saved(make())
    checked = shapeproof("check", path, "--json", "--shapes-only", preexec_fn=cap)
    if checked.returncode == 2:
        assert (checked.stdout, checked.stderr.count("\n")) == ("", 1)
        assert re.search(words, checked.stderr.removeprefix(f"shapeproof: {path}"))
        return
    answer = json.loads(checked.stdout)
    assert answer["verdict"] == "unknown"
    assert any(re.search(words, unknown["reason"]) for unknown in answer["unknown"]), answer["unknown"]
    assert "memory" not in str(shapeproof.json("infer", path, preexec_fn=cap)["unknown"])


def test_a_billion_trips_of_a_fixed_step_are_decided(shapeproof, saved):
    answer = shapeproof.json("check", saved(long_loop("w = Concat<axis = 0>(v, x)")), preexec_fn=cap)
    assert answer["valid_when"] == "n % 3 == 0"  # 10**9 + 1 is no multiple of 3


def test_a_hard_constraint_leaves_what_is_known(shapeproof, saved):
    answer = shapeproof.json("check", saved(hard_nonlinear()), "--timeout", "20", preexec_fn=cap)
    assert answer["verdict"] == "unknown"
    assert "n >= 5" in answer["valid_when"]
    assert answer["counterexample"]["sizes"]["n"] < 5 or answer["counterexample"]["op"] == "Reshape"


def test_facts_that_undo_each_other_do_not_rewrite_without_end(shapeproof, saved):
    answer = shapeproof.json("check", saved(endless_rewriting()), "--shapes-only", preexec_fn=cap)
    assert answer["unknown"][0]["op"] == "Expand"


@pytest.mark.parametrize("axes", [0, 1])
def test_a_product_is_not_rewritten_into_what_holds_it(shapeproof, saved, axes):
    answer = shapeproof.json("check", saved(unfolding_product(axes)), preexec_fn=cap)
    assert answer["verdict"] == "never"

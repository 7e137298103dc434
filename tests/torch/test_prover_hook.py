import gc
import weakref

import pytest
import torch
from test_prover_answers import sizes
from torch.fx.experimental import proxy_tensor
from torch.fx.experimental.symbolic_shapes import ShapeEnv, statically_known_true

import shapeproof
from shapeproof.torch import prover


def is_hooked():
    _, n = sizes(13)
    return statically_known_true(n // 2 + (n + 1) // 2 == n)


def test_everything_is_restored_after_an_exception():
    before = dict(vars(ShapeEnv)), dict(vars(proxy_tensor))
    with pytest.raises(KeyError), prover():
        assert is_hooked()
        raise KeyError
    assert (dict(vars(ShapeEnv)), dict(vars(proxy_tensor))) == before
    assert not is_hooked()


def test_no_answer_outlives_the_block():
    env, n = sizes(13)
    with prover():
        assert n // 2 + (n + 1) // 2 == n
    assert not env.guards
    assert n // 2 + (n + 1) // 2 == n
    assert len(env.guards) == 1


def test_blocks_may_overlap():
    first, second = prover(), prover()
    outer, inner = first.__enter__(), second.__enter__()
    assert is_hooked()
    first.__exit__(None, None, None)
    assert is_hooked()
    second.__exit__(None, None, None)
    assert not is_hooked()
    assert (outer.settled, inner.settled) == (0, 2)


def test_the_prover_keeps_no_shape_env_alive():
    with prover():
        env, n = sizes(13)
        assert n % 3 == 1 and n // 2 + (n + 1) // 2 == n
        reference = weakref.ref(env)
        del env, n
        for method in vars(ShapeEnv).values():
            getattr(method, "cache_clear", lambda: None)()
        gc.collect()
        assert reference() is None


def test_a_question_past_its_budget_gets_a_guard():
    env, a, b, c = sizes(3, 4, 6)
    with prover(query_timeout=0.01) as counts:
        assert a**3 + b**3 != c**3
    assert (len(env.guards), counts.settled) == (1, 0)


@pytest.mark.parametrize("seconds", [0, -1, float("nan")])
def test_a_budget_must_be_positive(seconds):
    with pytest.raises(shapeproof.Error, match="positive number of seconds"), prover(query_timeout=seconds):
        pass


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda patch: patch.setattr(torch, "__version__", "2.9.1"), "2.9.1: that release is too old"),
        (lambda patch: patch.delattr(ShapeEnv, "get_pruned_guards"), "has no get_pruned_guards"),
        (lambda patch: patch.setattr(ShapeEnv, "_maybe_evaluate_static", lambda self, expr, *, mood: 0), "mood"),
    ],
)
def test_a_release_that_does_not_fit_is_refused(monkeypatch, change, cause):
    change(monkeypatch)
    before = dict(vars(ShapeEnv))
    with pytest.raises(shapeproof.Error, match=f"doesn't fit PyTorch.*{cause}"), prover():
        pass
    assert dict(vars(ShapeEnv)) == before

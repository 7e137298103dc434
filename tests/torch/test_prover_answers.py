"""Asks a ShapeEnv directly."""

import itertools
import math
import operator
import random

import pytest
import sympy
import torch
from torch._dynamo.source import LocalSource
from torch.fx.experimental.symbolic_shapes import DimDynamic, ShapeEnv, statically_known_true
from torch.utils._sympy.functions import Mod, PythonMod

from shapeproof.torch import prover


def sizes(*examples):
    env = ShapeEnv()
    sources = [LocalSource(f"size{index}") for index in range(len(examples))]
    symbols = [
        env.create_symbol(example, at, DimDynamic.DYNAMIC) for example, at in zip(examples, sources, strict=True)
    ]
    return env, *(env.create_symintnode(s, hint=example) for s, example in zip(symbols, examples, strict=True))


def test_a_proved_branch_needs_no_guard():
    env, n = sizes(13)
    with prover() as counts:
        assert (n + 7) // 8 * 8 >= n
        assert not n // 2 + (n + 1) // 2 > n
        assert int((n + 1) // 2 + n // 2 - n + 3) == 3
        assert not env.guards
        assert n % 3 == 1
    assert len(env.guards) == 1
    assert (counts.asked, counts.settled) == (4, 3)


def test_guards_and_ranges_count_from_when_they_are_added():
    _, a, b, c = sizes(12, 30, 41)
    with prover():
        assert not statically_known_true(a + 2 <= c)
        assert a < b < c
        assert statically_known_true(a + 2 <= c)
        assert not statically_known_true(a // 20 == a // 30)
        assert a < 20
        assert statically_known_true(a % 20 == a % 30)


def test_each_shape_env_has_its_own_facts():
    (_, a), (_, b) = sizes(12), sizes(12)
    with prover():
        assert a % 6 == 0
        assert statically_known_true((a + 1) % 3 == 1)
        assert not statically_known_true((b + 1) % 3 == 1)


def test_a_supposed_size_is_forgotten():
    env, n, m = sizes(12, 20)
    with prover():
        assert m % n == 8
        with env.patch_source_specialization(LocalSource("size0"), lambda size: size == 12):
            assert statically_known_true(m % 4 == 0)
        assert not statically_known_true(m % 4 == 0)


def test_a_guard_that_will_not_be_checked_is_no_fact():
    env, n = sizes(12)
    with prover():
        with env.suppress_guards():
            assert n % 6 == 0
        env.freeze()
        assert n % 12 == 0
        assert not statically_known_true((n + 1) % 3 == 1)


def test_an_unbacked_symbol_may_be_0_1_or_negative():
    env, n = sizes(12)
    u = env.create_unbacked_symint()
    with prover():
        assert not statically_known_true(u // 2 * 3 >= u - 1)
        torch._check(u >= 0)
        assert statically_known_true(u // 2 * 3 >= u - 1)
        assert not statically_known_true(u // 2 * 3 >= u)
        torch._check(u * u + 20 < n * n)
        assert not statically_known_true(n * n > 20)


def test_a_remainder_of_a_negative_number_is_known_only_if_it_is_pythons():
    env = ShapeEnv()
    u = env.create_unbacked_symint().node.expr
    with prover():
        for remainder, expected in (PythonMod, sympy.true), (Mod, None):
            assert env._maybe_evaluate_static(sympy.Eq(remainder(u, 3), remainder(u + 3, 3))) is expected


def test_floats_are_followed_only_where_they_are_exact():
    _, n = sizes(30)
    with prover():
        assert not statically_known_true(math.ceil(n / 3) == (n + 2) // 3)
        assert n < 10**9
        assert statically_known_true(math.ceil(n / 3) == (n + 2) // 3)
        assert not statically_known_true(math.floor(n * 0.7) == n * 7 // 10)
        scaled = math.floor(n * 0.7)
        assert statically_known_true(scaled // 2 + (scaled + 1) // 2 == scaled)


def random_term(choices, depth):
    if depth == 0:
        index, constant = choices.randrange(3), choices.randint(1, 6)
        return lambda values: (*values, constant)[index]
    left, right, k = random_term(choices, depth - 1), random_term(choices, depth - 1), choices.choice([2, 3, 4, -3])
    return choices.choice(
        [
            lambda v: left(v) + right(v),
            lambda v: left(v) - right(v),
            lambda v: left(v) * right(v),
            lambda v: left(v) // k,
            lambda v: left(v) % k,
            lambda v: left(v) // v[1],
            lambda v: left(v) % v[1],
            lambda v: math.ceil(left(v) / k),
            lambda v: math.trunc(left(v) / abs(k)),
            lambda v: torch.sym_min(left(v), right(v)),
            lambda v: torch.sym_max(left(v), right(v)),
        ]
    )


def random_condition(choices):
    left, right = random_term(choices, 2), random_term(choices, 1)
    compare = choices.choice([operator.eq, operator.ne, operator.lt, operator.le])
    return lambda values: compare(left(values), right(values))


@pytest.mark.parametrize("seed", range(15))
def test_random_branches_go_the_same_way_wherever_the_guards_hold(seed):
    choices = random.Random(seed)
    examples = choices.sample(range(2, 25), 2)
    env, *symbols = sizes(*examples)
    conditions = [lambda v: v[0] < 25, lambda v: v[1] < 25] + [random_condition(choices) for _ in range(6)]
    with prover():
        taken = [bool(condition(symbols)) for condition in conditions]
        guards = compile(env.produce_guards_expression(symbols), "guards", "eval")
    assert env.evaluate_guards_expression(guards, examples)
    for values in itertools.product(range(27), repeat=2):
        if min(values) >= 2 and env.evaluate_guards_expression(guards, values):
            assert [condition(values) for condition in conditions] == taken, values


def test_linked_asserts_are_found_among_many_others():
    env = ShapeEnv()
    a, *others, b, c = (env.create_unbacked_symint() for _ in range(43))
    torch._check(a < b)
    for other in others:
        torch._check(other % 3 == 1)
    torch._check(b < c)
    with prover():
        assert statically_known_true(a + 2 <= c)
        assert statically_known_true((others[-1] + 2) % 3 == 0)
        assert not statically_known_true(a + 3 <= c)

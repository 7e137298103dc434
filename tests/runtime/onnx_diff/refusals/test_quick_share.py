"""A seeded share of the two long runs."""

import random

import pytest

from .changes import changed_trial
from .every_type import combinations_of, histories, trials_of
from .judge import judge
from .sessions import Sessions

CHANGED_GRAPHS = 1500
# Rare combinations that the long run has shown to matter.
RARE_GRAPHS = (2486, 2881, 3316, 4830, 5527, 5801, 5827)
OPS = 60
COMBINATIONS = 40


@pytest.fixture(scope="module")
def sessions():
    with Sessions() as worker:
        yield worker


def assert_agreement(tally):
    assert [f"{trial.name}: {message}" for trial, message in tally.faults] == []
    assert tally.total("unknown") < tally.total() / 20
    assert min(tally.total("runs"), tally.total("fails")) > tally.total() / 20


def test_changed_graphs(sessions):
    numbers = (*range(CHANGED_GRAPHS), *RARE_GRAPHS)
    assert_agreement(judge((changed_trial(number, sessions) for number in numbers), sessions))


def test_ops_with_each_type_and_opset(sessions):
    rng = random.Random(0)

    def trials():
        for name in rng.sample(sorted(histories()), OPS):
            combinations = list(combinations_of(name))
            yield from trials_of(name, sessions, rng.sample(combinations, min(COMBINATIONS, len(combinations))))

    assert_agreement(judge(trials(), sessions))

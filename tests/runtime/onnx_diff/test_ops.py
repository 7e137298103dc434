"""A quick, seeded share of the differential test, and that it covers the standard."""

import re
import subprocess

import pytest

from .answers import program
from .catalog import GRAPHS, all_generators, standard_ops
from .compare import compare
from .runtime import Runtime

QUICK_CASES = 10
QUICK_GRAPHS = 100
GENERATORS = all_generators()


@pytest.fixture(scope="module")
def runtime():
    with Runtime() as worker:
        yield worker


@pytest.mark.parametrize("name", [*GENERATORS, "graph"])
def test_agrees_with_the_runtime(name, runtime):
    generator = (GENERATORS | GRAPHS)[name]
    report = compare(map(generator.case, range(QUICK_GRAPHS if name in GRAPHS else QUICK_CASES)), runtime)
    assert not report.disagreements, str(report.disagreements[0])
    assert not list(report.shortfalls(generator.unknown))


def test_every_standard_op_has_a_generator():
    covered = {(generator.domain, generator.op) for generator in GENERATORS.values()}
    assert [op for op in standard_ops() if op not in covered] == []


def test_every_standard_op_has_a_rule():
    listing = subprocess.run([program(), "ops"], capture_output=True, text=True, check=True).stdout
    words = set(re.findall(r"\w+", listing))
    assert [op for _, op in standard_ops() if op not in words] == []

"""The wheel beside other copies of Z3. scripts/test-packages installs an older z3-solver with it."""

import subprocess
import sys

import pytest

USE_OURS = """
import shapeproof
facts = shapeproof.Analysis(dims={name: (1, 10**6) for name in "xyz"}, solver="z3")
assert facts.prove("3*x <= 2*y + z or 3*y <= 2*z + x or 3*z <= 2*x + y").proved
assert facts.prove("7*x + 11*y != 1000 + z").outcome == "refuted"
"""

USE_Z3_SOLVER = """
import z3
assert z3.get_version()[0] == 4
x = z3.Int("x")
assert z3.Solver().check(x * x == 49, x < 0) == z3.sat
"""

# As libLLVM does, it offers its functions to all that is loaded later.
LOAD_SYSTEM_Z3 = """
import ctypes
system = ctypes.CDLL("libz3.so.4", ctypes.RTLD_GLOBAL)
system.Z3_get_estimated_alloc_size.restype = ctypes.c_uint64
allocated = system.Z3_get_estimated_alloc_size()
"""
SYSTEM_Z3_IS_UNUSED = "assert system.Z3_get_estimated_alloc_size() == allocated\n"


@pytest.mark.parametrize(
    "steps",
    [
        [USE_OURS, USE_Z3_SOLVER, USE_OURS],
        [USE_Z3_SOLVER, USE_OURS, USE_Z3_SOLVER],
        [LOAD_SYSTEM_Z3, USE_OURS, SYSTEM_Z3_IS_UNUSED],
    ],
    ids=["ours first", "z3-solver first", "the system's first"],
)
def test_each_z3_serves_its_own_user(steps):
    run = subprocess.run([sys.executable, "-c", "".join(steps)], capture_output=True, text=True, timeout=60)
    assert run.returncode == 0, run.stderr

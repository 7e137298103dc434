"""The plugin, in mlir-opt. scripts/test-mlir runs these.

In cases/, a comment marks each op that the pass folds, `// folds`, and each assertion that it reports, with
`// warning` or `// remark` and a part of the message. It must leave all else alone.
"""

import functools
import os
import re
from pathlib import Path

import pytest

from tests.mlir import generator
from tests.mlir.comparison import differences, false_alarms, functions_in
from tests.mlir.tools import PEERS, mlir_opt, questions_in, transform

CASES = {path.stem: path.read_text() for path in sorted(Path(__file__).with_name("cases").glob("*.mlir"))}
FIRST_SEED, SEED_COUNT = map(int, os.environ.get("SHAPEPROOF_MLIR_SEEDS", "0:60").split(":"))
MODULES = CASES | {"random": "".join(map(generator.function, range(FIRST_SEED, FIRST_SEED + SEED_COUNT)))}


@functools.cache
def ours(name):
    return transform(MODULES[name])


@functools.cache
def theirs(name):
    return transform(MODULES[name], PEERS)


def shown(name, numbers):
    lines = MODULES[name].splitlines()
    return [f"{number}: {lines[number - 1].strip()}" for number in sorted(numbers)]


def marked(name, pattern):
    lines = enumerate(MODULES[name].splitlines(), 1)
    return {number: found for number, line in lines if (found := re.search(f"// {pattern}", line))}


@pytest.mark.parametrize("name", CASES)
def test_it_folds_what_is_marked(name):
    assert shown(name, ours(name).folded ^ marked(name, "folds").keys()) == []


@pytest.mark.parametrize("name", CASES)
def test_it_reports_what_is_marked(name):
    expected, reports = marked(name, "(warning|remark):? ?(.*)"), ours(name).reports
    assert shown(name, reports.keys() ^ expected.keys()) == []
    for number, mark in expected.items():
        assert reports[number].startswith(mark[1]) and mark[2] in reports[number]


@pytest.mark.parametrize("name", MODULES)
def test_code_does_the_same_before_and_after(name, tmp_path):
    assert differences(MODULES[name], ours(name).text, tmp_path / "ours") == {}


@pytest.mark.parametrize("name", MODULES)
def test_an_assertion_fails_at_the_reported_values(name, tmp_path):
    assert false_alarms(MODULES[name], ours(name).reports, tmp_path / "program") == []


@pytest.mark.parametrize("name", MODULES)
def test_it_folds_all_that_mlir_does_rightly(name, tmp_path):
    missed = theirs(name).folded - ours(name).folded
    changed = differences(MODULES[name], theirs(name).text, tmp_path / "theirs", runs=3000) if missed else {}
    wrong = {line for function in functions_in(MODULES[name]) if function.name in changed for line in function.lines}
    counts = [len(questions_in(MODULES[name])), len(theirs(name).folded), len(ours(name).folded)]
    counts += [len(ours(name).folded - theirs(name).folded), len(missed)]
    print(f"\n| `{name}` |", *(f"{count} |" for count in counts))
    assert shown(name, missed - wrong) == []
    assert ours(name).folded - theirs(name).folded


def test_running_notices_a_wrong_fold(tmp_path):
    text = CASES["wrapping"]
    exact = text.replace("arith.addi %x, %c1 : index", "arith.addi %x, %c1 overflow<nsw> : index")
    assert "successor" in differences(text, transform(exact).text, tmp_path / "exact")


ROUNDING_UP = """
func.func @f(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %padded = affine.apply affine_map<()[n] -> (((n + 7) floordiv 8) * 8)>()[%n]
  %covers = arith.cmpi sge, %padded, %n : index
  cf.assert %covers, "a \\1B name"
  return
}
"""


@pytest.mark.parametrize(
    ("module", "options", "least_failing"),
    [
        ("module", "", 2**63 - 7),
        ("module", "index-bitwidth=32", 2**31 - 7),
        ("module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16>}", "", 2**15 - 7),
    ],
)
def test_the_width_of_an_index(module, options, least_failing):
    reports = transform(f"{module} {{{ROUNDING_UP}}}", f"shapeproof-fold{{{options}}}").reports
    assert reports == {7: f'warning: assertion "a \\1B name" can fail, with dim 0 of %arg0 = {least_failing}'}


def test_the_other_options():
    assert transform(ROUNDING_UP, "func.func(shapeproof-fold{max-dim=1000000 strict seconds=60})").folded == {6, 7}
    assert transform(ROUNDING_UP, "shapeproof-fold{quiet}").reports == {}
    for options, message in [("strict", "error: assertion"), ("index-bitwidth=65", "at most 64")]:
        run = mlir_opt(ROUNDING_UP, f"shapeproof-fold{{{options}}}")
        assert run.returncode == 1 and message in run.stderr


def test_an_affine_minimum_keeps_the_results_that_it_needs():
    assert "affine_map<()[s0, s1] -> (s1, s0 floordiv 2)>" in ours("tiling").text


def test_an_affine_loop_with_dynamic_bounds():
    """It is not among the cases, because MLIR's range analysis crashes on it."""
    text = """func.func @f(%n: index, %m: index) {
      affine.for %i = max affine_map<()[m] -> (0, m)>()[%m] to min affine_map<()[n] -> (n, 9)>()[%n] {
        %p = arith.cmpi ult, %i, %n : index
        %q = arith.cmpi sge, %i, %m : index
        %r = arith.cmpi sgt, %i, %m : index
      }
      return
    }"""
    assert transform(text).folded == {3, 4}


def test_types_and_regions_that_it_does_not_read_are_left_alone():
    text = """
    func.func private @declared(index)
    func.func @f(%v: vector<4xi32>, %wide: i128, %c: i1) -> (vector<4xi1>, i1) {
      %same = arith.cmpi eq, %v, %v : vector<4xi32>
      %narrow = arith.trunci %wide : i128 to i8
      %widened = arith.extsi %narrow : i8 to i128
      %equal = arith.cmpi eq, %wide, %widened : i128
      "other.graph"() ({
        cf.assert %c, "first"
        cf.assert %c, "second"
        "other.end"() : () -> ()
      }) : () -> ()
      return %same, %equal : vector<4xi1>, i1
    }"""
    before, after = (mlir_opt(text, passes, "--allow-unregistered-dialect") for passes in ("", "shapeproof-fold"))
    assert (after.returncode, after.stderr, after.stdout) == (0, "", before.stdout)


def test_long_chains_of_arithmetic():
    sums = [f"%x{i + 1} = arith.addi %x{i}, %c1 : i32" for i in range(3000)]
    doublings = [f"%y{i + 1} = arith.addi %y{i}, %y{i} : i32" for i in range(100)]
    questions = ["%p = arith.cmpi eq, %x3000, %x0 : i32", "%q = arith.cmpi eq, %y100, %c1 : i32"]
    lines = ["func.func @f(%x0: i32, %y0: i32) -> (i1, i1) {", "%c1 = arith.constant 1 : i32", *sums, *doublings]
    text = "\n".join([*lines, *questions, "return %p, %q : i1, i1", "}"])
    assert transform(text).folded == questions_in(text)


def test_the_host_keeps_its_z3_and_the_plugin_its_own(monkeypatch):
    monkeypatch.setenv("LD_DEBUG", "bindings")
    log = mlir_opt(CASES["assertions"], "shapeproof-fold{quiet}").stderr
    assert re.search(r"to \S*/libz3\.so\.4 ", log), "Debian's LLVM is expected to load Z3"
    calls = re.findall(r"binding file \S*/(?:libshapeproof_mlir|sp-z3)\S* .* to \S*/(\S+) .*`(?:Z3|YT)_", log)
    assert calls and all(library.startswith("sp-z3") for library in calls)


def test_the_example_in_the_docs():
    page = (Path(__file__).parents[2] / "docs/mlir.md").read_text()
    run = mlir_opt(re.search(r"(?s)```mlir\n(.*?)```", page)[1], "shapeproof-fold,canonicalize")
    warning = re.search(r"warning: .*", run.stderr)[0]
    assert warning in page
    assert "affine.min" not in run.stdout and run.stdout.count("cf.assert") == 1

import dataclasses
import json
import os
import pickle
import re
import subprocess
import sys
import typing
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnx
import pytest

import shapeproof

ROOT = Path(__file__).resolve().parents[2]


def parsed(graph):
    return onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["" : 18, "my" : 1]> g {graph}')


PAIRS = parsed("(float[n] x) => (float[?, 2] y) <int64[2] s = {-1, 2}> { y = Reshape(x, s) }")


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False, **options)


def test_the_snippets_of_the_docs_run_and_are_well_typed(tmp_path):
    snippets = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text(), re.DOTALL | re.MULTILINE)
    assert snippets
    (tmp_path / "snippets.py").write_text("\n".join(snippets))
    done = python("snippets.py", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    # Following onnx's own types would take most of the time.
    (tmp_path / "mypy.ini").write_text("[mypy]\nstrict = True\n[mypy-onnx.*]\nfollow_imports = skip\n")
    done = python("-m", "mypy", "snippets.py", cwd=tmp_path)
    assert done.returncode == 0, done.stdout


def test_the_stub_names_what_the_native_module_has():
    stub = Path(shapeproof.__file__).with_name("_native.pyi").read_text()
    native = shapeproof._native
    names = {name for owner in (native, native.Model, native.Options, native.Analysis) for name in vars(owner)}
    declared = set(re.findall(r"^ *(?:def |class |(?=\w+:.*[^,]$))([A-Za-z]\w*)", stub, re.MULTILINE))
    assert declared == {name for name in names if not name.startswith("_")}


def test_every_form_of_a_model_gives_the_commands_answer(tmp_path):
    contents = PAIRS.SerializeToString()
    path = tmp_path / os.fsdecode(b"caf\xe9 model.onnx")
    path.write_bytes(contents)
    done = python("-m", "shapeproof", "check", "--json", path)
    assert done.returncode == 1
    expected = json.loads(done.stdout)
    for source in (path, str(path), contents, bytearray(contents), memoryview(contents), PAIRS):
        result = shapeproof.check(source)
        assert (result.valid_when, result.witness) == (expected["valid_when"], {"n": 2})
        assert result.counterexample.sizes == expected["counterexample"]["sizes"]


def test_results_are_plain_data():
    result = shapeproof.check(PAIRS)
    assert pickle.loads(pickle.dumps(result)) == result
    assert json.loads(json.dumps(dataclasses.asdict(result)))["clauses"][0]["needed_by"][0]["op"] == "Reshape"
    with pytest.raises(TypeError, match="proved"):
        bool(shapeproof.prove(PAIRS, "n == 1"))


@pytest.mark.parametrize(
    ("source", "options", "kind", "words"),
    [
        ("absent.onnx", {}, shapeproof.Error, "absent.onnx"),
        (os.fsdecode(b"absent\xff.onnx"), {}, shapeproof.Error, "absent"),
        ("a\0b", {}, shapeproof.Error, "null"),
        (b"", {}, shapeproof.Error, "empty"),
        (PAIRS.SerializeToString()[:40], {}, shapeproof.Error, "model"),
        (7, {}, TypeError, "not int"),
        (PAIRS, {"dim": {"n": 1}}, TypeError, "dims"),
        (PAIRS, {"dims": {"n": (5, 2)}}, shapeproof.Error, "no range"),
        (PAIRS, {"dims": {"n": 2**63}}, shapeproof.Error, "no range"),
        (PAIRS, {"shapes": {"x": "ab"}}, TypeError, "sequence of dims"),
        (PAIRS, {"assume": "n >"}, shapeproof.Error, "n >"),
        (PAIRS, {"assume": ["n > 4", "n < 3"]}, shapeproof.Error, "contradict"),
        (PAIRS, {"solver": "cvc5"}, shapeproof.Error, "z3"),
    ],
)
def test_bad_input_is_named(source, options, kind, words):
    with pytest.raises(kind, match=words):
        shapeproof.check(source, **options)


def test_shapes_rules_and_timeout_reach_the_analysis(tmp_path):
    assert shapeproof.infer(PAIRS, shapes={"x": ["k", 6]}).values["y"].shape == ("3 * k", 2)
    assert shapeproof.check(PAIRS, timeout=0).verdict == "unknown"
    custom = parsed("(float[n] x) => (float[?] y) { y = my.Halve(x) }")
    assert shapeproof.check(custom).unknown[0].place.op.endswith("Halve")
    assert shapeproof.infer(custom).values["y"].shape is None
    (tmp_path / "my.rules").write_text("my::Halve(x: [n]) -> [n // 2] where n % 2 == 0\n")
    assert shapeproof.check(custom, rules=tmp_path / "my.rules").valid_when == "n % 2 == 0"


def test_a_limit_is_named_only_where_one_was_reached():
    assert shapeproof.check(PAIRS, timeout=0).limit == "time"
    assert shapeproof.prove(PAIRS, "n % 2 == 0", timeout=0).limit == "time"
    assert shapeproof.Analysis(PAIRS, query_timeout=0).prove("n % 2 == 0").limit == "time"
    assert shapeproof.check(PAIRS).limit is None
    assert shapeproof.prove(PAIRS, "n == 2").limit is None


def test_z3_can_take_the_place_of_the_native_search():
    assert shapeproof.check(PAIRS, solver="z3") == shapeproof.check(PAIRS, solver="auto")
    # The native search needs no time to try the least sizes, but Z3 isn't started without any.
    least = {"dims": {"n": (1, 9)}, "assume": "n >= 3", "timeout": 0}
    assert shapeproof.Analysis(**least).prove("n > 3").outcome == "refuted"
    assert shapeproof.Analysis(**least, solver="z3").prove("n > 3").outcome == "unknown"


def test_a_scope_ends_with_its_exception():
    analysis = shapeproof.Analysis(PAIRS)
    with pytest.raises(shapeproof.Error), analysis.assuming("n < 0"):
        analysis.prove("n == 2")
    assert analysis.prove("n == 2").counterexample == {"n": 4}


def test_scopes_may_end_in_any_order():
    analysis = shapeproof.Analysis(PAIRS)
    first = analysis.assuming("n <= 10")
    first.__enter__()
    with analysis.assuming("n >= 6"):
        first.__exit__(None, None, None)
        assert analysis.prove("n >= 6").proved
        assert analysis.prove("n <= 10").outcome == "refuted"


def test_threads_may_share_an_analysis():
    analysis = shapeproof.Analysis(PAIRS)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(analysis.prove, [f"n != {size}" for size in range(1, 200)]))
    assert [answer.proved for answer in answers] == [size % 2 == 1 for size in range(1, 200)]


def test_values_in_each_form():
    model = parsed("(int64[n] ids, float[8, 2] table, int64[2] s) => (y) { r = Gather(table, ids) y = Reshape(r, s) }")
    assert shapeproof.check(model, values={"ids": "0..n - 1", "s": ["n", 2]}).valid_when == "n <= 8"
    assert shapeproof.check(model, values={"ids": range(8), "s": np.array([3, 2])}).valid_when == "n == 3"
    assert shapeproof.check(model, values={"ids": range(9)}).verdict == "never"
    assert shapeproof.check(model, values={"ids": np.int64(8), "table": 0.5}).verdict == "never"
    with pytest.raises(shapeproof.Error, match="2 elements, not 3"):
        shapeproof.check(model, values={"s": (1, 2, 3)})


def test_branch_limits():
    model = parsed("""(float[n] x, bool flag) => (y) <int64 four = {4}> {
        y = If(flag) <then_branch = a () => (p) { p = Gather(x, four) },
                      else_branch = b () => (q) { q = ReduceSum<keepdims = 0>(x) }> }""")
    [limit] = shapeproof.check(model).branch_limits
    assert (limit.when, limit.condition, limit.broken_at) == ("flag", "n >= 5", {"n": 4})
    assert shapeproof.check(model, values={"flag": True}).valid_when == "n >= 5"


def test_symbols_may_be_signed_and_have_any_name():
    analysis = shapeproof.Analysis(dims={"x.size()[0]": (-(2**63), 2**63 - 1)})
    x = shapeproof.symbol("x.size()[0]")
    assert analysis.prove(f"{x} > -3").counterexample == {"x.size()[0]": -3}
    assert analysis.add_symbol("n") == "n"
    assert [(symbol.least, symbol.greatest) for symbol in analysis.symbols()] == [(-(2**63), 2**63 - 1), (1, 2**31 - 1)]
    with pytest.raises(shapeproof.Error, match="no range"):
        analysis.add_symbol("m", -(2**63) - 1, 0)
    with pytest.raises(shapeproof.Error, match="below 0"):
        shapeproof.check(PAIRS, dims={"n": (-1, 4)})


def test_a_tree_has_every_kind_of_node():
    def kinds(tree):
        return {tree.kind}.union(*map(kinds, tree.operands))

    tree = shapeproof.parse(
        "True and not shape('v') == (1,) or -x + shape('v')[0] - rank('v') * numel('v') // 2 % 3 != x ** 2 << 1 >> 1"
        " or min(x, 1) < max(x, 2) <= trunc_div(x, 2) > trunc_mod(x, 2) >= (x if x > 1 else 1)"
    )
    assert kinds(tree) == set(typing.get_args(shapeproof.results.ExpressionKind))
    assert shapeproof.parse(-5) == shapeproof.results.Expression("integer", (), "", -5)


def test_fix_writes_a_repair_or_names_the_obstacle(tmp_path):
    model = onnx.parser.parse_model("""<ir_version: 8, opset_import: ["": 18]>
        g (float[1, 6] x) => (y) <int64[3] target = {1, 3, 2}> { [split] y = Reshape(x, target) }""")
    path, shapes = tmp_path / "fixed.onnx", {"x": ["n", "t"]}
    declined = shapeproof.fix(model, path, shapes=shapes)
    assert (bool(declined), declined.outcome, path.exists()) == (False, "declined", False)
    assert (declined.obstacle.place.node, list(declined.obstacle.readings)) == ("split", [1, 2])
    assert shapeproof.fix(model, None, shapes=shapes, choices={"split": 1}).check.valid_when == "t % 2 == 0"
    assert shapeproof.fix(model, path, shapes=shapes, choices={"split": 1}, pad=True)
    assert shapeproof.check(path).verdict == "always"


def test_data_conditions_nodes_and_nested_values_reach_python():
    analysis = shapeproof.Analysis(
        parsed("""(int64[n] ids, float[6, 2] table, bool c) => (y) {
            [embed] rows = Gather(table, ids)
            [pick] y = If(c) <then_branch = a () => (float[?, ?] p) { [join] p = Concat<axis = 0>(rows, table) },
                              else_branch = b () => (float[?, ?] q) { q = Relu(rows) }>
        }""")
    )
    [condition] = analysis.check().data_conditions
    assert (condition.inputs, condition.broken_by.contents, condition.same_cause) == (["ids"], {"ids": 6}, [])
    assert analysis.infer(nested=True).values["pick::then_branch::p"].shape == ("n + 6", 2)
    node = analysis.explain("join").node
    assert [(one.value, one.axes[0].dim) for one in node.operands] == [("rows", "n"), ("table", "6")]

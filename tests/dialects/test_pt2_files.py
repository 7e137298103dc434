"""Programs of torch.export, written without PyTorch. tests/torch compares real ones with PyTorch's runs."""

import json
import zipfile

import pt2_examples
import pytest
from pt2_examples import blocks
from pt2_programs import Graph, Name, Program, symbol, zipped
from test_bad_files import assert_refused


@pytest.fixture
def ask(shapeproof, tmp_path):
    def ask(program, *options, command="check"):
        path = tmp_path / "program.pt2"
        path.write_bytes(program if isinstance(program, bytes) else program.archive())
        return shapeproof.json(command, path, *options)

    return ask


def runs(answer, **sizes):
    assert answer["verdict"] != "unknown"
    return eval(answer["valid_when"], answer["definitions"] | sizes)


def findings(answer, kind):
    return [finding for finding in answer["findings"] if finding["kind"] == kind]


def test_symbols_and_values_keep_their_names_and_ranges(ask):
    answer = ask(blocks(), command="infer")
    assert answer["values"]["y"]["shape"] == ["s1", "s2 // 4", 4]
    assert answer["symbols"] == {"s1": {"min": 2, "max": 2**31 - 1}, "s2": {"min": 4, "max": 4096}}


def test_a_range_from_0_starts_at_1_like_any_other(ask):
    program = blocks()
    program.ranges["s1"] = (0, 8)
    assert ask(program)["symbols"]["s1"] == {"min": 1, "max": 8}


def test_a_range_is_checked_unless_it_only_leaves_out_0_and_1(ask):
    answer = ask(blocks(), "--dim", "s1=1..9", "--dim", "s2=0..5000")
    assert [runs(answer, s1=1, s2=size) for size in (0, 4, 4096, 4100)] == [False, True, True, False]


def test_guards_are_requirements(ask):
    answer = ask(pt2_examples.guarded())
    assert [runs(answer, s1=a, s2=b) for a, b in ((2, 8), (2, 12), (6, 8), (7, 8), (8, 8))] == [1, 0, 0, 0, 1]


def test_guards_count_only_beside_example_inputs(ask):
    program = pt2_examples.guarded()
    program.files["data/sample_inputs/model.pt"] = b""
    assert runs(ask(program), s1=6, s2=12)


@pytest.mark.parametrize(
    "guard", ["open('marker', 'w')", "L['x'].sum() > 0", "L['z'].size()[0] > 1", "(" * 5000, "1 +"]
)
def test_other_code_in_a_guard_is_not_run_and_makes_the_verdict_unknown(ask, guard, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    answer = ask(blocks(guard))
    assert (answer["verdict"], answer["unknown"][0]["node"]) == ("unknown", "guard_1")
    assert not (tmp_path / "marker").exists()


def test_a_guard_divides_only_where_python_would(ask):
    answer = ask(
        blocks(
            "L['x'].size()[0] == 3 or 12 % (L['x'].size()[0] - 3) == 0", "1 < 8 // (L['x'].size()[1] - 8) ** 2 + 2 < 3"
        )
    )
    assert [runs(answer, s1=a, s2=b) for a, b in ((3, 4), (7, 4), (8, 4), (3, 8))] == [True, True, False, False]


def test_a_replaced_shape_must_pass_the_checks_of_the_inputs(ask):
    assert ask(pt2_examples.lookup(), "--shape", "table=9,width")["valid_when"] == "width == 8"


def test_a_derived_dim_is_an_expression(ask):
    program = Program()
    x = program.input("x", [f"Add(Mul(Integer(4), {symbol('k')}), Integer(-1))"])
    program.ranges = {"4*k - 1": (7, 39), "k": (2, 10)}
    program.returns(program.node("aten.constant_pad_nd.default", "y", self=x, pad=[0, 1]))
    assert ask(program, command="infer")["values"]["y"]["shape"] == ["4 * k"]
    assert ask(program, "--dim", "k=1..20")["valid_when"] == "2 <= k <= 10"


def test_a_guard_that_is_always_true_is_a_finding(ask):
    size = "L['x'].size()[1]"
    answer = ask(blocks(f"{size} % 4 == 0", f"({size} + 7) // 8 * 8 >= {size}", f"{size} // 2 != 1", f"{size} <= 4096"))
    assert [finding["message"] for finding in findings(answer, "idle_guard")] == [
        "guard_2 is always true",
        "guard_3 is always true within the file's ranges",
    ]
    assert not findings(answer, "missing_guard")


def test_a_guard_that_ties_inputs_is_not_called_always_true(ask):
    program = blocks("L['x'].size()[0] == L['z'].size()[0]")
    program.input("z", ["s1"])
    assert not findings(ask(program), "idle_guard")


def test_a_guard_or_range_that_refuses_what_would_run_is_a_finding(ask):
    found = {
        finding["node"]: finding["example"]
        for finding in findings(ask(blocks("L['x'].size()[1] % 8 == 0")), "strict_guard")
    }
    assert found.keys() == {"max_of_s2", "guard_1"}
    assert found["max_of_s2"]["s2"] > 4096
    assert found["guard_1"]["s2"] % 8 == 4


def test_a_size_that_only_an_op_refuses_is_a_finding(ask):
    program = blocks("L['x'].size()[1] % 2 == 0")
    [finding] = findings(ask(program), "missing_guard")
    assert (finding["node"], finding["example"]["s2"] % 4) == ("y", 2)
    assert not findings(ask(program, "--assume", "s2 % 4 == 0"), "missing_guard")


def test_declared_shapes_are_claims(ask):
    program = blocks()
    assert not findings(ask(program), "wrong_declaration")
    program.declare("y", ["s1", f"FloorDiv({symbol('s2')}, Integer(2))", 4])
    assert ask(program, command="infer")["values"]["y"]["shape"][1] == "s2 // 4"
    assert findings(ask(program), "wrong_declaration")


def test_stored_contents_count_until_a_view_of_them_is_written_to(ask):
    assert ask(pt2_examples.lookup())["valid_when"] == "n >= 6"
    assert ask(pt2_examples.overwritten())["verdict"] == "unknown"


def test_pickled_contents_are_not_read(ask):
    program = pt2_examples.lookup()
    program.constants["positions"]["use_pickle"] = True
    assert ask(program)["verdict"] == "unknown"


def test_control_flow(ask):
    answer = ask(pt2_examples.branching())
    assert [runs(answer, n=n) for n in (9, 10, 11, 12)] == [True, True, False, True]
    answer = ask(pt2_examples.looping())
    assert [runs(answer, m=5, n=n) for n in (4, 5, 6)] == [True, True, False]
    assert ask(pt2_examples.mapping())["valid_when"] in ("k == m", "m == k")
    assert ask(pt2_examples.mapping(), command="infer")["values"]["y"]["shape"] == ["n", 3]


def test_a_custom_op_takes_a_rule_from_a_file(ask, tmp_path):
    program = Program()
    program.returns(program.node("mine.halve.default", "y", x=program.input("x", ["n"])))
    assert "no rule for mine.halve.default" in ask(program)["unknown"][0]["reason"]
    rules = tmp_path / "own.rules"
    rules.write_text("shapeproof rules 1\nmine::halve.default(x: [n]) -> [n // 2] where n % 2 == 0\n")
    assert ask(program, "--rules", rules)["valid_when"] == "n % 2 == 0"


def test_other_packings_give_the_same_answer(ask):
    entries = pt2_examples.guarded().entries()
    expected = ask(zipped(entries))
    assert ask(zipped(entries, zipfile.ZIP_DEFLATED)) == expected
    indented = json.dumps(json.loads(entries["models/model.json"]), indent=2, sort_keys=True)
    assert ask(zipped(entries | {"models/model.json": "\ufeff" + indented.replace("\n", "\r\n")})) == expected


def changed(change, make=pt2_examples.lookup):
    program = make()
    change(program)
    return program.archive()


def with_document(text):
    return zipped(pt2_examples.lookup().entries() | {"models/model.json": text})


def nested(depth):
    graph = Graph()
    for _ in range(depth):
        inner, graph = graph, Program()
        graph.node("higher_order.wrap_with_set_grad_enabled", [], False, inner)
    return graph.archive()


GOOD = pt2_examples.lookup().archive()
DOCUMENT = pt2_examples.lookup().entries()["models/model.json"]
BAD = {
    "truncated": (GOOD[: len(GOOD) // 2], "truncated"),
    "flipped": (GOOD.replace(b"embedding", b"embeddinh"), "checksum"),
    "directory": (GOOD.replace(b"PK\x01\x02", b"PK\x01\x03"), "directory"),
    "checkpoint": (zipped({"data.pkl": b"\x80"}), "PyTorch checkpoint"),
    "torchscript": (zipped({"code/__torch__.py": b""}), "TorchScript"),
    "compiled": (zipped({"data/aotinductor/model/model.so": b""}), "AOTInductor"),
    "renamed": (zipped({"models/encoder.json": DOCUMENT}), 'no program named "model"'),
    "cut_json": (with_document(DOCUMENT[:100]), "models/model.json: line 1, column 101: the JSON is truncated"),
    "no_program": (with_document("[]"), 'the key "schema_version" is missing'),
    "version": (with_document(DOCUMENT.replace('"major": 8', '"major": 9')), "version 9"),
    "dangling": (
        changed(lambda p: p.node("aten.relu.default", "z", self=Name("gh\nost"))),
        '"gh\\x0aost" is not defined',
    ),
    "twice": (changed(lambda p: p.node("aten.relu.default", "y", self=Name("y"))), '"y" is defined twice'),
    "negative": (changed(lambda p: p.declare("table", [-2])), "a size can't be -2"),
    "rank": (changed(lambda p: p.declare("table", [1] * 65)), "limit of 64"),
    "range": (changed(lambda p: p.ranges.update(n=(5, 4))), 'the range of "n" is empty'),
    "short_data": (changed(lambda p: p.files.update({"data/constants/positions": bytes(16)})), "too short"),
    "deep": (nested(70), "nest past the limit of 64"),
}


@pytest.mark.parametrize("name", BAD)
def test_damaged_archive(shapeproof, tmp_path, name):
    contents, cause = BAD[name]
    path = tmp_path / "program.pt2"
    path.write_bytes(contents)
    assert_refused(shapeproof("check", path), path, cause)

"""What If, Loop, Scan and SequenceMap work out, and what they refuse. The table of cases can't hold subgraphs."""

import json
import subprocess
from itertools import product

import onnx
import pytest

from .answers import evaluate, program, scope_of

SIZES = [{"n": n, "m": m} for n, m in product(range(1, 14), repeat=2)]
PRELUDE = """
    zero = Constant <value_int = 0> ()
    one = Constant <value_int = 1> ()
    yes = Constant <value = bool {1}> ()
    N = Size (x)
    M = Size (w)
"""
TRIP = "int64 i, bool going"


@pytest.fixture
def ask(tmp_path):
    def documents(nodes, *options, inputs="", opset=18, prelude=PRELUDE):
        header = f'<ir_version: 9, opset_import: ["": {opset}]>'
        text = f"{header} g (float[n] x, float[m] w {inputs}) => (y) {{ {prelude} {nodes} }}"
        path = tmp_path / "model.onnx"
        onnx.save(onnx.parser.parse_model(text), path)
        commands = ([program(), "check", path, "--json", *options], [program(), "infer", path, "--json"])
        return [json.loads(subprocess.run(words, capture_output=True, check=False).stdout) for words in commands]

    return documents


def assert_exact(documents, shape, valid=lambda n, m: True):
    check, infer = documents
    assert check["verdict"] != "unknown", check
    assert not check["data_conditions"]
    for sizes in SIZES:
        assert evaluate(check["valid_when"], scope_of(check, sizes)) == valid(**sizes), sizes
        if valid(**sizes):
            assert [evaluate(dim, scope_of(infer, sizes)) for dim in infer["values"]["y"]["shape"]] == shape(**sizes)


def loop(body, trips="M", results="y", outputs="next"):
    return f"{results} = Loop ({trips}, yes, x) <body = b ({TRIP}, v) => (more, {outputs}) {{ {body} }}>"


GO_ON = "more = Identity (going)\n"
APPEND = "next = Concat <axis = 0> (v, x)\n"
KEEP = "next = Relu (v)\n"


def test_a_branch_requires_only_under_its_condition(ask):
    nodes = """c = Less (N, M)
        y = If (c) <then_branch = t () => (a) { a = Add (x, w) }, else_branch = e () => (b) { b = Relu (x) }>"""
    assert_exact(ask(nodes), lambda n, m: [max(n, m)], lambda n, m: n >= m or n == 1)


def test_a_branch_on_data_gives_a_data_condition(ask):
    nodes = "y = If (c) <then_branch = t () => (a) { a = Add (x, w) }, else_branch = e () => (b) { b = Relu (x) }>"
    check, _ = ask(nodes, inputs=", bool c")
    assert check["verdict"] == "always"
    assert check["data_conditions"]


def test_a_static_shape_on_a_branch_is_required(ask):
    branches = "then_branch = t () => (float[3] a) { a = Relu (x) }, else_branch = e () => (b) { b = Relu (x) }"
    assert_exact(ask(f"c = Less (N, M) y = If (c) <{branches}>"), lambda n, m: [n], lambda n, m: n >= m or n == 3)


def test_a_shape_of_either_rank_keeps_its_elements(ask):
    nodes = "s = Squeeze (x) dims = Shape (s) reals = Cast <to = 1> (dims) back = Cast <to = 7> (reals)"
    assert_exact(ask(nodes + "z = ConstantOfShape (back) y = Flatten <axis = 0> (z)"), lambda n, m: [1, n])


def test_a_size_grows_by_a_fixed_step(ask):
    assert_exact(ask(loop(GO_ON + APPEND)), lambda n, m: [n + n * m])


def test_a_billion_trips_are_not_unrolled(ask):
    nodes = "many = Constant <value_int = 1000000000> ()\n" + loop(GO_ON + APPEND, "many")
    assert_exact(ask(nodes), lambda n, m: [n * 1000000001])


def test_a_few_trips_are_unrolled(ask):
    nodes = "few = Constant <value_int = 3> ()\n" + loop(GO_ON + "next = Concat <axis = 0> (v, v)", "few")
    assert_exact(ask(nodes), lambda n, m: [8 * n])


def test_a_counter_decides_the_trips(ask):
    body = "twice = Add (i, i)\n more = Less (twice, M)\n" + APPEND
    assert_exact(ask(loop(body, '""')), lambda n, m: [n * ((m + 1) // 2 + 2)])


def test_the_first_trip_may_differ(ask):
    assert_exact(ask(loop(GO_ON + "next = Identity (w)", "N")), lambda n, m: [m])


def test_every_trip_must_run(ask):
    body = GO_ON + KEEP + "item = Gather (x, i)"
    assert_exact(ask(loop(body, results="last, y", outputs="next, item")), lambda n, m: [m], lambda n, m: m <= n)


def test_a_scan_output_keeps_its_size(ask):
    nodes = loop(GO_ON + APPEND + "item = Relu (v)", results="last, y", outputs="next, item")
    assert_exact(ask(nodes), lambda n, m: [1, n], lambda n, m: m == 1)


def test_a_size_without_a_closed_form_is_unknown_but_bounded(ask):
    doubling = loop(GO_ON + "next = Concat <axis = 0> (v, v)", results="big")
    assert ask(doubling + "y = Gather (big, zero)")[0]["verdict"] == "always"
    assert ask(doubling + "y = Add (big, w)")[0]["verdict"] == "unknown"


def test_trips_that_depend_on_data_give_a_data_condition(ask):
    check, _ = ask(loop("more = Identity (c)\n" + APPEND, results="big") + "y = Add (big, w)", inputs=", bool c")
    assert check["verdict"] != "unknown"
    assert check["data_conditions"]


def nest(depth, innermost):
    body = innermost.format(v=f"v{depth}", next=f"next{depth}")
    for level in range(depth, 0, -1):
        source, result = (f"v{level - 1}", f"next{level - 1}") if level > 1 else ("x", "y")
        signature = f"b{level} (int64 i{level}, bool c{level}, v{level}) => (more{level}, next{level})"
        body = f"{result} = Loop (M, yes, {source}) <body = {signature} {{ more{level} = Identity (c{level}) {body} }}>"
    return body


def test_nested_loops_multiply_their_steps(ask):
    assert_exact(ask(nest(3, "{next} = Concat <axis = 0> ({v}, x)")), lambda n, m: [n + n * m**3])


def test_a_deep_nest_that_keeps_its_shape_is_decided(ask):
    assert_exact(ask(nest(10, "{next} = Relu ({v})")), lambda n, m: [n])


def test_a_deep_nest_without_a_closed_form_ends(ask):
    check, infer = ask(nest(25, "{next} = Concat <axis = 0> ({v}, {v})"))
    assert check["verdict"] in ("always", "unknown")
    assert all(evaluate(dim, SIZES[0]) is None for dim in infer["values"]["y"]["shape"] or ())


CHUNKS = """four = Constant <value_ints = [4]> () three = Constant <value_int = 3> () width = Squeeze (four)
    rounded = Add (N, three) chunks = Div (rounded, width)"""
CHUNK = "start = Mul (i, four) end = Add (start, four) chunk = Slice (x, start, end)\n"


def test_chunks_that_are_appended_in_a_loop_add_up(ask):
    nodes = CHUNKS + loop(GO_ON + CHUNK + "next = Concat <axis = 0> (v, chunk)", trips="chunks")
    assert_exact(ask(nodes), lambda n, m: [2 * n])


def test_chunks_that_are_collected_in_a_sequence_add_up(ask):
    body = f"b ({TRIP}, v) => (more, next) {{ {GO_ON} {CHUNK} next = SequenceInsert (v, chunk) }}"
    nodes = f"""{CHUNKS} none = SequenceEmpty () all = Loop (chunks, yes, none) <body = {body}>
        y = ConcatFromSequence <axis = 0> (all)"""
    assert_exact(ask(nodes), lambda n, m: [n])


def test_chunks_past_the_end_are_not_taken_for_full_ones(ask):
    _, infer = ask(CHUNKS + loop(GO_ON + CHUNK + "next = Concat <axis = 0> (v, chunk)"))
    assert evaluate(infer["values"]["y"]["shape"][0], scope_of(infer, {"n": 5, "m": 9})) in (None, 10)


def scan(attributes="", inputs="x, w", body="next = Add (s, item)", arguments="s, item", scanned=1):
    graph = f"b ({arguments}) => (next, out) {{ {body}\n out = Relu (s) }}"
    return f"last, y = Scan ({inputs}) <num_scan_inputs = {scanned}, {attributes} body = {graph}>"


def test_scan_stacks_its_results(ask):
    assert_exact(ask(scan("scan_output_axes = [-1],")), lambda n, m: [n, m])


def test_a_static_shape_on_a_scan_result_is_required(ask):
    assert_exact(ask(scan().replace("(next, out)", "(next, float[3] out)")), lambda n, m: [m, 3], lambda n, m: n == 3)


def test_one_trip_may_change_the_state_to_a_static_shape(ask):
    grows = "three = Constant <value_floats = [1.0, 2.0, 3.0]> () next = Add (s, three)"
    check, infer = ask(scan(body=grows))
    assert check["verdict"] == "unknown"
    assert evaluate(check["valid_when"], {"n": 1, "m": 1})
    assert infer["values"]["last"]["shape"] == [3]
    assert ask(scan(body=grows), "--dim", "m=2..9")[0]["valid_when"] == "n == 3"
    assert ask(scan(body=grows), "--dim", "n=1", "--dim", "m=1")[0]["verdict"] == "unknown"
    assert ask(scan(body=grows), "--dim", "n=1", "--dim", "m=2")[0]["verdict"] == "never"


def test_scan_inputs_have_one_length(ask):
    nodes = scan(inputs="x, x, w", arguments="s, item, other", scanned=2)
    assert_exact(ask(nodes), lambda n, m: [n, n], lambda n, m: n == m)


def test_the_length_of_a_sequence_input_is_data(ask):
    check, infer = ask("y = SequenceAt (s, one)", inputs=", seq(float[3, ?]) s")
    assert check["verdict"] == "always"
    assert check["data_conditions"]
    assert [evaluate(dim, SIZES[0]) for dim in infer["values"]["y"]["shape"]] == [3, None]


def test_an_optional_input_may_be_read_where_it_is_there(ask):
    branches = "then_branch = t () => (a) { a = OptionalGetElement (o) }, else_branch = e () => (b) { b = Relu (x) }"
    documents = ask(f"c = OptionalHasElement (o) y = If (c) <{branches}>", inputs=", optional(float[n]) o")
    assert_exact(documents, lambda n, m: [n])


def test_sequence_map_keeps_the_length(ask):
    nodes = """s = SplitToSequence (x)
        t = SplitToSequence (w)
        u = SequenceMap (s, t) <body = b (p, q) => (float[] r) { r = Concat <axis = 0> (p, q) }>
        y = ConcatFromSequence <axis = 0> (u)"""
    assert_exact(ask(nodes), lambda n, m: [2 * n], lambda n, m: m >= n)
    assert_exact(ask(nodes, "--portable"), lambda n, m: [2 * n], lambda n, m: m == n)


BRANCHES = "<then_branch = t () => (a) { a = Relu (x) }, else_branch = e () => (b) { b = Relu (x) }>"
EXTRA_INPUTS = ", bool[2] pair, bool[0] none, float[0] empty, float[2, 3] table"


@pytest.mark.parametrize(
    ("nodes", "words"),
    [
        (f"y = If (pair) {BRANCHES}", "one element"),
        (f"y, z = If (yes) {BRANCHES}", "has 2 outputs"),
        (loop(GO_ON + KEEP, '""'), "must end"),
        (loop("more = Identity (none)\n" + KEEP), "must not be empty"),
        (loop(GO_ON + KEEP).replace("yes, x)", "yes, x, x)"), "must take 4 inputs"),
        (scan(scanned=3), "num_scan_inputs"),
        (scan("scan_input_axes = [0, 0],"), "must have 1 entries"),
        (scan("scan_input_axes = [1],"), "out of range"),
        (scan("scan_output_axes = [2],"), "out of range"),
        (scan("scan_input_directions = [2],"), "0 or 1"),
        (scan(inputs="x, empty"), "must not be empty"),
        (scan("scan_output_axes = [1],", inputs="empty, table", body="next = Relu (s)"), "crashes"),
        (scan(body="next = Concat <axis = 0> (s, s)"), "must keep the shape"),
    ],
)
def test_refusals(ask, nodes, words):
    check, _ = ask(nodes, inputs=EXTRA_INPUTS)
    assert check["verdict"] == "never"
    assert words in str(check.get("once_loaded", check)["conflict"])


@pytest.mark.parametrize(
    ("nodes", "words"),
    [
        (loop("more = Identity (pair)\n" + KEEP), "only the first"),
        (loop("more = Not (going)\n" + KEEP).replace("M, yes", 'M, ""'), "heeds"),
        (
            """two = Add (one, one)
            last, y = Loop (two, yes, table) <body = b (int64 i, bool c, v) => (more, next, item)
                { more = Identity (c) next = Transpose (v) item = Relu (v) }>""",
            "but not its shape",
        ),
    ],
)
def test_what_only_the_runtime_accepts(ask, nodes, words):
    assert ask(nodes, inputs=EXTRA_INPUTS)[0]["verdict"] == "always"
    assert words in str(ask(nodes, "--portable", inputs=EXTRA_INPUTS)[0]["conflict"])


@pytest.mark.parametrize(
    ("operands", "words"),
    [
        ('"", table, x', "rank 2 at least"),
        ('"", table, row', "one batch size"),
        ('"", nothing, nothing', "batch must not be empty"),
        ("lengths, table, table", "must be 2 sequence lengths"),
        ("lengths, row, row", "from 1 to 3"),
    ],
)
def test_refusals_of_the_batched_scan(ask, operands, words):
    inputs = ", float[2, 3] table, float[1, 3] row, float[0, 3] nothing"
    prelude = "lengths = Constant <value = int64[1] {4}> ()"
    check, _ = ask(scan(inputs=operands), inputs=inputs, opset=8, prelude=prelude)
    assert check["verdict"] == "never"
    assert words in str(check["conflict"])

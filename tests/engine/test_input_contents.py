"""--value, branch limits, and sizes that no contents get through. ONNX Runtime confirms each expectation."""

import itertools
import random

import numpy as np
import onnxruntime
import pytest

onnxruntime.set_default_logger_severity(4)


def ones(*shape):
    return np.ones(shape, np.float32)


def runs(session, **inputs):
    try:
        session.run(None, {name: np.asarray(value) for name, value in inputs.items()})
    except Exception as error:
        assert "ONNXRuntimeError" in str(error)
        return False
    return True


def valid(answer, **sizes):
    assert answer["verdict"] != "unknown", answer["unknown"]
    return holds(answer, answer["valid_when"], sizes)


def holds(answer, condition, sizes):
    scope = dict(sizes)
    for name, text in answer["definitions"].items():
        scope[name] = eval(text, {}, scope)
    return eval(condition, {}, scope)


LOOK_UP = "g (int64[b, n] ids, float[6, 2] table) => (y) { [embed] y = Gather(table, ids) }"


def test_a_range_of_contents_limits_the_sizes(shapeproof, model_file):
    path = model_file(LOOK_UP)
    session = onnxruntime.InferenceSession(path)
    answer = shapeproof.json("check", path, "--value", "ids=0..n - 1")
    assert answer["data_conditions"] == []
    assert "ids holds 0..n - 1, with both ends reached" in answer["assumptions"]
    for n in range(1, 9):
        assert valid(answer, b=1, n=n) == runs(session, ids=np.arange(n)[None], table=ones(6, 2))


@pytest.mark.parametrize(
    ("value", "verdict"), [("5", "always"), ("6", "never"), ("-6..5", "always"), ("-7..5", "never"), ("0..6", "never")]
)
def test_constant_contents_decide_a_look_up(shapeproof, model_file, value, verdict):
    assert shapeproof.json("check", model_file(LOOK_UP), "--value", f"ids={value}")["verdict"] == verdict


def test_a_range_leaves_no_size_out(shapeproof, model_file):
    assert shapeproof.json("check", model_file(LOOK_UP), "--value", "ids=0..5")["witness"] == {"b": 1, "n": 1}


@pytest.mark.parametrize("value", ["n//2,2", "[n // 2, 2]", " [ -1 , 2 ] "])
def test_listed_elements_make_a_shape(shapeproof, model_file, value):
    path = model_file("g (float[n] x, int64[2] target) => (y) { y = Reshape(x, target) }")
    options = ("--value", f"target={value}", "--dim", "n=2..")
    assert shapeproof.json("check", path, *options)["valid_when"] == "n % 2 == 0"
    assert shapeproof.json("infer", path, *options)["values"]["y"]["shape"] == ["n // 2", 2]


def test_floats_are_rounded_as_the_input_stores_them(shapeproof, model_file):
    path = model_file('g (float[1, 10] x, float[2] scales) => (y) { y = Resize(x, "", scales) }')
    [y] = onnxruntime.InferenceSession(path).run(None, {"x": ones(1, 10), "scales": np.float32([1, 0.7])})
    assert shapeproof.json("infer", path, "--value", "scales=1,0.7")["values"]["y"]["shape"] == list(y.shape) == [1, 7]


def test_a_value_may_be_a_symbol_that_has_a_range(shapeproof, model_file):
    path = model_file("g (float[n] x, int64[1] k) => (y, i) { y, i = TopK(x, k) }")
    answer = shapeproof.json("check", path, "--value", "k=K", "--dim", "K=1..100")
    assert [valid(answer, n=3, K=k) for k in (3, 4)] == [True, False]


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("idz=1", '"ids"'),
        ("ids", "expected INPUT=VALUE"),
        ("ids=", "a number is missing"),
        ("ids=0..", "a number is missing"),
        ("ids=0...3", "two dots"),
        ("ids=5..2", "empty range"),
        ("ids=0..lenght", '"length"'),
        ("ids=1.5", "whole numbers"),
        ("ids=1,2", "no fixed shape"),
        ("ids=1//0", "divides by 0"),
        ("ids=1,flag=0", "of its own"),
        ("flag=2", "can't hold 2"),
        ("flag=1,0", "has 1 element, not 2"),
        ("small=300", "can't hold 300"),
        ("x=length", "must be a constant"),
        ("x=1e60", "can't hold"),
        ("x=[[1], [2]]", "flat list"),
        ("words=1", "takes no number"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(shapeproof, model_file, value, words):
    path = model_file("g (int64[length] ids, bool flag, uint8 small, float[2] x, string words) => (y) { y = Relu(x) }")
    done = shapeproof("check", path, "--value", value)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def branch(condition, result, then_needs, else_needs):
    """An If whose branches each need that many elements of x."""

    def side(name, count):
        value = f"{name}_{result}"
        return f"""{name} () => (float {value}) <int64 last_{value} = {{{count - 1}}}> {{
            [{value}] {value} = Gather(x, last_{value}) }}"""

    sides = f"then_branch = {side('yes', then_needs)}, else_branch = {side('no', else_needs)}"
    return f"{result} = If({condition}) <{sides}>"


FLAGGED = f"g (float[n] x, bool flag) => (float y) {{ {branch('flag', 'y', 5, 1)} }}"


def test_a_limit_in_a_chosen_branch_stands_beside_the_verdict(shapeproof, model_file):
    path = model_file(FLAGGED)
    session = onnxruntime.InferenceSession(path)
    assert [runs(session, x=ones(4), flag=flag) for flag in (False, True)] == [True, False]
    answer = shapeproof.json("check", path)
    assert answer["verdict"] == "always"
    assert answer["branch_limits"] == [
        {"when": "flag", "condition": "n >= 5", "needed_by": [{"node": "yes_y", "op": "Gather"}], "broken_at": {"n": 4}}
    ]
    done = shapeproof("check", path)
    assert (done.returncode, "when flag: n >= 5" in done.stdout, "provided" in done.stdout) == (0, True, False)
    assert shapeproof("check", path, "--strict").returncode == 1
    assert shapeproof("check", path, "--strict", "--dim", "n=5..").returncode == 0


@pytest.mark.parametrize(("value", "condition"), [("1", "n >= 5"), ("true", "n >= 5"), ("False", "True")])
def test_a_value_chooses_the_branch(shapeproof, model_file, value, condition):
    answer = shapeproof.json("check", model_file(FLAGGED), "--value", f"flag={value}")
    assert (answer["valid_when"], answer["branch_limits"], answer["findings"]) == (condition, [], [])


def test_branches_that_one_input_chooses_agree(shapeproof, model_file):
    path = model_file(f"""g (float[n] x, int64 sr) => (float y) <int64 high = {{16000}}> {{
        fast = Equal(sr, high) slow = Not(fast)
        {branch("fast", "u", 7, 1)} {branch("slow", "v", 3, 1)} y = Add(u, v) }}""")
    session = onnxruntime.InferenceSession(path)
    answer = shapeproof.json("check", path)
    assert [(limit["when"], limit["condition"]) for limit in answer["branch_limits"]] == [("sr == 16000", "n >= 7")]
    for n in range(1, 9):
        assert valid(answer, n=n) == any(runs(session, x=ones(n), sr=sr) for sr in (8000, 16000))
        assert (n >= 7) == runs(session, x=ones(n), sr=16000)


def test_a_condition_on_floats_is_named_after_its_value(shapeproof, model_file):
    path = model_file(f"""g (float[n] x, int64 count) => (float y) <float half = {{0.5}}> {{
        real = Cast<to = 1>(count) above = Greater(real, half) {branch("above", "y", 1, 4)} }}""")
    answer = shapeproof.json("check", path)
    assert answer["verdict"] == "always"
    assert [(limit["when"], limit["condition"]) for limit in answer["branch_limits"]] == [("not above", "n >= 4")]


def test_where_both_branches_fail_a_node_that_fails_is_blamed(shapeproof, model_file):
    def side(name):
        return f"""{name} () => (float {name}_out) {{
            [{name}_ids] {name}_rows = Gather(x, ids) [{name}_fifth] {name}_out = Gather(x, four) }}"""

    path = model_file(f"""g (float[n] x, int64[m] ids, bool flag) => (float y) <int64 four = {{4}}> {{
        y = If(flag) <then_branch = {side("a")}, else_branch = {side("b")}> }}""")
    answer = shapeproof.json("check", path)
    assert answer["valid_when"] == "n >= 5"
    assert answer["counterexample"]["node"].endswith("_fifth")
    assert shapeproof.json("check", path, "--dim", "n=4")["conflict"][0]["node"].endswith("_fifth")


# Each takes the kept elements `v` and a number, and may use the other input `w`.
STEPS = [
    "k{i} = Constant<value_ints = [{c}]>() r{i}, j{i} = TopK(v, k{i})",
    "k{i} = Constant<value_ints = [-1, {c}]>() r{i} = Reshape(v, k{i})",
    "r{i} = Add(v, w)",
    "r{i} = MatMul(v, w)",
    "k{i} = Constant<value_int = {c}>() r{i} = Gather(v, k{i})",
    "s{i} = Size(v) r{i} = Gather(w, s{i})",
    "t{i} = Concat<axis = 0>(v, v) r{i} = MatMul(t{i}, w)",
    "t{i} = Concat<axis = 0>(v, w) k{i} = Constant<value_ints = [{c}, -1]>() r{i} = Reshape(t{i}, k{i})",
    "a{i} = Constant<value_ints = [1]>() e{i} = Constant<value_ints = [{c}]>() t{i} = Slice(v, a{i}, e{i})"
    " r{i} = MatMul(t{i}, w)",
    "a{i} = Constant<value_ints = [0]>() e{i} = Constant<value_ints = [99]>() k{i} = Constant<value_ints = [{c}]>()"
    " t{i} = Slice(v, a{i}, e{i}, a{i}, k{i}) r{i} = MatMul(t{i}, w)",
]


@pytest.mark.parametrize("seed", range(40))
def test_a_size_is_valid_just_if_some_contents_run(shapeproof, model_file, seed):
    chance = random.Random(seed)
    steps = [chance.choice(STEPS).format(i=i, c=chance.randint(2, 4)) for i in range(chance.randint(1, 3))]
    outputs = ", ".join(f"r{i}" for i in range(len(steps)))
    path = model_file(
        f"g (float[n] x, bool[n] keep, float[m] w) => ({outputs}) {{ v = Compress(x, keep) {' '.join(steps)} }}"
    )
    session = onnxruntime.InferenceSession(path)
    answer = shapeproof.json("check", path)
    for n, m in itertools.product(range(1, 8), repeat=2):
        some_run = any(runs(session, x=ones(n), keep=np.arange(n) < count, w=ones(m)) for count in range(n + 1))
        assert valid(answer, n=n, m=m) == some_run, (steps, n, m)


def test_contents_that_cannot_be_solved_for_leave_the_verdict_unknown(shapeproof, model_file):
    path = model_file("""g (float[n] x, bool[n] keep) => (y) <int64[1] axis = {1}, int64[1] third = {2}> {
        v = Compress(x, keep) column = Unsqueeze(v, axis) square = Mul(column, v)
        deep = Unsqueeze(square, third) cube = Mul(deep, x) twelve = Constant<value_ints = [12]>()
        [flat] y = Reshape(cube, twelve) }""")
    session = onnxruntime.InferenceSession(path)
    running = [n for n in range(1, 14) if any(runs(session, x=ones(n), keep=np.arange(n) < c) for c in range(n + 1))]
    assert running == [3, 12]
    answer = shapeproof.json("check", path)
    assert (answer["verdict"], answer["witness"]) == ("unknown", {"n": 3})
    assert "no tensor contents" in answer["unknown"][0]["reason"]


@pytest.mark.parametrize("more", ["", "k = Constant<value_ints = [-1, 2]>() z = Reshape(y, k)"])
def test_sizes_that_an_assumption_on_data_rules_out_are_no_doubt(shapeproof, model_file, more):
    path = model_file(f"g (float[n] x, bool[n] keep) => (y) {{ y = Compress(x, keep) {more} }}")
    answer = shapeproof.json("check", path, "--assume", 'shape("y")[0] >= 6')
    assert (answer["verdict"], answer["witness"]) == ("always", {"n": 6})

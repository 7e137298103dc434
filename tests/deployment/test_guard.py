import itertools
import runpy

import numpy as np
import onnx
import pytest
from graphs import GRAPHS, NEVER, UNDECIDED
from measured import Runtime, input_shapes, parsed
from written_guards import c_answers, python_answers


@pytest.fixture
def written(shapeproof, saved, tmp_path):
    """Writes both guards, and returns their paths."""

    def write(graph, *options, name="guard"):
        paths = tmp_path / f"{name}.py", tmp_path / f"{name}.h"
        for path in paths:
            done = shapeproof("guard", saved(graph), "-o", path, *options)
            assert done.returncode == 0, done
        return paths

    return write


@pytest.fixture
def answers(written):
    """The answers of both guards, which must agree."""

    def ask(graph, requests, *options):
        module, header = written(graph, *options)
        found = python_answers(module, requests)
        assert c_answers({header: requests})[header] == found
        return found

    return ask


@pytest.mark.parametrize("compiler", [("cc", "-std=c99"), ("c++", "-x", "c++", "-std=c++11")], ids=["c", "c++"])
def test_the_guards_refuse_exactly_what_the_runtime_does(shapeproof, saved, written, compiler):
    requests, expected = {}, {}
    for name, graph in GRAPHS.items():
        model, (module, header) = parsed(graph), written(graph, name=f"for_{name}")
        symbols, runtime = list(shapeproof.json("check", saved(graph))["symbols"]), Runtime(model)
        points = itertools.product((1, 2, 5, 6, 7, 8, 18), repeat=len(symbols))
        requests[header] = [input_shapes(model, dict(zip(symbols, sizes, strict=True))) for sizes in points]
        expected[header] = python_answers(module, requests[header])
        for shapes, answer in zip(requests[header], expected[header], strict=True):
            values = runtime.values(shapes)
            assert isinstance(answer, list) == bool(values), (name, shapes, answer)
            if values and name != "kept":
                assert answer == [values[output.name].shape for output in model.graph.output]
    assert c_answers(requests, compiler) == expected


def test_the_messages_say_what_is_wrong(answers, written):
    requests = [
        {"x": [2, 7], "mask": [2, 7]},
        {"x": [2, 4], "mask": [3, 4]},
        {"x": [2, 4, 1], "mask": [2, 4]},
        {"x": [-1, 4], "mask": [-1, 4]},
    ]
    assert answers(GRAPHS["positions"], requests) == [
        'n (axis 1 of "x") must be at most 6, but is 7; see the node "place"',
        'axis 0 of "mask" must equal batch (axis 0 of "x"), which is 2, but is 3',
        '"x" must have 2 dims, but has 3',
        'batch (axis 0 of "x") is -1, but this guard covers only 0 to 2147483647',
    ]
    module, _ = written(GRAPHS["free"])
    assert python_answers(module, [{"z": [1]}, {"x": [1, 4, 1]}]) == [
        'the input "x" is missing',
        'axis 1 of "x" must be 3, but is 4',
    ]
    module, _ = written(GRAPHS["cache"])
    assert python_answers(module, [{"old": [3], "new": [2], "mask": [4]}]) == [
        'the sizes must meet total >= past + n, but n (axis 0 of "new") is 2, past (axis 0 of "old") is 3 and '
        'total (axis 0 of "mask") is 4; see the node "weigh"'
    ]


def test_a_declared_expression_is_checked_and_a_cache_may_be_empty(answers):
    short, empty = {"old": [3], "new": [2], "mask": [4]}, {"old": [0], "new": [2], "mask": [2]}
    runtime = Runtime(parsed(GRAPHS["declared"]))
    assert runtime.values(empty)
    assert not runtime.values(short)
    assert answers(GRAPHS["declared"], [short, empty]) == [
        'axis 0 of "mask" must equal past + n, which is 5, but is 4',
        [(1,)],
    ]
    assert "covers only 1 to 9" in answers(GRAPHS["declared"], [empty], "--dim", "past=1..9")[0]


@pytest.mark.parametrize("layers", [1, 10])
def test_a_cache_may_be_empty_where_each_tensor_has_its_own_length(answers, layers):
    caches = [f"{kind}{i}" for i in range(layers) for kind in "kv"]
    inputs = ", ".join(f"float[?, 2] {name}" for name in caches)
    nodes = " ".join(f"all_{name} = Concat<axis = 0>({name}, q)" for name in caches)
    joined = ", ".join(f"all_{name}" for name in caches)
    graph = f"g (float[1, 2] q, {inputs}) => (y) {{ {nodes} y = Concat<axis = 1>({joined}) }}"
    empty = {"q": [1, 2]} | {name: [0, 2] for name in caches}
    uneven = empty | {"v0": [1, 2]}
    runtime = Runtime(parsed(graph))
    assert runtime.values(empty)
    assert not runtime.values(uneven)
    accepted, refused = answers(graph, [empty, uneven])
    assert accepted == [(1, 4 * layers)]
    assert "the sizes must meet" in refused


def test_a_symbol_that_stands_only_in_an_expression_is_solved_for(answers):
    requests = [{"x": [size, 3, 2]} for size in (3, 7, 8, 43)]
    found = answers(GRAPHS["free"], requests, "--shape", "x=4*k-1,3,2", "--dim", "k=1..10")
    assert found[:2] == [[(3, 3, 2)], [(7, 3, 2)]]
    assert found[2] == 'axis 0 of "x" must be 4 * k - 1 for a whole number k, but is 8'
    assert "is 11, but this guard covers only 1 to 10" in found[3]


def test_assumptions_are_enforced(answers):
    found = answers(GRAPHS["odd"], [{"x": [9]}, {"x": [2]}, {"x": [5]}], "--assume", "n % 8 == 1")
    assert found[0] == [(3, 4)]
    assert all("covers only sizes where n % 8 == 1" in message for message in found[1:])


def test_a_size_that_depends_on_data_is_left_open(answers):
    assert answers(GRAPHS["kept"], [{"x": [2, 3]}]) == [[(2, None), (2, 3)]]


def test_an_input_that_is_not_checked_is_listed(written):
    for path in written("g (seq(float[n, 2]) items, float[m] x) => (y, z) { y = SequenceLength(items) z = Neg(x) }"):
        assert 'not tensors of a declared rank:\n# - "items"' in path.read_text().replace("//", "#")


def test_c_never_overflows_and_python_is_exact(written):
    graph = "g (float[a, b, c] x) => (y) <int64[2] rows = {-1, 6}> { y = Reshape(x, rows) }"
    module, header = written(graph, *(f"--dim={name}=1..{2**63 - 1}" for name in "abc"))
    edges = (-(2**63), -1, 1, 6, 2**31, 3 * 2**31, 2**62, 2**63 - 1)
    requests = [{"x": sizes} for sizes in itertools.product(edges, repeat=3)]
    exact = python_answers(module, requests)
    for shapes, answer, expected in zip(requests, c_answers({header: requests})[header], exact, strict=True):
        a, b, c = shapes["x"]
        assert answer == expected or (a * b * c >= 2**62 and "does not fit 64 bits" in answer), shapes
    assert python_answers(module, [{"x": np.array([3 * 2**31, 2**31, 2**31])}]) == [[(2**92, 6)]]


def test_names_from_the_model_stay_text(answers, written, tmp_path):
    name = "a\"'\\ {0} %s%n */ ??/ @\n\x01\x1b\N{SNOWMAN}\N{ROCKET}\\"
    model = parsed(GRAPHS["positions"])
    for value in model.graph.input:
        for dim, symbol in zip(value.type.tensor_type.shape.dim, ("shapes", "int"), strict=True):
            dim.dim_param = symbol
    model.graph.input[1].name = model.graph.node[3].input[1] = name
    model.graph.output[0].name = model.graph.node[3].output[0] = name + "y"
    model.graph.node[2].name = name
    good, unequal, long = answers(model, [{"x": [2, n], name: [2, m]} for n, m in ((3, 3), (3, 4), (7, 7))])
    assert good == [(2, 3)]
    for message in unequal, long:
        assert "{0} %s%n */ ??/ @\\x0a\\x01\\x1b\N{SNOWMAN}" in message
    module, _ = written(model)
    assert list(runpy.run_path(module)["output_shapes"]({"x": [1, 1], name: [1, 1]})) == [name + "y"]

    model.graph.node.append(onnx.helper.make_node("Mystery", ["x"], ["z"], name=name + "z", domain="my"))
    assert answers(model, [{"x": [2, 3], name: [2, 3]}], "--partial") == [[(2, 3)]]


def test_an_undecided_model_gets_a_guard_only_on_request(shapeproof, saved, answers, tmp_path):
    path = tmp_path / "guard.py"
    path.write_text("old")
    done = shapeproof("guard", saved(UNDECIDED), "-o", path)
    assert (done.returncode, path.read_text()) == (3, "old")
    assert "my::Mystery" in done.stdout
    assert "--partial" in done.stdout
    even, odd = answers(UNDECIDED, [{"x": [4]}, {"x": [5]}], "--partial")
    assert even == [None]
    assert "must be a multiple of 2" in odd
    assert "PARTIAL" in path.read_text()


def test_a_condition_on_a_symbol_that_no_shape_gives_is_undecided(shapeproof, saved, tmp_path):
    graph = "g (float[n] x, int64[1] size) => (y) { y = Reshape(x, size) }"
    answer = shapeproof.json("guard", saved(graph), "-o", tmp_path / "guard.h", "--value", "size=k", "--dim", "k=1..9")
    assert answer["written"] is None
    assert "shapes don't give" in answer["unknown"][0]["reason"]


def test_nothing_is_written_for_a_model_that_never_runs_or_for_bad_options(shapeproof, saved, tmp_path):
    assert shapeproof("guard", saved(NEVER), "-o", tmp_path / "guard.py", "--partial").returncode == 1
    for options, cause in (
        ([], "-o guard.py"),
        (["-o", tmp_path / "guard.rs"], "must end in .py"),
        (["-o", tmp_path / "missing" / "guard.py"], "No such file"),
    ):
        done = shapeproof("guard", saved(GRAPHS["free"]), *options)
        assert (done.returncode, cause in done.stderr) == (2, True), done
    assert [path.name for path in tmp_path.iterdir()] == ["model.onnx"]

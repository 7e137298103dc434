import pytest

RELU = "g (float[height, width] x) => (y) { y = Relu(x) }"


def axes_of(shapeproof, model_file, dims):
    path = model_file(f"g (float[{', '.join('?' * len(dims))}] x) => (y) {{ y = Relu(x) }}", dims)
    return path, shapeproof.json("infer", path)["values"]["y"]["shape"]


@pytest.mark.parametrize(
    "dims",
    [
        ["a b", "a_b", "a.b", "a-b", "a_b_2"],
        ["?", "?", "-1", "-1", "", "x_0"],
        ["a", " a", "a ", "(a)", "A"],
        ["if", "if_", "min", "True", "3", "_3"],
        ["高", "宽", "é", "è"],
        ["a b", "a_b + 0", "?", "x_2 * 1"],
    ],
)
def test_different_names_never_merge(shapeproof, model_file, dims):
    _, axes = axes_of(shapeproof, model_file, dims)
    assert len(set(axes)) == len(dims)
    assert all(axis.isidentifier() for axis in axes)


def test_equal_names_are_one_symbol(shapeproof, model_file):
    _, axes = axes_of(shapeproof, model_file, ["batch size", "batch size"])
    assert axes == ["batch_size", "batch_size"]


def test_a_name_may_be_an_expression_over_later_ones(shapeproof, model_file):
    path, _ = axes_of(shapeproof, model_file, ["past + new", "past", "new"])
    assert shapeproof("prove", path, 'shape("y")[0] == past + new').returncode == 0


def test_a_computed_size_does_not_take_an_inputs_name(shapeproof, model_file):
    path = model_file("g (float[data_1] x) => (y) { y = NonZero(x) }")
    assert shapeproof("prove", path, 'shape("y")[1] <= data_1').returncode == 0
    assert shapeproof("prove", path, 'shape("y")[1] == data_1').returncode == 3


@pytest.mark.parametrize(
    "arguments",
    [["prove", "widht > 0"], ["prove", "True or widht > 0"], ["infer", "--dim", "Width=3"]],
)
def test_a_mistyped_symbol_gets_the_nearest_name(shapeproof, model_file, arguments):
    done = shapeproof(arguments[0], model_file(RELU), *arguments[1:])
    assert (done.returncode, done.stdout) == (2, "")
    assert "width" in done.stderr.partition("did you mean")[2]


@pytest.mark.parametrize("command", [["check"], ["infer"], ["prove", "True"], ["prove", "height < 0"]])
@pytest.mark.parametrize(
    "options",
    [
        ["--assume", "height < width", "--assume", "width < height"],
        ["--assume", "height % 4 == 1", "--assume", "height % 6 == 2"],
        ["--assume", "height == 0"],
        ["--assume", 'shape("y")[0] == height + 1'],
        ["--shape", "x=height - 3,width", "--dim", "height=1..2"],
    ],
)
def test_contradictory_assumptions_give_no_answer(shapeproof, model_file, command, options):
    done = shapeproof(command[0], model_file(RELU), *command[1:], *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert "contradict" in done.stderr


def test_a_graph_that_never_runs_proves_nothing(shapeproof, model_file):
    path = model_file("g (float[n] x, float[3] three) => (y) { y = Add(x, three) }")
    done = shapeproof("prove", path, "n == 7", "--assume", "n > 3")
    assert done.returncode != 0
    assert "runs at no size" in done.stdout


@pytest.mark.parametrize(("index", "listed"), [("far", True), ("near", False)])
def test_a_conflict_lists_a_narrowed_range_only_if_it_rests_on_it(shapeproof, model_file, index, listed):
    path = model_file(f"""g (float[n] x) => (y)
        <float[1] scale = {{0.3}}, int64 far = {{30000000}}, int64 near = {{100}}> {{
        small = Resize(x, "", scale)
        y = Gather(small, {index})
    }}""")
    answer = shapeproof.json("check", path, *([] if listed else ["--assume", "n <= 50"]))
    assert answer["verdict"] == "never"
    cause, gather = answer["conflict"]
    assert ("rounding" in cause["message"]) == listed
    assert gather["op"] == "Gather"

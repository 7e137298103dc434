"""Profiles: shapes that fail or don't fit, trtexec's own flags, and the values of shape tensors."""

import shlex

import pytest

MASKED_CACHE = """g (float[batch, past] cache, float[batch, n] x, float[batch, "past + n"] mask) => (y) {
    [join] all = Concat<axis = 1>(cache, x)
    [apply] y = Mul(all, mask)
}"""
SHAPE_TENSOR = "g (float[n] x, int64[2] size) => (y) { [fold] y = Reshape(x, size) }"


def ranges(answer):
    return {name: (bounds["min"], bounds["max"]) for name, bounds in answer["symbols"].items()}


@pytest.mark.parametrize(
    ("shapes", "node", "misfit"),
    [
        ("cache:1x3,x:1x5,mask:1x7", "apply", "axis 1 of mask is 7, but is declared as past + n, which is 8 here"),
        (
            "cache:2x3,x:1x5,mask:1x8",
            "join",
            "axis 0 of cache is 2, but is declared as batch, which is 1 in axis 0 of x",
        ),
    ],
)
def test_shapes_that_break_a_declaration_get_a_diagnosis(shapeproof, saved, shapes, node, misfit):
    path = saved(MASKED_CACHE)
    done = shapeproof("check", path, "--opt-shapes", shapes)
    assert (done.returncode, done.stderr) == (1, "")
    assert f"{node}: " in done.stdout
    assert misfit in done.stdout
    answer = shapeproof.json("check", path, "--opt-shapes", shapes)
    assert (answer["verdict"], answer["conflict"][0]["node"], answer["misfits"]) == ("never", node, [misfit])

    wide = ["check", path, "--max-shapes", "cache:4x9,x:4x9", "--opt-shapes", shapes]
    assert shapeproof(*wide).returncode == 1
    side = shapeproof.json(*wide)["at_opt_shapes"]
    assert (side["verdict"], side["conflict"][0]["node"], side["misfits"]) == ("never", node, [misfit])


def test_shapes_that_fit_run(shapeproof, saved):
    path = saved(MASKED_CACHE)
    for shapes in ["cache:1x3,x:1x5,mask:1x8", "cache:1x0,x:1x5,mask:1x5", "x:1x5,mask:1x8"]:
        assert shapeproof("check", path, "--opt-shapes", shapes).returncode == 0


@pytest.mark.parametrize(("command", "mask"), [("check", "1x1"), ("infer", "1x7")])
def test_a_misfit_is_never_said_to_run(refusal, saved, command, mask):
    message = refusal(command, saved(MASKED_CACHE), "--opt-shapes", f"cache:1x3,x:1x5,mask:{mask}")
    assert "declared as past + n, which is 8 here" in message


def test_failing_shapes_that_break_an_assumption(shapeproof, refusal):
    arguments = ["check", "unet.onnx", "--assume", "height % 32 == 0", "--opt-shapes"]
    done = shapeproof(*arguments, "image:1x3x100x64")
    assert done.returncode == 1
    assert "Concat" in done.stdout
    assert "break the assumption height % 32 == 0" in done.stdout
    assert "break the assumption" in refusal(*arguments, "image:1x3x48x64")


def test_failing_usual_shapes_get_the_node_and_the_nearest_sizes(shapeproof):
    arguments = ["check", "unet.onnx", "--max-shapes", "image:1x3x256x64", "--opt-shapes", "image:1x3x100x64"]
    after = shapeproof(*arguments).stdout.partition("fails at  --opt-shapes\n")[2]
    assert "/Concat: " in after
    assert "height=96" in after
    assert shapeproof.json(*arguments)["at_opt_shapes"]["nearest"]["above"]["height"] == 112


@pytest.mark.parametrize(
    ("options", "n"),
    [
        ("--minShapes=x:1x3x2 --optShapes=x:1x3x5 --maxShapes=x:1x3x9", (2, 9)),
        ("--minShapes=x:1x3x2 --maxShapes=x:1x3x9", (2, 9)),
        ("--minShapes=x:1x3x2 --optShapes=x:1x3x5", (2, 5)),
        ("--optShapes=x:1x3x5 --maxShapes=x:1x3x9", (5, 9)),
        ("--minShapes=x:1x3x2", (2, 2)),
        ("--optShapes=x:1x3x5", (5, 5)),
        ("--maxShapes=x:1x3x9", (9, 9)),
        ("--opt-shapes=x:1x3x5 --max-shapes=x:1x3x9", (1, 9)),
    ],
)
def test_the_spelling_of_trtexec_fills_a_missing_end(shapeproof, options, n):
    assert ranges(shapeproof.json("check", "relu.onnx", *shlex.split(options)))["n"] == n


def test_both_spellings_of_one_flag(refusal):
    assert "either" in refusal("check", "relu.onnx", "--minShapes=x:1x3x2", "--min-shapes=x:1x3x2")


def test_values_of_a_shape_tensor(shapeproof, saved):
    path = saved(SHAPE_TENSOR)
    assert shapeproof.json("check", path, "--optShapes=x:12,size:3x4")["verdict"] == "always"
    assert shapeproof.json("check", path, "--opt-shapes=x:12,size:3x5")["verdict"] == "never"
    profile = ["--minShapes=x:12,size:1x4", "--optShapes=x:12,size:3x4", "--maxShapes=x:12,size:6x4"]
    answer = shapeproof.json("check", path, *profile)
    assert ranges(answer) == {"n": (12, 12), "size_0": (1, 6), "size_1": (4, 4)}
    assert (answer["valid_when"], answer["opt_verdict"]) == ("size_0 == 3", "always")


def test_an_entry_that_can_be_the_shape_is_the_shape(shapeproof, saved, refusal):
    assert ranges(shapeproof.json("check", saved(SHAPE_TENSOR), "--opt-shapes=x:12,size:2")) == {"n": (12, 12)}
    assert "fixed at 1" in refusal("check", saved("g (float[1] x) => (y) { y = Relu(x) }"), "--opt-shapes=x:3")

import shlex

import onnx
import pytest

LIMIT = 2**31 - 1


def ranges(answer):
    return {name: (bounds["min"], bounds["max"]) for name, bounds in answer["symbols"].items()}


@pytest.mark.parametrize(
    ("options", "batch", "n"),
    [
        ("--dim n=224", (1, LIMIT), (224, 224)),
        ("--dim=n=0..9 --dim batch=2..", (2, LIMIT), (0, 9)),
        ("--dim 'batch = 4, n=..9'", (4, 4), (1, 9)),
        ("--min-shapes x:1x3x0 --opt-shapes x:2x3x5 --max-shapes=x:8x3x9", (1, 8), (0, 9)),
        ("--max-shapes \"'x':8x3x9\"", (1, 8), (1, 9)),
        ("--opt-shapes '*:2x3x5'", (2, 2), (5, 5)),
        ("--min-shapes x:1x3x4 --max-shapes x:8x3x9 --dim n=6..100", (1, 8), (6, 9)),
    ],
)
def test_ranges(shapeproof, options, batch, n):
    assert ranges(shapeproof.json("check", *shlex.split(options), "relu.onnx")) == {"batch": batch, "n": n}


def test_assumptions_add_up(shapeproof):
    height, width = ("--assume", "height % 32 == 0"), ("--assume", "width % 32 == 0")
    assert shapeproof.json("check", "unet.onnx", *height)["valid_when"] == "width % 16 == 0"
    assert shapeproof("check", *height, *width, "unet.onnx").returncode == 0


@pytest.mark.parametrize(
    ("shape", "expected"), [("N,3,H,W", ["N", 3, "H", "W"]), ("[N, min(N, 4)]", ["N", "min(N, 4)"]), ("", [])]
)
def test_shape(shapeproof, shape, expected):
    assert shapeproof.json("infer", "fixed.onnx", "--shape", f"x={shape}")["values"]["y"]["shape"] == expected


def test_output(shapeproof, tmp_path):
    path = tmp_path / "out.onnx"
    assert shapeproof("infer", "unet.onnx", "-o", path).stdout.startswith(f"wrote     {path}\n")
    written = {value.name: value.type.tensor_type.shape.dim for value in onnx.load(path).graph.value_info}
    assert [dim.dim_param or dim.dim_value for dim in written["/stem/Relu_output"]] == ["batch", 8, "height", "width"]


def test_a_profile_is_checked_between_its_ends(shapeproof):
    ends = ["--min-shapes", "image:1x3x64x64", "--max-shapes", "image:1x3x256x64"]
    for height, verdict in [(128, "always"), (100, "never")]:
        answer = shapeproof.json("check", "unet.onnx", *ends, "--opt-shapes", f"image:1x3x{height}x64")
        assert (answer["verdict"], answer["opt_verdict"]) == ("conditional", verdict)
        assert 64 < answer["counterexample"]["sizes"]["height"] < 256


def test_a_profile_bounds_a_dim_that_is_an_expression(shapeproof):
    claims = ["past + n <= 128", "past + n <= 127"]
    answers = shapeproof.json("prove", "cache.onnx", *claims, "--max-shapes", "mask:128")["claims"]
    assert [answer["result"] for answer in answers] == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "must be a command"),
        ("chekc relu.onnx", "check, infer, prove"),
        ("check", "MODEL is required"),
        ("prove relu.onnx", "CLAIM is required"),
        ("check relu.onnx --frobnicate", "--frobnicate"),
        ("check missing.onnx --json", "missing.onnx"),
        ("check relu.onnx --dim n", "NAME=SIZE"),
        ("check relu.onnx --dim n=-1", "not a size"),
        ("check relu.onnx --dim n=1.5", "not a size"),
        ("check relu.onnx --dim n=99999999999999999999", "not a size"),
        ("check relu.onnx --dim n=9..3", "empty"),
        ("check relu.onnx --dim n=1 --dim n=2", "already"),
        ("check unet.onnx --dim hieght=32", "height"),
        ("check unet.onnx --assume 'hieght > 32'", "height"),
        ("check relu.onnx --assume 'n = 2'", "column 3"),
        ("check relu.onnx --assume 'n > 2' --assume 'n < 2'", "contradict"),
        ("prove relu.onnx False --dim n=4 --assume 'n < 2'", "contradict"),
        ("prove relu.onnx 'n +'", "column 4"),
        ("prove relu.onnx 'rank(\"nothing\") == 1'", "nothing"),
        ("check relu.onnx --shape x=?,3", "a name"),
        ("check relu.onnx --shape x=-2", "negative"),
        ("check relu.onnx --shape other=2", "other"),
        ("infer relu.onnx unet.onnx -o out.onnx", "one model"),
        ("infer relu.onnx -o no/folder/out.onnx", "no/folder/out.onnx"),
        ("check relu.onnx --timeout 0", "seconds"),
        ("check relu.onnx --timeout nan", "seconds"),
        ("check relu.onnx --timeout 5m", "seconds"),
        ("check relu.onnx --min-shapes 1x3x4", "INPUT:SHAPE"),
        ("check relu.onnx --min-shapes image:1x3x4", "the inputs are x"),
        ("check relu.onnx --min-shapes x:1x3", "has 3 dims"),
        ("check relu.onnx --min-shapes x:1x4x4", "fixed at 3"),
        ("check relu.onnx --min-shapes x:1x3x9 --max-shapes x:1x3x4", "above"),
        ("check relu.onnx --opt-shapes x:1x3x9 --max-shapes x:1x3x4", "above"),
        ("check pair.onnx --opt-shapes x:1x4,z:2x4", "declared as batch, which is 1"),
        ("check relu.onnx --assume-file missing.txt", "missing.txt"),
        ("check relu.onnx --assume-file .", "directory"),
        ("check relu.onnx --assume-file relu.onnx", "not text"),
    ],
)
def test_bad_usage(refusal, arguments, words):
    assert words in refusal(*shlex.split(arguments))


CLEAN = "height % 32 == 0\nwidth % 32 == 0\n"


@pytest.mark.parametrize(
    "contents",
    [
        CLEAN.strip().encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        ("# facts\n" + CLEAN).replace("\n", "\r").encode(),
        CLEAN.replace(" ", "\t").encode(),
        CLEAN.replace(" ", "\xa0").encode(),
        ("\n# l'été\n" + CLEAN.replace("\n", "  # why\n\n \t")).encode("latin-1"),
        ("# a profile\nshapeproof assumptions 1\n" + CLEAN).encode(),
    ],
)
def test_assumption_file(shapeproof, tmp_path, contents):
    path = tmp_path / "facts.txt"
    path.write_bytes(contents)
    typed = [word for line in CLEAN.splitlines() for word in ("--assume", line)]
    answer = shapeproof.json("check", "unet.onnx", "--assume-file", path)
    assert answer == shapeproof.json("check", "unet.onnx", *typed)
    assert answer["verdict"] == "always"


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ("\ufeff# facts\r\n\r\n  n / 2 == 1\r\n", "facts.txt: line 3: column 5"),
        ("shapeproof assumptions 2", "version 1"),
    ],
)
def test_bad_assumption_file(refusal, tmp_path, contents, words):
    path = tmp_path / "facts.txt"
    path.write_bytes(contents.encode())
    assert words in refusal("check", "relu.onnx", "--assume-file", path)


@pytest.mark.parametrize("command", [[], ["check"], ["infer"], ["prove"], ["plan"], ["ops"]])
def test_the_examples_in_the_help_run(shapeproof, command):
    done = shapeproof(*command, "--help")
    assert done.returncode == 0
    examples = [shlex.split(line)[1:] for line in done.stdout.splitlines() if line.startswith("  shapeproof ")]
    runnable = [
        words for words in examples if all(word == "unet.onnx" or "." not in word.replace("..", "") for word in words)
    ]
    assert runnable
    for words in runnable:
        assert shapeproof(*words).returncode in (0, 1), words


@pytest.mark.parametrize(
    "options",
    [
        "--html kept --assume-file kept",
        "--html kept --rules ./kept",
        "--smtlib kept --assume-file link",
        "--html new --smtlib ./new",
    ],
)
def test_no_file_overwrites_another(refusal, tmp_path, options):
    (tmp_path / "kept").write_text("# nothing\n")
    (tmp_path / "link").symlink_to("kept")
    words = [word if word.startswith("-") else f"{tmp_path}/{word}" for word in options.split()]
    assert "would overwrite" in refusal("check", "relu.onnx", *words)
    assert (tmp_path / "kept").read_text() == "# nothing\n"
    assert not (tmp_path / "new").exists()


@pytest.mark.filterwarnings("ignore:The onnxtxt format is experimental")
@pytest.mark.parametrize("form", ["onnxtxt", "json", "textproto"])
def test_the_text_forms_of_onnx_are_named(refusal, tmp_path, form):
    onnx.save(onnx.load("relu.onnx"), tmp_path / "model", format=form)
    assert f'onnx.load(FILE, format="{form}")' in refusal("check", tmp_path / "model")

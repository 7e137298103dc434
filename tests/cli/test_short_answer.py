"""The text of `check` fits one page, and all that it says in place of the exact condition is true."""

import re
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"
FOLDERS = ["models", "deployed", "reports", "faults"]


def rows_of(text):
    return sum(max(1, -(-len(line) // 120)) for line in text.splitlines())


def needing(*conditions, symbols=("n",)):
    """A graph, and rules by which it needs those conditions."""
    shape = ", ".join(symbols)
    nodes = "\n".join(f"[check{i}] y{i} = my.Need{i}(x)" for i in range(len(conditions)))
    outputs = ", ".join(f"y{i}" for i in range(len(conditions)))
    rules = "".join(
        f"my::Need{i}(x: [{shape}]) -> [{shape}] where {condition}\n" for i, condition in enumerate(conditions)
    )
    return f"g (float[{shape}] x) => ({outputs}) {{ {nodes} }}", rules


@pytest.fixture
def arguments_for(saved, tmp_path):
    def make(*conditions, **options):
        graph, rules = needing(*conditions, **options)
        (tmp_path / "ops.rules").write_text(rules)
        return ["check", saved(graph), "--rules", tmp_path / "ops.rules"]

    return make


def repeated(count, inputs, node):
    each = [[part.replace("#", str(i)) for i in range(count)] for part in (inputs, "y#", node)]
    return f"g ({', '.join(each[0])}) => ({', '.join(each[1])}) {{ {' '.join(each[2])} }}"


LONG_NAME = "block_" * 40
HARD_GRAPHS = {
    "clauses": repeated(40, "float[a#, 2] x#, float[b#, 2] z#", "[join#] y# = Concat<axis = 1>(x#, z#)"),
    "conflicts": repeated(30, "float[2, 2] x#, float[3, 2] z#", "[join#] y# = Concat<axis = 1>(x#, z#)"),
    "unknowns": repeated(40, "float[n] x#", "[odd#] y# = my.Mystery#(x#)"),
    "data": repeated(40, "int64[n] ids#, float[1#, 8] table#", "[embed#] y# = Gather(table#, ids#)"),
    "refusals": repeated(30, "float[n] x#", "[act#] y# = Relu<extra# = 1>(x#)"),
    "names": repeated(9, f"float[{LONG_NAME}a#] x#, float[{LONG_NAME}b#] z#", f"[{LONG_NAME}#] y# = Mul(x#, z#)"),
}


@pytest.mark.parametrize("name", HARD_GRAPHS)
def test_a_long_answer_fits_one_page_and_verbose_has_the_rest(shapeproof, saved, name):
    path = saved(HARD_GRAPHS[name])
    short, verbose = shapeproof("check", path), shapeproof("check", path, "--verbose")
    assert rows_of(short.stdout) <= 25 < rows_of(verbose.stdout)
    assert short.stdout.startswith(f"{path} ")
    assert short.returncode == verbose.returncode != 2
    assert "--verbose" in short.stdout
    assert "--verbose" not in verbose.stdout
    document = shapeproof("check", path, "--json").stdout
    assert document == shapeproof("check", path, "--json", "--verbose").stdout
    nodes = set(re.findall(r'"node":"(\w+)"', document))
    assert len(nodes) > 5
    assert all(re.search(rf"\b{node}\b", verbose.stdout) for node in nodes)


def test_every_model_fits_one_page(shapeproof, models):
    paths = sorted(models.glob("*.onnx")) + [path for name in FOLDERS for path in sorted(SHARED.glob(f"{name}/*.onnx"))]
    answers = shapeproof("check", *paths).stdout.split("\n\n")[:-1]
    assert len(answers) == len(paths)
    for path, answer in zip(paths, answers, strict=True):
        assert answer.startswith(f"{path} ")
        assert rows_of(answer) <= 25, answer
        defined = re.findall(r"^(?:where| {5}) {5}(\w+) (?:=|is) ", answer.partition("\ngiven")[0], re.MULTILINE)
        assert len(defined) == len(set(defined)), answer
        for sufficient in re.findall("a sufficient condition is\n  (.*)", answer):
            assert shapeproof("check", path, "--assume", sufficient).returncode == 0


@pytest.mark.parametrize(
    ("condition", "phrase", "first_sizes"),
    [
        ("n % 16 == 0", "a multiple of 16", "16, 32 and 48"),
        ("(n + 7) % 32 <= 7", "a multiple of 32 or up to 7 less", "25..32, 57..64 and 89..96"),
        ("(n + 1) % 8 <= 1", "a multiple of 8 or 1 less", "7..8, 15..16 and 23..24"),
        ("n % 8 <= 2", "a multiple of 8 or up to 2 more", "1..2, 8..10 and 16..18"),
        ("n % 8 == 3", "3 more than a multiple of 8", "3, 11 and 19"),
        ("n % 4 != 0", "not a multiple of 4", "1..3, 5..7 and 9..11"),
        ("2 <= n % 8 <= 4", "2 to 4 more than a multiple of 8", "2..4, 10..12 and 18..20"),
        ("n % 16 == 0 and n >= 48", "at least 48 and a multiple of 16", "48, 64 and 80"),
    ],
)
def test_remainders_in_words(shapeproof, arguments_for, condition, phrase, first_sizes):
    text = shapeproof(*arguments_for(condition)).stdout
    assert f"in words  n is {phrase}\n          the first sizes that run are {first_sizes}\n" in text


@pytest.mark.parametrize(
    ("options", "first_sizes"),
    [
        (["--dim", "height=100..135"], "112 and 128"),
        (["--assume", "height > 200"], "208, 224 and 240"),
        (["--assume", "height % 3 == 0"], "48, 96 and 144"),
        (["--assume", "height > 100 * batch"], None),
    ],
)
def test_the_first_sizes_heed_ranges_and_assumptions(shapeproof, options, first_sizes):
    text = shapeproof("check", "unet.onnx", "--dim", "width=32", *options).stdout
    assert re.findall("first sizes.* are (.*)", text) == ([first_sizes] if first_sizes else [])


def test_a_symbol_that_is_tied_to_another_gets_no_first_sizes(shapeproof, arguments_for):
    text = shapeproof(*arguments_for("n % 4 == 0", "n > m + 100", symbols=("n", "m"))).stdout
    assert "n is a multiple of 4" in text
    assert "first sizes" not in text


@pytest.mark.parametrize("late_exception", [[], [100_000]])
def test_a_long_list_of_exceptions_stands_behind_a_sufficient_condition(shapeproof, arguments_for, late_exception):
    exceptions = [i * i + 1 for i in range(2, 30)] + late_exception
    arguments = arguments_for(*(f"n != {size}" for size in exceptions))
    answer = shapeproof.json(*arguments)
    sufficient = answer["sufficient_when"]
    assert len(sufficient) < 60
    assert f"a sufficient condition is\n  {sufficient}\n" in shapeproof(*arguments).stdout
    assert answer["valid_when"] in shapeproof(*arguments, "--verbose").stdout
    assert not any(eval(sufficient, {"n": size}) for size in exceptions)
    assert sum(eval(sufficient, {"n": size}) for size in range(1, 2000)) > 500
    assert shapeproof(*arguments, "--assume", sufficient).returncode == 0


@pytest.mark.parametrize(("limit", "is_remote"), [(512, False), (1_000_000, False), (10**9, True)])
def test_a_limit_beyond_real_use_is_marked(shapeproof, arguments_for, limit, is_remote):
    assert ("far beyond real use" in shapeproof(*arguments_for(f"n <= {limit}")).stdout) == is_remote


def test_ranges_that_repeat_are_merged(shapeproof, saved):
    path = saved("""g (float[1, 1, h, w] x) => (z) <float[4] up = {1, 1, 2, 2}> {
        a = Resize(x, "", up)
        b = Resize(a, "", up)
        z = Resize(b, "", up)
    }""")
    answer = shapeproof.json("check", path)
    assert sum(line.startswith("h <= ") for line in answer["assumptions"]) > 1
    given = shapeproof("check", path).stdout.partition("given")[2]
    assert f"h, w in 1..{answer['symbols']['h']['max']} (" in given
    assert "<=" not in given


def test_a_data_condition_is_shown_to_break_or_marked(shapeproof, saved):
    path = saved("""g (int64[n] ids, float[n] x, float[50, 8] table) => (a, b, c) {
        [embed] a = Gather(table, ids)
        [again] b = Gather(table, ids)
        wave = Exp(x)
        places = Cast<to = 7>(wave)
        [lookup] c = Gather(table, places)
    }""")
    text = shapeproof("check", path).stdout
    assert "  embed and 1 more: every element of ids must lie in -50..49\n    broken if ids is all 50\n" in text
    assert "  lookup (not decided): " in text
    assert "    also again: " in shapeproof("check", path, "--verbose").stdout


def test_one_undecided_condition_is_not_told_of_other_nodes(shapeproof, saved):
    path = saved("""g (float[n] x, float[4] long, float[2] short) => (a, b) {
        wave = Tan(x)
        places = Cast<to = 7>(wave)
        [first] a = Gather(long, places)
        [second] b = Gather(short, places)
    }""")
    text = shapeproof("check", path).stdout
    assert "  first (not decided, like 1 more that --verbose lists): the indices must lie in -4..3\n" in text
    assert "also second: the indices must lie in -2..1" in shapeproof("check", path, "--verbose").stdout


def test_no_condition_is_sufficient_for_a_model_that_is_refused(shapeproof, saved, tmp_path):
    graph, rules = needing(*(f"n != {i * i + 1}" for i in range(2, 30)))
    (tmp_path / "ops.rules").write_text(rules)
    arguments = ["check", saved(graph.replace("{", "{ refused = Elu<beta = 1>(x)")), "--rules", tmp_path / "ops.rules"]
    answer = shapeproof.json(*arguments)
    assert (answer["verdict"], "sufficient_when" in answer) == ("never", False)
    assert "sufficient_when" in shapeproof.json(*arguments, "--shapes-only")

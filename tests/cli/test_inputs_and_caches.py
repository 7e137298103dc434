"""The declared inputs in JSON, and whether a cache of length 0 runs too."""

import pytest

GROWING = """g (float[batch, {length}, 4] {cache}, float[batch, n, 4] x) => (y) {{
    [join] y = Concat<axis = 1>({cache}, x)
}}"""
LAST_OF_CACHE = """g (float[batch, past] cache) => (y) <int64 last = {-1}> {
    [newest] y = Gather<axis = 1>(cache, last)
}"""
SECOND_OF_ALL = """g (float[past] cache, float[n] x) => (y) <int64 second = {1}> {
    all = Concat<axis = 0>(cache, x)
    [pick] y = Gather(all, second)
}"""


def test_inputs_have_their_declared_dims(shapeproof, saved):
    path = saved('g (float[batch, 3, ?] x, int64["2 * batch"] ids, bool flag, float[] any) => (y) { y = Relu(x) }')
    inputs = {
        "x": {"shape": ["batch", 3, "x_2"], "type": "float32"},
        "ids": {"shape": ["2 * batch"], "type": "int64"},
        "flag": {"shape": [], "type": "bool"},
        "any": {"shape": None, "type": "float32"},
    }
    assert shapeproof.json("check", path)["inputs"] == inputs
    assert shapeproof.json("check", path, "--dim", "batch=2")["inputs"] == inputs
    assert shapeproof.json("check", path, "--shape", "any=N")["inputs"]["any"]["shape"] == ["N"]


@pytest.mark.parametrize(
    ("cache", "length", "symbol"),
    [("state", "past_sequence_length", None), ("past_key", "T", None), ("kv_cache", "?", "kv_cache_1")],
)
def test_an_empty_cache_runs_too(shapeproof, saved, cache, length, symbol):
    path = saved(GROWING.format(cache=cache, length=length))
    assert f"no cache  {symbol or length}=0 runs too\n" in shapeproof("check", path).stdout
    side = shapeproof.json("check", path)["empty_cache"]
    assert (side["sizes"], side["verdict"]) == ({symbol or length: 0}, "always")


def test_an_empty_cache_may_fail_without_changing_the_verdict(shapeproof, saved):
    done = shapeproof("check", saved(LAST_OF_CACHE))
    assert done.returncode == 0
    assert "no cache  past=0 fails\n  newest: " in done.stdout
    assert "no cache  past=0 runs too, when n >= 2\n" in shapeproof("check", saved(SECOND_OF_ALL)).stdout


@pytest.mark.parametrize(
    ("cache", "length", "options"),
    [
        ("a", "T", []),
        ("cache", "past", ["--dim", "past=0..9"]),
        ("cache", "past", ["--dim", "past=1"]),
        ("cache", "past", ["--assume", "past > 4"]),
    ],
)
def test_nothing_is_said_where_0_is_no_open_question(shapeproof, saved, cache, length, options):
    assert "empty_cache" not in shapeproof.json("check", saved(GROWING.format(cache=cache, length=length)), *options)

"""Sizes that depend on data, where they meet branches and loops. ONNX Runtime confirms each expectation."""

import numpy as np
import onnxruntime
import pytest
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument


def ones(*shape):
    return np.ones(shape, np.float32)


def output_shape(path, **inputs):
    return onnxruntime.InferenceSession(path).run(None, inputs)[0].shape


def test_each_trip_has_its_own_data_dependent_size(shapeproof, model_file):
    path = model_file("""g (float[n] x) => (float[?] y) <bool yes = {1}, float[1] start = {1}> {
        trips = Size(x)
        y = Loop(trips, yes, start) <body = body (int64 i, bool go, float[?] s) => (bool more, float[?] longer) {
            more = Identity(go)
            total = ReduceSum<keepdims = 0>(x)
            scaled = Mul(s, total)
            found = NonZero(scaled)
            shape = Shape(s)
            flat = Reshape(found, shape)
            longer = Concat<axis = 0>(s, start)
        }>
    }""")
    assert output_shape(path, x=ones(3)) == (4,)
    answer = shapeproof.json("check", path)
    assert answer["verdict"] == "always"
    assert answer["data_conditions"]
    assert shapeproof("prove", path, "n == 1").returncode == 1


def test_a_size_found_in_one_branch_says_nothing_of_the_other(shapeproof, model_file):
    path = model_file("""g (float[n] x) => (int64[?, ?] y)
        <int64 five = {5}, int64[1] zero = {0}, int64[1] four = {4}, int64[1] end = {9223372036854775807}> {
        length = Size(x)
        long = GreaterOrEqual(length, five)
        y = If(long) <
            then_branch = a () => (int64[?, ?] p) { tail = Slice(x, four, end) p = NonZero(tail) },
            else_branch = b () => (int64[?, ?] q) { nothing = Slice(x, zero, zero) q = NonZero(nothing) }>
    }""")
    assert output_shape(path, x=ones(1)) == (1, 0)
    assert shapeproof("prove", path, 'shape("y")[1] <= n - 4').returncode != 0
    assert shapeproof("prove", path, 'shape("y")[1] <= max(n - 4, 0)').returncode == 0


def test_what_both_branches_need_of_a_trip_is_no_matter_of_data(shapeproof, model_file):
    path = model_file("""g (float[n] x, float[m] w, bool flag) => (float[?] y) <bool yes = {1}> {
        trips = Size(w)
        y = Loop(trips, yes, x) <body = body (int64 i, bool go, float[?] s) => (bool more, float[?] next) {
            more = Identity(go)
            next = If(flag) <
                then_branch = a () => (float[?] p) { term = Gather(x, i) p = Add(s, term) },
                else_branch = b () => (float[?] q) { factor = Gather(x, i) q = Mul(s, factor) }>
        }>
    }""")
    for flag in (True, False):
        assert output_shape(path, x=ones(2), w=ones(2), flag=np.array(flag)) == (2,)
        with pytest.raises((Fail, InvalidArgument), match="out of data bounds"):
            output_shape(path, x=ones(1), w=ones(2), flag=np.array(flag))
    answer = shapeproof.json("check", path)
    assert answer["verdict"] == "conditional"
    for n, m in np.ndindex(4, 4):
        assert eval(answer["valid_when"], {"n": n + 1, "m": m + 1}) == (m <= n)


def test_a_branch_may_give_a_rank_that_depends_on_data(shapeproof, model_file):
    path = model_file("""g (float[n] x, bool flag) => (y) {
        y = If(flag) <
            then_branch = a () => (p) { found = NonZero(x) real = Cast<to = 1>(found) p = Squeeze(real) },
            else_branch = b () => (q) { q = Identity(x) }>
    }""")
    assert [output_shape(path, x=ones(n), flag=np.array(True)) for n in (1, 2)] == [(), (2,)]
    assert shapeproof.json("check", path)["verdict"] == "always"
    assert shapeproof("prove", path, 'rank("y") == 1').returncode != 0


def test_some_data_runs_at_the_witness(shapeproof, model_file):
    path = model_file("""g (float[n] x) => (int64[?] y) <int64[1] five = {5}> {
        found = NonZero(x)
        y = Reshape(found, five)
    }""")
    assert output_shape(path, x=ones(5)) == (5,)
    assert shapeproof.json("check", path)["witness"] == {"n": 5}


def fifth_if(condition, result):
    """An If that needs n >= 5 where the condition holds."""
    return f"""{result} = If({condition}) <
        then_branch = a () => (float p{result}) {{ p{result} = Gather(x, four) }},
        else_branch = b () => (float q{result}) {{ q{result} = ReduceSum<keepdims = 0>(x) }}>"""


TIED_BRANCHES = f"""g (float[n] x, float level) => (float y) <int64 four = {{4}}, float zero = {{0}}> {{
    above = Greater(level, zero)
    rest = Not(above)
    {fifth_if("above", "u")}
    {fifth_if("rest", "v")}
    y = Add(u, v)
}}"""


def test_tied_branches_refute_nothing_at_sizes_that_never_run(shapeproof, model_file):
    path = model_file(TIED_BRANCHES)
    for level in (-1, 1):
        assert output_shape(path, x=ones(5), level=np.array(level, np.float32)) == ()
        with pytest.raises((Fail, InvalidArgument), match="out of data bounds"):
            output_shape(path, x=ones(4), level=np.array(level, np.float32))
    true_claim, false_claim = shapeproof.json("prove", path, "n >= 5", "n >= 6")["claims"]
    assert true_claim["result"] == "unknown"
    assert "tied" in true_claim["reason"]
    assert false_claim["counterexample"]["sizes"] == {"n": 5}
    answer = shapeproof.json("check", path)
    assert (answer["verdict"], answer["witness"]) == ("unknown", {"n": 5})
    assert "tied" in answer["unknown"][0]["reason"]


def test_one_branch_on_data_may_go_either_way(shapeproof, model_file):
    path = model_file(f"g (float[n] x, bool flag) => (float y) <int64 four = {{4}}> {{ {fifth_if('flag', 'y')} }}")
    assert output_shape(path, x=ones(1), flag=np.array(False)) == ()
    assert shapeproof.json("prove", path, "n >= 5")["claims"][0]["counterexample"]["sizes"] == {"n": 1}


def test_branches_on_one_value_agree(shapeproof, model_file):
    doubled = "If(flag) <then_branch = a () => (float[?] p{0}) {{ p{0} = Concat<axis = 0>(x, x) }}, "
    doubled += "else_branch = b () => (float[?] q{0}) {{ q{0} = Relu(x) }}>"
    path = model_file(f"""g (float[n] x, bool flag) => (float[?] y) {{
        u = {doubled.format(1)} v = {doubled.format(2)} y = Add(u, v)
    }}""")
    assert [output_shape(path, x=ones(2), flag=np.array(flag)) for flag in (True, False)] == [(4,), (2,)]
    assert shapeproof("prove", path, 'shape("u") == shape("v")').returncode == 0
    assert shapeproof.json("check", path)["data_conditions"] == []

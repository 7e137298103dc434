import numpy as np
import onnx
import pytest

import shapeproof


def parsed(graph):
    return onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["" : 18, "my" : 1]> g {graph}')


CACHE = parsed("""(float[past] old, float[n] new, float["past + n"] mask) => (y) <int64[2] pairs = {-1, 2}> {
    keys = Concat<axis = 0>(old, new)
    [rows] y = Reshape(keys, pairs)
}""")


def request(past, n, total):
    return {"old": [past], "new": (n,), "mask": np.array([total])}


def test_it_accepts_what_runs_and_says_what_is_wrong_with_the_rest():
    analysis = shapeproof.Analysis(CACHE)
    assert analysis.validate(request(3, 1, 4)) is None
    analysis.validate(request(0, 2, 2))
    for shapes, cause in (
        (request(3, 1, 3), "must equal past \\+ n, which is 4, but is 3"),
        (request(3, 2, 5), 'see the node "rows"'),
        (request(2**64, 2, 5), "64 bits"),
        ({"old": [1], "new": [1]}, '"mask" is missing'),
        ({"old": [1, 1]}, "must have 1 dim, but has 2"),
    ):
        with pytest.raises(ValueError, match=cause) as raised:
            analysis.validate(shapes)
        assert not isinstance(raised.value, shapeproof.Error)


def test_it_follows_assumptions_and_edits():
    model = shapeproof.Model(CACHE)
    analysis = shapeproof.Analysis(model)
    analysis.validate(request(3, 5, 8))
    with analysis.assuming("n <= 4"), pytest.raises(ValueError, match="n <= 4"):
        analysis.validate(request(3, 5, 8))
    analysis.validate(request(3, 5, 8))
    model.set_constant("pairs", [-1, 3])
    analysis.validate(request(3, 6, 9))
    with pytest.raises(ValueError, match="rows"):
        analysis.validate(request(3, 5, 8))


def test_it_promises_nothing_for_an_undecided_model():
    analysis = shapeproof.Analysis(parsed("(float[n, 2] x) => (y) { [odd] y = my.Mystery(x) }"))
    with pytest.raises(shapeproof.Error, match="not known whether these shapes run: odd"):
        analysis.validate({"x": [1, 2]})
    with pytest.raises(ValueError, match="must be 2, but is 3"):
        analysis.validate({"x": [1, 3]})

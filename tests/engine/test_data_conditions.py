"""Data conditions: none where no contents fail in ONNX Runtime, and one wherever some do."""

import numpy as np
import onnx
import onnxruntime
import pytest

onnxruntime.set_default_logger_severity(4)

CONSTANTS = """<float nought = {0}, int64 i0 = {0}, int64 i1 = {1}, int64 i2 = {2}, int64 back = {-1},
    int64[1] l0 = {0}, int64[1] l1 = {1}, int64[1] l2 = {2}, int64[1] l3 = {3}, int64[1] flat = {-1},
    int64[2] two_rows = {2, 1}, int64[2] one_row = {1, 1}, float[1] one_entry = {7}, float half = {0.5}>"""
LIST = "float[n] x"
MATRIX = "float[n, k] x"
BOXES = "float[1, n, 4] x, float[1, 1, n] scores"
MASK = "m = Greater(x, nought) a = NonZero(m) "
COUNTS_AGREE = " b = NonZero(other) y = Concat<axis = 0>(a, b)"
SUPPRESSED = "kept = NonMaxSuppression(x, scores, l3, half) "
NUMBERED_BOXES = """count = Shape<end = 1>(x) column = Concat<axis = 0>(count, l1) image = ConstantOfShape(column)
    rois = Concat<axis = 1>(image, x) first = Gather<axis = 1>(x, i0) m = Greater(first, nought) found = NonZero(m)
    rows = Squeeze(found, l0) some = Gather(rois, rows) """
NUMBER_LOOKED_UP = " numbers = Cast<to = 7>(part) y = Gather(one_entry, numbers)"
NOTHING_OR = """m = Greater(x, nought) a = NonZero(m) count = Size(a) none = Equal(count, i0)
    kept = If(none) <then_branch = t () => (int64[?] p) {{ p = Constant<value = int64[0] {{}}>() }},
                     else_branch = e () => (int64[?] q) {{ r = Squeeze(a, l0) q = Add(r, {}) }}>
    y = Gather(x, kept)"""

# The inputs, the nodes with a place for what differs, what no contents break there, and what some do.
TWINS = {
    "one mask twice": (LIST, MASK + "other = {}" + COUNTS_AGREE, "Identity(m)", "Less(x, nought)"),
    "a mask that is cast": (LIST, "a = NonZero(x) other = Cast<to = {}>(x)" + COUNTS_AGREE, "9", "7"),
    "copies that are made before either is counted": (
        LIST,
        "m = Greater(x, nought) s = Shape(x) one = Expand(m, s) two = {} other = Identity(two) a = NonZero(one)"
        + COUNTS_AGREE,
        "Cast<to = 9>(m)",
        "Less(x, nought)",
    ),
    "a mask that is expanded": (
        LIST,
        MASK + "other = Expand(m, {})" + COUNTS_AGREE,
        "one_row",
        "two_rows",
    ),
    "a mask that is reordered": (
        MATRIX,
        MASK + "turned = Transpose(m) part = {} other = Reshape(part, flat)" + COUNTS_AGREE,
        "Identity(turned)",
        "Slice(turned, l0, l1)",
    ),
    "a mask and its negation": (
        LIST,
        MASK + "other = {} b = NonZero(other) c = Concat<axis = 1>(a, b) s = Shape(x) y = Reshape(c, s)",
        "Not(m)",
        "Less(x, nought)",
    ),
    "a mask that compresses": (
        LIST,
        MASK + "other = {} some = Compress(x, other) b = Cast<to = 1>(a) y = MatMul(b, some)",
        "Identity(m)",
        "Less(x, nought)",
    ),
    "a mask that is summed": (
        "int64[n] x",
        "m = Cast<to = 9>(x) a = NonZero(m) ones = {} s = ReduceSum(ones) y = Reshape<allowzero = 1>(a, s)",
        "Cast<to = 7>(m)",
        "Abs(x)",
    ),
    "a row of coordinates": (MATRIX, MASK + "at = Gather(a, {}) y = Gather(x, at)", "i0", "i1"),
    "a row of coordinates from the end": (
        MATRIX,
        MASK + "at = Gather(a, back) y = Gather<axis = {}>(x, at)",
        "1",
        "0",
    ),
    "a slice of coordinates": (MATRIX, MASK + "at = Slice(a, {}) y = Gather<axis = 1>(x, at)", "l1, l2", "l0, l1"),
    "the greatest elements": (MATRIX, "v, at = TopK<axis = 1>(x, l1) y = Gather<axis = {}>(x, at)", "1", "0"),
    "the greatest element": (MATRIX, "at = ArgMax<axis = 1>(x) y = Gather<axis = {}>(x, at)", "1", "0"),
    "sorted elements that a mask keeps": (
        LIST,
        MASK + "some = Compress(x, m) count = Shape(some) v, at = TopK(some, count) y = Gather{}",
        "<axis = 1>(a, at)",
        "(a, at)",
    ),
    "unique elements": (LIST, "values, at, inverse = Unique(x) y = Gather(values, {})", "inverse", "at"),
    "the boxes that suppression keeps": (
        BOXES,
        SUPPRESSED + "at = Gather<axis = 1>(kept, i2) y = Gather<axis = {}>(scores, at)",
        "2",
        "1",
    ),
    "some rows of what suppression keeps": (
        BOXES,
        SUPPRESSED
        + "m = Greater(kept, back) c = Gather<axis = 1>(m, i0) r = NonZero(c) rows = Squeeze(r, l0) "
        + "some = Gather(kept, rows) at = Gather<axis = 1>(some, {}) y = Gather(scores, at)",
        "i0",
        "i2",
    ),
    "two columns of what suppression keeps": (
        BOXES,
        SUPPRESSED + "both = Concat<axis = 0>({}) at = Gather<axis = 1>(kept, both) y = GatherND(x, at)",
        "l0, flat",
        "l2, l0",
    ),
    "the transpose of what suppression keeps": (
        BOXES,
        SUPPRESSED + "rows = Transpose(kept) at = Gather(rows, {}) y = Gather(x, at)",
        "i0",
        "i2",
    ),
    "a column before boxes": (
        "float[n, 4] x",
        NUMBERED_BOXES + "part = Gather<axis = 1>(some, {})" + NUMBER_LOOKED_UP,
        "i0",
        "back",
    ),
    "a slice of that column": (
        "float[n, 4] x",
        NUMBERED_BOXES + "part = Slice(some, {}, l1)" + NUMBER_LOOKED_UP,
        "l0, l1",
        "l0, l2",
    ),
    "a branch that keeps nothing": (LIST, NOTHING_OR, "i0", "i1"),
}


def runs(session, feeds):
    try:
        session.run(None, feeds)
    except Exception as error:
        assert "ONNXRuntimeError" in str(error)
        return False
    return True


def feeds_at(session, sizes, contents):
    """`contents` gives an array for an input's name and shape."""
    feeds = {}
    for value in session.get_inputs():
        shape = [sizes.get(dim, dim) for dim in value.shape]
        dtype = value.type.removeprefix("tensor(").removesuffix(")").replace("float", "float32")
        feeds[value.name] = np.asarray(contents(value.name, shape)).astype(dtype)
    return feeds


def outcomes_of_random_contents(path):
    session = onnxruntime.InferenceSession(path)
    random = np.random.default_rng(0)
    outcomes = set()
    for trial in range(150):
        sizes = {"n": int(random.integers(1, 7)), "k": int(random.integers(1, 7))}
        numbers = [[0], [-1], [0, 1], [-2, 0, 0.5, 3, 9], [np.nan, np.inf, -np.inf, 0, 1]][trial % 5]
        with np.errstate(invalid="ignore"):
            feeds = feeds_at(session, sizes, lambda _, shape, numbers=numbers: random.choice(numbers, shape))
        outcomes.add(runs(session, feeds))
    return outcomes


@pytest.mark.parametrize("name", TWINS)
def test_a_condition_is_listed_only_if_contents_break_it(shapeproof, model_file, name):
    inputs, nodes, safe, unsafe = TWINS[name]
    for part in (safe, unsafe):
        path = model_file(f"g ({inputs}) => (y) {CONSTANTS} {{ {nodes.format(part)} }}")
        answer = shapeproof.json("check", path)
        assert answer["verdict"] == "always", (part, answer)
        assert (answer["data_conditions"] == []) == (part is safe), (part, answer["data_conditions"])
        assert outcomes_of_random_contents(path) == ({True} if part is safe else {True, False}), part


def test_a_mask_has_another_count_on_each_trip(shapeproof, model_file):
    path = model_file(f"""g (float[n] x) => (y) {CONSTANTS} {{
        {MASK}
        z, y = Loop(i2, "", x, a) <body = b (int64 i, bool c, float[?] v, int64[1, ?] before) =>
                                          (bool d, float[?] w, int64[1, ?] now) {{
            d = Identity(c) w = Neg(v) other = Greater(w, nought) found = NonZero(other)
            both = Concat<axis = 0>(before, found) now = Slice(both, l1, l2)
        }}>
    }}""")
    assert shapeproof.json("check", path)["data_conditions"] != []
    assert outcomes_of_random_contents(path) == {True, False}


BREAKABLE = {
    "g (int64[b, n] ids, float[6, 2] table) => (y) { [at] y = Gather(table, ids) }": [
        "every element of ids must lie in -6..5"
    ],
    """g (int32[n] ids, float[6, 2] table) => (y) {
        wide = Cast<to = 7>(ids) [at] y = Gather(table, wide) [again] z = Gather(table, wide)
    }""": ["every element of ids must lie in -6..5"],
    """g (int64[n] ids, float[6] table) => (y) <int64 two = {2}> { moved = Add(ids, two) [at] y = Gather(table, moved) }
    """: ["the indices must lie in -6..5"],
    """g (int64[n] ids, float[6] words, float[9] places) => (y) <int64 axis = {0}> {
        [words] z = Gather(words, ids)
        real = Cast<to = 9>(ids) ones = Cast<to = 7>(real) place = CumSum(ones, axis)
        [places] y = Gather(places, place)
    }""": ["every element of ids must lie in -6..5", "the indices must lie in -9..8"],
    """g (bool[n] keep, float[n] x) => (y) <int64[1] k = {1}> { some = Compress(x, keep) [best] y, i = TopK(some, k) }
    """: ["at least 1 of the elements of keep must be true"],
    "g (int64[n] a, int64[n] b) => (y) { [share] y = Div(a, b) }": ["no element of an integer divisor is 0"],
}


@pytest.mark.parametrize(("graph", "summaries"), BREAKABLE.items(), ids=range(len(BREAKABLE)))
def test_the_breaking_contents_fail_at_their_node(shapeproof, model_file, graph, summaries):
    path = model_file(graph)
    conditions = shapeproof.json("check", path)["data_conditions"]
    assert [condition["summary"] for condition in conditions] == summaries
    session = onnxruntime.InferenceSession(path)
    for condition in conditions:
        assert condition["decided"]
        sizes, contents = condition["broken_by"]["sizes"], condition["broken_by"]["contents"]
        assert set(contents) <= set(condition["inputs"])
        feeds = feeds_at(session, sizes, lambda name, shape, held=contents: np.full(shape, held.get(name, 1)))
        nodes = "|".join(one["node"] for one in [condition, *condition.get("same_cause", [])])
        with pytest.raises(Exception, match=f"Name:'({nodes})'"):
            session.run(None, feeds)


def test_a_condition_that_no_contents_are_known_to_break_is_not_decided(shapeproof, model_file):
    path = model_file("""g (float[n] x, float[3] table) => (y, z) <float nought = {0}> {
        above = Greater(x, nought) below = Less(x, nought) both = And(above, below) found = NonZero(both)
        [first] y = Gather(table, found)
        [second] z = GatherND(table, found)
    }""")
    conditions = shapeproof.json("check", path)["data_conditions"]
    assert conditions
    for condition in conditions:
        assert (condition["decided"], "broken_by" in condition, condition["inputs"]) == (False, False, ["x"])


def test_conditions_that_are_open_for_one_reason_are_told_together(shapeproof, model_file):
    path = model_file("""g (float[n, 9] x, float[3] small, float[4] large) => (y, z) {
        best = ArgMax<axis = 1>(x) worst = ArgMin<axis = 1>(x)
        [first] y = Gather(small, best) [second] z = Gather(large, worst)
    }""")
    [condition] = shapeproof.json("check", path)["data_conditions"]
    assert [condition["node"], *(other["node"] for other in condition["same_cause"])] == ["first", "second"]


@pytest.mark.parametrize(("ir_version", "is_said"), [(9, True), (3, False)])
def test_an_input_with_an_initializer_is_said_to_be_constant(shapeproof, model_file, ir_version, is_said):
    path = model_file("g (float[n] x, int64[1] times) => (y) <int64[1] times = {2}> { y = Tile(x, times) }")
    model = onnx.load(path)
    model.ir_version, model.opset_import[0].version = ir_version, 8
    onnx.save(model, path)
    assert bool(onnxruntime.InferenceSession(path).get_overridable_initializers()) == is_said
    said = "the input times has an initializer, and is taken as that constant"
    assert (said in shapeproof.json("check", path)["assumptions"]) == is_said

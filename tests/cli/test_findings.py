"""Findings, nearest sizes and conflicts."""

import itertools

import pytest


def findings(answer, kind):
    return [finding for finding in answer["findings"] if finding["kind"] == kind]


@pytest.mark.parametrize("model", ["relu", "unet", "cache", "free", "flatten", "fixed"])
def test_a_sound_model_has_none(shapeproof, model):
    assert shapeproof.json("check", f"{model}.onnx")["findings"] == []


def test_strict_changes_only_the_status(shapeproof):
    lenient, strict = shapeproof("check", "doubled.onnx"), shapeproof("check", "doubled.onnx", "--strict")
    assert (lenient.returncode, strict.returncode) == (0, 1)
    assert lenient.stdout == strict.stdout
    assert shapeproof("check", "relu.onnx", "--strict").returncode == 0


@pytest.mark.parametrize(
    ("graph", "causes"),
    [
        (
            "g (float[n, 4] x) => (y) { [c] t = Constant<value = int64[3] {2, 2, 6}>() [pin] y = Reshape(x, t) }",
            ["the 6 at element 2 of t, from the attributes of c"],
        ),
        (
            "g (float[n, 1] x) => (y) <float[6, 1] w = {0,0,0,0,0,0}> { v = Relu(w) [pin] y = Concat<axis=1>(x, v) }",
            ["the 6 at axis 0 of the initializer w"],
        ),
    ],
)
def test_a_pin_is_traced_to_its_constant(shapeproof, saved, graph, causes):
    [finding] = shapeproof.json("check", saved(graph))["findings"]
    assert (finding["kind"], finding["node"], finding["causes"]) == ("pinned", "pin", causes)
    assert "pins it to 6" in finding["message"]


def test_what_the_user_assumes_is_no_finding(shapeproof):
    assert shapeproof.json("check", "frozen.onnx", "--dim", "batch=1")["findings"] == []
    assert shapeproof.json("check", "frozen.onnx", "--assume", "batch == 1")["findings"] == []
    assert shapeproof.json("check", "pair.onnx", "--assume", "a == b")["findings"] == []
    assert shapeproof.json("check", "masked.onnx", "--assume", "n == m")["findings"] == []


def test_equal_symbols_name_their_node(shapeproof):
    [finding] = shapeproof.json("check", "pair.onnx")["findings"]
    assert (finding["kind"], finding["node"], finding["fix"]) == ("equal_symbols", "join", "name both dims a")


def test_only_an_input_symbol_is_a_claim(shapeproof):
    [finding] = shapeproof.json("check", "doubled.onnx")["findings"]
    assert (finding["kind"], finding["node"]) == ("wrong_declaration", "twice")
    assert finding["fix"] == "declare it as [2 * n, 4]"


def test_a_declaration_that_holds_in_every_run_is_right(shapeproof, saved):
    model = saved("g (float[2, a] x, float[3, b] z) => (float[5, b] y) { y = Concat<axis = 0>(x, z) }")
    assert findings(shapeproof.json("check", model), "wrong_declaration") == []


def test_a_branch_is_dead_only_in_range(shapeproof):
    [finding] = findings(shapeproof.json("check", "branch.onnx"), "dead_branch")
    assert "then_branch of choose" in finding["message"]
    assert shapeproof.json("check", "branch.onnx", "--dim", "n=0..9")["findings"] == []


def test_an_accident_has_sizes_that_run(shapeproof):
    answer = shapeproof.json("check", "masked.onnx")
    [finding] = findings(answer, "accident")
    assert eval(answer["valid_when"], {}, finding["example"])
    assert finding["example"]["n"] != finding["example"]["m"]


@pytest.mark.parametrize(
    ("model", "sizes", "nearest"),
    [
        (
            "unet",
            "batch=2,height=225,width=64",
            {"below": {"batch": 2, "height": 224, "width": 64}, "above": {"batch": 2, "height": 240, "width": 64}},
        ),
        ("unet", "batch=1,height=5,width=16", {"above": {"batch": 1, "height": 16, "width": 16}}),
        ("pair", "batch=1,a=3,b=9", {"below": {"batch": 1, "a": 3, "b": 3}, "above": {"batch": 1, "a": 9, "b": 9}}),
        ("never", "n=4", {}),
    ],
)
def test_nearest_sizes(shapeproof, model, sizes, nearest):
    assert shapeproof.json("check", f"{model}.onnx", "--dim", sizes)["nearest"] == nearest


def test_nearest_sizes_may_need_both_directions(shapeproof, saved):
    model = saved("g (float[a, b, 1] x, float[3, 3, 1] z) => (y) { y = Concat<axis = 2>(x, z) }")
    assert shapeproof.json("check", model, "--dim", "a=1,b=5")["nearest"] == {"mixed": {"a": 3, "b": 3}}


TANGLE = """g (float[a, 1] x, float[b, 1] y, float[c, 1] z, float[d, 1] w, float[e, 1] v,
               float[3, 1] three, float[5, 1] five) => (after, d5, fine) {
    [ab] ab = Concat<axis = 1>(x, y)
    [bystander] fine = Concat<axis = 1>(v, three)
    [bc] bc = Concat<axis = 1>(y, z)
    [a3] a3 = Concat<axis = 1>(x, three)
    [d3] d3 = Concat<axis = 1>(w, three)
    [c5] c5 = Concat<axis = 1>(z, five)
    [follow_on] after = Concat<axis = 1>(c5, a3)
    [d5] d5 = Concat<axis = 1>(w, five)
}"""


def test_conflicts_are_minimal_and_independent(shapeproof, saved):
    conflicts = shapeproof.json("check", saved(TANGLE))["conflicts"]
    assert [[item["node"] for item in conflict] for conflict in conflicts] == [["ab", "bc", "a3", "c5"], ["d3", "d5"]]

    def can_hold(items):
        condition = compile(" and ".join(f"({item['condition']})" for item in items), "conflict", "eval")
        points = itertools.product(range(1, 7), repeat=4)
        return any(eval(condition, {}, dict(zip("abcd", point, strict=True))) for point in points)

    for conflict in conflicts:
        assert not can_hold(conflict)
        assert all(can_hold(rest) for rest in itertools.combinations(conflict, len(conflict) - 1))

"""explain for nodes and for values in subgraphs, and infer --nested."""

import numpy as np
import onnx
import onnxruntime
import pytest

onnxruntime.set_default_logger_severity(4)

BRANCH = """g (float[n, 2] x, float[m, 2] z, bool c) => (y) {
    [pick] y = If(c) <
        then_branch = a () => (float[?, ?] p) { [beside] inner = Concat<axis = 1>(x, z) p = Relu(inner) },
        else_branch = b () => (float[?, ?] q) { [below] inner = Concat<axis = 0>(x, z) q = Relu(inner) }>
}"""
LOOP = """g (float[n, 2] x) => (y) <int64 trips = {3}> {
    [repeat] y = Loop(trips, "", x) <body = b (int64 i, bool c, float[?, 2] v) => (bool d, float[?, 2] w) {
        d = Identity(c) [grow] w = Concat<axis = 0>(v, %s)
    }>
}"""
FUNCTION = """g (float[n, 2] x, float[m, 2] z) => (y, u) { [first] u = my.Join(x, x) [second] y = my.Join(x, z) }
    <domain: "my", opset_import: ["": 18]>
    Join (a, b) => (c) { [join] both = Concat<axis = 1>(a, b) c = Relu(both) }"""
FUSED = """g (float[m, n] x) => (y) <float[3, 2] w = {1, 2, 3, 4, 5, 6}, float[2] b = {1, 2}> {
    [weigh] p = MatMul(x, w) [shift] q = Add(p, b) [act] y = Relu(q)
}"""
CONVOLUTION = """g (float[1, 1, m, n] x) => (y) <float[1, 1, 3, 3] w = {1, 2, 3, 4, 5, 6, 7, 8, 9}> {
    [filter] p = Conv(x, w) [act] y = Relu(p)
}"""
UNNAMED = "g (float[n, 2] x, float[m, 2] z) => (y) { u = Concat<axis = 0>(x, x) y = Concat<axis = 1>(x, z) }"


def checked(answer):
    numbers = [(one["value"], axis) for one in answer["operands"] for axis in one["axes"] + one.get("elements", [])]
    return [(value, axis["axis"], axis["dim"]) for value, axis in numbers if axis.get("checked")]


def shapes(shapeproof, *arguments):
    return {name: value["shape"] for name, value in shapeproof.json("infer", *arguments)["values"].items()}


def test_a_failing_node_leads_to_the_dims_that_clash(shapeproof):
    answer = shapeproof.json("explain", "unet.onnx", "/up4/Concat", "--dim", "height=225", "--dim", "width=304")
    assert (answer["node"], answer["op"], len(answer["requirements"])) == ("/up4/Concat", "Concat", 1)
    assert checked(answer) == [("/up4/ConvTranspose_output", 2, 30), ("/down3/Relu_output", 2, 29)]
    assert answer["operands"][0]["axes"][2]["steps"][0]["value"] == "image"


def test_the_text_tells_only_the_dims_that_clash(shapeproof):
    done = shapeproof("explain", "pair.onnx", "join")
    told = [line for line in done.stdout.splitlines() if line.startswith("axis")]
    assert (done.returncode, told) == (0, ["axis 1 of x is a", "axis 1 of z is b"])


def test_an_axis_is_told_for_each_operand(shapeproof, refusal):
    assert checked(shapeproof.json("explain", "pair.onnx", "join", 0)) == [("x", 0, "batch"), ("z", 0, "batch")]
    assert "has an axis 2" in refusal("explain", "pair.onnx", "join", 2)


def test_a_target_shape_is_told_by_its_elements(shapeproof):
    target = shapeproof.json("explain", "frozen.onnx", "heads")["operands"][1]
    assert [(one["dim"], one["steps"][0]["value"]) for one in target["elements"]] == [
        (1, "one"),
        ("n", "x"),
        (8, "eight"),
    ]


@pytest.mark.parametrize(
    ("graph", "node", "operands"),
    [
        (BRANCH, "beside", ["x", "z"]),
        (FUNCTION, "join", ["x", "z"]),
        (FUSED, "weigh", ["x", "w"]),
        (CONVOLUTION, "filter", ["x", "w"]),
        (UNNAMED, "Concat(y)", ["x", "z"]),
    ],
    ids=["branch", "function", "fused", "convolution", "unnamed"],
)
def test_the_runtimes_message_names_the_node(shapeproof, saved, graph, node, operands):
    path = saved(graph)
    session = onnxruntime.InferenceSession(path)
    feeds = {
        value.name: np.ones([{"n": 2, "m": 5}.get(dim, dim) for dim in value.shape], "?" if value.name == "c" else "f")
        for value in session.get_inputs()
    }
    with pytest.raises(Exception, match="ONNXRuntimeError") as error:
        session.run(None, feeds)
    message = str(error.value)
    name = message.rpartition("Name:'")[2].partition("'")[0]
    for text in filter(None, [message, name]):
        answer = shapeproof.json("explain", path, text)
        assert (answer["node"], [one["value"] for one in answer["operands"]]) == (node, operands), text
        assert answer["requirements"]


def test_a_value_in_a_branch_is_named_by_the_way_to_it(shapeproof, saved, refusal):
    path = saved(BRANCH)
    for name in ("pick::else_branch::inner", "else_branch::inner", "q"):
        assert shapeproof.json("explain", path, name, 0)["axes"][0]["dim"] == "n + m"
    message = refusal("explain", path, "inner")
    assert "pick::then_branch::inner" in message
    assert "pick::else_branch::inner" in message


def test_nested_values_are_listed_only_on_request(shapeproof, saved):
    path = saved(BRANCH)
    nested = shapes(shapeproof, path, "--nested")
    assert shapes(shapeproof, path) == {name: shape for name, shape in nested.items() if "::" not in name}
    assert (nested["pick::then_branch::inner"][1], nested["pick::else_branch::inner"]) == (4, ["n + m", 2])
    assert not any("then_branch" in name for name in shapes(shapeproof, path, "--nested", "--value", "c=0"))


def test_each_call_of_a_function_has_its_own_values(shapeproof, saved):
    path = saved(FUNCTION.replace("axis = 1", "axis = 0"))
    nested = shapes(shapeproof, path, "--nested")
    assert (nested["first::both"], nested["second::both"]) == (["2 * n", 2], ["n + m", 2])
    assert shapeproof.json("explain", path, "second::both", 0)["axes"][0]["dim"] == "n + m"


def test_a_value_in_a_loop_is_told_for_every_trip(shapeproof, saved):
    path = saved(LOOP % "x")
    [told] = shapeproof.json("explain", path, "w", 0)["axes"]
    assert [told["dim"], 2] == shapes(shapeproof, path, "--nested")["repeat::body::w"]
    [trip] = set(compile(told["dim"], "", "eval").co_names) - {"n"}
    assert [eval(told["dim"], {"n": 5, trip: number}) for number in range(3)] == [10, 15, 20]


def test_a_dim_that_differs_between_unrolled_trips_is_not_passed_off_as_the_last(shapeproof, saved):
    path = saved(LOOP % "v")
    [varying, width] = shapes(shapeproof, path, "--nested")["repeat::body::w"]
    assert (varying.startswith("unknown_"), width) == (True, 2)
    assert [axis.get("varies", False) for axis in shapeproof.json("explain", path, "w")["axes"]] == [True, False]


def test_nested_shapes_are_not_written(refusal, tmp_path):
    assert "--nested" in refusal("infer", "branch.onnx", "--nested", "-o", tmp_path / "out.onnx")


def test_a_forgotten_attribute_is_named(shapeproof, saved):
    graph = """g (float[n] x, int8[6, 2] w, float[6] scale) => (y) { [unpack] y = DequantizeLinear%s(w, scale) }"""
    [conflict] = shapeproof.json("check", saved(graph % ""))["conflict"]
    assert "the attribute axis is 1 by default, and with axis=0 the inputs would fit" in conflict["message"]
    assert shapeproof.json("check", saved(graph % "<axis = 0>"))["verdict"] == "always"


def test_a_wrong_attribute_is_named(shapeproof, saved):
    path = saved("g (float[1, 4, n] x, float[4, 1, 1] w) => (y) { [filter] y = Conv<group = 2>(x, w) }")
    [conflict] = shapeproof.json("check", path)["conflict"]
    assert "the attribute group is 2, and with group=4 the inputs would fit" in conflict["message"]
    model = onnx.load(path)
    model.graph.node[0].attribute[0].i = 4
    feeds = {"x": np.ones((1, 4, 3), "f"), "w": np.ones((4, 1, 1), "f")}
    assert onnxruntime.InferenceSession(model.SerializeToString()).run(None, feeds)[0].shape == (1, 4, 3)

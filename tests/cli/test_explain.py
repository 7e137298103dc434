import onnx


def story(shapeproof, model, value, axis):
    [told] = shapeproof.json("explain", model, value, axis)["axes"]
    return [(step["kind"], step["value"], step.get("expression"), step["from"]) for step in told["steps"]]


def test_a_dim_is_followed_through_shapes_as_data(shapeproof):
    assert story(shapeproof, "flatten.onnx", "y", 0) == [("input", "x", "batch", [])]


def test_a_negative_axis_counts_from_the_end(shapeproof):
    assert story(shapeproof, "flatten.onnx", "y", -1) == story(shapeproof, "flatten.onnx", "y", 1)


def test_an_equal_number_is_not_taken_for_the_source(shapeproof, saved):
    model = saved("g (float[n, 2] x) => (y) <float[2, 2] w = {0, 0, 0, 0}> { y = MatMul(x, w) }")
    [told] = shapeproof.json("explain", model, "y", 1)["axes"]
    assert told["steps"] == [{"kind": "constant", "value": "w", "axis": 1, "expression": 2, "from": []}]


def test_arithmetic_on_shapes_leads_to_its_constants(shapeproof, saved):
    model = saved("""g (float[n] x) => (y) <int64[1] k = {3}> {
        s = Shape(x)
        t = Mul(s, k)
        y = ConstantOfShape(t)
    }""")
    steps = story(shapeproof, model, "y", 0)
    assert steps == [("input", "x", "n", []), ("constant", "k", 3, []), ("node", "t", "3 * n", [0, 1])]


def test_a_pinned_dim_still_leads_to_the_inputs(shapeproof, saved):
    model = saved("""g (float[a, b] x, float[6] six) => (y) <int64[1] all = {-1}> {
        flat = Reshape(x, all)
        y = MatMul(flat, six)
    }""")
    steps = story(shapeproof, model, "flat", 0)
    assert steps == [("input", "x", "a", []), ("input", "x", "b", []), ("node", "flat", "a * b", [0, 1])]


def test_a_count_leads_to_the_data(shapeproof):
    assert ("input", "x", None, []) in story(shapeproof, "kept.onnx", "found", 1)


def test_a_long_chain_needs_no_deep_stack(shapeproof, tmp_path):
    count = 100_000
    nodes = [onnx.helper.make_node("Relu", [f"v{i}"], [f"v{i + 1}"]) for i in range(count)]
    first = onnx.helper.make_tensor_value_info("v0", onnx.TensorProto.FLOAT, ["n"])
    graph = onnx.helper.make_graph(nodes, "chain", [first], [onnx.ValueInfoProto(name=f"v{count}")])
    onnx.save(onnx.helper.make_model(graph), tmp_path / "chain.onnx")
    assert story(shapeproof, tmp_path / "chain.onnx", f"v{count}", 0) == [("input", "v0", "n", [])]


def test_the_far_end_of_a_long_story_is_told_like_the_near_end(shapeproof, saved):
    count = 700
    pads = ", ".join(f"int64[2] p{i} = {{{100 + i}, {900 + i}}}" for i in range(count))
    nodes = " ".join(f"v{i + 1} = Pad(v{i}, p{i})" for i in range(count))
    model = saved(f"g (float[n] v0) => (v{count}) <{pads}> {{ {nodes} }}")
    steps = story(shapeproof, model, f"v{count}", 0)
    sources = {value: sorted(steps[i][1] for i in origin) for kind, value, _, origin in steps if kind == "node"}
    assert sources == {f"v{i + 1}": [f"p{i}", f"p{i}", f"v{i}"] for i in range(count)}


def test_refusals(refusal):
    assert "mask" in refusal("explain", "unet.onnx", "masc")
    assert "no axis 4" in refusal("explain", "unet.onnx", "mask", 4)
    assert "no whole number" in refusal("explain", "unet.onnx", "mask", "2x")

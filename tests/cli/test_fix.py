"""`fix`, held to the runtime. A graph is written as an exporter would bake it, and baked again at other sizes."""

import json
import re
import shlex

import numpy as np
import onnx
import onnxruntime
import pytest


def model_of(graph, sizes=None, header='ir_version: 8, opset_import: ["": 18]'):
    """`$(...)` is an expression over the sizes, and `w3x4` is a weight of that shape."""
    text = re.sub(r"\$\(((?:[^()]|\(\w+\))*)\)", lambda found: str(eval(found[1], dict(sizes))).strip("[]"), graph)
    model = onnx.parser.parse_model(f"<{header}>{text}")
    for name in sorted(set(re.findall(r"\bw\d+(?:x\d+)*\b", text))):
        weight = np.random.default_rng(0).normal(size=[int(dim) for dim in name[1:].split("x")])
        model.graph.initializer.append(onnx.numpy_helper.from_array(weight.astype(np.float32), name))
    return model


def run(model, *inputs):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString() if hasattr(model, "graph") else model, options)
    return session.run(None, {info.name: x for info, x in zip(session.get_inputs(), inputs, strict=True)})[0]


def noise(*dims):
    return np.random.default_rng(1).normal(size=dims).astype(np.float32)


@pytest.fixture
def fix(shapeproof, tmp_path):
    def call(model, *arguments):
        onnx.save(model, call.model)
        done = shapeproof("fix", call.model, "-o", call.output, *arguments, "--json")
        answer = json.loads(done.stdout)
        assert done.returncode == {"repaired": 0, "declined": 1, "unknown": 3}[answer["result"]]
        assert call.output.exists() == (done.returncode == 0)
        return answer

    call.model, call.output = tmp_path / "model.onnx", tmp_path / "fixed.onnx"
    return call


SEQUENCE = "g (float[$(N), $(T), 8] x) => (y)"
IMAGE = "g (float[$(N), 3, $(H), $(W)] x) => (y)"

ATTENTION = f"""{SEQUENCE} <int64[3] heads = {{$(T), $(N * 2), 4}}, int64[3] back = {{$(T), $(N), 8}}> {{
    t = Transpose<perm = [1, 0, 2]>(x)
    [split] h = Reshape(t, heads)
    q = Transpose<perm = [1, 0, 2]>(h)
    k = Transpose<perm = [1, 2, 0]>(h)
    s = MatMul(q, k)
    p = Softmax(s)
    v = MatMul(p, q)
    u = Transpose<perm = [1, 0, 2]>(v)
    [join] j = Reshape(u, back)
    y = Transpose<perm = [1, 0, 2]>(j)
}}"""
WINDOWS = """<int64[3] cut = {$(N * T // 4), 4, 8}, int64[3] back = {$(N), $(T), 8}> {
    [windows] a = Reshape(x, cut)  b = Softmax<axis = 1>(a)  y = Reshape(b, back) }"""
CLASSIFIER = """<int64[2] row = {$(N), 192}> { [flatten] f = Reshape(x, row)  [linear] y = MatMul(f, w192x5) }"""

BAKED = {
    "heads that share an axis with the batch": ATTENTION,
    "one constant with two meanings": SEQUENCE
    + """<int64[3] a = {$(N), $(T), 8}, int64[3] b = {$(N), 8, $(T)}> {
        r = Reshape(x, a)  t = Transpose<perm = [0, 2, 1]>(r)  y = Reshape(t, $("a" if T == 8 else "b")) }""",
    "a class token": SEQUENCE
    + """<int64[3] all = {$(N), 1, 8}> { c = Expand(w1x1x8, all)  y = Concat<axis = 1>(c, x) }""",
    "zero states": SEQUENCE
    + """<float[1, $(N), 2] h = {$([0.0] * 2 * N)}> {
        t = Transpose<perm = [1, 0, 2]>(x)  y = GRU<hidden_size = 2>(t, w1x6x8, w1x6x2, , , h) }""",
    "folded positions": SEQUENCE + """<int64[$(T)] p = {$([*range(T)])}> { e = Gather(w64x8, p)  y = Add(x, e) }""",
    "a range": SEQUENCE
    + """<int64 zero = {0}, int64 end = {$(T)}, int64 one = {1}> {
        p = Range(zero, end, one)  e = Gather(w64x8, p)  y = Add(x, e) }""",
    "the first rows of a table": SEQUENCE
    + """<int64[1] zero = {0}, int64[1] end = {$(T)}> { e = Slice(w64x8, zero, end)  y = Add(x, e) }""",
    "a mask of zeros": SEQUENCE + """<float[$(T), 1] m = {$([0.0] * T)}> { y = Add(x, m) }""",
    "a tiled summary": SEQUENCE
    + """<int64[1] one = {1}, int64[3] times = {1, $(T), 1}> {
        m = ReduceMax(x, one)  t = Tile(m, times)  y = Concat<axis = 2>(x, t) }""",
    "a slice to the end": SEQUENCE + """<int64[1] one = {1}, int64[1] end = {$(T)}> { y = Slice(x, one, end, one) }""",
    "a split at a seam": SEQUENCE
    + """<int64[2] parts = {$(T), $(T)}> {
        e = Exp(x)  c = Concat<axis = 1>(x, e)  a, b = Split<axis = 1>(c, parts)  y = Sub(a, b) }""",
    "a mean by hand": SEQUENCE
    + """<int64[1] one = {1}, float count = {$(T)}> { s = ReduceSum(x, one)  y = Div(s, count) }""",
    "a mean by a list of counts": SEQUENCE
    + """<int64[1] one = {1}, float[8] count = {$([float(T)] * 8)}> { s = ReduceSum(x, one)  y = Div(s, count) }""",
    "a mean of integers": SEQUENCE
    + """<int64[1] one = {1}, int64 count = {$(T)}> {
        e = Exp(x)  i = Cast<to = 7>(e)  s = ReduceSum(i, one)  y = Div(s, count) }""",
    "a reversed axis": SEQUENCE
    + """<int64[1] one = {1}, int64[1] back = {-1}, int64[1] end = {$(-T - 1)}> {
        y = Slice(x, back, end, one, back) }""",
    "a pair along the batch": SEQUENCE
    + """<int64[2] parts = {$(N), $(N)}> {
        e = Exp(x)  c = Concat<axis = 0>(x, e)  m = MatMul(c, w8x3)  a, b = Split(m, parts)  y = Sub(a, b) }""",
    "a grid that is flattened and restored": IMAGE
    + """<int64[3] flat = {$(N), 3, $(H * W)}, int64[4] grid = {$(N), 3, $(H), $(W)}> {
        f = Reshape(x, flat)  s = Softmax(f)  r = Reshape(s, grid)  y = Conv<pads = [1, 1, 1, 1]>(r, w2x3x3x3) }""",
    "a maximum over everything": IMAGE + "{ y = MaxPool<kernel_shape = [$(H), $(W)]>(x) }",
    "a resize to an earlier size": IMAGE
    + """<int64[4] size = {$(N), 3, $(H), $(W)}> {
        c = Conv<pads = [1, 1, 1, 1], strides = [2, 2]>(x, w3x3x3x3)  y = Resize(c, , , size) }""",
}
OTHER_SIZES = [{"N": 3, "T": 5, "H": 6, "W": 11}, {"N": 1, "T": 13, "H": 9, "W": 4}]


@pytest.mark.parametrize("batch", [1, 2])
@pytest.mark.parametrize("name", BAKED)
def test_a_repair_computes_what_an_export_at_the_new_size_would(fix, name, batch):
    dims = "N,3,H,W" if BAKED[name].startswith(IMAGE) else "N,T,8"
    answer = fix(model_of(BAKED[name], {"N": batch, "T": 8, "H": 8, "W": 8}), "--shape", f"x={dims}")
    assert answer["result"] == "repaired", answer["obstacle"]
    for sizes in OTHER_SIZES:
        x = noise(*eval(dims, dict(sizes)))
        np.testing.assert_allclose(run(fix.output, x), run(model_of(BAKED[name], sizes), x), rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("batch", [1, 2])
def test_a_look_up_stays_within_each_sample(fix, batch):
    graph = "<int64[$(N), 1, 2] at = {$([v for n in range(N) for v in [n, 3]])}> { y = GatherND(x, at) }"
    assert fix(model_of(SEQUENCE + graph, {"N": batch, "T": 8}), "--shape", "x=N,8,8")["result"] == "repaired"
    x = noise(3, 8, 8)
    np.testing.assert_array_equal(run(fix.output, x), x[:, 3:4])


def test_each_change_is_printed_with_its_node(shapeproof, fix):
    answer = fix(model_of(ATTENTION, {"N": 1, "T": 10}), "--shape", "x=N,T,8")
    assert (answer["exported_at"], answer["check"]["verdict"]) == ({"N": 1, "T": 10}, "always")
    assert [(change["node"], change["message"]) for change in answer["changes"]][:2] == [
        ("split", "[10, 2, 4] becomes [T, 2 * N, 4]"),
        ("join", "[10, 1, 8] becomes [T, N, 8]"),
    ]
    text = shapeproof("fix", fix.model, "-o", fix.output, "--shape", "x=N,T,8").stdout
    assert "split: [10, 2, 4] becomes [T, 2 * N, 4]" in text
    written = onnx.load(fix.output)
    onnx.checker.check_model(written, full_check=True)
    assert [dim.dim_param or dim.dim_value for dim in written.graph.output[0].type.tensor_type.shape.dim] == [
        "N",
        "T",
        8,
    ]
    assert not {"heads", "back"} & {tensor.name for tensor in written.graph.initializer}


def renamed(graph, sizes):
    """The usual recipe: the input's dims get names, and the annotations stay."""
    model = onnx.shape_inference.infer_shapes(model_of(graph, sizes))
    for dim, name in zip(model.graph.input[0].type.tensor_type.shape.dim, sizes, strict=False):
        dim.dim_param = name
    return model


def test_stale_annotations_show_constants_that_pin_nothing(fix):
    graph = BAKED["a resize to an earlier size"]
    assert fix(renamed(graph, {"N": 1, "C": 3, "H": 8, "W": 8}), "--dim", "C=3")["exported_at"] == {
        "N": 1,
        "H": 8,
        "W": 8,
    }
    x = noise(3, 3, 6, 11)
    np.testing.assert_allclose(run(fix.output, x), run(model_of(graph, OTHER_SIZES[0]), x), atol=1e-5)


def test_annotations_that_lead_nowhere_are_only_dropped(fix):
    answer = fix(renamed(SEQUENCE + "{ s = Softmax<axis = 0>(x)  y = Relu(s) }", {"N": 1, "T": 8}))
    assert (answer["exported_at"], "constants from it may remain" in answer["notes"][-1]) == ({}, True)


def test_check_suggests_a_command_that_works(shapeproof, fix):
    onnx.save(renamed(ATTENTION, {"N": 1, "T": 10}), path := fix.model.with_name("my model.onnx"))
    command = shlex.split(shapeproof.json("check", path, "--assume", "T <= 99")["fix_command"])
    assert command == [
        "shapeproof",
        "fix",
        str(path),
        "-o",
        str(path.with_suffix(".fixed.onnx")),
        "--assume",
        "T <= 99",
    ]
    assert shapeproof(*command[1:]).returncode == 0
    x = noise(3, 5, 8)
    np.testing.assert_allclose(run(command[4], x), run(model_of(ATTENTION, OTHER_SIZES[0]), x), atol=1e-5)
    assert "fix_command" not in shapeproof.json("check", command[4])


def test_check_suggests_nothing_where_fix_declines(shapeproof, fix):
    onnx.save(model_of(IMAGE + CLASSIFIER, {"N": 1, "H": 8, "W": 8}), fix.model)
    assert "fix_command" not in shapeproof.json("check", fix.model, "--shape", "x=N,3,H,W")
    assert "repair    shapeproof fix" in shapeproof("check", fix.model, "--shape", "x=N,3,8,8").stdout


@pytest.mark.parametrize("arguments", [["--shape", "x=3,5,8"], ["--shape", "x=N,T,8", "--dim", "N=3,T=2..6"]])
def test_other_fixed_sizes_and_ranges(fix, arguments):
    assert fix(model_of(ATTENTION, {"N": 1, "T": 10}), *arguments)["result"] == "repaired"
    x = noise(3, 5, 8)
    np.testing.assert_allclose(run(fix.output, x), run(model_of(ATTENTION, OTHER_SIZES[0]), x), atol=1e-5)
    assert onnx.load(fix.output).graph.input[0].type.tensor_type.shape.dim[0].dim_value == 3


def test_a_weight_that_fixes_the_size_is_named_with_the_option_that_settles_it(fix):
    model = model_of(IMAGE + CLASSIFIER, {"N": 1, "H": 8, "W": 8})
    obstacle = fix(model, "--shape", "x=N,3,H,W")["obstacle"]
    assert obstacle["node"] == "linear"
    assert "the weight w192x5 fixes H" in obstacle["message"]
    option = re.search(r"--dim (\S+),", obstacle["fix"])[1]
    assert fix(model, "--shape", "x=N,3,H,W", "--dim", option)["result"] == "repaired"
    assert run(fix.output, noise(4, 3, 8, 8)).shape == (4, 5)


def test_two_repairs_that_fit_are_left_to_the_user(shapeproof, fix):
    model = model_of(SEQUENCE + WINDOWS, {"N": 1, "T": 12})
    obstacle = fix(model, "--shape", "x=N,T,8")["obstacle"]
    assert (obstacle["node"], len(obstacle["readings"])) == ("windows", 2)
    number = next(one["number"] for one in obstacle["readings"] if one["meaning"].endswith("(T // 4), 4, 8]"))
    answer = fix(model, "--shape", "x=N,T,8", "--choose", f"windows={number}")
    assert answer["check"]["valid_when"] == "T % 4 == 0"
    x = noise(2, 20, 8)
    np.testing.assert_allclose(run(fix.output, x), run(model_of(SEQUENCE + WINDOWS, {"N": 2, "T": 20}), x), atol=1e-6)
    for choice, cause in [("windows=9", "readings 1 to 2"), ("window=1", "windows"), ("windows", "NODE=NUMBER")]:
        done = shapeproof("fix", fix.model, "-o", fix.output, "--shape", "x=N,T,8", "--choose", choice)
        assert (done.returncode, cause in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{ y = Softmax<axis = 0>(x) }", "would mix the samples"),
        ("<int64 first = {0}> { y = Gather(x, first) }", "would drop the others"),
        ("<int64[3] two = {2, 12, 8}> { y = Expand(x, two) }", "fixes N"),
        ("{ y = Add(x, w12x8) }", "the weight w12x8 fixes T"),
        ("<int64[1] one = {1}, int64[1] half = {6}> { y = Slice(x, one, half, one) }", "several repairs fit"),
        ("<int64[3] at = {11, 10, 9}> { y = Gather<axis = 1>(x, at) }", "positions are constants"),
        ("<float root = {3.4641016}> { y = Div(x, root) }", "constant factor"),
        ("<int64[1] a = {1}, float c = {12}> { m = ReduceMean(x, a)  y = Div(m, c) }", "compute different functions"),
        ("<int64[1] a = {1}, float c = {12}> { s = ReduceSum(x, a)  y = Mul(s, c) }", "compute different functions"),
        ("<int64[1] a = {1}, float c = {12}> { s = ReduceSum(x, a)  t = Add(s, s)  y = Div(t, c) }", "several repairs"),
        ("<int64[1] a = {1}, float c = {12}> { s = ReduceSum(x, a)  m = MatMul(s, w8x3)  y = Div(m, c) }", "several"),
        (
            "<int64[1] a = {1}, int8 q = {24}, float c = {0.5}> "
            "{ s = ReduceSum(x, a)  d = DequantizeLinear(q, c)  y = Div(s, d) }",
            "constant factor",
        ),
        ("<int64[1] a = {1}, int64[1] s = {-12}, int64[1] e = {999999}> { y = Slice(x, s, e, a) }", "several repairs"),
        (
            "<int32[1] all = {12}> { t = Transpose<perm = [1, 0, 2]>(x) "
            "y = GRU<hidden_size = 2>(t, w1x6x8, w1x6x2, , all) }",
            "sequence_lens",
        ),
        ("{ y = Identity(w12x8) }", "is a constant"),
        ("{ y = Unique(x) }", "not known whether this op keeps samples apart"),
    ],
)
def test_what_might_compute_something_else_is_declined(fix, body, cause):
    assert cause in fix(model_of(SEQUENCE + body, {"N": 1, "T": 12}), "--shape", "x=N,T,8")["obstacle"]["message"]


def test_a_mean_by_a_rounded_reciprocal_is_repaired(fix):
    graph = """g (float16[1, 10, 8] x) => (y) <int64[1] one = {1}> { s = ReduceSum(x, one)  y = Mul(s, tenth) }"""
    model = model_of(graph)
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.array(0.1, np.float16), "tenth"))
    assert fix(model, "--shape", "x=N,T,8")["result"] == "repaired"
    x = noise(2, 3, 8).astype(np.float16)
    np.testing.assert_allclose(run(fix.output, x), x.mean(1, keepdims=True), atol=1e-2)


def test_sizes_that_grow_together_are_not_taken_for_baked(fix):
    graph = """g (float[a] x, float[b] z, float[c] m) => (y) <int64 zero = {0}, int64 one = {1}> {
        [same] j = Concat<axis = 0>(x, z)  n = Size(j)  r = Range(zero, n, one)  p = Gather(w64, r)
        s = Shape(m)  [same] y = Reshape(p, s) }"""
    answer = fix(model_of(graph))
    assert (answer["result"], answer["exported_at"]) == ("repaired", {})


def test_a_product_of_sizes_is_not_split_by_guessing(fix):
    model = renamed(ATTENTION, {"N": 1, "T": 10})
    del model.graph.value_info[:]
    assert "--exported-at" in fix(model)["obstacle"]["fix"]


def test_sizes_that_the_model_does_not_tell_are_asked_for(fix):
    graph = "g (float[2, H, W] x) => (y) <int64[2] flat = {2, 64}> { r = Reshape(x, flat)  y = Softmax(r) }"
    assert "--exported-at" in fix(model_of(graph))["obstacle"]["fix"]
    assert fix(model_of(graph), "--exported-at", "H=4,W=16")["check"]["verdict"] == "always"
    assert run(fix.output, noise(2, 3, 5)).shape == (2, 15)


PLAIN = "g (float[n, 4] x) => (float[n, 4] y)"
REFUSED = {
    "IR version": (PLAIN + "{ y = Relu(x) }", 'ir_version: 14, opset_import: ["": 18]'),
    "attribute": (PLAIN + "{ m = ReduceMax<axes = [0], keepdims = 0>(x)  z = Sub(m, m)  r = Relu(x)  y = Add(r, z) }",),
    "required attribute": (PLAIN + "{ u = Unsqueeze<axes = [0]>(x)  s = Squeeze<axes = [0]>(u)  y = Relu(s) }",),
    "required attributes": (PLAIN + "{ s = Slice<starts = [0], ends = [4], axes = [1]>(x)  y = Relu(s) }",),
    "pads": (PLAIN + "{ p = Pad<pads = [0, 0, 0, 0]>(x)  y = Relu(p) }",),
    "operand type": (PLAIN + "<int32[2] s = {-1, 4}> { r = Reshape(x, s)  y = Relu(r) }",),
    "names": (PLAIN + "{ [a] r = Relu(x)  [a] s = Relu(r)  [a_2] y = Relu(s) }",),
    "declared type": (PLAIN + "<int64[n, 4] r> { r = Relu(x)  y = Relu(r) }",),
    "stale annotation": (PLAIN + "<float[1, 4] r> { r = Relu(x)  s = Shape(r)  y = Reshape(r, s) }",),
    "outer value": (
        PLAIN
        + "<bool c = {1}> { r = Relu(x)  y = If(c) <then_branch = a () => (r) {}, else_branch = b () => (r) {}> }",
    ),
    "function": (
        PLAIN + '{ y = own.F(x) } <domain: "own", opset_import: ["": 11]> F (a) => (d)'
        "{ b = Unsqueeze<axes = [0]>(a)  c = Squeeze<axes = [0]>(b)  d = Relu(c) }",
        'ir_version: 8, opset_import: ["": 18, "own": 1]',
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_stops_loading_is_mended(fix, name):
    graph, *header = REFUSED[name]
    model, x = model_of(graph, {}, *header), noise(3, 4)
    with pytest.raises(Exception, match="ONNXRuntimeError"):
        run(model, x)
    assert fix(model)["changes"]
    np.testing.assert_array_equal(run(fix.output, x), np.maximum(x, 0))


def test_a_refusal_that_takes_judgement_is_declined(fix):
    graph = "g (float[n] x, float16[n] z) => (y) { y = Add(x, z) }"
    assert "cast input 1" in fix(model_of(graph))["obstacle"]["fix"]


UNET = """g (float[n, 3, h, w] x) => (y, half, flat) <float[4] twice = {1, 1, 2, 2}> {
    half = MaxPool<kernel_shape = [2, 2], strides = [2, 2]>(x)
    low = Conv<pads = [1, 1, 1, 1], strides = [2, 2]>(half, w3x3x3x3)
    a = Resize(low, , twice)  b = Resize(a, , twice)
    y = Concat<axis = 1>(x, b)
    flat = Flatten(low)
}"""


def test_padding_takes_any_size(fix):
    answer = fix(model_of(UNET), "--pad")
    assert answer["check"]["verdict"] == "always"
    assert "border" in answer["notes"][0]
    assert "the output flat is not cropped" in answer["notes"][1]
    for height, width in [(8, 12), (1, 1), (9, 14)]:
        x = noise(2, 3, height, width)
        padded = np.pad(x, [(0, 0), (0, 0), (0, -height % 4), (0, -width % 4)])
        y, half, _ = onnxruntime.InferenceSession(fix.output).run(None, {"x": x})
        np.testing.assert_array_equal(y, run(model_of(UNET), padded)[:, :, :height, :width])
        assert half.shape == (2, 3, (height + 1) // 2, (width + 1) // 2)


@pytest.mark.parametrize(
    ("tail", "is_cropped"),
    [
        ("y = Flatten(r)", False),
        ("t = Transpose<perm = [0, 2, 1]>(r)  y = Flatten(t)", True),
        ("f = Flatten(r)  y = Reshape(f, rows)", True),
        ("c = Concat<axis = 2>(r, r)  y = Reshape(c, rows)", False),
        ("y = Concat<axis = 2>(w1x3x1, r)", True),
        ("y = Slice(r, back, first, two, back)", False),
    ],
)
def test_only_the_padding_is_cropped(fix, tail, is_cropped):
    graph = f"""g (float[1, 3, t] x) => (y) <int64[4] fours = {{1, 3, -1, 4}}, int64[3] rows = {{1, 3, -1}},
        int64[1] back = {{-1}}, int64[1] first = {{-9999999999}}, int64[1] two = {{2}}> {{
        f4 = Reshape(x, fours)  r = Reshape(f4, rows)  {tail} }}"""
    answer = fix(model_of(graph), "--pad")
    assert any("is not cropped" in note for note in answer["notes"]) != is_cropped
    x = 9 + noise(1, 3, 5)
    whole, y = run(model_of(graph), np.pad(x, [(0, 0), (0, 0), (0, 3)])), run(fix.output, x)
    np.testing.assert_array_equal(y[y != 0], whole[whole != 0])
    assert (y != 0).all() == is_cropped


def test_linked_weights_are_not_promised_to_a_file_that_cannot_reach_them(shapeproof, tmp_path):
    store, snapshot = tmp_path / "store", tmp_path / "snapshot"
    store.mkdir()
    snapshot.mkdir()
    model = model_of(IMAGE + CLASSIFIER, {"N": 1, "H": 8, "W": 8})
    onnx.save(model, store / "model.onnx", save_as_external_data=True, location="weights")
    for name in "model.onnx", "weights":
        (snapshot / name).symlink_to(store / name)
    arguments = ["fix", snapshot / "model.onnx", "--shape", "x=N,3,8,8", "-o"]
    refused = shapeproof(*arguments, snapshot / "fixed.onnx")
    assert (refused.returncode, "another folder" in refused.stderr) == (2, True)
    for path in tmp_path / "fixed.onnx", snapshot / "model.onnx":
        assert shapeproof(*arguments, path).returncode == 0
        assert run(path, noise(2, 3, 8, 8)).shape == (2, 5)


def test_padding_that_is_not_enough_is_declined(fix):
    graph = "g (float[n] x, float[m] z) => (y) { y = Add(x, z) }"
    assert "even with padding" in fix(model_of(graph), "--pad")["obstacle"]["message"]


def test_external_weights_are_copied_and_nothing_else_is_overwritten(shapeproof, tmp_path):
    model, fixed = tmp_path / "model.onnx", tmp_path / "out" / "fixed.onnx"
    graph = IMAGE + CLASSIFIER
    onnx.save(model_of(graph, {"N": 1, "H": 8, "W": 8}), model, save_as_external_data=True, location="weights")
    before, weights = model.read_bytes(), (tmp_path / "weights").read_bytes()
    fixed.parent.mkdir()
    fixed.with_name("weights").write_bytes(bytes(len(weights)))
    arguments = ["fix", model, "--shape", "x=N,3,8,8", "-o"]
    assert (shapeproof(*arguments, fixed).returncode, fixed.exists()) == (2, False)
    fixed.with_name("weights").unlink()
    for _ in range(2):
        assert shapeproof(*arguments, fixed).returncode == 0
    assert (model.read_bytes(), fixed.with_name("weights").read_bytes()) == (before, weights)
    assert shapeproof(*arguments, model).returncode == 0
    x = noise(2, 3, 8, 8)
    for path in fixed, model:
        np.testing.assert_allclose(run(path, x), run(model_of(graph, {"N": 2, "H": 8, "W": 8}), x), atol=1e-5)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<int64 a = {0}, int64 b = {1}> { p = Gather(x, a)  q = Gather(x, b)  y = Concat<axis = 0>(p, q) }", "picks"),
        ("{ y = Softmax<axis = 0>(x) }", "mixes"),
        ("<int64[3] s = {1, -1, 4}> { y = Reshape(x, s) }", "merges"),
        ("<int64[3] s = {1, -1, 4}> { r = Reshape(x, s)  y = Softmax<axis = 1>(r) }", "mixes"),
        ("<int64[2] s = {-1, 4}> { r = Reshape(x, s)  y = Softmax(r) }", None),
        ("{ y = ReduceMean<keepdims = 0>(x) }", None),
        ("<int64 a = {0}> { p = Gather(x, a)  s = Shape(p)  y = Expand(x, s) }", None),
    ],
)
def test_samples_that_mix_or_are_dropped_are_a_finding(shapeproof, fix, body, words):
    onnx.save(model_of("g (float[batch, 5, 8] x) => (y)" + body), fix.model)
    found = [
        one["message"] for one in shapeproof.json("check", fix.model)["findings"] if one["kind"] == "mixed_samples"
    ]
    assert [words in message for message in found] == ([True] if words else [])


def test_a_batch_that_runs_at_any_size_but_is_merged_is_repaired(fix):
    graph = "g (float[batch, 5, 8] x) => (y) <int64[3] s = {1, -1, 4}> { r = Reshape(x, s)  y = Softmax<axis = 1>(r) }"
    assert fix(model_of(graph))["exported_at"] == {"batch": 1}
    x = noise(3, 5, 8)
    np.testing.assert_allclose(run(fix.output, x), np.concatenate([run(model_of(graph), row[None]) for row in x]))

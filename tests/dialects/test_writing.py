"""infer -o."""

import json
import resource
import shutil
import signal

import numpy as np
import onnx
import onnxruntime
import pytest
from format_models import branching_model, function_model, integers, model_of, node, paddle_program, tensor
from onnx import TensorProto, numpy_helper


def example():
    nodes = [
        node("MatMul", ["x", "w"], ["product"]),
        node("Size", ["product"], ["size"]),
        node("Reshape", ["product", "target"], ["y"]),
    ]
    constants = [numpy_helper.from_array(np.ones((6, 400), np.float32), "w"), integers("target", [-1, 200])]
    return model_of(nodes, [tensor("x", ["batch size", 6])], initializers=constants)


def dims(info):
    return [dim.dim_param or dim.dim_value for dim in info.type.tensor_type.shape.dim]


def outputs(model, feeds):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(model.SerializeToString(), options).run(None, feeds)


@pytest.fixture
def annotate(shapeproof, tmp_path):
    def write(model, *options):
        onnx.save(model, tmp_path / "in.onnx")
        done = shapeproof("infer", tmp_path / "in.onnx", "-o", tmp_path / "out.onnx", *options)
        assert done.returncode == 0, done.stderr
        return onnx.load(tmp_path / "out.onnx")

    return write


def test_shapes_and_types_are_written(annotate):
    graph = annotate(example()).graph
    found = {info.name: (info.type.tensor_type.elem_type, dims(info)) for info in [*graph.value_info, *graph.output]}
    assert found == {
        "product": (TensorProto.FLOAT, ["batch size", 400]),
        "size": (TensorProto.INT64, []),
        "y": (TensorProto.FLOAT, ["2 * batch_size", 200]),
    }
    assert all(info.type.tensor_type.HasField("shape") for info in graph.value_info)
    assert graph.input == example().graph.input


def test_fixed_sizes_are_written_into_the_inputs_too(annotate):
    graph = annotate(example(), "--dim", "batch_size=3").graph
    assert (dims(graph.input[0]), dims(graph.output[0])) == ([3, 6], [6, 200])


def test_a_stale_shape_is_replaced_and_all_else_is_kept(annotate):
    model = example()
    model.doc_string = "about"
    model.metadata_props.add(key="author", value="none")
    stale = model.graph.value_info.add()
    stale.CopyFrom(tensor("product", [1, 7]))
    stale.doc_string = "kept"
    stale.type.denotation = "TENSOR"
    stale.type.tensor_type.shape.dim[0].denotation = "DATA_BATCH"
    model.graph.MergeFromString(b"\xc0\x3e\x05")  # a field that onnx doesn't know
    written = annotate(model)

    stale.type.tensor_type.shape.dim[0].dim_param = "batch size"
    stale.type.tensor_type.shape.dim[1].dim_value = 400
    assert written.graph.value_info.pop().name == "size"
    written.graph.output[0].type.tensor_type.ClearField("shape")
    assert written.SerializeToString() == model.SerializeToString()


def test_an_unknown_result_keeps_its_declared_type(annotate):
    nodes = [node("Foo", ["x"], ["a"], domain="local"), node("Foo", ["a"], ["y"], domain="local")]
    model = model_of(nodes, outputs=[tensor("y", ["rows", 2])])
    assert annotate(model) == model


@pytest.mark.parametrize("make", [example, function_model, branching_model])
def test_the_checker_and_the_runtime_accept_the_result(annotate, make):
    model = make()
    if make is branching_model:
        model.graph.node.reverse()  # the checker wants them sorted
    written = annotate(model)
    onnx.checker.check_model(written, full_check=True)
    feeds = {"x": np.arange(18, dtype=np.float32).reshape(3, 6), "flag": np.array(True)}
    feeds = {info.name: feeds[info.name] for info in model.graph.input}
    np.testing.assert_equal(outputs(written, feeds), outputs(model, feeds))


def squeezing_model():
    """As PyTorch exports squeeze(1). The runtime can't work out the shape of `rows` for itself."""
    return onnx.parser.parse_model("""
        <ir_version: 9, opset_import: ["" : 18]>
        squeezing (float[n, 6] x) => (float[] y) <int64[1] one = {1}, int64[2] negated = {1, -6}> {
            target = Neg(negated)
            rows = Reshape(x, target)
            active = Relu(rows)
            aside = Neg(x)
            size = Shape<start = 1>(active)
            single = Equal(size, one)
            y = If(single) <
                then_branch = a () => (float[] squeezed) { squeezed = Squeeze(active, one) },
                else_branch = b () => (float[] same) { same = Identity(active) }>
        }""")


def test_no_shape_is_written_that_an_untaken_branch_would_fail_on(annotate):
    model = squeezing_model()
    written = annotate(model)
    feeds = {"x": np.ones((3, 6), np.float32)}
    np.testing.assert_equal(outputs(written, feeds), outputs(model, feeds))
    shaped = {info.name for info in written.graph.value_info if info.type.tensor_type.HasField("shape")}
    assert shaped == {"aside", "size", "single"}
    assert dims(written.graph.output[0]) == ["n", 6]


def text_model(inputs, nodes):
    return onnx.parser.parse_model(f'<ir_version: 9, opset_import: ["" : 18]> g ({inputs}) => (y) {{ {nodes} }}')


ONE = "one = Constant <value_ints = [1]> ()"
PIN = "pinned = MatMul (x, w)"
HIDE = "target = Shape (z) x = Reshape (z, target)"
GATHERED_K = f"{ONE} s = Shape (x) k = Gather (s, one) y, at = TopK (x, k)"


def squeeze_if_one(value, result):
    return f"""{result}_size = Shape <start = 1> ({value}) {result}_single = Equal ({result}_size, one)
        {result} = If ({result}_single) <
            then_branch = a () => ({result}_a) {{ {result}_a = Squeeze ({value}, one) }},
            else_branch = b () => ({result}_b) {{ {result}_b = Relu ({value}) }}>"""


SCAN = f"""y = Scan (x) <num_scan_inputs = 1, body = s (float[p, q] item) => (float total) {{
    {squeeze_if_one("item", "u")} total = ReduceSum <keepdims = 0> (u) }}>"""
# The call's result has no one rank.
CALL = f"""y = local.f (x, c) }}
    <domain: "local", opset_import: ["" : 18]> f (p, flag) => (r) {{ {ONE} {squeeze_if_one("p", "u")}
        r = If (flag) <then_branch = t () => (a) {{ a = Relu (u) }},
            else_branch = e () => (b) {{ b = Unsqueeze (u, one) }}>"""


@pytest.mark.parametrize(
    ("inputs", "nodes", "shapes"),
    [
        ("float[3, m] x, float[4, 2] w", f"{ONE} {PIN} {squeeze_if_one('x', 'y')}", {"x": (3, 4), "w": (4, 2)}),
        ("float[3, ?] x, float[4, 2] w", f"{PIN} {GATHERED_K}", {"x": (3, 4), "w": (4, 2)}),
        ("float[3, 4] z", f"same = Shape (z) target = Abs (same) x = Reshape (z, target) {GATHERED_K}", {"z": (3, 4)}),
        ("float[n, 3, 4] z", f"{ONE} {HIDE} {SCAN}", {"z": (2, 3, 4)}),
        ("float[n, 4] z, bool c", f"{HIDE} {CALL}", {"z": (3, 4)}),
    ],
    ids=["pinned input", "pinned input without a name", "gathered k", "Scan", "function"],
)
def test_a_model_that_loads_still_does(annotate, inputs, nodes, shapes):
    model = text_model(inputs, nodes)
    feeds = {name: np.ones(shape, np.float32) for name, shape in shapes.items()}
    if model.functions:
        model.opset_import.add(domain="local", version=1)
        feeds["c"] = np.array(True)
    np.testing.assert_equal(outputs(annotate(model), feeds), outputs(model, feeds))


def test_a_shape_that_the_runtime_infers_wrongly_is_written(annotate):
    pool = "p = MaxPool <kernel_shape = [2], strides = [2], pads = [1, 1], ceil_mode = 1> (x) y = Add (p, w)"
    model = text_model("float[1, 1, n] x, float[1, 1, 3] w", pool)
    written = annotate(model, "--dim", "n=5")
    assert [dims(info) for info in written.graph.value_info] == [[1, 1, 3]]
    feeds = {"x": np.ones((1, 1, 5), np.float32), "w": np.ones((1, 1, 3), np.float32)}
    np.testing.assert_equal(outputs(written, feeds), outputs(model, feeds))


def test_every_one_of_many_branches_is_heeded(annotate):
    steps = [f"x{i} = Reshape (z, target) {squeeze_if_one(f'x{i}', f'y{i}')}" for i in range(30)]
    model = text_model("float[n, 4] z", f"{ONE} target = Shape (z) {' '.join(steps)} y = Neg (z)")
    feeds = {"z": np.ones((3, 4), np.float32)}
    np.testing.assert_equal(outputs(annotate(model), feeds), outputs(model, feeds))


def test_an_input_that_stops_the_loading_keeps_only_what_the_options_fix(annotate):
    nodes = f"{ONE} {PIN} aside = Neg (other) {squeeze_if_one('x', 'y')}"
    written = annotate(text_model("float[n, m] x, float[4, 2] w, float[m] other", nodes), "--dim", "n=3")
    assert [dims(info) for info in written.graph.input] == [[3, "m"], [4, 2], [4]]


@pytest.mark.parametrize(
    ("then", "otherwise", "reader"),
    [
        ("Optional (x)", "Optional <type = float[]> ()", "OptionalHasElement"),
        ("SequenceConstruct (x)", "SequenceEmpty ()", "SequenceLength"),
    ],
)
def test_a_value_that_is_no_tensor_in_any_branch_is_not_declared_as_one(annotate, then, otherwise, reader):
    branches = f"then_branch = t () => (a) {{ a = {then} }}, else_branch = e () => (b) {{ b = {otherwise} }}"
    model = text_model("float[n] x, bool c", f"held = If (c) <{branches}> y = {reader} (held)")
    feeds = {"x": np.ones(2, np.float32), "c": np.array(True)}
    np.testing.assert_equal(outputs(annotate(model), feeds), outputs(model, feeds))


def test_a_model_that_never_runs_keeps_the_shapes_before_its_fault(annotate):
    written = annotate(text_model("float[3] x, float[4] w", "a = Relu (x) y = Add (a, w)"))
    assert [dims(info) for info in written.graph.value_info] == [[3]]


def test_shapes_that_every_branch_fits_are_written(annotate):
    assert [dims(info) for info in annotate(branching_model()).graph.value_info] == [["2 * n", 6]]


def test_writing_in_place_twice_changes_nothing_more(shapeproof, annotate, tmp_path):
    annotate(example())
    path = tmp_path / "out.onnx"
    first = onnx.load(path)
    assert shapeproof("infer", path, "-o", path).returncode == 0
    assert onnx.load(path) == first


def test_external_data_must_stay_within_reach(shapeproof, tmp_path):
    source, elsewhere = tmp_path / "in.onnx", tmp_path / "other/out.onnx"
    onnx.save(example(), source, save_as_external_data=True, location="weights")
    elsewhere.parent.mkdir()

    for target, cause in ((elsewhere, 'weights are in "weights"'), (tmp_path / "weights", "holds the model's weights")):
        done = shapeproof("infer", source, "-o", target)
        assert (done.returncode, cause in done.stderr) == (2, True)
    assert not elsewhere.exists()

    shutil.copy(tmp_path / "weights", elsewhere.parent)
    assert shapeproof("infer", source, "-o", elsewhere).returncode == 0
    assert elsewhere.stat().st_size < 1000
    assert numpy_helper.to_array(onnx.load(elsewhere).graph.initializer[0]).sum() == 2400


def test_a_failed_write_leaves_the_old_file(shapeproof, tmp_path):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    onnx.save(example(), tmp_path / "in.onnx")
    (tmp_path / "out.onnx").write_text("old")
    done = shapeproof("infer", tmp_path / "in.onnx", "-o", tmp_path / "out.onnx", preexec_fn=limit_file_size)
    assert done.returncode == 2
    assert "out.onnx: can't write" in done.stderr
    assert (tmp_path / "out.onnx").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.onnx", "out.onnx"]


def test_a_corrupt_declaration_that_only_the_writer_reads_is_named(shapeproof, tmp_path):
    model = example()
    model.graph.value_info.append(tensor("w", ["MARK", 400]))
    whole = model.SerializeToString()
    (tmp_path / "in.onnx").write_bytes(whole.replace(b"\x12\x04MARK", b"\x17\x04MARK"))
    assert shapeproof("infer", tmp_path / "in.onnx").returncode == 0
    done = shapeproof("infer", tmp_path / "in.onnx", "-o", tmp_path / "out.onnx")
    assert (done.returncode, (tmp_path / "out.onnx").exists()) == (2, False)
    assert "in.onnx: the ONNX model is corrupt" in done.stderr


def test_a_paddle_program_is_refused(shapeproof, tmp_path):
    (tmp_path / "model.json").write_text(json.dumps(paddle_program()))
    done = shapeproof("infer", tmp_path / "model.json", "-o", tmp_path / "out.onnx")
    assert done.returncode == 2
    assert "only into an ONNX model" in done.stderr
    assert not (tmp_path / "out.onnx").exists()

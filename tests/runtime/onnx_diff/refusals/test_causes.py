"""What `check` and `compare` say of models that the runtime refuses, and of odd ones that it takes."""

import onnx
import pytest
from onnx import TensorProto, helper

from ..runtime import open_session

IF = (
    "g (float[n] x, bool c) => (y) {{ {} y = If (c) <then_branch = {}, else_branch = e () => (q) {{ q = Relu (x) }}> }}"
)
CALL = 'g (float[n] x) => (y) {{ y = local.F ({}) }} <domain: "local", opset_import: ["": {}]> F (a) => (b) {{ {} }}'
RELU = "g (float[n] x) => (y) { y = Relu (x) }"
HALF = "g (float16[n] x) => (y) {{ a = Sqrt (x) b = Cast <to = 10> (a) y = {} (b) }}"


def model_of(text, opsets='"": 18, "local": 1', ir_version=10):
    return onnx.parser.parse_model(f"<ir_version: {ir_version}, opset_import: [{opsets}]> {text}")


def without_data(model):
    model.graph.initializer.append(TensorProto(name="w", dims=[1], data_type=TensorProto.FLOAT))
    return model


# The kind, and words of the message and of the fix.
REFUSED = {
    "mixed": (
        model_of("g (float16[n] x) => (y) <float c = {1}> { y = Add (c, x) }"),
        "element_type",
        "one type",
        "input 0 to float16",
    ),
    "narrow shape": (
        model_of("g (float[n] x) => (y) <int32[1] s = {-1}> { y = Reshape (x, s) }"),
        "element_type",
        "is int32",
        "to int64",
    ),
    "later type": (
        model_of("g (int32[n] x) => (y) { y = Relu (x) }", '"": 13'),
        "element_type",
        "is int32",
        "opset 14",
    ),
    "behind no rule": (
        model_of("g (float[n] x) => (y) { a = com.microsoft.SampleOp (x) y = Not (a) }"),
        "element_type",
        "is float32",
        "bool",
    ),
    "idle cast": (model_of(HALF.format("Sqrt")), "element_type", "from float16 to float16", "remove"),
    "annotation": (
        model_of("g (float[n] x) => (float16[n] y) { y = Relu (x) }"),
        "annotation",
        "declared as float16",
        "as float32",
    ),
    "kernel": (
        model_of("g (double[1, 1, n] x) => (y) { y = Conv (x, x) }"),
        "no_kernel",
        "with float64",
        "use float32",
    ),
    "kernel's opset": (
        model_of("g (float[n] x) => (y) { y = RandomNormalLike (x) }", '"": 22'),
        "no_kernel",
        "opset 22",
        "opset 21",
    ),
    "old attribute": (
        model_of("g (float[n] x) => (y) { y = Unsqueeze <axes = [0]> (x) }"),
        "attribute",
        '"axes"',
        "as input 1",
    ),
    "new attribute": (
        model_of("g (float[n] x) => (y) { y = Shape <start = 0> (x) }", '"": 13'),
        "attribute",
        '"start"',
        "opset 15",
    ),
    "no attribute": (
        model_of("g (float[n] x) => (y) { y = Concat (x) }"),
        "attribute",
        'needs the attribute "axis"',
        "add",
    ),
    "list for one": (
        model_of("g (float[n] x) => (y) { y = Concat <axis = [0]> (x) }"),
        "attribute",
        "of type ints",
        "as int",
    ),
    "operands": (model_of("g (float[n] x) => (y) { y = Relu (x, x) }"), "operand_count", "must be 1", "remove"),
    "later op": (model_of("g (float[n] x) => (y) { y = Gelu (x) }"), "opset", "came with opset 20", "opset 20"),
    "removed op": (
        model_of("g (float[n] x, float[1] s) => (y) { y = Upsample (x, s) }"),
        "opset",
        "removed in opset 10",
        "replace",
    ),
    "opset": (model_of(RELU, '"": 27'), "opset", "up to 26", "mean the same"),
    "ir version": (model_of(RELU, ir_version=14), "ir_version", "up to 13", "13"),
    "domain": (
        model_of("g (float[n] x) => (y) { y = acme.Foo (x) }"),
        "opset",
        'no opset for its domain "acme"',
        "opset_import",
    ),
    "node name": (model_of("g (float[n] x) => (y) { [a] t = Relu (x) [a] y = Relu (t) }"), "name", '"a"', "its own"),
    "value name": (
        model_of("g (float[n] x) => (y) { y = Relu (x) y = Relu (y) }"),
        "name",
        '"y" is defined twice',
        "its own",
    ),
    "shadow": (model_of(IF.format("", "t () => (c) { c = Relu (x) }")), "name", "outside its subgraph", "rename"),
    "outer result": (model_of(IF.format("", "t () => (x) { }")), "structure", "from outside", "Identity"),
    "branch types": (
        model_of(IF.format("", "t () => (r) { r = Shape (x) }")),
        "element_type",
        "int64 in the then_branch",
        "cast",
    ),
    "function's opset": (
        model_of(CALL.format("x", 11, "b = Unsqueeze <axes = [0]> (a)")),
        "attribute",
        "opset 18",
        "input 1",
    ),
    "function's inputs": (model_of(CALL.format("x, x", 18, "b = Relu (a)")), "operand_count", "more inputs", "remove"),
    "no data": (without_data(model_of("g (float[n] x) => (y) { y = Add (x, w) }")), "constant_data", '"w"', "weights"),
}

ACCEPTED = {
    "float16 through casts": model_of("g (float16[n] x) => (y) { y = Sqrt (x) }"),
    "idle cast before a float16 kernel": model_of(HALF.format("Identity")),
    "function body": model_of("g (float[n] x) => (y) { y = HardSwish (x) }"),
    "repeated initializer": model_of("g (float[n] x) => (y) <float w = {1}, float w = {2}> { y = Add (x, w) }"),
    "repeated Constant": model_of(
        "g (float[n] x) => (y) <float w = {1}> { w = Constant <value = float {2}> () y = Add (x, w) }"
    ),
    "Constant for an input": model_of(
        "g (float[n] x, float w) => (y) { w = Constant <value = float {2}> () y = Add (x, w) }"
    ),
    "unimported ml": model_of("g (float[n] x) => (y) { y = ai.onnx.ml.Binarizer (x) }"),
    "unused weight with no data": without_data(model_of(RELU)),
    "branch result named as the node's": model_of(IF.format("", "t () => (y) { y = Relu (x) }")),
    "function of an older opset": model_of(CALL.format("x", 11, "b = Relu (a)")),
    "tool's attribute": model_of("g (float[n] x) => (y) { y = Relu <__note = 1> (x) }"),
}


@pytest.fixture
def saved(tmp_path):
    def save(model, name="model.onnx"):
        (tmp_path / name).write_bytes(model.SerializeToString())
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", REFUSED)
def test_a_refused_model_never_runs(shapeproof, saved, name):
    model, kind, message, fix = REFUSED[name]
    with pytest.raises(Exception, match="ONNXRuntimeError"):
        open_session(model.SerializeToString())
    answer = shapeproof.json("check", saved(model))
    [refusal] = answer["refusals"]
    assert (answer["verdict"], answer["valid_when"], answer["conflict"]) == ("never", "False", [refusal])
    assert refusal["kind"] == kind
    assert message in refusal["message"]
    assert fix in refusal["fix"]


@pytest.mark.parametrize("name", ACCEPTED)
def test_an_odd_model_that_loads_runs(shapeproof, saved, name):
    open_session(ACCEPTED[name].SerializeToString())
    assert shapeproof.json("check", saved(ACCEPTED[name]))["verdict"] == "always"


SEVERAL = """g (double[1, 1, n] x) => (y) <double[1, 1, 3] w = {1, 1, 1}, int32[2] s = {2, -1}> {
    [conv] a = Conv (x, w)
    [lift] b = Unsqueeze <axes = [0]> (a)
    [fold] y = Reshape (b, s)
}"""


def test_every_cause_is_listed_with_the_answer_once_it_loads(shapeproof, saved):
    path = saved(model_of(SEVERAL, ir_version=14))
    answer = shapeproof.json("check", path)
    causes = [(cause["node"], cause["kind"]) for cause in answer["conflict"]]
    assert causes == [("", "ir_version"), ("conv", "no_kernel"), ("lift", "attribute"), ("fold", "element_type")]
    assert "witness" not in answer
    shapes_only = shapeproof.json("check", path, "--shapes-only")
    assert "refusals" not in shapes_only
    assert answer["once_loaded"]["valid_when"] == shapes_only["valid_when"]
    assert (shapes_only["verdict"], shapes_only["witness"]) == ("conditional", {"n": 4})

    done = shapeproof("check", path)
    assert done.returncode == 1
    assert done.stdout.count("fix: ") == 4
    assert f"once that is mended, it runs only when\n  {shapes_only['valid_when']}\n" in done.stdout


def test_the_other_commands_leave_the_loading_out(shapeproof, saved):
    path = saved(model_of(SEVERAL))
    assert shapeproof.json("infer", path)["values"]["a"]["shape"] == [1, 1, "n - 2"]
    assert shapeproof.json("prove", path, "n % 2 == 0")["claims"][0]["result"] == "proved"


def test_absent_weights_are_no_fault_but_an_external_shape_is(shapeproof, saved):
    model = model_of("g (float[n] x) => (y) { a = Add (x, w) y = Reshape (a, s) }")
    for name, element_type in (("w", TensorProto.FLOAT), ("s", TensorProto.INT64)):
        tensor = model.graph.initializer.add(name=name, dims=[1], data_type=element_type, data_location="EXTERNAL")
        tensor.external_data.add(key="location", value="absent.bin")
    [refusal] = shapeproof.json("check", saved(model))["refusals"]
    assert (refusal["op"], refusal["kind"]) == ("Reshape", "constant_data")
    model.graph.initializer[1].CopyFrom(helper.make_tensor("s", TensorProto.INT64, [1], [-1]))
    assert shapeproof.json("check", saved(model))["verdict"] == "always"


def test_a_custom_op_is_no_refusal(shapeproof, saved, tmp_path):
    path = saved(model_of("g (float[n] x) => (y) { a = acme.Foo (x) y = Relu (a) }", '"": 18, "acme": 1'))
    assert shapeproof.json("check", path)["verdict"] == "unknown"
    (tmp_path / "ops.rules").write_text("shapeproof rules 1\nacme::Foo(x: [n]) -> [n]\n")
    assert shapeproof.json("check", path, "--rules", tmp_path / "ops.rules")["verdict"] == "always"


def test_compare_refutes_a_conversion_that_does_not_load(shapeproof, saved):
    before = saved(model_of("g (float[n] x) => (y) <float c = {1}> { y = Add (x, c) }"), "before.onnx")
    after = saved(REFUSED["mixed"][0], "after.onnx")
    answer = shapeproof.json("compare", before, after)
    assert (answer["result"], answer["counterexample"]["sizes"], len(answer["refusals"])) == ("refuted", {"n": 1}, 1)
    assert answer["type_changes"][0] == {"input": "x", "before": "float32", "after": "float16"}
    assert "the input x is float16, but was float32" in shapeproof("compare", before, after).stdout
    assert shapeproof.json("compare", before, after, "--shapes-only")["result"] == "proved"
    assert shapeproof.json("compare", after, before)["result"] == "vacuous"


def test_compare_proves_a_sound_conversion_and_reports_its_types(shapeproof, saved):
    answer = shapeproof.json(
        "compare", saved(model_of(RELU), "a.onnx"), saved(model_of(RELU.replace("float", "float16")))
    )
    assert answer["result"] == "proved"
    assert [change.get("output") for change in answer["type_changes"]] == [None, "y"]

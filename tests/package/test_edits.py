"""Building, editing and saving from Python."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import numpy_helper

import shapeproof

WEIGHT = np.arange(256 * 256, dtype=np.float32).reshape(256, 256) % 7


def exported(ir_version=10, opset=18):
    model = onnx.parser.parse_model(f"""<ir_version: {ir_version}, opset_import: ["": {opset}], doc_string: "kept">
        g (float[1, 256] x) => (float[1, 256] y) <float[1, 256] a> {{ [mix] a = MatMul (x, w) [act] y = Relu (a) }}""")
    model.graph.initializer.append(numpy_helper.from_array(WEIGHT, "w"))
    if ir_version < 4:
        model.graph.input.append(onnx.helper.make_tensor_value_info("w", 1, WEIGHT.shape))
    model.graph.node[1].doc_string = "a note"
    model.metadata_props.add(key="k", value="v")
    return model


def run(path, **feeds):
    return onnxruntime.InferenceSession(path).run(None, feeds)


def test_only_what_was_edited_changes(tmp_path):
    proto = exported()
    onnx.save(proto, tmp_path / "m.onnx")
    model = shapeproof.Model(tmp_path / "m.onnx")
    model.save(tmp_path / "same.onnx")
    assert (tmp_path / "same.onnx").read_bytes() == proto.SerializeToString()

    model.replace_node("y", "Neg", ["a"])
    proto.graph.node[1].op_type = "Neg"
    proto.graph.node[1].ClearField("domain")
    # Over its own file, twice.
    for _ in range(2):
        model.save(tmp_path / "m.onnx")
        assert (tmp_path / "m.onnx").read_bytes() == proto.SerializeToString()


@pytest.mark.parametrize("external", [False, True])
@pytest.mark.parametrize("versions", [(10, 18), (3, 8)])
def test_an_edited_model_computes_what_it_says(tmp_path, external, versions):
    onnx.save(exported(*versions), tmp_path / "m.onnx", save_as_external_data=external, location="m.data")
    model = shapeproof.Model(tmp_path / "m.onnx")
    model.set_input_shape("x", ["batch", 256])
    model.remove_annotations()
    model.rename_value("w", "weight")
    model.add_constant("bias", np.arange(256, dtype=np.float32))
    model.add_node("Add", ["a", "bias"], ["biased"])
    model.replace_uses("a", "biased")
    assert shapeproof.check(model).verdict == "always"
    model.save(tmp_path / "edited.onnx")
    onnx.checker.check_model(tmp_path / "edited.onnx", full_check=True)
    x = np.ones((3, 256), np.float32)
    assert np.array_equal(run(tmp_path / "edited.onnx", x=x)[0], x @ WEIGHT + np.arange(256))
    if external:
        (tmp_path / "other").mkdir()
        with pytest.raises(shapeproof.Error, match="weights are in"):
            model.save(tmp_path / "other" / "edited.onnx")
        assert not list((tmp_path / "other").iterdir())


def test_check_finds_what_an_edit_keeps_from_loading():
    model = shapeproof.Model(exported())
    analysis = shapeproof.Analysis(model)
    start = model.checkpoint()
    model.replace_node("y", "Cast", ["a"], {"to": 7})
    assert analysis.check().refusals
    assert shapeproof.compare(exported(), model).outcome == "refuted"
    model.roll_back(start)
    assert analysis.check().verdict == "always"


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint16", "int32", "int64", "float16", "float32", "float64"])
@pytest.mark.parametrize("shape", [(), (0, 2), (2, 3), (40, 10)])
def test_constants_are_saved_as_given(tmp_path, dtype, shape):
    array = np.asarray(np.random.default_rng(0).uniform(0, 100, shape)).astype(dtype)
    model = shapeproof.Model()
    model.add_constant("c", array)
    model.add_node("Identity", ["c"], ["y"])
    model.add_output("y")
    model.save(tmp_path / "m.onnx")
    onnx.checker.check_model(tmp_path / "m.onnx", full_check=True)
    (result,) = run(tmp_path / "m.onnx")
    assert result.dtype == array.dtype and np.array_equal(result, array)


def test_attributes_get_the_kinds_of_their_schema(tmp_path):
    model = shapeproof.Model()
    model.add_input("x", [1, 1, shapeproof.symbol("time steps")])
    model.add_weight("w", [4, 1, 3])
    model.add_node("Conv", ["x", "w"], ["a"], {"strides": 2, "group": [1], "auto_pad": "VALID"})
    model.add_node("LeakyRelu", ["a"], ["y"], {"alpha": 1})
    model.add_node("own::Op", ["y"], ["unused"], {"one": np.float32(0.5), "list": [1], "flag": True})
    model.add_output("y")
    model.save(tmp_path / "m.onnx")
    graph = onnx.load(tmp_path / "m.onnx").graph
    attributes = {one.name: onnx.helper.get_attribute_value(one) for node in graph.node for one in node.attribute}
    assert repr(sorted(attributes.items())) == repr(
        [
            ("alpha", 1.0),
            ("auto_pad", b"VALID"),
            ("flag", 1),
            ("group", 1),
            ("list", [1]),
            ("one", 0.5),
            ("strides", [2]),
        ]
    )
    assert graph.input[0].type.tensor_type.shape.dim[2].dim_param == "time steps"
    model.remove_node("unused")
    model.save(tmp_path / "m.onnx")
    assert np.array_equal(run(tmp_path / "m.onnx", x=np.ones((1, 1, 7), np.float32))[0], np.zeros((1, 4, 3)))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda model: model.remove_node("a"), 'the value "a" is still used by node "act"'),
        (lambda model: model.remove_node("x"), "is an input or a constant"),
        (lambda model: model.remove_node(2), "there is no node 2"),
        (lambda model: model.set_node_input("a", 0, "y"), "computed from its own result"),
        (lambda model: model.set_node_input("a", 10**9, "x"), "has 2 inputs"),
        (lambda model: model.set_constant("x", 1), "is an input"),
        (lambda model: model.set_constant("w", [[1], [1, 2]]), "differ in length"),
        (lambda model: model.set_constant("w", 1.5, "int64"), "can't have the type int64"),
        (lambda model: model.set_constant("w", 2**63), "doesn't fit"),
        (lambda model: model.set_input_shape("a", [1]), "is not an input"),
        (lambda model: model.set_outputs(["a", "b"]), '"b" is not defined'),
        (lambda model: model.rename_value("a", "y"), "defined twice"),
    ],
)
def test_a_bad_edit_names_its_cause_and_changes_nothing(tmp_path, edit, message):
    model = shapeproof.Model(exported())
    with pytest.raises(shapeproof.Error, match=message):
        edit(model)
    model.save(tmp_path / "m.onnx")
    assert (tmp_path / "m.onnx").read_bytes() == exported().SerializeToString()


def test_edits_wait_for_queries_on_other_threads():
    model = shapeproof.Model(exported())
    analysis = shapeproof.Analysis(model, shapes_only=True)

    def grow():
        for i in range(2000):
            model.insert_node("y", "Neg", ["a"], [f"v{i}"])

    with ThreadPoolExecutor() as pool:
        growing = pool.submit(grow)
        while not growing.done():
            assert analysis.shape("y") == (1, 256)
        growing.result()
    assert len(analysis.infer().values) == 2004


def test_an_edit_does_not_move_an_assumption_to_another_value():
    model = shapeproof.Model()
    model.add_input("x", ["n"])
    model.add_input("w", ["m"])
    model.add_node("NonZero", ["x"], ["a"])
    by_symbol, by_value = shapeproof.Analysis(model), shapeproof.Analysis(model)
    by_symbol.assume(f"{by_symbol.shape('a')[1]} <= 3")
    by_value.assume('shape("a")[1] <= 3')
    model.insert_node(0, "NonZero", ["w"], ["b"])
    with pytest.raises(shapeproof.Error, match="belongs to b"):
        by_symbol.prove('shape("b")[1] <= 3')
    assert [by_value.prove(f'shape("{name}")[1] <= 3').proved for name in "ab"] == [True, False]

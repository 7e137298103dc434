"""What PyTorch's ONNX exporter says of the inputs' sizes."""

import onnx
import pytest

KEY = "pkg.torch.export.ExportedProgram.range_constraints"


@pytest.fixture
def ask(shapeproof, tmp_path):
    def ask(dims, ranges=None, producer="pytorch"):
        model = onnx.parser.parse_model("""<ir_version: 10, opset_import: ["": 18]> g (float[a, b] x) => (y)
            <int64[3] blocks = {0, -1, 4}> { y = Reshape(x, blocks) }""")
        model.producer_name = producer
        for dim, name in zip(model.graph.input[0].type.tensor_type.shape.dim, dims, strict=True):
            dim.dim_param = name
        if ranges is not None:
            model.graph.metadata_props.add(key=KEY, value=ranges)
        onnx.save(model, tmp_path / "model.onnx")
        return shapeproof.json("check", tmp_path / "model.onnx"), shapeproof("check", tmp_path / "model.onnx").stdout

    return ask


def test_ranges_stand_beside_the_verdict_under_the_names_of_the_dims(ask):
    answer, text = ask(["batch", "n"], "{u0: VR[0, 9], s77: VR[2, int_oo], s27: VR[8, 64]}")
    assert answer["valid_when"] == "n % 4 == 0"
    assert answer["symbols"]["n"] == {"min": 1, "max": 2**31 - 1}
    assert answer["exported_ranges"] == {"batch": {"min": 2, "max": 2**31 - 1}, "n": {"min": 8, "max": 64}}
    assert "n in 8..64" in text


def test_ranges_keep_their_names_if_they_dont_pair_with_the_dims(ask):
    answer, _ = ask(["n", "n"], "{s77: VR[2, 9], s27: VR[8, 64]}")
    assert answer["exported_ranges"].keys() == {"s77", "s27"}


def test_a_derived_dim_is_an_expression(ask):
    answer, _ = ask(["batch", "4*k"], "{s77: VR[2, 8], 4*s3: VR[8, 64], s3: VR[2, 16]}")
    assert (answer["verdict"], answer["witness"]) == ("always", {"batch": 1, "k": 1})
    assert answer["exported_ranges"]["k"] == {"min": 2, "max": 16}
    assert ask(["batch", "4*k + 2"])[0]["verdict"] == "never"


def test_another_producers_name_stays_a_name(ask):
    assert ask(["batch", "4*k"], producer="other")[0]["verdict"] == "conditional"


@pytest.mark.parametrize("ranges", ["", "{}", "{s0: VR[", "{: VR[9, 1]}", "VR" * 1000])
def test_other_metadata_changes_nothing(ask, ranges):
    assert ask(["batch", "n"], ranges)[0]["valid_when"] == "n % 4 == 0"

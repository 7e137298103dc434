"""Models as people really save them."""

import json

import onnx
import pytest
from format_models import (
    branching_model,
    function,
    function_model,
    model_of,
    node,
    paddle_control_flow,
    paddle_program,
    reshape_model,
    tensor,
)


@pytest.fixture
def shapes(shapeproof, tmp_path):
    def infer(model):
        path = model
        if isinstance(model, onnx.ModelProto):
            path = tmp_path / "model.onnx"
            path.write_bytes(model.SerializeToString())
        return {name: value["shape"] for name, value in shapeproof.json("infer", path)["values"].items()}

    return infer


def test_each_placeholder_is_a_symbol_of_its_own(shapes):
    model = model_of([], [tensor("y", ["?", "?", "-1", -1, None, "", "batch size", 0])])
    assert shapes(model)["y"] == ["y_0", "y_1", "y_2", "y_3", "y_4", "y_5", "batch_size", 0]


def test_an_input_without_a_shape_is_no_scalar(shapes):
    found = shapes(model_of([], [tensor("y"), tensor("scalar", [])]))
    assert (found["y"], found["scalar"]) == (None, [])


def test_an_initializer_listed_as_an_input_is_a_constant(shapes):
    model = reshape_model()
    model.graph.input.append(tensor("target", ["k"], onnx.TensorProto.INT64))
    assert shapes(model)["y"] == ["3 * n", 2]


def test_nodes_may_be_unsorted_and_share_a_name(shapes):
    nodes = [node("Transpose", ["a"], ["y"], "same"), node("Relu", ["x"], ["a"], "same", domain="ai.onnx")]
    assert shapes(model_of(nodes))["y"] == [6, "n"]


def test_a_subgraph_may_use_a_later_result(shapes):
    found = shapes(branching_model())
    assert found["y"] == ["2 * n", 6]
    assert "inner" not in found


def test_functions_take_attributes_and_defaults(shapes):
    assert shapes(function_model()) == {"x": ["n", 6], "y": ["2 * n", 6], "z": ["n", 12]}


def test_overloads_are_told_apart(shapes):
    plain = function("F", [node("Relu", ["a"], ["b"])])
    turned = function("F", [node("Transpose", ["a"], ["b"])], overload="turned")
    calls = [node("F", ["x"], ["y"], domain="local"), node("F", ["x"], ["z"], domain="local", overload="turned")]
    found = shapes(model_of(calls, functions=[plain, turned]))
    assert (found["y"], found["z"]) == (["n", 6], [6, "n"])


def test_a_model_may_come_through_a_pipe(shapeproof):
    answer = shapeproof.json("infer", "/dev/stdin", input=json.dumps(paddle_program()))
    assert answer["values"]["%3"]["shape"] == ["x_0", 6]


def save_externally(folder, location="data"):
    """Saves the model with its target in `data`, and then makes it refer to `location`."""
    folder.mkdir()
    path = folder / "model.onnx"
    onnx.save(reshape_model(), path, save_as_external_data=True, location="data", size_threshold=0)
    model = onnx.load(path, load_external_data=False)
    next(e for e in model.graph.initializer[0].external_data if e.key == "location").value = str(location)
    path.write_bytes(model.SerializeToString())
    return path


def test_a_shape_constant_is_read_from_external_data(shapes, tmp_path):
    assert shapes(save_externally(tmp_path / "m"))["y"] == ["3 * n", 2]


@pytest.mark.parametrize("data", [None, b"short", b"version https://git-lfs.github.com/spec/v1\n"])
def test_unusable_external_data_leaves_the_verdict_unknown(shapeproof, tmp_path, data):
    path = save_externally(tmp_path / "m")
    (tmp_path / "m/data").unlink()
    if data is not None:
        (tmp_path / "m/data").write_bytes(data)
    assert shapeproof.json("check", path, "--shapes-only")["verdict"] == "unknown"


@pytest.mark.parametrize("way", ["parent", "absolute", "link", "linked folder"])
def test_data_outside_the_folder_is_not_read(shapeproof, tmp_path, way):
    locations = {"parent": "../data", "absolute": tmp_path / "data", "link": "link", "linked folder": "up/data"}
    path = save_externally(tmp_path / "m", locations[way])
    (tmp_path / "m/data").rename(tmp_path / "data")
    (tmp_path / "m/link").symlink_to("../data")
    (tmp_path / "m/up").symlink_to("..")
    assert shapeproof.json("check", path, "--shapes-only")["verdict"] == "unknown"


def test_a_download_cache_of_links_works(shapes, tmp_path):
    save_externally(tmp_path / "blobs")
    (tmp_path / "snapshot").mkdir()
    for name in ("model.onnx", "data"):
        (tmp_path / "snapshot" / name).symlink_to(f"../blobs/{name}")
    assert shapes(tmp_path / "snapshot/model.onnx")["y"] == ["3 * n", 2]


PADDLE_FORMS = {
    "compact": lambda program: json.dumps(program, separators=(",", ":"), ensure_ascii=False),
    "reordered": lambda program: json.dumps(program, sort_keys=True),
    "windows": lambda program: "\ufeff" + json.dumps(program, indent="\t").replace("\n", "\r\n") + "\r\n",
    "blank lines": lambda program: "\n\n " + json.dumps(program, indent=2) + "\n\n",
}


@pytest.mark.parametrize("form", PADDLE_FORMS)
def test_a_paddle_program_is_known_by_its_content(shapes, tmp_path, form):
    (tmp_path / "misnamed.onnx").write_bytes(PADDLE_FORMS[form](paddle_program()).encode())
    assert shapes(tmp_path / "misnamed.onnx") == {"%1": [6], "%2": ["x_0", "x_1"], "%3": ["x_0", 6], "%4": ["x_0", 6]}


@pytest.mark.parametrize("name", ["inference.json", "model.json"])
def test_a_folder_stands_for_its_program(shapes, tmp_path, name):
    (tmp_path / name).write_text(json.dumps(paddle_program()))
    assert shapes(tmp_path)["%3"] == ["x_0", 6]


def test_paddle_regions_nest(shapes, tmp_path):
    (tmp_path / "model.json").write_text(json.dumps(paddle_control_flow()))
    found = shapes(tmp_path)
    assert found["%8"] == ["3 * x_0", 2]
    assert "%4" not in found

import onnx
import pytest


@pytest.fixture
def model_file(tmp_path):
    """Saves a graph that is written in the syntax of onnx.parser. `dims` rename the first input's axes."""

    def save(graph, dims=()):
        model = onnx.parser.parse_model('<ir_version: 9, opset_import: ["": 18]>' + graph)
        for axis, name in enumerate(dims):
            model.graph.input[0].type.tensor_type.shape.dim[axis].dim_param = name
        path = tmp_path / "model.onnx"
        onnx.save(model, path)
        return path

    return save
